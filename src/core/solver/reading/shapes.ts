import type { PredicateName } from '../../language/predicates.ts';
import { type Call, isCall, type Term } from '../../language/term.ts';
import type { RelationName } from '../facts/relations.ts';
import { type Layout, xOf, yOf } from '../figure/layout.ts';

/** What a name says of its polygon, besides that it is one. */
export const KIND_OF_SHAPE: Partial<Record<PredicateName, RelationName>> = {
  Parallelogram: 'parallelogram',
  Rectangle: 'rectangle',
  Rhombus: 'rhombus',
  Square: 'square',
  Trapezoid: 'trapezoid',
  Kite: 'kite',
  Isosceles: 'isosceles',
  Equilateral: 'equilateral',
  Regular: 'regular',
  Right: 'right',
};

/** Zero for any number. */
export const CORNER_COUNTS: Partial<Record<PredicateName, number>> = {
  Triangle: 3,
  Quadrilateral: 4,
  Parallelogram: 4,
  Rectangle: 4,
  Rhombus: 4,
  Square: 4,
  Trapezoid: 4,
  Kite: 4,
  Pentagon: 5,
  Hexagon: 6,
  Heptagon: 7,
  Octagon: 8,
  Polygon: 0,
  Shape: 0,
};

export const COLOURS: PredicateName[] = ['Shaded', 'Green', 'Blue', 'Red'];
const WRAPPERS: PredicateName[] = [...COLOURS, 'Isosceles', 'Equilateral', 'Regular', 'Right', 'Shape'];

/** The wrappers from the outside in, and last the shape itself: `Shaded(Regular(Hexagon(…)))`. */
export function layersOf(term: Term): Call[] {
  if (!isCall(term)) return [];
  return WRAPPERS.includes(term.name) && isCall(term.args[0]) ? [term, ...layersOf(term.args[0])] : [term];
}

export function coreOf(term: Term | undefined): Call | undefined {
  return term && layersOf(term).at(-1);
}

export function isPolygonTerm(term: Term | undefined): term is Call {
  return isCall(term) && term.name in CORNER_COUNTS;
}

/** Corners that are listed crosswise, in the order in which the diagram has them. Otherwise the list itself. */
export function inDrawnOrder(layout: Layout, corners: readonly number[]): readonly number[] {
  const [s] = layout.sketches;
  if (!s || corners.length < 4 || !layout.isCrossed(corners)) return corners;
  const mean = (of: typeof xOf): number => corners.reduce((total, p) => total + of(s, p), 0) / corners.length;
  const bearing = (p: number): number => Math.atan2(yOf(s, p) - mean(yOf), xOf(s, p) - mean(xOf));
  const around = corners.toSorted((p, q) => bearing(p) - bearing(q));
  const start = around.indexOf(corners[0] as number);
  const ordered = [...around.slice(start), ...around.slice(0, start)];
  const isBackwards = corners.indexOf(ordered[1] as number) > corners.indexOf(ordered.at(-1) as number);
  if (!layout.isConvex(ordered)) return corners;
  return isBackwards ? [ordered[0] as number, ...ordered.slice(1).reverse()] : ordered;
}
