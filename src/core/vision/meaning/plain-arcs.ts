import { pairsOf } from '../../common/lists.ts';
import { DEGREE } from '../../geometry/plane.ts';
import type { ReadText } from '../reading.ts';
import type { Measure } from './measures.ts';
import type { AnglePart } from './parts.ts';

/** In radians: how much two angles that are marked equal may differ, if none, one or both of them have a label. */
const MOST_SIZE_DIFFERENCE = [0.7, 0.3, 0.2];
/** An angle that is drawn within this of its number shows that the figure is to scale, and equal angles as near. */
const TO_SCALE = 4 * DEGREE;

/** Where two single arcs are on angles that plainly differ, the book draws an arc at any angle that it speaks of. */
export function withoutPlainArcs<Arc extends { target: AnglePart; count: number; symbol: object }>(
  arcs: readonly Arc[],
  measures: readonly Measure[],
): Arc[] {
  const arePlain = pairsOf(arcs.filter(({ count }) => count === 0)).some(
    ([a, b]) => a.symbol !== b.symbol && haveOtherDegrees(a.target, b.target, measures),
  );
  return arcs.filter(({ count }) => count > 0 || !arePlain);
}

/** Many books draw an arc at every angle that has a label. That says where the label belongs, not that angles are equal. */
export function mayBeEqual(a: AnglePart, b: AnglePart, count: number, measures: readonly Measure[]): boolean {
  const labels = measures.filter(({ part }) => part === a || part === b).map(({ text }): ReadText => text);
  if (labels.length > 1 && labels.some(({ kind }) => kind === 'angle') && count === 0) return false;
  if (haveOtherDegrees(a, b, measures)) return false;
  const isToScale = [a, b].some((angle) => Math.abs(degreesOf(angle, measures) * DEGREE - angle.sweep) < TO_SCALE);
  const most = isToScale && count === 0 && labels.length === 1 ? TO_SCALE : MOST_SIZE_DIFFERENCE[labels.length];
  return Math.abs(a.sweep - b.sweep) < (most ?? 0);
}

function haveOtherDegrees(a: AnglePart, b: AnglePart, measures: readonly Measure[]): boolean {
  return Math.abs(degreesOf(a, measures) - degreesOf(b, measures)) > 0;
}

/** Not a number unless the angle is labelled with one. */
function degreesOf(angle: AnglePart, measures: readonly Measure[]): number {
  return Number(measures.find(({ part, text }) => part === angle && text.kind === 'degree')?.text.text);
}
