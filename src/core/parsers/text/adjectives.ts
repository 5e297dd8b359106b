import type { PredicateName } from '../../language/predicates.ts';
import { COLOURS } from '../../language/shapes.ts';
import type { Cursor } from './cursor.ts';
import type { Description } from './descriptions.ts';
import { call, type Phrase, unnamed, withFacts } from './phrase.ts';

/** An adjective gives a predicate, or helps to tell which of the diagram's shapes is meant. */
export interface Adjective extends Description {
  predicate?: PredicateName;
  /** It tells which shape is meant in a way that the parser cannot follow, so the shape must have a name too. */
  needsName?: true;
  /** The same, but only for a single shape: "the central square", and not "the central angle" or "adjacent squares". */
  isOfPlace?: true;
}

const alike = (words: string, adjective: Adjective): Record<string, Adjective> =>
  Object.fromEntries(words.split(', ').map((word) => [word, adjective]));

/** The diagram parser cannot tell these tones apart. */
const TONES = ['grey', 'black', 'dark', 'light'];

const ADJECTIVES: Record<string, Adjective> = {
  isosceles: { predicate: 'Isosceles' },
  equilateral: { predicate: 'Equilateral' },
  regular: { predicate: 'Regular' },
  right: { predicate: 'Right' },
  reflex: { predicate: 'Reflex' },
  ...alike('major, superior', { predicate: 'Major' }),
  ...alike('minor, inferior', { predicate: 'Minor' }),
  ...alike('unshaded, non - shaded, white', { colour: 'none' }),
  ...alike('shaded, shadow, coloured, dark', { predicate: 'Shaded' }),
  ...alike('grey, black', { predicate: 'Shaded', colour: 'grey' }),
  green: { predicate: 'Green' },
  blue: { predicate: 'Blue' },
  red: { predicate: 'Red' },
  ...alike('yellow, orange', { predicate: 'Shaded', colour: 'yellow' }),
  ...alike('purple, violet, pink', { predicate: 'Shaded', colour: 'purple' }),
  ...alike('large, great, larger, largest, big, bigger, biggest, longer, outer', { size: 'largest' }),
  ...alike('small, smaller, smallest, little, shorter, inner', { size: 'smallest' }),
  ...alike('whole, entire, circumscribed', { size: 'largest', mayBeOnly: true }),
  inscribed: { size: 'smallest', mayBeOnly: true },
  ...alike('identical, equal sized, equally sized', { areCongruent: true }),
  ...alike('lower, upper, original', { needsName: true }),
  ...alike('central, interior, concentric, adjacent', { isOfPlace: true }),
  ...alike(
    'given, known, special, composite, following, convex, non - convex, concave, acute, obtuse, scalene, coplanar, distinct, circular',
    {},
  ),
};

export function takeAdjectives(cursor: Cursor): Adjective[] {
  return cursor.repeat(() => {
    const isParticiple = /^(?:in|into|about|around|to)$/.test(cursor.peek(1)?.text ?? '');
    const isOneTone = cursor.sees(...TONES) && TONES.filter((tone) => cursor.mentions(tone)).length > 1;
    const adjective = cursor.takeFrom(ADJECTIVES);
    if (isParticiple && !adjective?.predicate) return undefined;
    return adjective && isOneTone ? { needsName: true } : adjective;
  });
}

export const isColour = ({ predicate, colour }: Adjective): boolean =>
  colour !== undefined || COLOURS.some((name) => name === predicate);

export const predicatesOf = (adjectives: readonly Adjective[]): PredicateName[] =>
  adjectives.flatMap(({ predicate }) => predicate ?? []);

/** Undefined if the adjectives pick out a shape in a way that no description holds. */
export function descriptionOf(adjectives: readonly Adjective[]): Description | undefined {
  const { predicate, needsName, isOfPlace, ...description }: Adjective = Object.assign({}, ...adjectives);
  return needsName ? undefined : description;
}

/** A figure with its adjectives. "The larger arc AB" is the major one, and "the larger angle AOB" is not read. */
export function withAdjectives(figure: Phrase, adjectives: readonly Adjective[]): Phrase | undefined {
  const size = adjectives.find(({ size, mayBeOnly }) => size && !mayBeOnly)?.size;
  if (size && (figure.sort === 'angle' || figure.text === 'Line($)')) return undefined;
  const isMajor = size === 'largest' && (figure.sort === 'arc' || figure.text.startsWith('Sector'));
  // The colour of a named shape says nothing of it.
  const own = predicatesOf(adjectives).filter((name) => name !== 'Shaded' || figure.points.length < 2);
  return qualified(figure, isMajor ? ['Major', ...own] : own);
}

/** The adjective nearest to the noun is the innermost predicate. */
export function qualified(figure: Phrase, predicates: readonly PredicateName[]): Phrase {
  const [outermost, ...others] = predicates;
  if (!outermost) return figure;
  const inner = qualified(figure, others);
  if (outermost === 'Right' && inner.sort === 'angle') return withFacts(inner, [call('RightAngle', inner)]);
  // "The shaded segment" is a part of a disc.
  if (inner.text === 'Line($)') return qualified(unnamed('region', 'Shape'), predicates);
  const isSaidByName = inner.sort === 'arc' && (outermost === 'Minor' || inner.points.length === 3);
  return isSaidByName ? inner : { ...inner, text: call(outermost, inner) };
}
