import { decimal } from '../text/numbers.ts';
import { extractChoice, extractValue } from './extract.ts';
import { sameWording } from './extract-option.ts';
import {
  type AnswerKey,
  choiceLetter,
  goldChoice,
  goldValue,
  isSameValue,
  judgeValue,
  nearestChoice,
} from './value.ts';

export const GRADING_MODES = ['choice', 'completion'] as const;
export type GradingMode = (typeof GRADING_MODES)[number];

/** `autogps` also accepts a Completion value within 10% of the gold. */
export const GRADING_RULES = ['standard', 'autogps'] as const;
export type GradingRule = (typeof GRADING_RULES)[number];

export interface Grade {
  /** The letter for Choice, the extracted text for Completion; null when the reply gives none. */
  answer: string | null;
  /** The number that was given, or that of the option named. */
  value: number | null;
  correct: boolean;
}

interface Grading {
  mode: GradingMode;
  key: AnswerKey;
  rule?: GradingRule;
}

const AUTOGPS_TOLERANCE = 0.1;

export function gradeReply({ reply, ...grading }: Grading & { reply: string }): Grade {
  const { mode, key } = grading;
  const given = mode === 'choice' ? extractChoice(reply, key.choices) : extractValue(reply);
  if (given === null) return noAnswer();
  if (typeof given === 'number') return gradeOption(given, key);
  const grade = gradeValue({ ...grading, value: given.value });
  return mode === 'choice' ? grade : { ...grade, answer: given.text };
}

/** For a number that the solver proved. In Choice it stands for the nearest option. */
export function gradeValue({ mode, value, key, rule = 'standard' }: Grading & { value: number }): Grade {
  if (!Number.isFinite(value)) return noAnswer();
  if (mode === 'choice') {
    const option = nearestChoice(value, key);
    return option < 0 ? noAnswer() : { ...gradeOption(option, key), value };
  }
  const gold = goldValue(key);
  const isTolerated =
    rule === 'autogps' &&
    gold !== null &&
    Math.abs(value - gold) <= AUTOGPS_TOLERANCE * Math.abs(gold) * (1 + Number.EPSILON * 16);
  return { answer: decimal(value), value, correct: isTolerated || judgeValue(value, key) === true };
}

function gradeOption(option: number, key: AnswerKey): Grade {
  const gold = goldChoice(key);
  const value = key.choiceValues[option] ?? null;
  const correct =
    option === gold ||
    isSameValue(value, key.choiceValues[gold] ?? null) ||
    sameWording(key.choices[option] ?? '', key.choices[gold] ?? '');
  return { answer: choiceLetter(option), value, correct };
}

function noAnswer(): Grade {
  return { answer: null, value: null, correct: false };
}
