import { only } from '../../common/lists.ts';
import { isColour, takeAdjectives } from './adjectives.ts';
import { unknown } from './arithmetic.ts';
import { unnamedShape } from './by-noun.ts';
import type { Cursor } from './cursor.ts';
import { distanceOf } from './distances.ts';
import { EQUALS, equation, proportion } from './equations.ts';
import { figures } from './figures.ts';
import { objects } from './lists.ts';
import { NOUNS, takeName } from './nouns.ts';
import {
  all,
  asLength,
  type Clause,
  call,
  compose,
  factsOf,
  isShape,
  OPEN,
  type Phrase,
  plainNumber,
  sizeOf,
} from './phrase.ts';
import { quantities, quantity } from './quantities.ts';
import { statement } from './statements.ts';
import { isThing } from './things.ts';
import { together } from './totals.ts';

const REQUESTS = [
  'find',
  'to find',
  'what is',
  'what must is',
  'what it',
  ...['long', 'large', 'big', 'wide', 'height', 'much'].map((size) => `how ${size} is`),
  'how many UNIT long is',
  'how many UNIT is in',
  'how many UNIT is',
  'which of the following is closest to',
  'which of the following is',
  'for what',
  'for which',
  'what',
  'which',
];
const BLANKS = ['( )', 'what', 'how much', 'how many'];
const EXTREMES = {
  maximum: 'MaxOf',
  greatest: 'MaxOf',
  'largest possible': 'MaxOf',
  minimum: 'MinOf',
  least: 'MinOf',
  'smallest possible': 'MinOf',
} as const;
const MEASURED = ['length', 'side', 'angle', 'measure', 'height', 'radius', 'area', 'width', 'base', 'altitude'];
/** What a share is multiplied by. */
const SHARES: Record<string, number> = { fraction: 1, part: 1, proportion: 1, portion: 1, percentage: 100, '%': 100 };

/** "Find x", "What is the area of △ABC?", "For what value of x …". */
export function request(cursor: Cursor): Clause | undefined {
  const opening = cursor.take(...REQUESTS);
  if (!opening || (/^(?:what|which)$/.test(opening) && !cursor.sees('value'))) return undefined;
  cursor.take(':', 'out');
  const wanted = objects(cursor, sought);
  cursor.take('equal to');
  return wanted && finding(cursor, opening === 'how long is' ? wanted.map(asLength) : wanted);
}

/** "How far is A from B?" */
export function distanceRequest(cursor: Cursor): Clause | undefined {
  const from = cursor.readAfter(['how far is'], figures);
  const to = from && cursor.readAfter(['from'], figures);
  const length = to && distanceOf([...from, ...to]);
  return length && finding(cursor, [length]);
}

/** "What fraction of the square is shaded?" */
export function shareRequest(cursor: Cursor): Clause | undefined {
  const share = shareOfWhole(cursor);
  const part = share && cursor.take('is') ? cursor.read(colouring, areaOfOne) : undefined;
  return share && part && finding(cursor, [share(part)]);
}

/** "The shaded area is what fraction of the square?" */
export function shareBlank(cursor: Cursor): Clause | undefined {
  const part = cursor.read(quantity);
  const share = part?.text.startsWith('AreaOf') && cursor.take('is') ? shareOfWhole(cursor) : undefined;
  return part && share && finding(cursor, [share(part)]);
}

function shareOfWhole(cursor: Cursor): ((part: Phrase) => Phrase) | undefined {
  const factor = cursor.take('what', 'which') && cursor.takeFrom(SHARES);
  const whole = factor ? cursor.readAfter(['of'], areaOfOne) : undefined;
  if (!whole) return undefined;
  return (part) => {
    const share = compose('RatioOf', part, whole);
    return factor === 1 ? share : compose('Mul', plainNumber(String(factor)), share);
  };
}

/** "The area of the square", or just "the square". */
function areaOfOne(cursor: Cursor): Phrase | undefined {
  cursor.skip('the total area of', 'the area of');
  const shape = only(cursor.read(figures) ?? []);
  // The shading of "each square" is not all that is shaded.
  const isOneOfSeveral = shape && cursor.descriptions.of(shape.text).singly;
  return shape && isShape(shape) && !isOneOfSeveral ? compose('AreaOf', together(cursor, shape)) : undefined;
}

/** "Shaded", "coloured in grey". */
function colouring(cursor: Cursor): Phrase | undefined {
  cursor.take('shaded in', 'coloured in');
  const adjectives = takeAdjectives(cursor).slice(-1);
  const region = adjectives.some(isColour) ? unnamedShape(cursor, NOUNS.region, adjectives) : undefined;
  return region && (!cursor.peek() || cursor.sees('?', '.')) ? compose('AreaOf', region) : undefined;
}

/** "∠C is equal to ( )", "x = ?", "side CD has length". */
export function blank(cursor: Cursor): Clause | undefined {
  const wanted = cursor.read(sought);
  cursor.skip('should', 'must', 'will', 'would', 'can');
  const verb = cursor.take(...EQUALS);
  if (!wanted || !(verb || cursor.sees('( )'))) return undefined;
  return takeBlank(cursor) ? finding(cursor, verb === 'has length' ? wanted.map(asLength) : wanted) : undefined;
}

/** The place for the answer, with its unit. The end of the text is one too. */
export function takeBlank(cursor: Cursor): boolean {
  const isBlank = cursor.attempt(() => {
    cursor.skip('approximately', 'long', 'about', 'equal to', 'closest to', 'exactly', ':');
    const isMarked =
      cursor.take(...BLANKS) ?? (cursor.peek()?.text.startsWith('_') ? cursor.takeKind('word') : undefined);
    cursor.takeKind('unit');
    if (cursor.sees('. . .')) cursor.skip('.');
    return isMarked !== undefined || !cursor.peek() || cursor.sees('?') || undefined;
  });
  return isBlank ?? false;
}

/** "Prove that AB = CD". What is to be proved must not become a given. */
export function proofRequest(cursor: Cursor): Clause | undefined {
  if (!cursor.take('prove that', 'prove :', 'prove', 'find whether', 'find if')) return undefined;
  const claim = (): string | undefined => cursor.read(statement, equation)?.literals.at(-1);
  const claims = [claim(), ...cursor.repeat(() => (cursor.take('and') ? claim() : undefined))];
  return { literals: claims.flatMap((each) => (each ? [call('Prove', each)] : [])) };
}

function sought(cursor: Cursor): Phrase[] | undefined {
  return cursor.read(extreme, ratioWithColon, quantities, vertexAngle, unnamedUnknown, described);
}

/** "The minimum value of PA + PB". */
function extreme(cursor: Cursor): Phrase[] | undefined {
  cursor.take('the');
  const name = cursor.takeFrom(EXTREMES);
  cursor.skip('possible', 'value', 'of');
  const varying = name && cursor.read(quantity);
  // "The greatest angle" and "the least side" pick one of several, and nothing varies.
  return varying && !/Angle\(\$|^SideOf\(Triangle/.test(varying.text) ? [compose(name, varying)] : undefined;
}

function ratioWithColon(cursor: Cursor): Phrase[] | undefined {
  cursor.take('the value of', 'the ratio of', 'the ratio');
  const terms = cursor.read(proportion);
  return terms?.length === 2 ? [compose('RatioOf', ...terms)] : undefined;
}

/** "Find Z" can only ask for the angle there. */
function vertexAngle(cursor: Cursor): Phrase[] | undefined {
  const angle = cursor.peek()?.kind === 'name' ? takeName(cursor, NOUNS.angle) : undefined;
  const size = angle && sizeOf(angle);
  return size && [size];
}

/** "The value of the variable", "the missing length". */
function unnamedUnknown(cursor: Cursor): Phrase[] | undefined {
  cursor.skip('the', 'each', 'value of', 'length of', 'measure of');
  if (!cursor.take('variable', 'missing', 'unknown', 'indicated')) return undefined;
  cursor.skip('side', 'angle', 'length', 'measure', 'value', 'variable');
  return cursor.read(quantities) ?? [plainNumber(OPEN)];
}

/** "The geometric mean x": whatever the words mean, the letter stands for it. */
function described(cursor: Cursor): Phrase[] | undefined {
  if (!cursor.take('the')) return undefined;
  const isDescription = (): boolean => isThing(cursor.peek()) || cursor.sees(...MEASURED);
  cursor.repeat(() => (isDescription() ? cursor.takeKind('word') : undefined));
  const letter = cursor.read(unknown);
  return letter && [letter];
}

/** The goals, in the unit that is asked for. */
export function finding({ units }: Cursor, wanted: Phrase[]): Clause | undefined {
  const goals = all(wanted.map((each) => units.wanted(each)));
  return goals && { literals: [...factsOf(wanted), ...goals.map((each) => call('Find', each))] };
}
