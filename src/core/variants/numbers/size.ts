import { commonDivisor, fractionOf } from '../exact.ts';
import { powerOf } from '../model.ts';
import { between } from './dials.ts';
import type { Given } from './givens.ts';

/** The longest length may shrink to this share. It may grow by a factor, or up to a size, when cautious and when bold. */
const LONGEST = { share: 0.4, factor: [1.8, 5], size: [24, 120] } as const;
/** A try starts with lengths as small as this, where whole answers are commonest, and is enlarged afterwards. */
const SMALLEST_START = 5;
const MOST_BOTTOM = 600;

/** How large the givens of a variant may be, going by the original's longest length. */
export class Size {
  readonly #givens: readonly Given[];
  readonly #original: number;

  constructor(givens: readonly Given[], original: Float64Array) {
    this.#givens = givens;
    this.#original = this.#longestIn(original);
  }

  /** False for a problem of angles alone. */
  get isGiven(): boolean {
    return this.#original > 0;
  }

  /** What a try multiplies the original's lengths by, before it changes each on its own. */
  firstZoom(random: () => number): number {
    if (!this.isGiven) return 1;
    const least = random() < 0.5 ? Math.min(1, SMALLEST_START / this.#original) : Math.sqrt(LONGEST.share);
    return least * (this.#most(0) / this.#original / least) ** random();
  }

  /** The least and the greatest factor that give this figure a usual size. */
  usualZooms(x: Float64Array, boldness: number): [number, number] {
    const longest = this.#longestIn(x);
    return [(LONGEST.share * this.#original) / longest, this.#most(boldness) / longest];
  }

  #most(boldness: number): number {
    return Math.max(between(LONGEST.factor, boldness) * this.#original, between(LONGEST.size, boldness));
  }

  /** An area counts as the side of its square. */
  #longestIn(x: Float64Array): number {
    const sizes = this.#givens.flatMap(({ part: { formula, dimension } }) =>
      powerOf(dimension) > 0 ? formula.at(x) ** (1 / powerOf(dimension)) : [],
    );
    return Math.max(0, ...sizes);
  }
}

/** The least factor that makes all these counts whole. Undefined if their ratios are no plain fractions. */
export function leastWholeFactor(counts: readonly number[]): number | undefined {
  const [first] = counts;
  if (first === undefined) return undefined;
  let whole = 1;
  for (const count of counts) {
    const bottom = fractionOf(count / first, MOST_BOTTOM)?.bottom;
    if (bottom === undefined) return undefined;
    whole *= bottom / commonDivisor(whole, bottom);
  }
  return whole / first;
}
