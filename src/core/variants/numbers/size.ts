import { commonDivisor, fractionOf } from '../exact.ts';
import { powerOf } from '../model.ts';
import { between } from './dials.ts';
import type { Given } from './givens.ts';

/** The longest length may shrink to this share. It may grow by a factor, or up to a size, when cautious and when bold. */
const LONGEST = { share: 0.4, factor: [1.8, 5], size: [24, 120] } as const;
/** A try starts with lengths as small as this, where whole answers are commonest, and is enlarged afterwards. */
const SMALLEST_START = 5;
const MOST_BOTTOM = 600;
/** A length in a story stays within a factor of the original's, when cautious and when bold. */
const IN_STORY = [1.3, 3] as const;
/** In metres. A length in a story that could be a person's height stays one. */
const PERSON = { least: 1.4, most: 1.9 };

/** How large the givens of a variant may be, going by the original's longest length. */
export class Size {
  readonly #givens: readonly Given[];
  readonly #original: number;
  readonly #isStory: boolean;

  constructor(givens: readonly Given[], original: Float64Array, isStory: boolean) {
    this.#isStory = isStory;
    this.#givens = givens;
    this.#original = this.#longestIn(original);
  }

  /** False for a problem of angles alone. */
  get isGiven(): boolean {
    return this.#original > 0;
  }

  /** What a try multiplies the original's lengths by, before it changes each on its own. */
  firstZoom(random: () => number): number {
    if (!this.isGiven || this.#isStory) return 1;
    const least = random() < 0.5 ? Math.min(1, SMALLEST_START / this.#original) : Math.sqrt(LONGEST.share);
    return least * (this.#most(0) / this.#original / least) ** random();
  }

  /** The least and the greatest factor that give this figure a usual size. */
  usualZooms(x: Float64Array, boldness: number): [number, number] {
    const longest = this.#longestIn(x);
    return [(LONGEST.share * this.#original) / longest, this.#most(boldness) / longest];
  }

  /** Whether a ladder is still as long as a ladder. */
  suitsStory(x: Float64Array, boldness: number): boolean {
    if (!this.#isStory) return true;
    const isOfPerson = (length: number): boolean => length > PERSON.least - 1e-6 && length < PERSON.most + 1e-6;
    return this.#givens.every(({ part: { formula, dimension, value } }) => {
      if (dimension === 'length' && isOfPerson(value)) return isOfPerson(formula.at(x));
      const most = between(IN_STORY, boldness) ** powerOf(dimension);
      return most === 1 || Math.max(formula.at(x) / value, value / formula.at(x)) <= most;
    });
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
