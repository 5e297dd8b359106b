/** A sum counts as zero if it is smaller than this share of its terms. */
const CANCELS = 1e-9;

/** Coefficients by monomial. A monomial is its unknowns' ids as sorted character codes, so `''` is the constant. */
export type Polynomial = Map<string, number>;

export const monomialOf = (id: number): string => String.fromCharCode(id);
export const idsOf = (monomial: string): number[] => monomial.split('').map((unknown) => unknown.charCodeAt(0));
export const constant = (value: number): Polynomial => new Map(value === 0 ? [] : [['', value]]);

/** Adds two numbers, and gives exactly zero where they cancel up to rounding error. */
export function cleanSum(a: number, b: number): number {
  const total = a + b;
  return Math.abs(total) <= CANCELS * (Math.abs(a) + Math.abs(b)) ? 0 : total;
}

export function addScaled<Key>(target: Map<Key, number>, other: ReadonlyMap<Key, number>, factor: number): void {
  for (const [key, value] of other) {
    const total = cleanSum(target.get(key) ?? 0, factor * value);
    if (total === 0) target.delete(key);
    else target.set(key, total);
  }
}

export function plus(a: Polynomial, b: Polynomial, factor = 1): Polynomial {
  const total = new Map(a);
  addScaled(total, b, factor);
  return total;
}

export function product(a: Polynomial, b: Polynomial): Polynomial {
  const total: Polynomial = new Map();
  for (const [left, x] of a) {
    for (const [right, y] of b) {
      const monomial = left === '' || right === '' ? left + right : (left + right).split('').sort().join('');
      const coefficient = cleanSum(total.get(monomial) ?? 0, x * y);
      if (coefficient === 0) total.delete(monomial);
      else total.set(monomial, coefficient);
    }
  }
  return total;
}
