import type { Cursor } from './cursor.ts';
import type { Clause, Guess } from './phrase.ts';
import { isKnownThing, isThing } from './things.ts';
import type { TextToken } from './tokens.ts';

/** The words of a clause that the grammar does not know, and took for the names of things. */
export function unknownWords(cursor: Cursor, tokens: readonly TextToken[]): Guess[] {
  return tokens
    .filter((token) => isThing(token) && !isKnownThing(token) && !cursor.hasMatched(token))
    .map(({ span, written }) => ({ span, reason: `The text parser takes “${written}” to say nothing of the figure.` }));
}

/** A clause whose rule has no use for one of its numbers is not read whole. */
export function unusedNumbers({ literals }: Clause, tokens: readonly TextToken[]): Guess[] {
  const used = new Set(literals.join().match(/[\d.]+/g));
  return tokens
    .filter(
      ({ kind, text }, at) =>
        kind === 'number' && !used.has(text) && !tokens.slice(at, at + 4).some(({ isPlural }) => isPlural),
    )
    .map(({ span }) => ({ span, reason: 'No literal of the text parser has this number.' }));
}

/** The diagram's numbers are in some unit too, and so is the key. */
export function mixedUnits({ units: { converted, asked } }: Cursor): Guess[] {
  const reason = 'The question mixes units and asks for none. The answer is in the smallest.';
  return converted && !asked ? [{ span: converted.span, reason }] : [];
}
