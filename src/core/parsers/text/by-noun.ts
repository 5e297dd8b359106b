import { type Adjective, descriptionOf, isColour, takeAdjectives, withAdjectives } from './adjectives.ts';
import { dimensions, NUMBER_WORDS } from './arithmetic.ts';
import { isRound } from './attributes.ts';
import { type Cursor, MAX_ITEMS } from './cursor.ts';
import type { Description } from './descriptions.ts';
import { NOUNS, type Noun, takeNames, takeNoun } from './nouns.ts';
import {
  all,
  call,
  compose,
  isShape,
  neighbours,
  OPEN,
  type Phrase,
  plainNumber,
  unnamed,
  withFacts,
} from './phrase.ts';
import { type TextToken, wordingOf } from './tokens.ts';

const LIKENESSES = { similar: 'Similar', congruent: 'Congruent', parallel: 'Parallel' } as const;
/** As written, these nouns name a line that goes on beyond its two points. */
const UNBOUNDED = /^(?:[Ll]ines?|[Ss]traight_lines?|[Rr]ays?|\\overleftrightarrow)$/;

/** "Isosceles triangle ABC", "circles J and K", "the shaded region", "the pair of similar figures". */
export function byNoun(cursor: Cursor): Phrase[] | undefined {
  const before = cursor.tokens.slice(Math.max(0, cursor.at - 3), cursor.at);
  const count = cursor.take('pair of')
    ? 2
    : Number(cursor.takeFrom(NUMBER_WORDS) ?? cursor.attempt(countInDigits) ?? 0);
  const likeness = cursor.takeFrom(LIKENESSES);
  const sides = cursor.attempt(() => sidesBeforeNoun(cursor));
  const adjectives = takeAdjectives(cursor);
  // Three letters say which angle is meant, exterior or not.
  if (cursor.peek(1)?.text === 'angle' && [2, 3].some((ahead) => /^[A-Z]{3}$/.test(cursor.peek(ahead)?.text ?? '')))
    cursor.take('exterior');
  const word = cursor.peek();
  const isPlural = word?.isPlural ?? false;
  const noun = takeNoun(cursor) ?? impliedNoun(cursor, adjectives);
  if (!noun) return undefined;
  const isSegment = cursor.sees('segment');
  const named = takeNames(cursor, noun, isPlural) ?? cursor.attempt(() => centred(cursor, noun, isPlural));
  if (!named && cursor.peek()?.kind === 'name') return undefined;
  const isGroup = count > 1 || isPlural;
  // Figures that are compared each get a placeholder of their own.
  const isCompared = likeness === 'Similar' || areCompared(cursor) || (!isShape(noun) && (count > 1 || !!likeness));
  if (!named && !(isGroup && isCompared)) {
    const singly = singlyAfter(before, adjectives);
    const shape = unnamedShape(cursor, noun, [...colourAfterNoun(cursor), ...adjectives], {
      ...((isPlural || singly) && { several: 'each', singly }),
      ...(count > 1 && { count }),
      ...(likeness === 'Congruent' && { areCongruent: true }),
    });
    return shape && [withSides(shape, sides)];
  }
  const found =
    named ?? ['$1', '$2', '$3'].slice(0, count === 3 ? 3 : 2).map((tag) => unnamed(noun.sort, noun.name, tag));
  const group = all(found.map((each) => withAdjectives(each, adjectives)));
  const facts = likeness && group ? neighbours(group).map((pair) => call(likeness, ...pair)) : [];
  const isUnbounded = UNBOUNDED.test(word?.written ?? '') && !isSegment;
  return group?.map((each) => ({ ...withSides(withFacts(each, facts), sides), ...(isUnbounded && { isUnbounded }) }));
}

/** "Each square", "one of the squares", "the area of a shaded part". */
function singlyAfter(before: readonly TextToken[], adjectives: readonly Adjective[]): Description['singly'] {
  if (wordingOf(before) === 'area of a' && adjectives.some(isColour)) return 'one';
  return (['each', 'one'] as const).find((word) => before.some(({ text }) => text === word));
}

/** A shape without a name. Its placeholder stands for what the adjectives say beyond their predicates. */
export function unnamedShape(
  { descriptions }: Cursor,
  noun: Noun,
  adjectives: readonly Adjective[],
  more: Description = {},
): Phrase | undefined {
  if (isShape(noun) && !more.several && adjectives.some(({ isOfPlace }) => isOfPlace)) return undefined;
  const description = descriptionOf(adjectives);
  const tag = description && (isShape(noun) ? descriptions.tagOf({ ...description, ...more }) : OPEN);
  return tag === undefined ? undefined : withAdjectives(unnamed(noun.sort, noun.name, tag), adjectives);
}

/** "The blue" leaves its noun to "the green figure", and "the area of the shaded area" is that of a region. */
function impliedNoun(cursor: Cursor, adjectives: readonly Adjective[]): Noun | undefined {
  if (adjectives.length > 0 && cursor.sees('to')) return NOUNS.figure;
  const isOwner =
    cursor.peek(-adjectives.length - 2)?.text === 'of' &&
    /^(?:area|perimeter)$/.test(cursor.peek(-adjectives.length - 3)?.text ?? '');
  return isOwner && adjectives.some(isColour) && cursor.take('area') ? NOUNS.region : undefined;
}

/** "The region that is shaded". */
function colourAfterNoun(cursor: Cursor): Adjective[] {
  const colour = cursor.attempt(() => {
    const after = cursor.take('that is', 'which is') ? takeAdjectives(cursor) : [];
    return after.length === 1 && after.every(isColour) ? after : undefined;
  });
  return colour ?? [];
}

function countInDigits(cursor: Cursor): string | undefined {
  const count = cursor.takeKind('number')?.text;
  const isCounted = cursor.tokens
    .slice(cursor.at, cursor.at + 4)
    .find(({ text }) => Object.hasOwn(NOUNS, text))?.isPlural;
  return isCounted && cursor.peek()?.kind === 'word' && !cursor.sees('by', '*', '-') ? count : undefined;
}

/** The sides of "a unit square", "a 3 by 4 rectangle" or "a 3-4-5 triangle", or the radius of "a unit circle". */
export function sidesBeforeNoun(cursor: Cursor): Phrase[] | undefined {
  if (cursor.sees('unit square', 'unit circle') && cursor.take('unit')) return [plainNumber('1')];
  const sides = cursor.read(dimensions);
  const nouns = sides?.length === 2 ? ['square', 'rectangle'] : ['triangle', 'right triangle'];
  return cursor.sees(...nouns) ? sides : undefined;
}

export function withSides(shape: Phrase, sides: readonly Phrase[] = []): Phrase {
  return withFacts(
    shape,
    sides.map((side) => call('Equals', compose(isRound(shape) ? 'RadiusOf' : 'SideOf', shape), side)),
  );
}

/** "The triangles shown are similar" speaks of two. */
function areCompared({ tokens, at }: Cursor): boolean {
  return /^[a-z ]*\bis (?:similar|congruent)/.test(wordingOf(tokens.slice(at, at + 6)));
}

/** A circle has its name from its centre: "centered at O", "with radius 2 and center O". */
function centred(cursor: Cursor, noun: Noun, isPlural: boolean): Phrase[] | undefined {
  if (noun !== NOUNS.circle && noun !== NOUNS.semicircle) return undefined;
  if (cursor.take('centered at')) return takeNames(cursor, noun, isPlural);
  const named = cursor.attempt(() => {
    const found = cursor.take('with') && takeNames(cursor, noun, false);
    return found && cursor.take('as the center', 'as center') ? found : undefined;
  });
  if (named) return isPlural ? undefined : named;
  const from = cursor.at;
  const ahead = cursor.tokens.slice(from, from + MAX_ITEMS);
  const centre = ahead.findIndex(({ text }) => text === 'center');
  const isOwn = /^(?:with|has|of)(?: (?!is\b|circle|semicircle|intersect|[.,])\S+)*$/.test(
    wordingOf(ahead.slice(0, centre)),
  );
  if (centre < 0 || !isOwn) return undefined;
  cursor.at = from + centre + 1;
  cursor.take('at');
  const found = takeNames(cursor, NOUNS.point, isPlural);
  // What the circle has, its centre too, is read as its possessions.
  cursor.at = from;
  return found?.map(({ points }) => ({ ...unnamed(noun.sort, noun.name, points.join()), points }));
}
