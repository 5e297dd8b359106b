import type { PredicateName } from './predicates.ts';
import type { Term } from './term.ts';

const DEGREE = Math.PI / 180;

/** What each arithmetic predicate does to numbers. Angles are in degrees. */
export const OPERATIONS: Partial<Record<PredicateName, (...values: number[]) => number>> = {
  Add: (...values) => values.reduce((sum, value) => sum + value),
  Mul: (...values) => values.reduce((product, value) => product * value),
  Sub: (a, b) => a - b,
  Div: (a, b) => a / b,
  RatioOf: (a, b) => a / b,
  Pow: (a, b) => a ** b,
  Neg: (a) => -a,
  HalfOf: (a) => a / 2,
  SqrtOf: Math.sqrt,
  SinOf: (a) => Math.sin(a * DEGREE),
  CosOf: (a) => Math.cos(a * DEGREE),
  TanOf: (a) => Math.tan(a * DEGREE),
  CotOf: (a) => 1 / Math.tan(a * DEGREE),
};

/** Null unless the term is a finite constant. */
export function constantValue(term: Term): number | null {
  const value = evaluate(term);
  return Number.isFinite(value) ? value : null;
}

function evaluate(term: Term): number {
  if (term.kind === 'number') return Number(term.name);
  if (term.kind === 'pi') return Math.PI;
  return term.kind === 'call' ? (OPERATIONS[term.name]?.(...term.args.map(evaluate)) ?? Number.NaN) : Number.NaN;
}
