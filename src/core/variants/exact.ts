// The exact forms that textbooks give answers in. The solver's `closedForm` knows more of them, but needs more digits
// than a constructed figure has.

/** `top / bottom · √root`, times π if it says so. */
export interface Product {
  top: number;
  bottom: number;
  root: number;
  hasPi: boolean;
}

/** A sum of one or two products. */
export type Exact = readonly [Product, Product?];

const AGREES = 2e-9;
const MOST_BOTTOM = 1000;
const MOST_BOTTOM_OF_IRRATIONAL = 20;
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

/** In lowest terms, by continued fractions. */
export function fractionOf(value: number, mostBottom: number): Product | undefined {
  let [top, bottom, lastTop, lastBottom, rest] = [1, 0, 0, 1, Math.abs(value)];
  for (;;) {
    const whole = Math.floor(rest + 1e-6);
    [top, bottom, lastTop, lastBottom] = [whole * top + lastTop, whole * bottom + lastBottom, top, bottom];
    if (!(bottom <= mostBottom)) return undefined;
    if (Math.abs(top / bottom - Math.abs(value)) <= AGREES * Math.abs(value))
      return rational(Math.sign(value) * top, bottom);
    if (rest <= whole) return undefined;
    rest = 1 / (rest - whole);
  }
}

/** The root of a whole number, with all squares taken out of it. */
export function rootOf(square: number): Product {
  let [top, root] = [1, square];
  for (let factor = 2; factor * factor <= root; factor++)
    while (root % (factor * factor) === 0) [top, root] = [top * factor, root / (factor * factor)];
  return { ...rational(top), root };
}

export function productOf(value: number): Product | undefined {
  const plain = fractionOf(value, placesOf(value) < Infinity ? MOST_BOTTOM : 100);
  if (plain) return plain;
  const ofPi = fractionOf(value / Math.PI, MOST_BOTTOM_OF_IRRATIONAL);
  if (ofPi) return { ...ofPi, hasPi: true };
  const square = fractionOf(value * value, MOST_BOTTOM_OF_IRRATIONAL ** 2);
  if (!square || square.top > MOST_SQUARE) return undefined;
  const { root } = rootOf(square.top * square.bottom);
  const factor = fractionOf(value / Math.sqrt(root), MOST_BOTTOM_OF_IRRATIONAL);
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
          const first = fractionOf(Math.round(halves) / 2, 2) as Product;
          return [
            { ...first, root },
            { ...rational(top, bottom), ...unit },
          ];
        }
      }
    }
  }
  return undefined;
}

export function latexOf([first, second]: Exact): string {
  if (second) {
    const [lead, rest] = first.top > 0 ? [first, second] : [second, first];
    return `${latexOf([lead])} ${rest.top > 0 ? '+' : '-'} ${latexOf([{ ...rest, top: Math.abs(rest.top) }])}`;
  }
  const { top, bottom, root, hasPi } = first;
  const unit = `${root > 1 ? `\\sqrt{${root}}` : ''}${hasPi ? '\\pi' : ''}`;
  const above = top === 1 && unit ? unit : `${top}${unit}`;
  return bottom === 1 ? above : `\\frac{${above}}{${bottom}}`;
}
