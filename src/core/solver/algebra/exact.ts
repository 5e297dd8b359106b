import type { Pair } from '../../common/lists.ts';
import { CLOSED_FORM } from '../tolerances.ts';
import { type Expression, over, root, signedSum, times } from './expression.ts';

const IRRATIONALS = [Math.PI, Math.sqrt(2), Math.sqrt(3), Math.sqrt(5), Math.sqrt(6)];
const DENOMINATORS = [1, 2, 3, 4];
const MAX_MULTIPLE = 400;

/**
 * The closed form that agrees with a number to twelve digits: p/q, p√n/q, pπ/q, p/qπ, or a sum of two such terms with
 * small coefficients. In it, numbers are whole, short decimals or π.
 */
export function closedForm(value: number): Expression | undefined {
  if (!Number.isFinite(value)) return undefined;
  if (Math.abs(value) < 1e-11) return 0;
  const size = oneTerm(Math.abs(value));
  if (size === undefined) return twoTerms(value);
  return value > 0 ? size : typeof size === 'number' ? -size : signedSum([[-1, size]]);
}

function oneTerm(value: number): Expression | undefined {
  if (value < 1e12 && Number.isInteger(Number(value.toPrecision(14)))) return Math.round(value);
  const decimal = Number(value.toFixed(4));
  const plain = fractionOf(value, 10_000);
  if (plain) return Math.abs(decimal - value) < 1e-11 * value ? decimal : over(...plain);
  const ofPi = fractionOf(value / Math.PI, 3600);
  if (ofPi) return multiple(ofPi, Math.PI);
  const asRoot = rootForm(value, 2000);
  if (asRoot) return asRoot;
  const overPi = fractionOf(value * Math.PI, 100);
  if (overPi) return over(overPi[0], overPi[1] === 1 ? Math.PI : times(overPi[1], Math.PI));
  const beforePi = rootForm(value / Math.PI, 4);
  return beforePi && times(beforePi, Math.PI);
}

function rootForm(value: number, maxDenominator: number): Expression | undefined {
  const [top, bottom] = fractionOf(value * value, maxDenominator) ?? [];
  if (!top || !bottom) return undefined;
  let [outside, inside] = [1, top * bottom];
  for (let factor = 2; factor * factor <= inside; factor++) {
    while (inside % (factor * factor) === 0) [outside, inside] = [outside * factor, inside / (factor * factor)];
  }
  return multiple(fractionOf(outside / bottom, bottom) ?? [outside, bottom], root(inside));
}

function multiple([top, bottom]: [number, number], unit: Expression): Expression {
  const scaled = top === 1 ? unit : times(top, unit);
  return bottom === 1 ? scaled : over(scaled, bottom);
}

/** Sums of two terms, as the irrational of the one and the unit of the other. */
const PAIRS = [
  ...IRRATIONALS.map((unit) => [unit, 1]),
  [Math.sqrt(3), Math.PI],
  [Math.sqrt(6), Math.sqrt(2)],
] as Pair[];
const TWO_TERMS_AGREE = 2e-11;

const fractionalKey = (value: number): number => Math.round((value - Math.floor(value)) * 1e8);

let countsByFraction: Map<number, number>[] | undefined;

function twoTerms(value: number): Expression | undefined {
  // Past this size a float has too few decimals left to tell a match from chance.
  if (Math.abs(value) > 1e4) return undefined;
  const written = (unit: number): Expression => (unit === Math.PI ? unit : root(Math.round(unit * unit)));
  // No two multiples of an irrational have the same fractional part, so that part tells which multiple it is.
  countsByFraction ??= PAIRS.map(([unit, other]) => {
    const counts = Array.from({ length: 2 * MAX_MULTIPLE + 1 }, (_, index) => index - MAX_MULTIPLE);
    return new Map(counts.map((count) => [fractionalKey((count * unit) / other), count]));
  });
  for (const bottom of DENOMINATORS) {
    for (const [index, [unit, other]] of PAIRS.entries()) {
      const [counts, scaled] = [countsByFraction[index], (value * bottom) / other];
      const count =
        counts?.get(fractionalKey(scaled - TWO_TERMS_AGREE)) ?? counts?.get(fractionalKey(scaled + TWO_TERMS_AGREE));
      if (!count) continue;
      const rest = (value * bottom - count * unit) / other;
      const whole = Math.round(rest);
      if (Math.abs(rest - whole) > TWO_TERMS_AGREE || whole === 0) continue;
      const total = signedSum([
        [whole, other === 1 ? null : written(other)],
        [count, written(unit)],
      ]);
      return bottom === 1 ? total : over(total, bottom);
    }
  }
  return wholePlusRoot(value);
}

/** Such as 11 + √65. */
function wholePlusRoot(value: number): Expression | undefined {
  for (let whole = -MAX_MULTIPLE; whole <= MAX_MULTIPLE; whole++) {
    const rest = value - whole;
    const isRoot = Math.abs(Math.abs(rest) - Math.sqrt(Math.round(rest * rest))) < 5e-13;
    const part = isRoot && oneTerm(Math.sqrt(Math.round(rest * rest)));
    if (part)
      return signedSum([
        [whole, null],
        [Math.sign(rest), part],
      ]);
  }
  return undefined;
}

/** By continued fractions. The bound on numerator times denominator keeps a chance agreement below one in 10,000. */
export function fractionOf(
  value: number,
  maxDenominator: number,
  agrees = 5 * CLOSED_FORM,
): [number, number] | undefined {
  let [top, bottom, lastTop, lastBottom, rest] = [1, 0, 0, 1, value];
  for (let round = 0; round < 20; round++) {
    const whole = Math.floor(rest + 1e-9);
    [top, bottom, lastTop, lastBottom] = [whole * top + lastTop, whole * bottom + lastBottom, top, bottom];
    if (bottom > maxDenominator || top * bottom > 1e8) return undefined;
    if (Math.abs(top / bottom - value) <= agrees * value) return [top, bottom];
    rest = 1 / (rest - whole);
  }
  return undefined;
}
