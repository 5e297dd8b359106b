import { only, uniqueBy } from '../../common/lists.ts';
import { plainArithmetic } from './arithmetic.ts';
import { ATTRIBUTES } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { proportion } from './equations.ts';
import { finding, takeBlank } from './goals.ts';
import { figureOf, NOUNS } from './nouns.ts';
import { type Clause, call, compose, OPEN } from './phrase.ts';
import { isThing } from './things.ts';
import { pointsOf, type TextToken } from './tokens.ts';

// Word problems. Their stories cannot be read, but their measures mostly carry the names of the figure's points.

const LONGEST_CLAUSE = 28;
const SIZES = /^(?:length|height|width|depth|span|radius|thickness)$/;
/** Beside things, the only words that may stand between a size and its value. Others could change what is meant. */
const LINKS =
  /^(?:the|a|of|its|this|from|to|between|and|at|on|in|above|below|center|point|side|base|line|segment|chord|intersect|figure|has|with|top|end|it|for|by|far|two)$/;
const NOT_A_LENGTH =
  /^(?:minimum|maximum|least|greatest|shortest|longest|gradient|ratio|speed|range|possible|total|more|less|longer|shorter|higher|lower|increases?d?|decreases?d?|rises?|drops?)$/;
const VERBS = ['=', 'is equal to', 'is measure to is', 'is measure as', 'is', 'equal'];

/** The words up to the verb, if they are all things, links and names. */
function subjectOf(cursor: Cursor, allows: (token: TextToken) => boolean): TextToken[] | undefined {
  const words: TextToken[] = [];
  const isOwned = (): boolean => cursor.sees('of') && cursor.peek(1)?.kind === 'number';
  while (words.length < LONGEST_CLAUSE && !cursor.sees(...VERBS) && !isOwned()) {
    const token = cursor.peek();
    if (!token || !(token.kind === 'name' || isThing(token) || LINKS.test(token.text) || allows(token)))
      return undefined;
    words.push(token);
    cursor.at++;
  }
  if (!cursor.take(...VERBS, 'of')) return undefined;
  cursor.skip('approximately', 'about', 'exactly');
  return words;
}

const linesAmong = (tokens: readonly TextToken[]): TextToken[] =>
  tokens.filter((token) => token.kind === 'name' && pointsOf(token).length > 1);

/** The segment that the text names right after a thing, as in "the tree AB" or "the height AB of the tree". */
function nameOfThing({ tokens }: Cursor, words: TextToken[]): TextToken | undefined {
  const thing = only(words.filter(isThing))?.text;
  const namedBy = (offset: number): TextToken | undefined =>
    only(
      uniqueBy(
        linesAmong(tokens).filter((name) => tokens[tokens.indexOf(name) + offset]?.text === thing),
        ({ text }) => text,
      ),
    );
  return thing === undefined ? undefined : (namedBy(-1) ?? namedBy(3));
}

/** "The distance BC between the foot of the ladder and the wall is 3", "the height AB of the tree is ( )". */
export function sizeInStory(cursor: Cursor): Clause | undefined {
  const words = subjectOf(cursor, ({ text }) => SIZES.test(text) || text === 'foot');
  const isNamedSize = words?.some(({ text }, at) => text === 'length' && words[at + 1]?.kind === 'name');
  if (!words || !(isNamedSize || words.some(isThing)) || words.some(({ written }) => NOT_A_LENGTH.test(written)))
    return undefined;
  const size = words.find(({ text }) => SIZES.test(text))?.text;
  const name = measuredName(cursor, words, size);
  const line = name && figureOf(NOUNS.line, pointsOf(name));
  const isRadius = size === 'radius' && !name;
  const length = isRadius ? compose('RadiusOf', ATTRIBUTES.radius.owner) : line && compose('LengthOf', line);
  const value = length && (takeBlank(cursor) ? 'asked' : cursor.read(plainArithmetic));
  if (!length || !value) return undefined;
  cursor.skip('is measure', 'long', 'height');
  const upright = line && size === 'height' ? [call('Perpendicular', line, call('Line', OPEN))] : [];
  const said = value === 'asked' ? finding(cursor, [length])?.literals : [call('Equals', length, value)];
  return said && { literals: [...upright, ...said], topic: cursor.topic };
}

/** The name of the segment whose size the words speak of. */
function measuredName(cursor: Cursor, words: TextToken[], size: string | undefined): TextToken | undefined {
  const names = linesAmong(words);
  if (cursor.peek(-1)?.text === '=' && words.at(-1) === names.at(-1))
    return words.at(-2)?.text === 'and' ? undefined : names.at(-1);
  if (!size) return undefined;
  const [name] = names;
  if (!name) return size === 'radius' ? undefined : nameOfThing(cursor, words);
  // In "the distance from the lamp to AB", AB is not what is measured.
  const before = words.slice(0, words.indexOf(name)).map(({ text }) => text);
  const isRadiusOfIt = before.includes('radius') && before.at(-1) !== 'radius';
  return isRadiusOfIt || before.some((text) => /^(?:from|to|between|above|below|at|on)$/.test(text)) ? undefined : name;
}

/** "The slope of AB is 1 : 2" gives its rise over its run, where the text names the height that shares its top. */
export function slope(cursor: Cursor): Clause | undefined {
  const words = subjectOf(cursor, ({ text, kind }) => text === 'ratio' || (kind === 'letter' && text === 'i'));
  const name = words?.some(({ written }) => /^(?:slope|gradient)$/.test(written)) ? only(linesAmong(words)) : undefined;
  cursor.take('i =');
  const terms = name && cursor.read(proportion);
  if (!name || terms?.length !== 2) return undefined;
  const ends = pointsOf(name);
  const { tokens } = cursor;
  const height = linesAmong(tokens).find((other) => {
    const at = tokens.indexOf(other);
    return (
      pointsOf(other).filter((point) => ends.includes(point)).length === 1 &&
      tokens.slice(Math.max(0, at - 5), at).some(({ text }) => text === 'height')
    );
  });
  if (!height) return undefined;
  const foot = pointsOf(height).find((point) => !ends.includes(point)) as string;
  const bottom = ends.find((point) => !pointsOf(height).includes(point)) as string;
  const [rise, run] = [call('Line', ...pointsOf(height)), call('Line', bottom, foot)];
  return {
    literals: [
      call('Perpendicular', rise, run),
      call('Equals', call('RatioOf', call('LengthOf', rise), call('LengthOf', run)), call('RatioOf', ...terms)),
    ],
  };
}
