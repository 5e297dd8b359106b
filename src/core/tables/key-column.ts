import { InputError } from '../common/errors.ts';
import { numericValue } from '../grading/written-number.ts';
import { findSeries } from './choice-columns.ts';
import { questionIn } from './choices.ts';
import { cellAt, hasValue, type Row, turnIn, valuesIn } from './columns.ts';
import { isLetterOf, keyIn, placeIn, statedAnswer } from './key.ts';
import { answersFor, type Doubt, KEY_PARTS, keyPartOf, type Mapping, spareColumns } from './mapping.ts';
import { unpacked } from './packed.ts';
import type { ProblemGuess } from './problem-columns.ts';

interface KeyedRow {
  written: string;
  choices: string[];
  /** The key is the end of a worked answer, which does not count places. */
  isWorked: boolean;
}

const KEY_LIKE = /answer|solution|truth|correct|right|result|\bkey\b|_key$|^ans\b|antwort|答案/i;
/** These name the key if they hold letters. Elsewhere they may say whether someone was right. */
const RIGHT_CHOICE = /^(?:correct|right)(?:[_ ](?:one|letter))?$|^ans$/i;
const WORKED_NAME = /^(?:solution|output|response)$/i;
/** Small numbers under these names are no places. */
const OTHER_NUMBER = /^column 1$|unnamed|difficult|grade|level|points|score|version|count|steps?|page|type/i;
const ABOUT_KEY = /type|format|unit|explanation|image|^is[_ ]|copyright/i;
/** Under these names a small whole number is often a class or a place. */
const CLASS_NAME = /label|class|index|idx|position/i;
/** Lists under these names are known to be something else. */
const OTHER_LIST = /^(?:literals|circles|shapes|goals|tags|skills|topics)$/i;
const LONGEST_LIST = 10;

/** What the studio wrote as Parquet. Its keys are never places. */
export function isOwnTable({ columns }: ProblemGuess): boolean {
  return columns.includes('details') && columns.includes('literals');
}

/** Finds the column of keys where its name did not, and adds the doubts about what its cells mean. */
export function settleKey(guess: ProblemGuess, rows: readonly Row[], given: Mapping): void {
  const { mapping, doubts } = guess;
  const chosen = keyPartOf(given);
  for (const other of chosen ? KEY_PARTS.filter((each) => each !== chosen) : []) delete mapping[other];
  if (chosen) delete doubts.answer;
  else guessKeyColumn(guess, rows);
  const part = keyPartOf(mapping) ?? 'answer';
  const column = mapping[part];
  if (!column || isOwnTable(guess)) return;
  const keyed = keyedRows(guess, rows, column);
  const withChoices = keyed.filter(({ choices }) => choices.length > 0);
  if (withChoices.length > 0) {
    guess.isLettered = withChoices.every(({ written, choices }) => isLetterOf(written, choices));
    if (part === 'answer' && mayBePlaces(withChoices)) doubts.answer = placeDoubt(column, withChoices, doubts.answer);
    return;
  }
  const all = (pattern: RegExp): boolean => keyed.length > 0 && keyed.every(({ written }) => pattern.test(written));
  const areSmall = part === 'answer' && all(/^\d(?:\.0)?$/);
  const likely = likelyChoices(guess, rows);
  const isCounted = part.startsWith('answer_from');
  if (isCounted || (likely && given.choices === undefined && (areSmall || all(/^\(?[A-H]\)?$/i)))) {
    const message = `The keys in "${column}" ${isCounted ? 'are places' : 'may name choices'}, but no column is known to hold the choices.`;
    doubts.choices = {
      message,
      answers: answersFor('choices', ...(likely ? [likely] : []), ...(isCounted ? [] : [''])),
    };
  } else if (areSmall && CLASS_NAME.test(column)) {
    const message = `"${column}" may be the key itself, or the number of a class that the table does not name.`;
    doubts.answer = { message, answers: [asValue(column), ...answersFor('answer', '')] };
  }
}

function guessKeyColumn(guess: ProblemGuess, rows: readonly Row[]): void {
  const { mapping, doubts } = guess;
  const isBareQuestion = valuesIn(rows, mapping.answer).every((cell) => turnIn(cell, 'assistant') === undefined);
  if (mapping.answer === mapping.text && isBareQuestion) delete mapping.answer;
  const givesKeys = (column: string): boolean => {
    const keyed = keyedRows(guess, rows, column);
    const read = keyed.filter(({ written, choices }) => {
      const { answer, value } = keyIn(written, { choices, choiceValues: [] });
      return answer !== null || value !== null || written.length === 1;
    });
    return 2 * read.length > keyed.length;
  };
  const named = spareColumns(guess).filter(
    (column) => KEY_LIKE.test(column) && !ABOUT_KEY.test(column) && valuesIn(rows, column).length > 0,
  );
  // A worked solution may go by the usual name, with the key itself beside it.
  const isWorked = (column: string): boolean =>
    !givesKeys(column) ||
    (WORKED_NAME.test(column) && keyedRows(guess, rows, column).some(({ written }) => /\s|=/.test(written)));
  if (mapping.answer !== undefined && (named.length === 0 || !isWorked(mapping.answer))) return;
  const namesChoices = (column: string): boolean => {
    const keyed = OTHER_NUMBER.test(column) ? [] : keyedRows(guess, rows, column);
    return (
      keyed.length > 0 &&
      keyed.every(({ written, choices }) => isLetterOf(written, choices) || placeIn(written, choices) !== undefined)
    );
  };
  const likely =
    named.find(givesKeys) ??
    (mapping.answer === undefined ? (named[0] ?? spareColumns(guess).find(namesChoices)) : undefined);
  if (likely === undefined) return;
  const areLetters = keyedRows(guess, rows, likely).every(({ written, choices }) => isLetterOf(written, choices));
  if (!(areLetters && RIGHT_CHOICE.test(likely)))
    doubts.answer = {
      message: `"${likely}" may hold the key.`,
      answers: answersFor('answer', likely, mapping.answer ?? ''),
    };
  mapping.answer = likely;
}

/** The rows that have a key. One that is broken is reported when it is read. */
function keyedRows({ mapping, columns }: ProblemGuess, rows: readonly Row[], column: string): KeyedRow[] {
  return rows.flatMap((row) => {
    try {
      const cell = cellAt(row, column);
      const written = statedAnswer(cell);
      const isWorked = typeof cell === 'string' && cell.trim() !== written;
      return hasValue(written) ? [{ written, isWorked, choices: questionIn(row, mapping, columns).choices }] : [];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

/** All keys are small enough for places; or most are, and some of those are none of their row's choices. */
function mayBePlaces(keyed: readonly KeyedRow[]): boolean {
  const small = keyed.filter(({ written, choices }) => placeIn(written, choices) !== undefined);
  const isChoice = ({ written, choices }: KeyedRow): boolean =>
    choices.map(numericValue).includes(numericValue(written));
  const areAllSmall = small.length === keyed.length && !small.some(({ isWorked }) => isWorked);
  return areAllSmall || (2 * small.length > keyed.length && !small.every(isChoice));
}

function asValue(column: string): Doubt['answers'][number] {
  return { label: 'The key itself', change: { answer_as_value: column } };
}

function placeDoubt(column: string, keyed: readonly KeyedRow[], earlier: Doubt | undefined): Doubt {
  const countedFrom = (start: number) => ({
    label: `A place, from ${start}`,
    change: { [`answer_from_${start}`]: column },
  });
  const hasZero = keyed.some(({ written, choices }) => placeIn(written, choices) === 0);
  const hasLast = keyed.some(({ written, choices }) => placeIn(written, choices) === choices.length);
  const places = (hasZero || (!hasLast && CLASS_NAME.test(column)) ? [0, 1] : [1, 0]).map(countedFrom);
  const areChoices = keyed.every(({ written, choices }) => choices.map(numericValue).includes(Number(written)));
  return {
    message: `"${column}" may be the key itself, or its place among the choices.`,
    answers: [
      ...(areChoices ? [asValue(column), ...places] : [...places, asValue(column)]),
      ...(earlier?.answers.filter(({ change }) => change.answer !== column) ?? []),
    ],
  };
}

/** A series of columns, or one of short lists, under a name that says nothing. */
function likelyChoices(guess: ProblemGuess, rows: readonly Row[]): string | undefined {
  const spare = spareColumns(guess).filter((column) => valuesIn(rows, column).length > 0);
  const isList = (cell: unknown): boolean =>
    Array.isArray(cell)
      ? cell.length > 1 && cell.length <= LONGEST_LIST && cell.every((item) => typeof item !== 'object')
      : /^\(?A[.):].*\WB[.):]/s.test(String(cell));
  return (
    findSeries(spare)?.columns.join('+') ??
    spare.find((column) => !OTHER_LIST.test(column) && valuesIn(rows, column).map(unpacked).every(isList))
  );
}
