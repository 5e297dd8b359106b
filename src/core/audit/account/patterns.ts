import { constantValue } from '../../language/evaluate.ts';
import { PREDICATES } from '../../language/predicates.ts';
import { isPolygonTerm } from '../../language/shapes.ts';
import { isCall, pointArgs, type Term } from '../../language/term.ts';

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
    return isAnyShape || term.name === pattern.name;
  }
  if (term.name !== pattern.name) return false;
  if (pattern.name === 'Angle' && only?.kind === 'point' && !second) return vertexOf(term.args) === only.name;
  if (pattern.name === 'Angle' && term.args.length === 1 && pointArgs(term))
    return vertexOf(pattern.args) === term.args[0]?.name;
  if (pattern.name === 'Circle') return isInstanceOf(term.args[0] as Term, only as Term);
  if (term.args.length !== pattern.args.length) return false;
  return ordersOf(term).some((args) => args.every((arg, index) => isInstanceOf(arg, pattern.args[index] as Term)));
}

function vertexOf(args: readonly Term[]): string | undefined {
  return args[args.length >> 1]?.name;
}

function ordersOf({ name, args }: Extract<Term, { kind: 'call' }>): Term[][] {
  const { symmetry } = PREDICATES[name] as { symmetry?: string };
  if (!symmetry || symmetry === 'tail') return [args];
  const starts = symmetry === 'cycle' ? [...args.keys()] : [0];
  return [args, args.toReversed()].flatMap((order) =>
    starts.map((start) => [...order.slice(start), ...order.slice(0, start)]),
  );
}
