import { coreOf } from '../../language/shapes.ts';
import type { Term } from '../../language/term.ts';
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
  /** The word by which the text speaks of them one at a time. */
  singly?: 'each' | 'one';
  /** "The area of the squares" is taken for their total, but may be that of each. */
  mayBeEach?: true;
  count?: number;
  areCongruent?: true;
  /** It is named among unread words, so it counts only if a shape is drawn that looks like it. */
  isInPassing?: true;
  /** Its literal stands for all of that kind that the drawing shows: each contact, or each midpoint of an outer side. */
  asDrawn?: true;
  /** It is one of the parts of equal area that the figure is divided into. */
  isEqualPart?: true;
}

export function descriptionOfShape(
  shape: Term | undefined,
  byTag: ReadonlyMap<string, Description>,
): Description | undefined {
  return byTag.get(coreOf(shape)?.args[0]?.name ?? '');
}

export const tagsIn = (literal: string): string[] => literal.match(/\$\d+/g) ?? [];

/** The literals, without those about a shape in passing that no drawn one has been found for. */
export function withoutUnseen(literals: readonly string[], byTag: ReadonlyMap<string, Description>): string[] {
  return literals.filter((literal) => !tagsIn(literal).some((tag) => byTag.get(tag)?.isInPassing));
}

/** A placeholder that nothing fills, neither here nor in the solver. */
export const UNFILLED = '$9';
/** Lower numbers tell apart the shapes of one clause, and those from 100 on are for lines. */
const FIRST_TAG = 10;
const MOST_TAGS = 90;

/** Gives the same placeholder to the same description, so that "the large square" is one square throughout. */
export class Descriptions {
  readonly byTag = new Map<string, Description>();
  readonly #tags = new Map<string, string>();

  /** What is said of the first shape that a term leaves open. */
  of(text: string): Description {
    return this.byTag.get(tagsIn(text)[0] ?? '') ?? {};
  }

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

  /** The literal or term with more said of each shape that it leaves open. */
  amended(text: string, more: (known: Description) => Description): string {
    return text.replace(/(?<!(?:Line|Angle|Arc|Point)\()\$\d*(?=\))/g, (tag) => {
      const known = this.byTag.get(tag) ?? {};
      return this.tagOf({ ...known, ...more(known) }) ?? UNFILLED;
    });
  }
}
