import { fractionOf as lowestTerms } from '../solver/algebra/exact.ts';

// The exact forms that textbooks give answers in. The solver's `closedForm` knows more of them, but needs more digits
// than a constructed figure has.

/** `top / bottom · √root`, times π if it says so. */
export interface Product {
  top: number;
  bottom: number;
  root: number;
  hasPi: boolean;
}

/** A sum of one or two products, of which the first is positive. */
export type Exact = readonly [Product, Product?];

const AGREES = 2e-9;
const MOST_BOTTOM = { decimal: 1000, fraction: 100, irrational: 20 };
const MOST_SQUARE = 1e5;
/** What the second product of a sum is a multiple of, and its limits. */
const SECOND_UNITS = [{ root: 1, hasPi: true }, ...[3, 2, 5].map((root) => ({ root, hasPi: false }))];
const SECOND = { mostTop: 150, bottoms: [1, 2, 3] };

export const commonDivisor = (a: number, b: number): number => (b === 0 ? Math.abs(a) : commonDivisor(b, a % b));

export const isSame = (one: number, other: number): boolean => Math.abs(one - other) < 1e-6;

export const isWhole = (value: number): boolean => isSame(value, Math.round(value));

export const rational = (top: number, bottom = 1): Product => ({ top, bottom, root: 1, hasPi: false });

export const isRational = ([first, second]: Exact): boolean => first.root === 1 && !first.hasPi && !second;

export function valueOfExact([first, second]: Exact): number {
  const own = (first.top / first.bottom) * Math.sqrt(first.root) * (first.hasPi ? Math.PI : 1);
  return second ? own + valueOfExact([second]) : own;
}

/** How many decimals write it exactly. Infinity if three do not. */
export function placesOf(value: number): number {
  return [0, 1, 2, 3].find((places) => isWhole(value * 10 ** places)) ?? Infinity;
}

/** In lowest terms. */
export function fractionOf(value: number, mostBottom: number): Product | undefined {
  const [top, bottom] = lowestTerms(Math.abs(value), mostBottom, AGREES) ?? [];
  return top === undefined ? undefined : rational(Math.sign(value) * top, bottom);
}

/** The root of a whole number, with all squares taken out of it. */
export function rootOf(square: number): Product {
  let [top, root] = [1, square];
  for (let factor = 2; factor * factor <= root; factor++)
    while (root % (factor * factor) === 0) [top, root] = [top * factor, root / (factor * factor)];
  return { ...rational(top), root };
}

export function productOf(value: number): Product | undefined {
  const plain = fractionOf(value, placesOf(value) < Infinity ? MOST_BOTTOM.decimal : MOST_BOTTOM.fraction);
  if (plain) return plain;
  const ofPi = fractionOf(value / Math.PI, MOST_BOTTOM.irrational);
  if (ofPi) return { ...ofPi, hasPi: true };
  const square = fractionOf(value * value, MOST_BOTTOM.irrational ** 2);
  if (!square || square.top > MOST_SQUARE) return undefined;
  const { root } = rootOf(square.top * square.bottom);
  const factor = fractionOf(value / Math.sqrt(root), MOST_BOTTOM.irrational);
  return factor && { ...factor, root };
}

/** Such as 12 + 4√3 and 16 − 4π. */
export function sumOf(value: number): Exact | undefined {
  for (const bottom of SECOND.bottoms) {
    for (const unit of SECOND_UNITS) {
      const step = valueOfExact([{ ...rational(1, bottom), ...unit }]);
      for (let top = -SECOND.mostTop; top <= SECOND.mostTop; top++) {
        for (const root of unit.hasPi ? [1, 3] : [1]) {
          const halves = (2 * (value - top * step)) / Math.sqrt(root);
          if (top === 0 || Math.abs(halves - Math.round(halves)) > 1e-7 || Math.round(halves) === 0) continue;
          const rest = { ...(fractionOf(Math.round(halves) / 2, 2) as Product), root };
          const multiple = { ...(fractionOf(top / bottom, bottom) as Product), ...unit };
          return rest.top > 0 ? [rest, multiple] : [multiple, rest];
        }
      }
    }
  }
  return undefined;
}

export function latexOf([first, second]: Exact): string {
  if (second)
    return `${latexOf([first])} ${second.top > 0 ? '+' : '-'} ${latexOf([{ ...second, top: Math.abs(second.top) }])}`;
  const { top, bottom, root, hasPi } = first;
  const unit = `${root > 1 ? `\\sqrt{${root}}` : ''}${hasPi ? '\\pi' : ''}`;
  const above = top === 1 && unit ? unit : `${top}${unit}`;
  return bottom === 1 ? above : `\\frac{${above}}{${bottom}}`;
}
