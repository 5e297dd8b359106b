import type { Collinearity } from '../../language/collinear.ts';
import { constantValue } from '../../language/evaluate.ts';
import { PREDICATES, type PredicateName } from '../../language/predicates.ts';
import { COLOURS, isPolygonTerm, layersOf } from '../../language/shapes.ts';
import { type Call, isCall, pointArgs, type Term, walk } from '../../language/term.ts';

/**
 * Whether a literal is one of those that a vaguer one allows. The question may say `∠B`, "the triangle" or "the
 * figure", and leave it to the diagram which is meant.
 */
export function isInstanceOf(term: Term, pattern: Term): boolean {
  if (pattern.kind === 'unresolved') return true;
  const value = constantValue(pattern);
  if (value !== null) return constantValue(term) === value;
  if (!isCall(term) || !isCall(pattern)) return term.kind === pattern.kind && term.name === pattern.name;
  const [only, second] = pattern.args;
  if (only?.kind === 'unresolved' && !second && PREDICATES[pattern.name].yields[0] !== 'statement') {
    const isAnyShape = pattern.name === 'Shape' || (pattern.name === 'Polygon' && isPolygonTerm(term));
    return isAnyShape || layersOf(term).some(({ name }) => name === pattern.name);
  }
  // A colour only says which shape is meant, and `Shape` or `Polygon` leaves its kind to the corners.
  if (COLOURS.includes(term.name) && isCall(term.args[0]) && term.name !== pattern.name)
    return isInstanceOf(term.args[0], pattern);
  if (term.name !== pattern.name && !(isPlainPolygon(term) && isPlainPolygon(pattern))) return false;
  if (pattern.name === 'Angle' && only?.kind === 'point' && !second) return vertexOf(term.args) === only.name;
  if (pattern.name === 'Angle' && term.args.length === 1 && pointArgs(term))
    return vertexOf(pattern.args) === term.args[0]?.name;
  if (pattern.name === 'Circle') return isInstanceOf(term.args[0] as Term, only as Term);
  if (term.args.length !== pattern.args.length) return false;
  return ordersOf(term).some((args) => args.every((arg, index) => isInstanceOf(arg, pattern.args[index] as Term)));
}

/** A tangent is a whole line, so any two of its points may name it. */
export function isSameTangent(a: Call, b: Call, collinear: Collinearity): boolean {
  if (a.name !== 'Tangent' || b.name !== 'Tangent') return false;
  const [ours, theirs] = [a, b].map(({ args: [line] }) => {
    const [from, to] = (isCall(line, 'Line') && pointArgs(line)) || [];
    return from && to && collinear.lineThrough(from, to).join();
  });
  return Boolean(ours) && ours === theirs && isInstanceOf(a.args[1] as Term, b.args[1] as Term);
}

const SPECIAL_POLYGONS: PredicateName[] = ['Parallelogram', 'Rectangle', 'Rhombus', 'Square', 'Trapezoid', 'Kite'];

/** To name such a polygon is to claim something of its sides. */
export function isSpecialPolygon(term: Term): term is Call {
  return isCall(term, ...SPECIAL_POLYGONS);
}

export function isPlainPolygon(term: Term): boolean {
  return isPolygonTerm(term) && !SPECIAL_POLYGONS.includes(term.name);
}

function vertexOf(args: readonly Term[]): string | undefined {
  return args[args.length >> 1]?.name;
}

function ordersOf({ name, args }: Call): Term[][] {
  const { symmetry } = PREDICATES[name] as { symmetry?: string };
  if (!symmetry) return [args];
  // Data sets write a sector's centre first or in the middle.
  const starts = symmetry === 'cycle' || name === 'Sector' ? [...args.keys()] : [0];
  return [args, args.toReversed()].flatMap((order) =>
    starts.map((start) => [...order.slice(start), ...order.slice(0, start)]),
  );
}

/** A shape or a part of one can be named in several ways that all mean the same; a segment or a number cannot. */
export function isPlain(literal: Call): boolean {
  const isLoose = (term: Call): boolean =>
    term.name === 'Shape' ||
    (term.name === 'Angle' && term.args.length === 1 && term.args[0]?.kind === 'point') ||
    (PREDICATES[term.name].yields.includes('line') && term.name !== 'Line');
  return ![...walk(literal)].some((term) => isCall(term) && isLoose(term));
}
