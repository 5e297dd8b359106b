import { InputError } from '../../core/errors.ts';
import type { Reading } from '../../core/vision/reading.ts';
import type { JobContext } from '../jobs/context.ts';
import type { WorkerPool } from '../jobs/pool.ts';
import type { StoredProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { parserVersion } from './model-files.ts';

export type ReadingContext = Pick<JobContext, 'workspace' | 'pool'> & { signal?: AbortSignal };

/** The reading of an image, by its hash, if today's parser has made one. */
export function storedReading(workspace: Workspace, image: string): Reading | undefined {
  const row = workspace.get<{ reading: string }>(
    'SELECT reading FROM readings WHERE image = ? AND parser = ?',
    image,
    parserVersion(),
  );
  return row && JSON.parse(row.reading);
}

/** Runs the diagram parser unless the image has been read before. */
export async function readingOf({ workspace, pool, signal }: ReadingContext, image: string): Promise<Reading> {
  const stored = storedReading(workspace, image);
  if (stored) return stored;
  const reading = await readImage(pool, await workspace.blobs.read(image), signal);
  workspace.run('INSERT OR REPLACE INTO readings VALUES (?, ?, ?)', image, parserVersion(), JSON.stringify(reading));
  return reading;
}

/** Throws if there is no diagram to read. */
export async function requireReading(
  context: ReadingContext,
  { image }: Pick<StoredProblem, 'image'>,
): Promise<Reading> {
  if (!image) throw new InputError('This problem has no image.');
  return unlessRefused(await readingOf(context, image.hash));
}

export function readImage(pool: WorkerPool, bytes: Uint8Array, signal?: AbortSignal): Promise<Reading> {
  return pool.run('readDiagram', { bytes }, { signal, timeoutMs: 60_000 });
}

export function unlessRefused(reading: Reading): Reading {
  if (reading.refusal) throw new InputError(reading.refusal);
  return reading;
}
