import { along, crossings, distance, type Position, type Segment, shareAlong } from '../../geometry/plane.ts';
import { spanOf, type TracedFigure } from '../figure/sketch.ts';

/** How many lines and circles part a label from a place. Those within `slack` of either do not count. */
export function strokesBetween(
  sketch: TracedFigure,
  from: Position,
  to: Position,
  slack: number,
): { lines: number; circles: number } {
  const margin = slack / Math.max(distance(from, to), 1e-6);
  const path: Segment = {
    from: along({ from, to }, Math.min(margin, 0.5)),
    to: along({ from, to }, Math.max(1 - margin, 0.5)),
  };
  const isWithin = (segment: Segment, place: Position): boolean => Math.abs(shareAlong(segment, place) - 0.5) < 0.5;
  if (margin >= 0.5) return { lines: 0, circles: 0 };
  return {
    lines: sketch.lines
      .map(spanOf)
      .filter((line) => crossings(line, path).some((at) => isWithin(line, at) && isWithin(path, at))).length,
    circles: sketch.circles.filter((circle) => crossings(circle, path).some((at) => isWithin(path, at))).length,
  };
}
