import { type Pair, pairsOf, sidesOf } from '../../../common/lists.ts';
import type { Call } from '../../../language/term.ts';
import { cross, distance, opening, type Sketch } from '../../../solver/figure/layout.ts';
import { call } from '../../../solver/figure/terms.ts';
import type { Diagram } from './diagram.ts';
import { cuts, extent } from './tangents.ts';

/** A circle looks as if it touches what is within this share of its radius. */
const NEAR = 0.05;
/** In degrees: how far beyond a segment's end a circle may seem to touch it. */
const OVERHANG = 3;
/** A point looks like a midpoint within this share of the segment. */
const OFF_MIDDLE = 0.015;

/** The circles that are drawn touching each other, and the lines that are drawn touching them. */
export function contacts(diagram: Diagram): Call[] {
  const { figure, sketch, drawing } = diagram;
  if (!sketch) return [];
  const circles = [...figure.circles.keys()];
  const lines = drawing.lines.map((line) => extent(diagram, line));
  return [
    ...pairsOf(circles)
      .filter((pair) => touchEachOther(diagram, sketch, pair))
      .map((pair) => call('Tangent', ...pair.map((index) => diagram.circle(index)))),
    ...circles.flatMap((index) =>
      lines
        .filter((ends) => touchesLine(diagram, sketch, index, ends))
        .map((ends) => call('Tangent', diagram.named('Line', ends), diagram.circle(index))),
    ),
  ];
}

function touchEachOther(diagram: Diagram, sketch: Sketch, pair: Pair): boolean {
  const [one, other] = [diagram.figure.circle(pair[0]), diagram.figure.circle(pair[1])];
  const [r, s] = pair.map((index) => diagram.radius(index)) as Pair;
  const apart = distance(sketch, one.centre, other.centre);
  const shared = one.points.filter((point) => other.points.includes(point));
  return shared.length < 2 && [r + s, Math.abs(r - s)].some((reach) => Math.abs(apart - reach) < NEAR * Math.min(r, s));
}

function touchesLine(diagram: Diagram, sketch: Sketch, circle: number, [a, b]: Pair): boolean {
  const { centre } = diagram.figure.circle(circle);
  const height = Math.abs(cross(sketch, a, b, centre)) / distance(sketch, a, b);
  const isBeside = Math.max(opening(sketch, centre, a, b), opening(sketch, centre, b, a)) < 90 + OVERHANG;
  return isBeside && Math.abs(height / diagram.radius(circle) - 1) < NEAR && !cuts(diagram, [a, b], circle);
}

/** The points that are drawn in the middle of the outline's sides. */
export function midpoints(diagram: Diagram): Call[] {
  const { figure, sketch, drawing } = diagram;
  if (!sketch) return [];
  return sidesOf(drawing.outline() ?? []).flatMap(([a, b]) =>
    figure
      .pointsBetween(a, b)
      .filter((point) => Math.abs(distance(sketch, a, point) / distance(sketch, a, b) - 0.5) < OFF_MIDDLE)
      .map((point) => call('IsMidpointOf', diagram.named('Point', [point]), diagram.named('Line', [a, b]))),
  );
}
