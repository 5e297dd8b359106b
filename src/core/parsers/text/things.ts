import type { Cursor } from './cursor.ts';
import { lookUp } from './lexicon.ts';
import { NOUNS, takeName } from './nouns.ts';
import { call, OPEN, type Phrase, withFacts } from './phrase.ts';
import type { TextToken } from './tokens.ts';

// In a word problem, a "thing" is a real object that the figure stands for, such as a tree or a ruler.

const NO_THINGS =
  /^(?:from|than|with|between|along|onto|into|through|above|below|over|times|twice|half|whether|unless|then|that|when|where|given|known|make|makes|take|passing|since|because|suppose|assume|mirror|minus|about|around|using|both)$/;
const UPRIGHT = /^(?:tree|pole|flagpole|building|tower|wall|lamp|post|benchmark|pillar|chimney|stick|person|house)$/;

export const isThing = (token: TextToken | undefined): boolean =>
  token?.kind === 'word' &&
  /^[a-z]{4,}$/.test(token.written) &&
  !lookUp(token.written) &&
  !NO_THINGS.test(token.written);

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

/** A ruler has parallel edges, and a set square a right angle. Which they are is left to the diagram. */
export function toolFacts(text: string): string[] {
  const hasRuler = /\b(?:ruler|straight ?edge|(?:paper )?strip|rectangular (?:piece of )?paper)\b/i.test(text);
  const hasSetSquare = /\b(?:set square|triang(?:le|ular) (?:board|plate|ruler)s?)\b/i.test(text);
  const open = call('Line', OPEN);
  return [
    ...(hasRuler ? [call('Parallel', open, open)] : []),
    ...(hasSetSquare ? [call('RightAngle', call('Angle', OPEN))] : []),
  ];
}
