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
  other.forEach((value, key) => {
    addTerm(target, key, factor * value);
  });
}

export function addTerm<Key>(target: Map<Key, number>, key: Key, value: number): void {
  const total = cleanSum(target.get(key) ?? 0, value);
  if (total === 0) target.delete(key);
  else target.set(key, total);
}

export function plus(a: Polynomial, b: Polynomial, factor = 1): Polynomial {
  const total = new Map(a);
  addScaled(total, b, factor);
  return total;
}

export function product(a: Polynomial, b: Polynomial): Polynomial {
  const total: Polynomial = new Map();
  a.forEach((x, left) => {
    b.forEach((y, right) => {
      addTerm(total, merged(left, right), x * y);
    });
  });
  return total;
}

function merged(left: string, right: string): string {
  let [monomial, i, j] = ['', 0, 0];
  while (i < left.length && j < right.length)
    monomial += left.charCodeAt(i) <= right.charCodeAt(j) ? left[i++] : right[j++];
  return monomial + left.slice(i) + right.slice(j);
}
