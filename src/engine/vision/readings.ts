import { InputError } from '../../core/common/errors.ts';
import type { Box } from '../../core/geometry/boxes.ts';
import type { Reading } from '../../core/vision/reading.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS, type WorkerPool } from '../jobs/pool.ts';
import { drawingOf } from '../problems/drawings.ts';
import type { StoredProblem } from '../problems/problems.ts';
import { codeVersion } from '../store/code-versions.ts';
import type { Workspace } from '../store/workspace.ts';

/** The reading of an image, by its hash, if today's parser has made one. */
export function storedReading(workspace: Workspace, image: string): Reading | undefined {
  const sql = 'SELECT reading FROM readings WHERE image = ? AND parser = ?';
  const stored = workspace.value<string>(sql, image, codeVersion('reading'));
  return stored === undefined ? undefined : JSON.parse(stored);
}

/** Where a problem's picture has lettering. Null if the picture has not been read. */
export function printedBoxes(workspace: Workspace, problem: StoredProblem): Box[] | null {
  if (!problem.image) return [];
  const page = drawingOf(workspace, problem) ?? storedReading(workspace, problem.image.hash);
  return page?.texts.map(({ box }) => box) ?? null;
}

export function forgetReading(workspace: Workspace, image: string): void {
  workspace.run('DELETE FROM readings WHERE image = ?', image);
}

/** Runs the diagram parser unless the image has been read before, or `twin`, which has the same pixels. */
export async function readingOf(
  { workspace, pool, signal }: WorkContext,
  image: string,
  twin?: string,
): Promise<Reading> {
  const stored = storedReading(workspace, image);
  if (stored) return stored;
  const reading =
    (twin && storedReading(workspace, twin)) || (await readImage(pool, await workspace.blobs.read(image), signal));
  workspace.run(
    'INSERT OR REPLACE INTO readings VALUES (?, ?, ?)',
    image,
    codeVersion('reading'),
    JSON.stringify(reading),
  );
  return reading;
}

/** Throws if there is no diagram to read. */
export async function requireReading(context: WorkContext, { image }: Pick<StoredProblem, 'image'>): Promise<Reading> {
  if (!image) throw new InputError('This problem has no image.');
  return unlessRefused(await readingOf(context, image.hash));
}

export function readImage(pool: WorkerPool, bytes: Uint8Array, signal?: AbortSignal): Promise<Reading> {
  return pool.run('readDiagram', { bytes }, { signal, timeoutMs: TASK_TIMEOUT_MS });
}

export function unlessRefused(reading: Reading): Reading {
  if (reading.refusal) throw new InputError(reading.refusal);
  return reading;
}
