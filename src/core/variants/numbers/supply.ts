import type { Measure } from '../model.ts';
import type { NewNumbers, NumberSearch } from './search.ts';

/** Counted in failed tries: when the search is at its boldest, and when it gives up. */
const TRIES = { boldest: 300, most: 700 };
/**
 * Up to so many failed tries, a key must differ from the other variants', and from the original's. A new ratio needs a
 * new shape, which takes longer to find.
 */
const WANTS_KEY = { unseen: 40, unseenRatio: 400, new: 500 };

/** Hands out numbers that no variant of the original has had. The search grows bolder as they get scarce. */
export class NumberSupply {
  readonly #search: NumberSearch;
  readonly #goal: Measure;
  readonly #random: () => number;
  readonly #usedNumbers = new Set<string>();
  readonly #usedKeys = new Set<string>();
  #tries = 0;

  constructor(search: NumberSearch, goal: Measure, random: () => number) {
    this.#search = search;
    this.#goal = goal;
    this.#random = random;
  }

  /** `leastBoldness` is raised where numbers near the original's have not been drawn or proved. */
  next(leastBoldness: number): NewNumbers | undefined {
    const { canChangeKey } = this.#search;
    const wantsUnseen = this.#goal.dimension === 'ratio' ? WANTS_KEY.unseenRatio : WANTS_KEY.unseen;
    // The first numbers that lack only a new key are nearer the original's than any that a bolder search finds.
    let spare: { found: NewNumbers; tries: number; from: number } | undefined;
    for (; this.#tries < TRIES.most; this.#tries++) {
      if (spare && this.#tries >= spare.from) {
        this.#tries = spare.tries;
        return spare.found;
      }
      const boldness = Math.min(1, Math.max(leastBoldness, this.#tries / TRIES.boldest));
      const found = this.#search.attempt(boldness, this.#random);
      if (!found || isOriginal(found) || this.#usedNumbers.has(identityOf(found))) continue;
      const key = this.#keyOf(found);
      const from = key === keyText(this.#goal.value) ? WANTS_KEY.new : this.#usedKeys.has(key) ? wantsUnseen : 0;
      if (!canChangeKey || this.#tries >= from) return found;
      if (!spare || from < spare.from) spare = { found, tries: this.#tries, from };
    }
    return undefined;
  }

  /** A variant was made with these. */
  use(numbers: NewNumbers): void {
    this.#usedNumbers.add(identityOf(numbers));
    this.#usedKeys.add(this.#keyOf(numbers));
    this.#tries >>= 1;
  }

  #keyOf({ x }: NewNumbers): string {
    return keyText(this.#goal.formula.at(x));
  }
}

const keyText = (value: number): string => value.toPrecision(3);

const identityOf = ({ numbers }: NewNumbers): string =>
  [...numbers.values()].flatMap((own) => [...own.values()].map((value) => value.toFixed(3))).join();

const isOriginal = ({ numbers }: NewNumbers): boolean =>
  [...numbers.values()].every((own) => [...own].every(([{ name }, value]) => Math.abs(Number(name) - value) < 1e-6));
