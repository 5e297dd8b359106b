import { PREDICATES, type PredicateName } from './predicates.ts';
import { type Call, isCall, type Term } from './term.ts';

/** How many corners each kind of polygon has. Zero stands for any number of corners. */
export const CORNER_COUNTS: Partial<Record<PredicateName, number>> = Object.fromEntries(
  Object.entries(PREDICATES)
    .filter(([, { symmetry }]) => symmetry === 'cycle')
    .map(([name, { forms, repeats }]) => [name, repeats ? 0 : forms[0]?.length]),
);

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
