import type { Cursor } from './cursor.ts';
import { lookUp } from './lexicon.ts';
import { NOUNS, takeName } from './nouns.ts';
import { call, OPEN, type Phrase, withFacts } from './phrase.ts';
import type { TextToken } from './tokens.ts';

// In a word problem, a "thing" is a real object that the figure stands for, such as a tree or a ruler.

const NO_THINGS =
  /^(?:from|than|with|between|along|onto|into|through|above|below|over|times|twice|half|whether|unless|then|that|when|where|given|known|make|makes|take|passing|since|because|suppose|assume|mirror|minus|about|around|using|both|beyond|past|outside|inside|exterior|outer|reflex|minimum|maximum|least|most|double|triple|opposite|neither|either|false|claims|\w{3,}(?:ed|er|est|ly))$/;
const UPRIGHT = /^(?:tree|pole|flagpole|building|tower|wall|lamp|post|benchmark|pillar|chimney|stick|person|house)$/;

/** Other words that may name things are read too, but as guesses. */
const THINGS = new Set(
  `paper corner gutter shelter dam sea man boy rod bed net cup oil car pit ladder ground water surface road river bank bridge arch shadow rope string pipe
  slope hill mountain board ruler pond lake window door floor table desk student eye eyes head light street section
  horizontal vertical elevation depression inclination geometric mean span depth thickness tunnel fence garden field path circumferential drainage sewer channel track rail lever
  stairs escalator mast sign frame stand shelf strip plank stone wooden bamboo straight sloping bottomless`.split(
    /\s+/,
  ),
);

export const isKnownThing = ({ written }: TextToken): boolean => THINGS.has(written) || UPRIGHT.test(written);

export const isThing = (token: TextToken | undefined): boolean =>
  token?.kind === 'word' &&
  (isKnownThing(token) ||
    (/^[a-z]{4,}$/.test(token.written) && !lookUp(token.written) && !NO_THINGS.test(token.written)));

export function takeThings(cursor: Cursor): TextToken[] {
  return cursor.repeat(() => (isThing(cursor.peek()) ? cursor.takeKind('word') : undefined));
}

/** "The water surface AB" is segment AB, whatever the thing is. An upright thing is perpendicular to the ground. */
export function thing(cursor: Cursor): Phrase[] | undefined {
  const words = takeThings(cursor);
  // "The inclination angle ∠BAC".
  const angle = words.length === 1 && cursor.take('angle angle', 'angle') ? takeName(cursor, NOUNS.angle) : undefined;
  if (angle) return [angle];
  const line =
    words.length > 0 && words.length < 3 && cursor.peek()?.kind === 'name' ? takeName(cursor, NOUNS.line) : undefined;
  const isUpright = words.some(({ written }) => UPRIGHT.test(written));
  return line && [withFacts(line, isUpright ? [call('Perpendicular', line, call('Line', OPEN))] : [])];
}
