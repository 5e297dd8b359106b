import { getOrInsert } from '../../common/lists.ts';
import { ARITHMETIC_NOISE, DUST } from '../tolerances.ts';

const SCAN_POINTS = 720;
/** By interval. Each kind of quantity has one. */
const STOPS = new Map<string, number[]>();

/** The distinct real roots, ascending, of the polynomial with these coefficients from the constant up. */
export function polynomialRoots(coefficients: readonly number[]): number[] {
  const terms = coefficients.slice(0, coefficients.findLastIndex((each) => each !== 0) + 1);
  const [c = 0, b = 0, a = 0] = terms;
  if (terms.length < 2) return [];
  if (terms.length === 2) return [-c / b];
  if (terms.length === 3) {
    const discriminant = b * b - 4 * a * c;
    if (Math.abs(discriminant) <= DUST * b * b) return [-b / (2 * a)];
    if (discriminant < 0) return [];
    const larger = -(b + (b < 0 ? -1 : 1) * Math.sqrt(discriminant)) / 2;
    return [larger / a, c / larger].sort((x, y) => x - y);
  }
  const at = (x: number): number => polynomialAt(terms, x);
  const size = (x: number): number => terms.reduceRight((total, each) => total * Math.abs(x) + Math.abs(each), 0);
  const bound = 1 + Math.max(...terms.map((each) => Math.abs(each / (terms.at(-1) as number))));
  const snapped = (x: number): number => (Math.abs(at(x)) <= DUST * size(x) ? 0 : at(x));
  return crossings(at, [-bound, ...turningPoints(terms), bound], snapped);
}

export function polynomialAt(coefficients: readonly number[], x: number): number {
  return coefficients.reduceRight((total, each) => total * x + each, 0);
}

export function turningPoints(coefficients: readonly number[]): number[] {
  return polynomialRoots(coefficients.slice(1).map((each, index) => each * (index + 1)));
}

/** The roots of any function in an interval, found by scanning; an unbounded end is scanned on a growing scale. */
export function scannedRoots(at: (x: number) => number, low: number, high: number): number[] {
  const stops = getOrInsert(STOPS, `${low} ${high}`, () => stopsBetween(low, high));
  // A change of sign across a pole is no root.
  return crossings(at, stops, at).filter((x) => Math.abs(at(x)) < ARITHMETIC_NOISE);
}

function stopsBetween(low: number, high: number): number[] {
  const [from, to] = [Math.asinh(Math.max(low, -1e6)), Math.asinh(Math.min(high, 1e6))];
  return Array.from({ length: SCAN_POINTS + 1 }, (_, index) => {
    const share = index / SCAN_POINTS;
    return Number.isFinite(high - low) ? low + share * (high - low) : Math.sinh(from + share * (to - from));
  });
}

function crossings(at: (x: number) => number, stops: number[], atStop: (x: number) => number): number[] {
  const values = stops.map(atStop);
  const roots: number[] = [];
  stops.forEach((stop, index) => {
    const here = values[index] as number;
    if (here === 0) roots.push(stop);
    else if (here * (values[index + 1] ?? 0) < 0) roots.push(bisect(at, stop, stops[index + 1] as number));
  });
  return roots;
}

function bisect(at: (x: number) => number, from: number, to: number): number {
  const isRising = at(from) < 0;
  let [low, high] = [from, to];
  for (let round = 0; round < 120; round++) {
    const middle = (low + high) / 2;
    if (middle === low || middle === high) break;
    if (at(middle) < 0 === isRising) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The angles in [0, 360] degrees at which the function has this value. */
export function anglesWith(op: 'SinOf' | 'CosOf' | 'TanOf', value: number): number[] {
  const degrees = (radians: number): number => (radians * 180) / Math.PI;
  if (op === 'TanOf') return [0, 180].map((turn) => ((degrees(Math.atan(value)) + 180) % 180) + turn);
  const snapped = Math.abs(Math.abs(value) - 1) < DUST ? Math.sign(value) : value;
  if (Math.abs(snapped) > 1) return [];
  const first = degrees(op === 'SinOf' ? Math.asin(snapped) : Math.acos(snapped));
  return [...new Set(op === 'SinOf' ? [(first + 360) % 360, 180 - first] : [first, 360 - first])];
}
