import { addTerm, cleanSum } from '../../common/polynomial.ts';
import type { Sparse } from './echelon.ts';
import { degreeOf, type Expression, evaluate, type Quantity, signedSum } from './expression.ts';

/** Σ coefficient · quantity + constant, by quantity id. */
export interface Form {
  readonly terms: Sparse;
  readonly constant: number;
}

export const singleForm = (id: number, coefficient = 1): Form => ({ terms: new Map([[id, coefficient]]), constant: 0 });

/** Undefined unless the expression is linear as it stands. */
export function linearForm(expression: Expression): Form | undefined {
  if (degreeOf(expression) > 1) return undefined;
  const terms: Sparse = new Map();
  const constant = collect(expression, 1, terms);
  return Number.isFinite(constant) ? { terms, constant } : undefined;
}

/** Adds the terms of a multiple of a linear expression, and returns its constant. */
function collect(expression: Expression, factor: number, terms: Sparse): number {
  if (typeof expression === 'number') return factor * expression;
  if (expression.op === 'quantity') {
    addTerm(terms, expression.id, factor);
    return 0;
  }
  const { op, args } = expression;
  let total = 0;
  if (op === 'Add' || op === 'Sub' || op === 'Neg') {
    for (let i = 0; i < args.length; i++) {
      const isNegated = op === 'Neg' || (op === 'Sub' && i > 0);
      total = cleanSum(total, collect(args[i] as Expression, isNegated ? -factor : factor, terms));
    }
    return total;
  }
  // What is left is a constant, or a product or quotient in which one part varies.
  const varying = args.find((arg) => degreeOf(arg) > 0);
  const rest = evaluate({ op, args: args.map((arg) => (arg === varying ? 1 : arg)) }, () => Number.NaN);
  return varying === undefined || !Number.isFinite(rest) ? factor * rest : collect(varying, factor * rest, terms);
}

/** `a` as slope · `b` + offset, where it is that. `b` must not be constant. */
export function affineIn(a: Form, b: Form): { slope: number; offset: number } | undefined {
  if (b.terms.size === 0 || a.terms.size !== b.terms.size) return undefined;
  const lead = b.terms.keys().next().value as number;
  const slope = (a.terms.get(lead) ?? 0) / (b.terms.get(lead) as number);
  if (slope === 0) return undefined;
  for (const [id, coefficient] of b.terms) {
    if (cleanSum(a.terms.get(id) ?? 0, -slope * coefficient) !== 0) return undefined;
  }
  return { slope, offset: cleanSum(a.constant, -slope * b.constant) };
}

/** The constant a / b, where there is one. */
export function formRatio(a: Form, b: Form): number | undefined {
  if (b.terms.size === 0) return a.terms.size === 0 && b.constant !== 0 ? a.constant / b.constant : undefined;
  const relation = affineIn(a, b);
  return relation?.offset === 0 ? relation.slope : undefined;
}

export function formExpression({ terms, constant }: Form, quantities: readonly Quantity[]): Expression {
  const parts = [...terms].map(([id, coefficient]) => [coefficient, quantities[id] as Quantity] as const);
  return signedSum([...parts, [constant, null]]);
}
