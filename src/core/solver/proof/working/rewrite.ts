import { leastBy } from '../../../common/lists.ts';
import { constant, idsOf, monomialOf, type Polynomial, plus, product } from '../../../common/polynomial.ts';
import { closedForm } from '../../algebra/exact.ts';
import {
  type Expression,
  evaluate,
  isQuantity,
  minus,
  negative,
  type Operation,
  over,
  power,
  type Quantity,
  quantitiesIn,
  signedSum,
  sum,
  times,
} from '../../algebra/expression.ts';
import type { Equation } from '../../facts/claim.ts';
import { NEGLIGIBLE } from '../../tolerances.ts';

// What a person does to an expression on paper: put values in, collect terms, move things to the other side.

const HIGHEST_POWER = 4;

export const isOperation = (expression: Expression | undefined, ...ops: Operation['op'][]): expression is Operation =>
  typeof expression === 'object' && !isQuantity(expression) && (ops.length === 0 || ops.includes(expression.op));

export const isTrigonometric = (expression: Expression): boolean => isOperation(expression, 'SinOf', 'CosOf', 'TanOf');

export const isConstant = (expression: Expression): boolean => quantitiesIn([expression]).size === 0;

export const isVariable = (expression: Expression): boolean => isQuantity(expression) && expression.kind === 'variable';

export const isWhole = (number: number): boolean => Math.abs(number - Math.round(number)) < NEGLIGIBLE;

/** The quantities to which these equations give a number. */
export function valuesIn(equations: readonly Equation[]): Map<Quantity, Expression> {
  return new Map(
    equations.flatMap(({ left, right }) => (isQuantity(left) && isConstant(right) ? [[left, right]] : [])),
  );
}

export const valueOfConstant = (expression: Expression): number => evaluate(expression, () => Number.NaN);

export function occurrences(expression: Expression, quantity: Quantity): number {
  if (!isOperation(expression)) return Number(expression === quantity);
  return expression.args.reduce<number>((count, arg) => count + occurrences(arg, quantity), 0);
}

/** Replaces the outermost parts for which `replacement` has something. The square of a root becomes its radicand. */
export function replaced(
  expression: Expression,
  replacement: (part: Expression) => Expression | undefined,
): Expression {
  const own = replacement(expression);
  if (own !== undefined || !isOperation(expression)) return own ?? expression;
  const args = expression.args.map((arg) => replaced(arg, replacement));
  if (args.every((arg, index) => arg === expression.args[index])) return expression;
  const [base, exponent] = args;
  const isSquaredRoot = expression.op === 'Pow' && exponent === 2 && isOperation(base, 'SqrtOf') && !isConstant(base);
  return isSquaredRoot ? (base.args[0] as Expression) : { op: expression.op, args };
}

export function substituted(expression: Expression, values: ReadonlyMap<Quantity, Expression>): Expression {
  return replaced(expression, (part) => (isQuantity(part) ? values.get(part) : undefined));
}

/** With ½ for sin 30°, and the like. */
export function withExactRatios(expression: Expression): Expression {
  return replaced(expression, (part) => {
    const exact = isTrigonometric(part) && isConstant(part) ? closedForm(valueOfConstant(part)) : undefined;
    return exact === 0.5 ? over(1, 2) : exact;
  });
}

/** With each term of a sum of numbers worked out, as 3² + 4² becomes 9 + 16. */
export function withTermsWorkedOut(expression: Expression): Expression {
  if (!isOperation(expression, 'Add', 'Sub')) return isConstant(expression) ? valueOfConstant(expression) : expression;
  return { op: expression.op, args: expression.args.map(withTermsWorkedOut) };
}

/** Undefined unless the expression is one, with numbers as its only denominators. */
export function polynomialOf(expression: Expression): Polynomial | undefined {
  if (isConstant(expression)) return constant(valueOfConstant(expression));
  if (!isOperation(expression)) return new Map([[monomialOf((expression as Quantity).id), 1]]);
  const parts = expression.args.map(polynomialOf);
  if (!parts.every((part) => part !== undefined)) return undefined;
  const [first, ...others] = parts as [Polynomial, ...Polynomial[]];
  const last = valueOfConstant(expression.args.at(-1) as Expression);
  switch (expression.op) {
    case 'Add':
    case 'Sub':
      return others.reduce((total, part) => plus(total, part, expression.op === 'Add' ? 1 : -1), first);
    case 'Neg':
      return product(first, constant(-1));
    case 'Mul':
      return parts.reduce(product);
    case 'Div':
      return Number.isNaN(last) ? undefined : product(first, constant(1 / last));
    case 'Pow':
      return Number.isInteger(last) && last > 0 && last <= HIGHEST_POWER
        ? Array<Polynomial>(last).fill(first).reduce(product)
        : undefined;
    default:
      return undefined;
  }
}

/** Highest powers first. `source` has every quantity of the polynomial. */
export function writtenOut(polynomial: Polynomial, source: readonly Expression[]): Expression {
  const byId = new Map([...quantitiesIn(source)].map((quantity) => [quantity.id, quantity]));
  const terms = [...polynomial]
    .sort(([a], [b]) => b.length - a.length)
    .map(([monomial, coefficient]) => {
      const factors = [...Map.groupBy(idsOf(monomial), (id) => byId.get(id) as Quantity)];
      const powers = factors.map(([quantity, { length }]) => (length > 1 ? power(quantity, length) : quantity));
      return [coefficient, powers.length > 0 ? times(...powers) : null] as const;
    });
  if (polynomial.size < 3 || (terms[0]?.[0] as number) < 0) return signedSum(terms);
  return terms
    .slice(1)
    .reduce(
      (total, [coefficient, part]) =>
        (coefficient > 0 ? sum : minus)(total, signedSum([[Math.abs(coefficient), part]])),
      signedSum(terms.slice(0, 1)),
    );
}

/** Numbers, quantities and pairs of brackets. */
function sizeOf(expression: Expression): number {
  if (!isOperation(expression)) return 1;
  const { op, args } = expression;
  const bracketed = (op === 'Mul' ? args : op === 'Sub' ? args.slice(1) : []).filter((arg) =>
    isOperation(arg, 'Add', 'Sub'),
  );
  return args.reduce<number>((size, arg) => size + sizeOf(arg), bracketed.length);
}

/** With brackets multiplied out, like terms collected and numbers worked out. */
export function simplified(expression: Expression): Expression {
  if (isConstant(expression)) return valueOfConstant(expression);
  const polynomial = polynomialOf(expression);
  // Terms that only change places would make a line that says nothing.
  if (polynomial) return leastBy([expression, writtenOut(polynomial, [expression])], sizeOf) as Expression;
  const { op, args } = expression as Operation;
  return { op, args: args.map(simplified) };
}

/** Numerator and denominator. The denominator of anything but a fraction is 1. */
export const asFraction = (expression: Expression): readonly Expression[] =>
  isOperation(expression, 'Div') ? expression.args : [expression, 1];

/** Numbers go first. A sine goes last, where no factor can be taken for a part of its angle. */
export function productOf(...factors: Expression[]): Expression {
  const others = factors.filter((factor) => factor !== 1);
  const placeOf = (factor: Expression): number => (isTrigonometric(factor) ? 2 : isConstant(factor) ? 0 : 1);
  return times(...others.sort((a, b) => placeOf(a) - placeOf(b)));
}

/** One fraction, where either of the two is one. */
function multiplied(factor: Expression, other: Expression, isInverted = false): Expression {
  const [a, b] = (isInverted ? asFraction(factor).toReversed() : asFraction(factor)) as [Expression, Expression];
  const [c, d] = asFraction(other) as [Expression, Expression];
  const [top, bottom] = [productOf(a, c), productOf(b, d)];
  return bottom === 1 ? top : over(top, bottom);
}

/**
 * The equation with all else moved to the right, for a quantity that it has once. What stays on the left is the quantity,
 * or a power or a trigonometric ratio that has it inside.
 */
export function isolated(left: Expression, right: Expression, quantity: Quantity): [Expression, Expression] {
  if (occurrences(left, quantity) === 0) return isolated(right, left, quantity);
  if (!isOperation(left) || isTrigonometric(left) || left.op === 'Pow') return [left, right];
  const at = left.args.findIndex((arg) => occurrences(arg, quantity) > 0);
  const others = left.args.toSpliced(at, 1);
  const other = others[0] as Expression;
  const moved = (): Expression => {
    if (left.op === 'Add') return others.reduce((rest, term) => minus(rest, term), right);
    if (left.op === 'Sub') return at === 0 ? sum(right, other) : minus(other, right);
    if (left.op === 'Mul') return multiplied(times(...others), right, true);
    if (left.op === 'Div') return at === 0 ? multiplied(other, right) : multiplied(right, other, true);
    return left.op === 'Neg' ? negative(right) : power(right, 2);
  };
  return isolated(left.args[at] as Expression, moved(), quantity);
}
