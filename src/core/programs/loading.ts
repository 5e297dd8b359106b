import { parseQuantity } from '../language/parse.ts';
import type { Clauses } from '../parsers/clauses/read.ts';
import { isAngleLabel, lettersIn, numberOfClause, readWords, wordsOf } from '../parsers/clauses/words.ts';

/** What a problem gives a program to work with. */
export interface Operands {
  /** What `N0`, `N1`, … stand for. */
  numbers: string[];
  /** The numbers and small letters that PGPSNet's loader lets a program name. */
  usable: string[];
}

/** The constants and the unknowns that PGPSNet's vocabulary has. */
export const CONSTANTS = [0.5, 2, 3, 4, 5, 6, 8, 60, 90, 180, 360];
const UNKNOWNS = 7;
/** Numbers and letters share this many words of the vocabulary. */
const PLACES = 12;
const HIGHEST_ANGLE_LABEL = 20;
const LETTERS_IN_A_NUMBER = 2;

export function operandsOf(text: string, { semantics }: Clauses): Operands {
  const inClauses = semantics.flatMap((clause) => numberOfClause(clause) ?? []);
  const { numbers: inText, letters } = readWords(text, inClauses);
  const numbers = [...inText, ...inClauses];
  // The loader drops a clause whose number the text has too.
  const kept = numbers.flatMap((number, place) =>
    place >= inText.length && inText.includes(number) ? [] : `N${place}`,
  );
  // Training shuffles the clauses, so any of their numbers may come last.
  const safe = kept.length > PLACES ? kept.slice(0, inText.length) : [...kept, ...letters];
  return { numbers, usable: [...new Set(safe.slice(0, PLACES))] };
}

export function isOperand(name: string, { usable }: Operands): boolean {
  if (/^V\d$/.test(name)) return Number(name.slice(1)) < UNKNOWNS;
  return usable.includes(name) || CONSTANTS.some((constant) => name === `C${constant}`);
}

/** What makes PGPSNet's loader raise an error, which ends a whole epoch. */
export function faultOfLoading(text: string, clauses: Clauses): string | undefined {
  const { structure, semantics } = clauses;
  if ([text, ...structure, ...semantics].some((each) => each.trim().split(' ').includes('')))
    return 'Its text or a clause has an empty word';
  if (/, [a-z]$/i.test(text.trim())) return 'Its text ends in a comma and a letter';
  if (structure.some((clause) => !wordsOf(clause).some((word) => /^[A-Z]/.test(word))))
    return 'A line or circle has no point with a capital letter';
  const isUnknownLabel = (word: string, place: number, words: string[]): boolean =>
    isAngleLabel(words, place) && (word.startsWith('0') || Number(word) > HIGHEST_ANGLE_LABEL);
  if ([text, ...semantics].some((each) => wordsOf(each).some(isUnknownLabel)))
    return `An angle's label is not between 1 and ${HIGHEST_ANGLE_LABEL}`;
  const { numbers } = operandsOf(text, clauses);
  return numbers.some((number) => lettersIn(number).length > LETTERS_IN_A_NUMBER)
    ? 'PGPSNet takes one of its words for a number, and cannot read it'
    : undefined;
}

/** The executor reads every number as LaTeX after each step, also those that the program does not use. */
export function isReadable(number: string): boolean {
  const isPlain =
    /^(?:\\(?:frac|sqrt|pi)|[a-z\d.+\-*/^(){}])+$/.test(number) && !/(?<![\d.])0\d|\.(?!\d)|(?<!\d)\./.test(number);
  return /^[1-9]\d*:[1-9]\d*$/.test(number) || (isPlain && parseQuantity(number) !== null);
}

/** Spellings that the executor reads otherwise than people do: `x(2)` as a function, `dx` as a differential, `1/2x` as 1/(2x). */
export function isMisread(number: string): boolean {
  const bare = number.replace(/\\(?:frac|sqrt)/g, '\\').replaceAll('\\pi', '(3)');
  return /[a-z][a-z(]|d\\|\/[\d.]+[a-z(\\]|\^\d\d|:/.test(bare) || /\d\\frac(?!\{\d+\}\{\d+\}$)/.test(number);
}
