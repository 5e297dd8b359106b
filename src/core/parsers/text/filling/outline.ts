import { cycleKey, only, pairsOf, sidesOf, uniqueBy } from '../../../common/lists.ts';
import type { Diagram } from './diagram.ts';

const MAX_CORNERS = 8;

/**
 * The outline of a figure without keypoints, from what is joined to what. Its corners are the points that end two lines
 * and lie inside none, and only one cycle may pass through them all. With `isBare`, no diagonal may be drawn, since
 * nothing then tells a corner from a centre.
 */
export function joinedOutline({ figure, drawing }: Diagram, isBare: boolean): readonly number[] | undefined {
  const inner = new Set(drawing.segments.flatMap((ends) => figure.pointsBetween(...ends)));
  const corners = figure.points.filter((point) => !inner.has(point) && drawing.rays(point).length > 1);
  const joins = pairsOf(corners).filter((ends) => drawing.joins(...ends)).length;
  if (corners.length < 3 || corners.length > MAX_CORNERS || (isBare && joins > corners.length)) return undefined;
  const cycles = (path: number[]): number[][] => {
    const next = corners.filter((corner) => drawing.joins(path.at(-1) as number, corner));
    if (path.length === corners.length) return next.includes(path[0] as number) ? [path] : [];
    return next.filter((corner) => !path.includes(corner)).flatMap((corner) => cycles([...path, corner]));
  };
  const isUncrossed = (cycle: number[]): boolean => {
    const passed = sidesOf(cycle).flatMap((side) => figure.pointsBetween(...side));
    return new Set(passed).size === passed.length;
  };
  return only(uniqueBy(cycles(corners.slice(0, 1)), cycleKey).filter(isUncrossed));
}
