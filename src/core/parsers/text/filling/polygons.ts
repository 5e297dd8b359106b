import { cornersOf, only, sidesOf, type Triple } from '../../../common/lists.ts';
import { type PredicateName, polygonWith } from '../../../language/predicates.ts';
import { COLOURS, CORNER_COUNTS, layersOf } from '../../../language/shapes.ts';
import type { Call } from '../../../language/term.ts';
import { distance } from '../../../solver/figure/layout.ts';
import type { Diagram } from './diagram.ts';
import { joinedOutline } from './outline.ts';

/** Their height is often drawn outside them, on the extension of the base. */
const SLANTED: PredicateName[] = ['Triangle', 'Parallelogram', 'Rhombus', 'Trapezoid'];

/** The polygon that a term such as `Regular(Polygon($))` stands for, without its adjectives, if only one fits. */
export function onlyPolygon(diagram: Diagram, term: Call): Call | undefined {
  const layers = layersOf(term).map(({ name }) => name);
  const kind = layers.at(-1) as PredicateName;
  // Only the image shows what is coloured, or which arcs bound a shape.
  if (layers.some((name) => COLOURS.includes(name))) return undefined;
  if (kind === 'Shape' && diagram.figure.circles.length > 0) return undefined;
  const count = CORNER_COUNTS[kind];
  const isNamed = diagram.drawing.declared.some((corners) => corners.length === count);

  const isJoinedOnly = !diagram.sketch && !isNamed && (count !== 0 || diagram.figure.circles.length === 0);
  const outline = (isJoinedOnly ? joinedOutline(diagram, count === 0) : diagram.drawing.outline()) ?? [];
  const isSlanted =
    (SLANTED.includes(kind) || (kind === 'Shape' && outline.length <= 4)) && !layers.includes('Right') && !isNamed;
  // A height outside the shape adds a right triangle to the outline.
  const own = isSlanted ? cornersOf(outline).map((corner) => endOfBase(diagram, corner) ?? corner[1]) : outline;
  const isBetter = isJoinedOnly || own.some((corner) => !outline.includes(corner));
  const fits = own.length > 0 && (count === 0 || own.length === count);
  const corners = isBetter && fits ? own : diagram.read((scope) => scope.polygon(term));
  if (corners && layers.includes('Regular') && looksIrregular(diagram, corners)) return undefined;
  return corners && diagram.named(count ? kind : polygonWith(corners.length), corners);
}

/** If the corner is the foot of a height, the point where the shape's own base ends. */
function endOfBase(diagram: Diagram, [a, foot, b]: Triple): number | undefined {
  const { figure, drawing } = diagram;
  if (drawing.rays(foot).length > 2 || !isMarkedRight(diagram, [a, foot, b])) return undefined;
  const ends = (apex: number, far: number): number[] =>
    figure.pointsBetween(foot, far).filter((end) => drawing.joins(apex, end));
  return only([...ends(a, b), ...ends(b, a)]);
}

function isMarkedRight(diagram: Diagram, [a, vertex, b]: Triple): boolean {
  const { figure, terms } = diagram;
  const sides = [figure.lineKey(vertex, a), figure.lineKey(vertex, b)];
  return terms
    .filter(({ name }) => name === 'Perpendicular')
    .some(({ args }) => {
      const keys = diagram.read((scope) => args.map((line) => figure.lineKey(...scope.line(line))));
      return sides.every((side) => keys?.includes(side));
    });
}

/** "Polygons that appear regular are regular" says nothing of an oblong. */
function looksIrregular({ sketch }: Diagram, corners: readonly number[]): boolean {
  const sides = sketch ? sidesOf(corners).map((side) => distance(sketch, ...side)) : [1];
  return Math.max(...sides) > 1.5 * Math.min(...sides);
}
