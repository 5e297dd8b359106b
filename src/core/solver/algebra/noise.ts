import type { Polynomial } from '../../common/polynomial.ts';
import { ARITHMETIC_NOISE } from '../tolerances.ts';
import { coefficientsIn } from './polynomial.ts';
import { polynomialAt, turningPoints } from './roots.ts';

// In floating point, terms that should cancel leave a remainder. A polynomial's magnitude has the size
// that each of its terms would have if nothing cancelled.

const isRemainder = ([monomial, coefficient]: [string, number], magnitude: Polynomial): boolean =>
  Math.abs(coefficient) < ARITHMETIC_NOISE * (magnitude.get(monomial) ?? 0);

/** The equation holds but for noise. */
export function isNearlyZero(polynomial: Polynomial, magnitude: Polynomial): boolean {
  return [...polynomial].every((term) => isRemainder(term, magnitude));
}

/** Some unknown is there only by noise, and solving for it would give nonsense. */
export function isBlurred(polynomial: Polynomial, magnitude: Polynomial): boolean {
  return [...polynomial].some((term) => term[0] !== '' && isRemainder(term, magnitude));
}

/** Noise may have lifted a double root off the axis. */
export function nearlyTouchesZero(polynomial: Polynomial, magnitude: Polynomial, id: number): boolean {
  const [coefficients, sizes] = [coefficientsIn(polynomial, id), coefficientsIn(magnitude, id)];
  return turningPoints(coefficients).some(
    (x) => x > 0 && Math.abs(polynomialAt(coefficients, x)) < ARITHMETIC_NOISE * polynomialAt(sizes, x),
  );
}

export function areNearlyAlike(a: Polynomial, b: Polynomial): boolean {
  const ratios = [...new Set([...a.keys(), ...b.keys()])].map(
    (monomial) => (a.get(monomial) ?? 0) / (b.get(monomial) ?? 0),
  );
  return ratios.every((ratio) => Math.abs(ratio / (ratios[0] as number) - 1) < 2 * ARITHMETIC_NOISE);
}
