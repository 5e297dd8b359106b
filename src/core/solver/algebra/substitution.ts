import { getOrInsert } from '../../common/lists.ts';
import { constant, monomialOf, type Polynomial, plus, product } from '../../common/polynomial.ts';
import { type Equation, equal } from '../facts/claim.ts';
import { applyOperator, type Expression, evaluate, type Operation, type Quantity, quantitiesIn } from './expression.ts';
import { type Form, formExpression, formRatio, singleForm } from './form.ts';
import type { LinearTable } from './linear.ts';
import { degree, fromForm } from './polynomial.ts';

export type Fraction = readonly [numerator: Polynomial, denominator: Polynomial];

/** Ids from here up stand for what no polynomial expresses, such as the sine of an unknown angle. */
export const FIRST_OPAQUE = 50_000;
const MAX_EXPONENT = 4;
const MAX_TERMS = 400;
const ONE = constant(1);

/**
 * Rewrites expressions with what the linear table knows.
 * - `multiples`: a known quantity becomes its value, and one that is a multiple of an earlier one that multiple. This
 *   keeps products whole, so that factors cancel.
 * - `forms`: every quantity becomes its form in the free quantities.
 */
export class Substitution {
  readonly opaque: Operation[] = [];
  readonly #table: LinearTable;
  readonly #quantities: readonly Quantity[];
  readonly #mode: 'multiples' | 'forms';
  readonly #images = new Map<Quantity, Form>();
  readonly #fractions = new Map<Operation, Fraction>();
  readonly #kept: Quantity[] = [];

  constructor(table: LinearTable, quantities: readonly Quantity[], mode: 'multiples' | 'forms') {
    this.#table = table;
    this.#quantities = quantities;
    this.#mode = mode;
  }

  imageOf(quantity: Quantity): Form {
    return getOrInsert(this.#images, quantity, () => {
      const form = this.#table.formOf(quantity.id);
      return this.#mode === 'forms' || form.terms.size === 0 ? form : this.#asMultiple(quantity, form);
    });
  }

  /** The linear equations that rewriting these expressions relies on. */
  equationsFor(expressions: readonly Expression[]): Equation[] {
    return [...quantitiesIn(expressions)]
      .filter((quantity) => !this.imageOf(quantity).terms.has(quantity.id))
      .map((quantity) => equal(quantity, formExpression(this.imageOf(quantity), this.#quantities)));
  }

  /** Both sides, with denominators cleared. */
  sides({ left, right }: Equation): [Polynomial, Polynomial] {
    const [[a, b], [c, d]] = [this.fraction(left), this.fraction(right)];
    return [times(a, d), times(c, b)];
  }

  /** The terms of `sides`, added without signs. */
  magnitude({ left, right }: Equation): Polynomial {
    const [[a, b], [c, d]] = [this.#unsigned(left), this.#unsigned(right)];
    return plus(times(a, d), times(c, b));
  }

  #unsigned(expression: Expression): Fraction {
    if (typeof expression === 'object' && (expression.op === 'Add' || expression.op === 'Sub'))
      return expression.args.map((arg) => this.#unsigned(arg)).reduce((total, part) => add(total, part, 1));
    const unsigned = (part: Polynomial): Polynomial =>
      part === ONE ? ONE : new Map([...part].map(([monomial, c]) => [monomial, Math.abs(c)]));
    const [top, bottom] = this.fraction(expression);
    return [unsigned(top), unsigned(bottom)];
  }

  /** The expression as a function of its one remaining unknown. */
  functionOf(expression: Expression): (unknown: number) => number {
    const [offsets, slopes]: [number[], number[]] = [[], []];
    const quantities = [...quantitiesIn([expression])];
    for (const quantity of quantities) {
      const { terms, constant: offset } = this.imageOf(quantity);
      offsets.push(offset);
      slopes.push(terms.values().next().value ?? 0);
    }
    return (unknown) =>
      evaluate(expression, (quantity) => {
        const index = quantities.indexOf(quantity);
        return (offsets[index] as number) + unknown * (slopes[index] as number);
      });
  }

  /** The ids of the quantities that are left. */
  unknownsIn(expressions: readonly Expression[]): number[] {
    return [...new Set([...quantitiesIn(expressions)].flatMap((quantity) => [...this.imageOf(quantity).terms.keys()]))];
  }

  fraction(expression: Expression): Fraction {
    if (typeof expression === 'number') return [constant(expression), ONE];
    if (expression.op === 'quantity') return [fromForm(this.imageOf(expression)), ONE];
    return getOrInsert(this.#fractions, expression, () => this.#ofOperation(expression));
  }

  #ofOperation(expression: Operation): Fraction {
    const parts = expression.args.map((arg) => this.fraction(arg));
    const values = parts.map(fractionValue);
    if (values.every((value) => value !== undefined)) {
      const value = applyOperator(expression.op, values);
      if (Number.isFinite(value)) return [constant(value), ONE];
    } else if (parts.reduce((size, [top, bottom]) => size * Math.max(top.size, bottom.size), 1) < MAX_TERMS ** 2) {
      const result = arithmetic(expression, parts, values[1]);
      if (result && result[0].size + result[1].size < MAX_TERMS) return result;
    }
    if (!this.opaque.includes(expression)) this.opaque.push(expression);
    return [new Map([[monomialOf(FIRST_OPAQUE + this.opaque.indexOf(expression)), 1]]), ONE];
  }

  #asMultiple(quantity: Quantity, form: Form): Form {
    for (const kept of this.#kept) {
      const ratio = formRatio(form, this.#table.formOf(kept.id));
      if (ratio !== undefined) return singleForm(kept.id, ratio);
    }
    this.#kept.push(quantity);
    return singleForm(quantity.id);
  }
}

/** The fraction's value, where its unknowns cancel. */
export function fractionValue([top, bottom]: Fraction): number | undefined {
  if (bottom.size === 0) return undefined;
  if (top.size === 0) return 0;
  if (top.size !== bottom.size) return undefined;
  const lead = bottom.keys().next().value as string;
  const value = (top.get(lead) ?? 0) / (bottom.get(lead) as number);
  return value !== 0 && (top.size === 1 || plus(top, bottom, -value).size === 0) ? value : undefined;
}

/** Polynomials are never changed, so a factor can stand for its product with one. */
const times = (a: Polynomial, b: Polynomial): Polynomial => (b === ONE ? a : a === ONE ? b : product(a, b));

const add = ([a, b]: Fraction, [c, d]: Fraction, sign: number): Fraction =>
  b === d ? [plus(a, c, sign), b] : [plus(times(a, d), times(c, b), sign), times(b, d)];
const multiply = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [times(a, c), times(b, d)];

function arithmetic({ op }: Operation, parts: Fraction[], exponent: number | undefined): Fraction | undefined {
  const [first, second] = parts as [Fraction, Fraction];
  switch (op) {
    case 'Add':
      return parts.reduce((total, part) => add(total, part, 1));
    case 'Sub':
      return add(first, second, -1);
    case 'Neg':
      return add([constant(0), ONE], first, -1);
    case 'Mul':
      return parts.reduce(multiply);
    case 'Div':
      return second[0].size === 0 ? undefined : multiply(first, [second[1], second[0]]);
    case 'Pow': {
      if (exponent === undefined || !Number.isInteger(exponent) || exponent < 1) return undefined;
      if (exponent * degree(first[0]) > 2 * MAX_EXPONENT || first[0].size ** exponent > MAX_TERMS ** 2)
        return undefined;
      return exponent > MAX_EXPONENT ? undefined : Array.from({ length: exponent }, () => first).reduce(multiply);
    }
    default:
      return undefined;
  }
}
