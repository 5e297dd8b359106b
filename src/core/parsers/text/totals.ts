import type { PredicateName } from '../../language/predicates.ts';
import type { Cursor } from './cursor.ts';
import { compose, type Phrase } from './phrase.ts';

// The sizes of several figures together.

/** One term is a sum only where it is a size of whole shapes. The language cannot add up "the sides". */
export function sumOf(cursor: Cursor, parts: Phrase[]): Phrase | undefined {
  const terms = parts.map((part) => together(cursor, part));
  if (terms.length > 1) return compose('Add', ...terms);
  return terms.find(({ text }) => /^(?:Area|Perimeter|Circumference|Radius|Diameter)Of/.test(text));
}

/** A placeholder that stood for each of several shapes stands for all of them together. */
export function together({ descriptions }: Cursor, part: Phrase): Phrase {
  const text = descriptions.amended(part.text, ({ several }) =>
    several ? { several: 'total', mayBeEach: undefined } : {},
  );
  return { ...part, text };
}

/** "The area of the two squares" is mostly that of both together. */
export function sizeOfAll({ descriptions }: Cursor, size: PredicateName, owner: Phrase): Phrase {
  const text = descriptions.amended(owner.text, ({ several, singly }) =>
    several && !singly ? { several: 'total', mayBeEach: true } : {},
  );
  return compose(size, { ...owner, text });
}
