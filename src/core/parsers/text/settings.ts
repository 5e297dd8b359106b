import { byNoun } from './by-noun.ts';
import type { Cursor } from './cursor.ts';
import { figures, ownedBy } from './figures.ts';
import { DETERMINERS, NOUNS, takeName } from './nouns.ts';
import { type Clause, call, isShape, mentioned, type Phrase, unnamed } from './phrase.ts';
import { possessions } from './possessions.ts';

/** That ABC is a triangle needs no literal. */
const SAYS_SOMETHING = /^(?!(?:Triangle|Quadrilateral|Polygon|Shape|Shaded|Sector|Circle|Semicircle|\w+[at]gon)\()/;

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

/** Even in a clause that cannot be read, "square ABCD" says that ABCD is a square, and "a square of side 3" that there is one. */
export function passingMention(cursor: Cursor): Clause | undefined {
  const isDetermined = /^(?:a|the|this|each|into)$/.test(cursor.peek(-1)?.text ?? '');
  const shapes = cursor.read(byNoun);
  const [first] = shapes ?? [];
  if (!shapes || !first || !isShape(first) || !(isDetermined || first.text.includes('$1') || first.points.length > 0))
    return undefined;
  const owned = cursor.attempt(() => ownedBy(cursor, shapes));
  // "The square of AB" is a number.
  if (!owned && first.points.length === 0 && cursor.sees('of')) return undefined;
  const { literals, topic } = mentioned(shapes);
  // The words around "similar triangles ABC and DEF" may say how their corners correspond.
  const own = literals.filter((literal) => !/^(?:Similar|Congruent)\(/.test(literal));
  return { literals: [...own, ...(owned ?? [])], topic };
}

/** Whatever a clause that ends at the cursor says, "side BC of square ABCD" in it also says that ABCD is a square. */
export function withShapesMentioned(cursor: Cursor, from: number, clause: Clause): Clause {
  if (clause.isDerived || clause.literals.some((literal) => literal.startsWith('Prove('))) return clause;
  const end = cursor.at;
  const mentions: string[] = [];
  for (cursor.at = from; cursor.at < end; ) {
    const found = cursor.read(passingMention);
    if (!found) cursor.at++;
    else if (cursor.at <= end) mentions.push(...found.literals);
  }
  cursor.at = end;
  const said = clause.literals.join().replace(/\$\d+/g, '$');
  const isSaid = (literal: string): boolean =>
    said.includes(literal.replace(/\$\d+/g, '$')) ||
    (literal.includes('$') && said.includes(literal.replace(/\$.*/, '')));
  const unsaid = mentions.filter((literal) => SAYS_SOMETHING.test(literal) && !isSaid(literal));
  return { ...clause, literals: [...inPassing(cursor, unsaid), ...clause.literals] };
}

/** Of what is said in passing, only what is said of named things or of shapes is kept. */
export function inPassing({ descriptions }: Cursor, literals: readonly string[]): string[] {
  return literals
    .filter(
      (literal) =>
        !/(?:Line|Angle|Arc|Shape|Polygon)\(\$|^(?:Triangle|Quadrilateral|Circle|Semicircle)\(\$\)/.test(literal),
    )
    .map((literal) => descriptions.amended(literal, () => ({ isInPassing: true })));
}

/** "The diagram shows a square and two circles", "there is a regular hexagon". */
export function presentation(cursor: Cursor): Clause | undefined {
  const opening = cursor.take(
    'the figure shows',
    'this figure shows',
    'there is',
    'we see',
    'you see',
    'we can see',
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
