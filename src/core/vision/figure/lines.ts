import { pairsOf } from '../../common/lists.ts';
import { along, distance, distanceTo, type Position, type Segment, sortedAlong } from '../../geometry/plane.ts';
import { type Heatmap, heatAt } from '../heatmap.ts';
import type { ReadPoint } from '../reading.ts';
import { isSure } from './points.ts';
import { spanOf, type TracedLine } from './traced.ts';

/** Distances are in cells of the map. */
const ON_LINE = 1.4;
const LONGEST_GAP = 2.5;
const GAP_HEAT = 0.2;
const LEAST_MEAN_HEAT = 0.45;
const CERTAIN_HEAT = 0.7;
/** However short a gap is, it breaks a segment of which it takes this share. */
const LONGEST_GAP_SHARE = 1 / 8;
const LEAST_STEPS = 4;
/** Where a segment is compared with the lines. Its ends come last, since they are on some line anyway. */
const SHARES = [0.15, 0.3, 0.5, 0.7, 0.85, 0, 1];
/** Lines with two points in common are one, even if the drawing bends by this much more. */
const BEND_OF_OVERLAP = 1.5;

/** Joins every two points with ink between them, and merges what is collinear. Sure points are tried first. */
export function findLines(heatmap: Heatmap, points: readonly ReadPoint[]): TracedLine[] {
  const reach = ON_LINE * heatmap.cell;
  const inked = pairsOf(points)
    .map(([from, to]) => ({
      from,
      to,
      heat: inkBetween(heatmap, { from, to }),
      sure: Number(isSure(from) && isSure(to)),
    }))
    .filter(({ heat }) => heat >= LEAST_MEAN_HEAT)
    .sort((a, b) => b.sure - a.sure || distance(b.from, b.to) - distance(a.from, a.to));
  let lines: TracedLine[] = [];
  for (const segment of inked) {
    if (isCovered(segment, lines, reach)) continue;
    const members = points.filter((point) => distanceTo(segment, point) <= reach);
    let line = { points: inOrder(members), confidence: Math.min(1, segment.heat / CERTAIN_HEAT) };
    lines = lines.filter((other) => {
      const joined = join(line, other, reach);
      line = joined ?? line;
      return !joined;
    });
    lines.push(line);
  }
  return lines;
}

/** The mean heat along the segment, or 0 if it has a gap. */
function inkBetween(heatmap: Heatmap, segment: Segment): number {
  const { from, to } = segment;
  const length = distance(from, to);
  const steps = Math.max(Math.ceil(length / heatmap.cell), LEAST_STEPS);
  const [dx, dy] = [((to.y - from.y) * heatmap.cell) / length / 2, ((from.x - to.x) * heatmap.cell) / length / 2];
  let [sum, gap] = [0, 0];
  for (let step = 1; step < steps; step++) {
    const { x, y } = along(segment, step / steps);
    const heat = Math.max(...[-1, 0, 1].map((side) => heatAt(heatmap, { x: x + side * dx, y: y + side * dy })));
    gap = heat < GAP_HEAT ? gap + 1 : 0;
    if (gap > Math.min(LONGEST_GAP, steps * LONGEST_GAP_SHARE)) return 0;
    sum += heat;
  }
  return sum / (steps - 1);
}

/** Whether other lines already explain the ink under a segment, as they do for one across a narrow angle. */
function isCovered(segment: Segment, lines: readonly TracedLine[], reach: number): boolean {
  const isOnLine = (place: Position): boolean => lines.some((line) => distanceTo(spanOf(line), place) <= reach);
  return SHARES.every((share) => isOnLine(along(segment, share)));
}

function inOrder(points: readonly ReadPoint[]): ReadPoint[] {
  const [from, to] = pairsOf(points).sort((a, b) => distance(...b) - distance(...a))[0] as [ReadPoint, ReadPoint];
  return sortedAlong({ from, to }, points);
}

function join(a: TracedLine, b: TracedLine, reach: number): TracedLine | undefined {
  const shared = a.points.filter((point) => b.points.includes(point)).length;
  if (shared === 0) return undefined;
  const points = inOrder([...new Set([...a.points, ...b.points])]);
  const isStraight = points.every(
    (point) => distanceTo(spanOf({ points }), point) <= (shared > 1 ? BEND_OF_OVERLAP : 1) * reach,
  );
  return isStraight ? { points, confidence: Math.max(a.confidence, b.confidence) } : undefined;
}
