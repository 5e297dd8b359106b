import { unknown } from './arithmetic.ts';
import type { Cursor } from './cursor.ts';
import { EQUALS, equation, proportion } from './equations.ts';
import { objects } from './lists.ts';
import { NOUNS, takeName } from './nouns.ts';
import { type Clause, call, compose, factsOf, OPEN, type Phrase, plainNumber, sizeOf } from './phrase.ts';
import { quantities } from './quantities.ts';
import { statement } from './statements.ts';

const REQUESTS = [
  'find',
  'what is',
  'what must is',
  'what it',
  'how long is',
  'how large is',
  'how many degree is',
  'for what',
  'for which',
  'what',
  'which',
];
const BLANKS = ['( )', '?', 'what', 'how much', 'how many'];

/** "Find x", "What is the area of △ABC?", "For what value of x …". */
export function request(cursor: Cursor): Clause | undefined {
  const opening = cursor.take(...REQUESTS);
  if (!opening || (/^(?:what|which)$/.test(opening) && !cursor.sees('value'))) return undefined;
  cursor.take(':', 'out');
  const wanted = objects(cursor, sought);
  return wanted && finding(wanted);
}

/** "∠C is equal to ( )", "x = ?". */
export function blank(cursor: Cursor): Clause | undefined {
  const wanted = cursor.read(sought);
  cursor.skip('in the figure', 'at this time', 'should', 'must', 'will', 'can');
  if (!wanted || !(cursor.take(...EQUALS) || cursor.sees('( )'))) return undefined;
  cursor.skip('approximately', 'long', 'about', 'equal to', ':', 'exactly');
  const isBlank =
    cursor.take(...BLANKS) || !cursor.peek() || (cursor.peek()?.text.startsWith('_') && cursor.takeKind('word'));
  return isBlank ? finding(wanted) : undefined;
}

/** "Prove that AB = CD". What is to be proved must not become a given. */
export function proofRequest(cursor: Cursor): Clause | undefined {
  if (!cursor.take('prove that', 'prove :', 'prove', 'find whether', 'find if')) return undefined;
  const claim = (): string | undefined => cursor.read(statement, equation)?.literals.at(-1);
  const claims = [claim(), ...cursor.repeat(() => (cursor.take('and') ? claim() : undefined))];
  return { literals: claims.flatMap((each) => (each ? [call('Prove', each)] : [])) };
}

function sought(cursor: Cursor): Phrase[] | undefined {
  return cursor.read(ratioWithColon, quantities, vertexAngle, unnamedUnknown, described);
}

function ratioWithColon(cursor: Cursor): Phrase[] | undefined {
  cursor.take('the value of');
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
  const isDescription = (): boolean =>
    /^[a-z]{4,}$/.test(cursor.peek()?.text ?? '') && !cursor.sees('from', 'between', 'that', 'with', 'when', 'given');
  cursor.repeat(() => (isDescription() ? cursor.takeKind('word') : undefined));
  const letter = cursor.read(unknown);
  return letter && [letter];
}

function finding(wanted: Phrase[]): Clause {
  return { literals: [...factsOf(wanted), ...wanted.map((each) => call('Find', each))] };
}
