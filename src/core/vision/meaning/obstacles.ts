import { along, crossings, distance, type Position, type Segment, shareAlong } from '../../geometry/plane.ts';
import { spanOf, type TracedFigure } from '../figure/traced.ts';

/** In heights of a line of text. A line so near to either end of the way does not count. */
const SLACK = 0.15;

/** How many lines cross the way from a label to a place. */
export function linesBetween(traced: TracedFigure, from: Position, to: Position, em: number): number {
  const margin = (SLACK * em) / Math.max(distance(from, to), 1e-6);
  if (margin >= 0.5) return 0;
  const path = { from: along({ from, to }, margin), to: along({ from, to }, 1 - margin) };
  const isWithin = (segment: Segment, place: Position): boolean => Math.abs(shareAlong(segment, place) - 0.5) < 0.5;
  const isCrossed = (line: Segment): boolean =>
    crossings(line, path).some((at) => isWithin(line, at) && isWithin(path, at));
  return traced.lines.map(spanOf).filter(isCrossed).length;
}
