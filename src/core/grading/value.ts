import type { Problem } from '../model/problem.ts';

export type AnswerKey = Pick<Problem, 'choices' | 'choiceValues' | 'answer' | 'value'>;

const TOLERANCE = 0.01;
const EPSILON = 1e-9;

export function choiceIndex(letter: string | null): number {
  return letter?.length === 1 ? letter.toUpperCase().charCodeAt(0) - 65 : -1;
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
  const own =
    choiceIndex(key.answer) >= 0 ? key.choiceValues[choiceIndex(key.answer)] : nearest(gold, key.choiceValues);
  const isRival = (choice: number | null): boolean =>
    choice !== null && Math.abs(choice - (own ?? gold)) > EPSILON && Math.abs(choice - value) < error - EPSILON;
  return isClose && !key.choiceValues.some(isRival);
}

function nearest(target: number, values: (number | null)[]): number | undefined {
  const distance = (value: number): number => Math.abs(value - target);
  return values.filter((value) => value !== null).sort((a, b) => distance(a) - distance(b))[0];
}

function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) < EPSILON;
}

function writtenDecimals(key: AnswerKey, gold: number): number {
  const choice = key.choices[choiceIndex(key.answer)]?.replace(/[\s$]/g, '');
  const written = choice !== undefined && Number(choice) === gold ? choice : String(gold);
  return /^-?\d*\.(\d+)$/.exec(written)?.[1]?.length ?? 0;
}
