import type { Gap } from '../../core/audit/account/entries.ts';
import { checkProblem } from '../../core/audit/audit.ts';
import type { AuditCase } from '../../core/audit/case.ts';
import type { Finding } from '../../core/audit/finding.ts';
import { fixMechanically, type MechanicalFix } from '../../core/audit/mechanical.ts';
import { type TwinKeys, twinKeysOf } from '../../core/audit/twin-keys.ts';
import type { Position } from '../../core/geometry/plane.ts';
import type { Formalization } from '../../core/problem/formalization.ts';
import { opaquePixels } from '../images/ingest.ts';
import { FAR, type InkDistance, inkDistance, PER_PIXEL } from '../images/ink.ts';
import { areAlike, type Fingerprint, fingerprintOf } from '../images/likeness.ts';
import { readBlob } from '../store/blobs.ts';

export interface TaskCase {
  problem: AuditCase;
  imagePath?: string;
}

export interface Checked {
  findings: Finding[];
  /** Absent while the diagram has not been read. */
  gaps?: Gap[];
  keys?: TwinKeys;
  fingerprint?: Fingerprint;
  /** Why the checks did without the image. */
  imageFault?: string;
}

/** A worker's task: all that one problem and its image file show. */
export async function checkTask({ problem, imagePath }: TaskCase): Promise<Checked> {
  const ink = imagePath === undefined ? undefined : await inkOf(imagePath);
  const keys = twinKeysOf(problem);
  if (typeof ink === 'object') {
    const { findings, gaps } = checkProblem({ ...problem, isInked: (at) => isInked(ink, at) });
    return {
      findings,
      gaps: problem.reading || problem.drawing ? gaps : undefined,
      keys,
      fingerprint: fingerprintOf(ink),
    };
  }
  return { ...checkProblem(problem), keys, imageFault: ink };
}

export async function withInk({ problem, imagePath }: TaskCase): Promise<AuditCase> {
  const ink = imagePath === undefined ? undefined : await inkOf(imagePath);
  return typeof ink === 'object' ? { ...problem, isInked: (at) => isInked(ink, at) } : problem;
}

export async function arePicturesAlike(paths: [string, string]): Promise<boolean> {
  const [a, b] = await Promise.all(paths.map(inkOf));
  return typeof a === 'object' && typeof b === 'object' && areAlike(a, b);
}

/** Returns a message if the image cannot be read. */
async function inkOf(path: string): Promise<InkDistance | string> {
  const pixels = await readBlob(path).then(opaquePixels, (error: Error) => error.message);
  return typeof pixels === 'string' ? pixels : inkDistance(pixels);
}

/** A line that runs off the image may end just beyond its edge. */
function isInked({ distance, width, height }: InkDistance, { x, y }: Position): boolean {
  const within = (value: number, size: number): number => Math.min(Math.max(Math.round(value), 0), size - 1);
  const [column, row] = [within(x, width), within(y, height)];
  return (distance[row * width + column] as number) + Math.hypot(x - column, y - row) * PER_PIXEL < FAR;
}

/** Null for a formalization that needs no fix. */
export function fixTask({
  contents,
  fixes,
}: {
  contents: Formalization[];
  fixes: MechanicalFix[];
}): (ReturnType<typeof fixMechanically> | null)[] {
  return contents
    .map((content) => fixMechanically(content, fixes))
    .map((fixed) => (fixed.changes.length > 0 ? fixed : null));
}
