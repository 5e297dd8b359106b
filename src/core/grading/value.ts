import type { Problem } from '../model/problem.ts';

export interface AnswerKey extends Pick<Problem, 'choices' | 'choiceValues' | 'answer' | 'value'> {
  /** `value` as it was written, where that is known: `2.50` asks for more digits than `2.5`. */
  valueText?: string;
}

const TOLERANCE = 0.01;
const EPSILON = 1e-9;

export function choiceLetter(index: number): string {
  return String.fromCharCode(65 + index);
}

export function choiceIndex(letter: string | null): number {
  return letter?.length === 1 ? letter.toUpperCase().charCodeAt(0) - 65 : -1;
}

/** `A. 12`, `B. 15`, … */
export function letteredChoices(choices: readonly string[]): string[] {
  return choices.map((choice, index) => `${choiceLetter(index)}. ${choice}`);
}

/** The key's number: its own, or that of the choice it names. */
export function goldValue(key: AnswerKey): number | null {
  return key.value ?? key.choiceValues[choiceIndex(key.answer)] ?? null;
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
  const own = key.choiceValues[goldChoice(key)] ?? gold;
  const isRival = (choice: number | null): boolean =>
    choice !== null && !isSameValue(choice, own) && Math.abs(choice - value) < error - EPSILON;
  return isClose && !key.choiceValues.some(isRival);
}

/** The index of the choice that the key names, or else of the one nearest to its number; -1 if there is none. */
export function goldChoice(key: AnswerKey): number {
  return key.answer === null && key.value !== null ? nearestChoice(key.value, key) : choiceIndex(key.answer);
}

/** The first of them if several are as near; -1 if no choice is a number. */
export function nearestChoice(target: number, { choiceValues }: Pick<AnswerKey, 'choiceValues'>): number {
  const distances = choiceValues.map((value) => (value === null ? Infinity : Math.abs(value - target)));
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
  const digits = /-?\d*\.?\d+/.exec((key.valueText ?? key.choices[goldChoice(key)] ?? '').replace(/[\s,]/g, ''))?.[0];
  const written = digits !== undefined && Number(digits) === gold ? digits : String(gold);
  return /^-?\d*\.(\d+)$/.exec(written)?.[1]?.length ?? 0;
}
