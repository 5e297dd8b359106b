import type { Account } from '../../../../core/audit/account/entries.ts';
import type { Box } from '../../../../core/geometry/boxes.ts';
import type { Position } from '../../../../core/geometry/plane.ts';
import type { Keypoint } from '../../../../core/problem/formalization.ts';
import { unprintedNames } from '../../../../core/vision/unprinted.ts';
import type { JobContext } from '../../../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../../../jobs/pool.ts';
import { drawingOf } from '../../../problems/drawings.ts';
import { readImage, storedReading } from '../../../vision/readings.ts';
import { asUprightPng, type ProblemVersions } from '../writer.ts';

/** Names to draw on a picture, clear of its `texts` and of the `others`. */
export interface Lettering {
  points: Keypoint[];
  texts: Box[];
  others: Position[];
}

/** What a problem's picture prints. */
export interface Printed {
  account: Account;
  /** For those of the names that it lacks. Undefined if one has no place, or if the picture names that point otherwise. */
  letteringFor(names: readonly string[]): Lettering | undefined;
}

export async function printedOn(
  { problem, formalization }: ProblemVersions,
  hash: string,
  { workspace, pool, signal }: JobContext,
): Promise<Printed> {
  const drawing = drawingOf(workspace, problem, formalization);
  // A new reading is not stored: the audit would use it, and the next release would differ from this one.
  const reading = drawing
    ? undefined
    : (storedReading(workspace, hash) ?? (await readImage(pool, await workspace.blobs.read(hash), signal)));
  const input = { text: problem.text, formalization, reading, drawing };
  const account = await pool.run('account', input, { signal, timeoutMs: TASK_TIMEOUT_MS });
  const texts = reading?.texts ?? drawing?.texts ?? [];
  return {
    account,
    letteringFor(names) {
      const points = reading
        ? unprintedNames(names, formalization, reading)
        : formalization.points.filter(({ name }) => names.includes(name) && !texts.some(({ text }) => text === name));
      return points && { points, texts: texts.map(({ box }) => box), others: (reading ?? formalization).points };
    },
  };
}

/** Whether the picture prints one of these names at another point, or another name at one of these points. */
export function misnames({ items, gaps }: Account, names: readonly string[]): boolean {
  return (
    items.some(({ kind, status, content }) => kind === 'name' && status === 'unaccounted' && names.includes(content)) ||
    gaps.some(({ kind, points }) => kind === 'name' && points.some((point) => names.includes(point)))
  );
}

/** With nothing to draw, an upright PNG keeps its bytes. */
export async function letteredPicture(hash: string, lettering: Lettering, context: JobContext): Promise<Uint8Array> {
  const { workspace, pool, signal } = context;
  const bytes = await workspace.blobs.read(hash);
  if (lettering.points.length === 0) return asUprightPng(bytes, context);
  return pool.run('drawNames', { bytes, ...lettering }, { signal });
}
