import type { PredicateName } from './predicates.ts';
import { type Call, isCall, type Term } from './term.ts';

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
