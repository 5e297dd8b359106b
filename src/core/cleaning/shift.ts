import { leastBy } from '../common/lists.ts';
import { distance, type Position } from '../geometry/plane.ts';
import type { CleaningCase, Correction } from './case.ts';

const ON_PLACE_PX = 9;

/** Where the keypoints miss the diagram as a whole, the move that puts clearly more of them on the parser's. */
export function shiftCorrections({ formalization: { points }, reading }: CleaningCase): Correction[] {
  const seen = reading?.points ?? [];
  const hits = ({ x, y }: Position): number =>
    points.filter((point) => seen.some((other) => distance({ x: point.x + x, y: point.y + y }, other) <= ON_PLACE_PX))
      .length;
  const now = hits({ x: 0, y: 0 });
  if (2 * now >= points.length) return [];
  const shifts = points.flatMap((point) => seen.map(({ x, y }) => ({ x: x - point.x, y: y - point.y })));
  const shift = leastBy(
    shifts.map((each) => ({ ...each, hits: hits(each) })),
    (each) => -each.hits,
  );
  if (!shift || shift.hits < Math.max(3, now + 2, 0.6 * points.length)) return [];
  const support = `That puts ${shift.hits} of the ${points.length} keypoints where the diagram parser sees points.`;
  return [{ edits: [{ kind: 'shift', shift: { x: shift.x, y: shift.y } }], support, isSure: true }];
}
