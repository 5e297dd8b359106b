import { predicatesOf, qualified, takeAdjectives } from './adjectives.ts';
import type { Cursor } from './cursor.ts';
import { figures } from './figures.ts';
import { DETERMINERS, NOUNS, takeName, takeNames, takeNoun } from './nouns.ts';
import { type Clause, call, isShape, mentioned, type Phrase, unnamed } from './phrase.ts';
import { possessions } from './possessions.ts';

/** "In △ABC", "Use rhombus XYZW", "… of quadrilateral ABCD". */
export function setting(cursor: Cursor): Clause | undefined {
  const preposition = cursor.take('in', 'for', 'use', 'using', 'refer to', 'consider', 'on', 'of', 'by');
  if (!preposition) return undefined;
  // Circles are the only shapes that one point names, and the sign is easily lost.
  const circle =
    preposition === 'in' && cursor.peek(1)?.text === ','
      ? cursor.attempt(() => takeName(cursor, NOUNS.circle))
      : undefined;
  const found = circle ? [circle] : cursor.read(figures);
  return found && mentioned(found);
}

/** A shape that stands alone as a clause: "Parallelogram MNPQ with m∠M = 10x". */
export function mention(cursor: Cursor): Clause | undefined {
  cursor.skip(...DETERMINERS);
  const found = cursor.peek()?.kind === 'word' ? cursor.read(figures) : undefined;
  return found && mentioned(found);
}

/** Even in a clause that cannot be read, "square ABCD" says that ABCD is a square. */
export function passingMention(cursor: Cursor): Clause | undefined {
  const adjectives = takeAdjectives(cursor);
  const noun = takeNoun(cursor);
  const polygons = noun?.sort === 'polygon' ? takeNames(cursor, noun, cursor.peek(-1)?.isPlural ?? false) : undefined;
  return polygons?.every(({ points }) => points.length > 2)
    ? mentioned(polygons.map((polygon) => qualified(polygon, predicatesOf(adjectives))))
    : undefined;
}

/** "The diagram shows a square and two circles", "there is a regular hexagon". */
export function presentation(cursor: Cursor): Clause | undefined {
  const opening = cursor.take(
    'the figure shows',
    'this figure shows',
    'there is',
    'given is',
    'consider',
    'let there is',
  );
  const shapes = opening ? cursor.separated(shapesShown, ', and', 'and', ',') : [];
  return shapes.length > 0 ? mentioned(shapes.flat()) : undefined;
}

function shapesShown(cursor: Cursor): Phrase[] | undefined {
  const found = cursor.read(figures);
  return found?.every(isShape) && !cursor.sees('is', 'has') ? found : undefined;
}

/** "Use the Pythagorean Theorem". */
export function hint(cursor: Cursor): Clause | undefined {
  if (!cursor.take('use', 'using', 'according to', 'apply', 'by')) return undefined;
  cursor.take('the', 'a');
  const words = cursor.repeat(() =>
    /^[A-Z][a-z]/.test(cursor.peek()?.written ?? '') ? cursor.takeKind('word')?.written : undefined,
  );
  if (cursor.take('theorem')) words.push('Theorem');
  const title = words.join('_');
  return /_(?:Theorem|Triple|Postulate|Property|Identity|Formula)$/.test(title)
    ? { literals: [call('UseTheorem', title)] }
    : undefined;
}

/** "Its area with 100 square units". */
export function possessed(cursor: Cursor): Clause | undefined {
  const literals = cursor.sees('its') ? possessions(cursor, [unnamed('polygon', 'Polygon')]) : undefined;
  return literals && { literals };
}
