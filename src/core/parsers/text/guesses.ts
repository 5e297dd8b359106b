import type { Cursor } from './cursor.ts';
import type { Guess } from './phrase.ts';
import { isKnownThing, isThing } from './things.ts';
import type { TextToken } from './tokens.ts';

/** The words of a clause that the grammar does not know, and took for the names of things. */
export function unknownWords(cursor: Cursor, tokens: readonly TextToken[]): Guess[] {
  return tokens
    .filter((token) => isThing(token) && !isKnownThing(token) && !cursor.hasMatched(token))
    .map(({ span, written }) => ({ span, reason: `The text parser takes “${written}” to say nothing of the figure.` }));
}

/** The diagram's numbers are in some unit too, and so is the key. */
export function mixedUnits({ units: { converted, asked } }: Cursor): Guess[] {
  const reason = 'The question mixes units and asks for none. The answer is in the smallest.';
  return converted && !asked ? [{ span: converted.span, reason }] : [];
}
