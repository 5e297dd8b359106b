import { addScaled, cleanSum } from '../../common/polynomial.ts';
import type { Sparse } from './echelon.ts';
import { applyOperator, type Expression, type Quantity, signedSum } from './expression.ts';

/** Σ coefficient · quantity + constant, by quantity id. */
export interface Form {
  readonly terms: Sparse;
  readonly constant: number;
}

export const constantForm = (constant: number): Form => ({ terms: new Map(), constant });
export const singleForm = (id: number, coefficient = 1): Form => ({ terms: new Map([[id, coefficient]]), constant: 0 });

export function combine(a: Form, b: Form, factor: number): Form {
  const terms = new Map(a.terms);
  addScaled(terms, b.terms, factor);
  return { terms, constant: cleanSum(a.constant, factor * b.constant) };
}

const scaled = (form: Form, factor: number): Form => combine(constantForm(0), form, factor);

/** Undefined unless the expression is linear as it stands. */
export function linearForm(expression: Expression): Form | undefined {
  if (typeof expression === 'number') return constantForm(expression);
  if (expression.op === 'quantity') return singleForm(expression.id);
  const forms: Form[] = [];
  for (const arg of expression.args) {
    const form = linearForm(arg);
    if (!form) return undefined;
    forms.push(form);
  }
  const [first, second] = forms as [Form, Form];
  const [varying, alsoVarying] = forms.filter((form) => form.terms.size > 0);
  if (!varying) {
    const constants = forms.map((form) => form.constant);
    const value = applyOperator(expression.op, constants);
    return Number.isFinite(value) ? constantForm(value) : undefined;
  }
  switch (expression.op) {
    case 'Add':
      return forms.reduce((total, form) => combine(total, form, 1));
    case 'Sub':
      return combine(first, second, -1);
    case 'Neg':
      return scaled(first, -1);
    case 'Mul':
      if (alsoVarying) return undefined;
      return forms.reduce((total, form) => (form === varying ? total : scaled(total, form.constant)), varying);
    case 'Div':
      return second.terms.size === 0 && second.constant !== 0 ? scaled(first, 1 / second.constant) : undefined;
    default:
      return undefined;
  }
}

/** `a` as slope · `b` + offset, where it is that. `b` must not be constant. */
export function affineIn(a: Form, b: Form): { slope: number; offset: number } | undefined {
  const [lead] = b.terms;
  if (!lead || a.terms.size !== b.terms.size) return undefined;
  const slope = (a.terms.get(lead[0]) ?? 0) / lead[1];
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
