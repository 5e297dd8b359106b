import type { Figure } from '../figure/figure.ts';
import { areDistinct, cornersOf, type Quad } from '../lists.ts';
import { type Claim, type Relation, relation } from './claim.ts';

/** The incidences of the figure that make a stated relation impossible; undefined if none do. */
export function conflictWith(f: Figure, claim: Claim): Relation[] | undefined {
  if (claim.kind !== 'relation') return undefined;
  const onLine = (a: number, b: number, ...points: number[]): Relation[] =>
    points.flatMap((point) => (point === a || point === b ? [] : [relation('collinear', point, a, b)]));
  const [a, b, c, d] = claim.args as Quad;
  if (claim.name === 'polygon') {
    const straight = cornersOf(claim.args).find((corner) => areDistinct(...corner) && f.collinear(...corner));
    return straight && [relation('collinear', ...straight)];
  }
  if (claim.name === 'perpendicular' && f.lineKey(a, b) === f.lineKey(c, d)) return onLine(a, b, c, d);
  const shared = claim.name === 'parallel' ? f.meet(a, b, c, d) : undefined;
  // Parallels through one point may be one line that no literal has joined up.
  const isBent = shared !== undefined && [c, d].some((point) => f.isTriangle(a, b, point));
  return isBent && f.layout.sketches.length === 1 ? [...onLine(a, b, shared), ...onLine(c, d, shared)] : undefined;
}
