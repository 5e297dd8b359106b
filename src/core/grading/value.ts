import { choiceIndex, choiceLetter } from '../problem/fields.ts';
import type { Problem } from '../problem/problem.ts';
import { sameWording } from './markup.ts';
import { numericValue, readNumber } from './written-number.ts';

export type AnswerKey = Pick<Problem, 'choices' | 'choiceValues' | 'answer' | 'value' | 'valueText'>;

type Choices = Pick<AnswerKey, 'choices' | 'choiceValues'>;

/** A key's fields, as a line of the exchange format has them. */
export interface KeyFields {
  choices?: readonly string[];
  /** A choice's letter. */
  answer?: string | null;
  /** As text it may be LaTeX or have a unit, and a trailing zero counts as a digit. */
  value?: number | string | null;
}

const TOLERANCE = 0.01;
const EPSILON = 1e-9;

export function answerKey({ choices = [], answer = null, value = null }: KeyFields): AnswerKey {
  const key = { choices: [...choices], choiceValues: choices.map((choice) => numericValue(choice)), answer };
  if (typeof value !== 'string') return { ...key, value };
  const valueText = value.replace(/^(\s*-?\d+),(\d{1,2}|\d{4,})(?![\d,])/, '$1.$2');
  return { ...key, value: numericValue(valueText), valueText };
}

/**
 * What each choice reads as. The number that a source stores beside a choice serves only where its text gives none or agrees,
 * since Geometry3K stores 0 for "- 1".
 */
export function choiceNumbers({ choices, choiceValues }: Choices): (number | null)[] {
  return choices.map((_, index) => choiceNumber({ choices, choiceValues }, index));
}

function choiceNumber({ choices, choiceValues }: Choices, index: number): number | null {
  const [written, stored = null] = [numericValue(choices[index] ?? ''), choiceValues[index]];
  if (written === null || stored === null) return written ?? stored;
  // The stored number may have the digits that the text has rounded away.
  const decimals = /\.(\d+)/.exec(choices[index] ?? '')?.[1]?.length ?? 3;
  return Math.abs(written - stored) <= 0.5 * 10 ** -decimals + EPSILON ? stored : written;
}

export function hasKey({ answer, value }: AnswerKey): boolean {
  return answer !== null || value !== null;
}

/** The key's number: its own, or that of the choice it names. */
export function goldValue(key: AnswerKey): number | null {
  return key.value ?? choiceNumber(key, choiceIndex(key.answer));
}

/**
 * The Completion rule: within 1% of the gold, or rounding to it where it is written with decimals; two whole numbers
 * must be equal; and no other choice is nearer. Null when the key has no number.
 */
export function judgeValue(value: number, key: AnswerKey): boolean | null {
  const gold = goldValue(key);
  if (gold === null) return null;
  const error = Math.abs(value - gold);
  const decimals = writtenDecimals(key, gold);
  const isRounded = decimals > 0 && error <= 0.5 * 10 ** -decimals + EPSILON;
  const isClose =
    isWhole(value) && isWhole(gold) ? error < 0.5 : error <= TOLERANCE * Math.abs(gold) + EPSILON || isRounded;
  return isClose && !isNearerAnotherChoice(value, gold, key);
}

/** Whether a wrong choice is nearer to the value than the gold is. Choices with the gold's number do not count. */
export function isNearerAnotherChoice(value: number, gold: number, key: AnswerKey): boolean {
  const numbers = choiceNumbers(key);
  const own = numbers[goldChoice(key)] ?? gold;
  const error = Math.abs(value - gold);
  return numbers.some(
    (choice) => choice !== null && !isSameValue(choice, own) && Math.abs(choice - value) < error - EPSILON,
  );
}

/** The index of the choice that a value would be the right answer to; -1 if there is none. */
export function choiceWith(value: number, { choices, choiceValues }: Choices): number {
  const nearest = nearestChoice(value, { choices, choiceValues });
  const key = { choices, choiceValues, answer: choiceLetter(nearest), value: null };
  return nearest >= 0 && judgeValue(value, key) ? nearest : -1;
}

/** The same words, or the same number with the same unit and nothing else that differs. */
export function saysTheSame(first: string, second: string): boolean {
  const [a, b] = [first, second].map(readNumber);
  return a && b ? isSameValue(a.value, b.value) && a.unit === b.unit && a.name === b.name : sameWording(first, second);
}

/** The index of the choice that the key names, or else of the one nearest to its number; -1 if there is none. */
export function goldChoice(key: AnswerKey): number {
  return key.answer === null && key.value !== null ? nearestChoice(key.value, key) : choiceIndex(key.answer);
}

/** The first choice whose stored number counts as the key's; -1 if none does. */
export function matchingChoice(key: AnswerKey): number {
  return key.choiceValues.findIndex((choice) => choice !== null && judgeValue(choice, key));
}

/** The first of them if several are as near; -1 if no choice is a number. */
export function nearestChoice(target: number, key: Choices): number {
  const distances = choiceNumbers(key).map((value) => (value === null ? Infinity : Math.abs(value - target)));
  const least = Math.min(...distances);
  return Number.isFinite(least) ? distances.indexOf(least) : -1;
}

export function isSameValue(a: number | null, b: number | null): boolean {
  return a !== null && b !== null && Math.abs(a - b) <= EPSILON;
}

function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) < EPSILON;
}

function writtenDecimals(key: AnswerKey, gold: number): number {
  const text = (key.valueText ?? key.choices[goldChoice(key)] ?? '').replace(/[\s,]/g, '');
  const digits = /-?\d*\.?\d+/.exec(text)?.[0];
  const isPlain = digits !== undefined && Number(digits) === gold;
  // A fraction or a root is exact, however few digits its number has.
  if (!isPlain && isSameValue(numericValue(text) ?? Number.NaN, gold)) return 0;
  const written = isPlain ? digits : String(gold);
  return /^-?\d*\.(\d+)$/.exec(written)?.[1]?.length ?? 0;
}
