import type { Colour } from '../../regions/shapes.ts';

/** What the text says of a shape that it does not name, beyond its kind. A numbered `$` stands for it. */
export interface Description {
  size?: 'largest' | 'smallest';
  /** "The inscribed square" may be the only one, which "the smaller square" is not. */
  mayBeOnly?: true;
  /** For the colours that the language has no predicate for. `none` is white. */
  colour?: Colour | 'none';
  /** It stands for each shape that fits, or in a measure for their sum. */
  several?: 'each' | 'total';
  count?: number;
  areCongruent?: true;
}

/** Lower numbers tell apart the shapes of one clause, and those from 100 on are for lines. */
const FIRST_TAG = 10;
const MOST_TAGS = 90;

/** Gives the same placeholder to the same description, so that "the large square" is one square throughout. */
export class Descriptions {
  readonly byTag = new Map<string, Description>();
  readonly #tags = new Map<string, string>();

  /** Undefined once the numbers are used up. */
  tagOf(description: Description): string | undefined {
    const key = JSON.stringify(description, Object.keys(description).sort());
    if (key === '{}') return '$';
    if (!this.#tags.has(key) && this.#tags.size < MOST_TAGS) {
      const tag = `$${FIRST_TAG + this.#tags.size}`;
      this.#tags.set(key, tag);
      this.byTag.set(tag, description);
    }
    return this.#tags.get(key);
  }
}
