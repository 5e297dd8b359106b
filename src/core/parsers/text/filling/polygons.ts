import { cornersOf, only, sidesOf, type Triple, uniqueBy } from '../../../common/lists.ts';
import { type PredicateName, polygonWith } from '../../../language/predicates.ts';
import { printLiteral } from '../../../language/print.ts';
import { COLOURS, CORNER_COUNTS, coreOf, isPolygonTerm, layersOf } from '../../../language/shapes.ts';
import { type Call, hasOpening, walk } from '../../../language/term.ts';
import { distance } from '../../../solver/figure/layout.ts';
import { atom, call } from '../../../solver/figure/terms.ts';
import { UNFILLED } from '../descriptions.ts';
import { candidatesFor, fitting } from './candidates.ts';
import type { Diagram } from './diagram.ts';
import { SPECIAL_CASES } from './lookalikes.ts';
import { joinedOutline } from './outline.ts';

/** Their height is often drawn outside them, on the extension of the base. */
const SLANTED: PredicateName[] = ['Triangle', 'Parallelogram', 'Rhombus', 'Trapezoid'];

/** Whether the text's name for a polygon rules out this kind, as "parallelogram" rules out "the trapezoid". */
export function isOfOtherKind({ name }: Call, kind: PredicateName): boolean {
  return name in SPECIAL_CASES && name !== kind && SPECIAL_CASES[kind]?.includes(name) === false;
}

export function namedPolygons(stated: readonly Call[]): Call[] {
  const polygons = stated.flatMap((literal) => [...walk(literal)].filter(isPolygonTerm));
  return uniqueBy(
    polygons.filter((polygon) => polygon.args.length > 2 && !hasOpening(polygon)),
    printLiteral,
  );
}

export const haveSameCorners = (one: Call, other: Call): boolean =>
  one.args.length === other.args.length && one.args.every(({ name }) => other.args.some((each) => each.name === name));

/**
 * The polygon that a term such as `Regular(Polygon($))` stands for, without its adjectives. It is the one that the text
 * names so, or else the figure's main one, unless another looks more like it.
 */
export function polygonFor(diagram: Diagram, term: Call, stated: readonly Call[]): Call | undefined {
  const { name: kind } = coreOf(term) as Call;
  if (layersOf(term).some(({ name }) => COLOURS.includes(name))) return undefined;
  const named = namedPolygons(stated);
  const namesake = kind in SPECIAL_CASES ? only(named.filter(({ name }) => name === kind)) : undefined;
  if (namesake) return namesake;
  const main = mainPolygon(diagram, term);
  const isRefused = main && named.some((each) => haveSameCorners(each, main) && isOfOtherKind(each, kind));
  const alike = CORNER_COUNTS[kind] ? candidatesFor(diagram, term) : [];
  // Of several that look like it, "the rectangle" is the one that holds the others.
  const lookalike = only(fitting(diagram, alike, {}))?.term;
  const isMainAlike = main && alike.some((each) => haveSameCorners(each.term, main));
  const found = main && !isRefused && (isMainAlike || alike.length === 0) ? main : lookalike;
  if (!found) return main ? call(kind, atom('unresolved', UNFILLED)) : undefined;
  const hasRival = CORNER_COUNTS[kind]
    ? alike.length > 0 && !(lookalike && haveSameCorners(lookalike, found))
    : named.length > 1 || named.some((each) => !haveSameCorners(each, found));
  if (hasRival) diagram.guess(term, amongSeveral(found));
  return found;
}

export const amongSeveral = (taken: Call): string =>
  `The figure has several such shapes. The text parser takes ${printLiteral(taken)}.`;

/** The only polygon with so many corners, or the outline. */
function mainPolygon(diagram: Diagram, term: Call): Call | undefined {
  const layers = layersOf(term).map(({ name }) => name);
  const kind = layers.at(-1) as PredicateName;
  // Only the image shows which arcs bound a shape.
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
