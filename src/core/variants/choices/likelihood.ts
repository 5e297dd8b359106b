/** Whole degrees, other whole numbers, the 5 of 5√3, and the rungs of a ladder of decimals or fractions. */
export type Range = 'angle' | 'whole' | 'coefficient' | 'rung';

/** How often a number is a key, up to a constant factor. */
interface Likelihood {
  /** At some sizes, up to the range's largest. Between them it changes by a constant ratio. */
  bySize: Record<number, number>;
  /** How much commoner a key is for being a multiple of each number. */
  byDivisor: Record<number, number>;
}

/** Fitted to a count of the keys of 10,000 variants of Geometry3K's train and FormalGeo7K. */
const LIKELIHOODS: Record<Range, Likelihood> = {
  angle: {
    bySize: {
      1: 0.1,
      12: 5,
      15: 50,
      30: 100,
      60: 100,
      80: 58,
      86: 23,
      89: 0.5,
      90: 20,
      91: 2,
      94: 23,
      100: 63,
      130: 41,
      160: 15,
      179: 0.3,
      180: 6,
    },
    byDivisor: { 2: 1.45, 3: 1.1, 4: 1.1, 5: 1.85, 30: 1.15 },
  },
  whole: {
    bySize: { 1: 42, 3: 66, 7: 100, 14: 57, 30: 24, 60: 4, 120: 0.8, 200: 0.2 },
    byDivisor: { 2: 1.5, 3: 1.5, 4: 1.6, 5: 1.85, 7: 1.2, 9: 1.35 },
  },
  coefficient: { bySize: { 1: 3, 2: 60, 5: 100, 12: 55, 30: 4.5, 60: 0.1, 200: 0.05 }, byDivisor: { 2: 1.6 } },
  rung: { bySize: { 1: 54, 3: 100, 8: 48, 20: 19, 60: 8, 200: 1.3 }, byDivisor: {} },
};

const sizesOf = (range: Range): number[] => Object.keys(LIKELIHOODS[range].bySize).map(Number);

export const largestIn = (range: Range): number => Math.max(...sizesOf(range));

export function likelihoodOf(key: number, range: Range): number {
  const { bySize, byDivisor } = LIKELIHOODS[range];
  const sizes = sizesOf(range);
  const [below = key, above = key] = [sizes.findLast((size) => size <= key), sizes.find((size) => size >= key)];
  const [low = 0, high = 0] = [bySize[below], bySize[above]];
  return Object.entries(byDivisor).reduce(
    (odds, [divisor, factor]) => (key % Number(divisor) === 0 ? odds * factor : odds),
    above === below ? low : low * (high / low) ** ((key - below) / (above - below)),
  );
}
