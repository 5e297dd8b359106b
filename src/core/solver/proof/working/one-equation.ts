import { leastBy } from '../../../common/lists.ts';
import { type Polynomial, plus } from '../../../common/polynomial.ts';
import { closedForm } from '../../algebra/exact.ts';
import {
  type Expression,
  isQuantity,
  minus,
  type Operation,
  over,
  type Quantity,
  quantitiesIn,
  root,
  signedSum,
  squared,
  sum,
  times,
} from '../../algebra/expression.ts';
import { coefficientsIn, degree, inPowersOf, unknownsOf } from '../../algebra/polynomial.ts';
import { anglesWith, polynomialRoots } from '../../algebra/roots.ts';
import { type Equation, equal } from '../../facts/claim.ts';
import { NEGLIGIBLE } from '../../tolerances.ts';
import {
  asFraction,
  isConstant,
  isOperation,
  isolated,
  isTrigonometric,
  isWhole,
  occurrences,
  polynomialOf,
  productOf,
  simplified,
  valueOfConstant,
  withExactRatios,
  withTermsWorkedOut,
  writtenOut,
} from './rewrite.ts';

/** Expressions that are equal, each to the next. */
export type Chain = Expression[];

export interface Solving {
  chains: Chain[];
  value: Expression;
  /** A quadratic's second root, which the figure rules out. */
  otherRoot?: number;
}

/** The unknowns of an equation, without those that cancel. */
export function unknownsIn({ left, right }: Equation): Quantity[] {
  const gap = polynomialOf(minus(left, right));
  const written = [...quantitiesIn([left, right])];
  return gap ? written.filter(({ id }) => unknownsOf(gap).includes(id)) : written;
}

/** An expression, and the forms that it takes on the way to its simplest. */
export function evaluation(expression: Expression): Chain {
  const exact = withExactRatios(expression);
  return [expression, exact, ...(isConstant(exact) ? [withTermsWorkedOut(exact)] : []), simplified(expression)];
}

/** One quantity in terms of the equation's others. Undefined if that takes more than rearranging. */
export function expressed({ left, right }: Equation, quantity: Quantity): Solving | undefined {
  if (occurrences(minus(left, right), quantity) === 1) {
    const [kept, rest] = isolated(left, right, quantity);
    const start = left === quantity || right === quantity ? [] : [[left, right]];
    if (kept === quantity) return { chains: [...start, [quantity, rest, simplified(rest)]], value: simplified(rest) };
    const value = root(simplified(rest));
    const isRooted = isSquareOf(kept, quantity) && quantity.kind !== 'variable';
    return isRooted ? { chains: [[kept, rest, simplified(rest)]], value } : undefined;
  }
  const [rest, factor, higher] = inPowersOf(polynomialOf(minus(left, right)) ?? new Map(), quantity.id);
  if (!rest || !factor || higher || degree(factor) > 0) return undefined;
  const value = writtenOut(plus(new Map(), rest, -1 / (factor.get('') as number)), [left, right]);
  return {
    chains: [
      [left, right],
      [quantity, value],
    ],
    value,
  };
}

/** Solves for the one unknown. `near` is about its value, and picks among several roots. */
export function solved(equation: Equation, unknown: Quantity, near: number): Solving {
  const { left, right } = equation;
  const isAlone = quantitiesIn([left, right]).size === 1 && occurrences(minus(left, right), unknown) === 1;
  return (
    (isAlone && !isBetterCollected(equation, unknown) ? byIsolating(equation, unknown, near) : undefined) ??
    byCollecting(equation, unknown, near) ?? {
      chains: [
        [left, right],
        [unknown, near],
      ],
      value: near,
    }
  );
}

const isSquareOf = (expression: Expression, base: Quantity): boolean =>
  isOperation(expression, 'Pow') && expression.args[0] === base && expression.args[1] === 2;

const nearest = (values: number[], near: number): number => leastBy(values, (each) => Math.abs(each - near)) ?? near;

/** 3x − 13 = 83 reads better in two moves than as x = (83 + 13)/3. */
function isBetterCollected({ left, right }: Equation, unknown: Quantity): boolean {
  const side = polynomialOf(occurrences(left, unknown) > 0 ? left : right);
  const [offset, slope = 1, higher] = side ? coefficientsIn(side, unknown.id) : [];
  return Boolean(offset) && Math.abs(slope) !== 1 && higher === undefined && closedForm(slope) !== undefined;
}

function byIsolating({ left, right }: Equation, unknown: Quantity, near: number): Solving | undefined {
  const [kept, rest] = isolated(left, right, unknown);
  const chains = [...(kept === left || kept === right ? [] : [[left, right]]), [kept, ...evaluation(rest)]];
  const known = valueOfConstant(rest);
  if (kept === unknown) return { chains, value: known };
  if (isSquareOf(kept, unknown) && near > 0) {
    const value = Math.sqrt(known);
    return { chains: [...chains, [unknown, root(known), value]], value };
  }
  if (!isTrigonometric(kept) || !isQuantity((kept as Operation).args[0])) return undefined;
  const value = nearest(anglesWith((kept as Operation).op as 'SinOf', known), near);
  return { chains: [...chains, [unknown, value]], value };
}

function byCollecting({ left, right }: Equation, unknown: Quantity, near: number): Solving | undefined {
  const [[a, b], [c, d]] = [asFraction(left), asFraction(right)] as [
    [Expression, Expression],
    [Expression, Expression],
  ];
  const isCrossed = !polynomialOf(minus(left, right)) || b !== 1 || d !== 1;
  const sides = isCrossed ? [productOf(d, a), productOf(b, c)] : [left, right];
  const [one, other] = sides.map(polynomialOf);
  if (!one || !other || unknownsOf(plus(one, other, -1)).length !== 1) return undefined;
  const gap = reduced(withLeadPositive(plus(one, other, -1), unknown), unknown);
  const coefficients = coefficientsIn(gap, unknown.id);
  const roots = polynomialRoots(coefficients);
  const value = nearest(roots, near);
  const [offset = 0, slope = 0, lead] = coefficients;
  const chains = [[left, right], sides, sides.map(expanded)];
  if (lead === undefined)
    return { chains: [...chains, [signedSum([[slope, unknown]]), -offset], [unknown, value]], value };
  if (slope === 0 && coefficients.length === 3)
    return { chains: [...chains, [squared(unknown), value ** 2], [unknown, value]], value };
  chains.push(
    ...[withLeadPositive(plus(one, other, -1), unknown), gap].map((each) => [writtenOut(each, [unknown]), 0]),
  );
  if (coefficients.length > 3) return { chains: [...chains, [unknown, value]], value };
  const otherRoot = roots.find((each) => each !== value);
  return { chains: [...chains, ...quadratic(unknown, coefficients, value, otherRoot)], value, otherRoot };
}

/** With every power of a bracket multiplied out, even where that makes it longer. */
function expanded(side: Expression): Expression {
  const polynomial = polynomialOf(side);
  return polynomial && degree(polynomial) > 1 ? writtenOut(polynomial, [side]) : simplified(side);
}

function withLeadPositive(polynomial: Polynomial, { id }: Quantity): Polynomial {
  return plus(new Map(), polynomial, Math.sign(coefficientsIn(polynomial, id).at(-1) as number));
}

/** A quadratic is divided by its first coefficient, if that leaves whole numbers. */
function reduced(polynomial: Polynomial, { id }: Quantity): Polynomial {
  const coefficients = coefficientsIn(polynomial, id);
  const lead = coefficients.at(-1) as number;
  const isDivisible = coefficients.length > 2 && coefficients.every((each) => isWhole(each / lead));
  return isDivisible ? plus(new Map(), polynomial, 1 / lead) : polynomial;
}

/** By factors where the roots are rational, and otherwise by the formula. */
function quadratic(unknown: Quantity, [c = 0, b = 0, a = 1]: number[], value: number, other = value): Chain[] {
  const isRational = (each: number): boolean => isWhole(each * a * 100);
  if (isRational(value) && isRational(other)) {
    const factor = (each: number): Expression =>
      Math.abs(each) < NEGLIGIBLE ? unknown : (each > 0 ? minus : sum)(unknown, Math.abs(each));
    const factors = value === other ? [squared(factor(value))] : [factor(value), factor(other)];
    return [
      [productOf(a, ...factors), 0],
      [unknown, value],
    ];
  }
  const discriminant = root(minus(squared(b), times(4, a, c)));
  return [[unknown, over((value > other ? sum : minus)(-b, discriminant), 2 * a), value]];
}

/** The equation, and then with each side in its simplest form. */
export function tidied({ left, right }: Equation): Chain[] {
  const exact = equal(withExactRatios(left), withExactRatios(right));
  const isPolynomial = polynomialOf(minus(left, right)) !== undefined;
  return [[left, right], isPolynomial ? [simplified(left), simplified(right)] : [exact.left, exact.right]];
}
