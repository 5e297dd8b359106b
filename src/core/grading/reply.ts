import { decimal } from '../common/numbers.ts';
import { choiceLetter } from '../problem/fields.ts';
import { extractChoice, extractValue, repeats } from './extract.ts';
import {
  type AnswerKey,
  choiceNumbers,
  choiceWith,
  goldChoice,
  goldValue,
  isNearerAnotherChoice,
  judgeValue,
  nearestChoice,
  saysTheSame,
} from './value.ts';

export const GRADING_MODES = ['choice', 'completion'] as const;
export type GradingMode = (typeof GRADING_MODES)[number];

/** `autogps` also accepts a Completion value within 10% of the gold if no other choice is nearer, and in Choice takes the nearest option. */
export const GRADING_RULES = ['standard', 'autogps'] as const;
export type GradingRule = (typeof GRADING_RULES)[number];

export interface Grade {
  /** The option's letter, or else the text of the value. Null when the reply gives neither. */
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
  if (mode === 'completion' && goldValue(key) === null) {
    // A key without a number is a choice in words, and only a reply with the same words is right.
    const words = key.choices[goldChoice(key)];
    if (words !== undefined && repeats(reply, words)) return { answer: words, value: null, correct: true };
  }
  const given = mode === 'choice' ? extractChoice(reply, key.choices) : extractValue(reply);
  if (given === null) return noAnswer();
  if (typeof given === 'number') return gradeOption(given, key);
  const grade = gradeValue({ ...grading, value: given.value });
  return mode === 'choice' ? grade : { ...grade, answer: given.text };
}

/** For a number that a reply gives or the solver proved. In Choice it stands for the option that it fits. */
export function gradeValue({ mode, value, key, rule = 'standard' }: Grading & { value: number }): Grade {
  if (!Number.isFinite(value)) return noAnswer();
  if (mode === 'choice') {
    const option = rule === 'autogps' ? nearestChoice(value, key) : choiceWith(value, key);
    return option < 0 ? { answer: decimal(value), value, correct: false } : { ...gradeOption(option, key), value };
  }
  const gold = goldValue(key);
  const isTolerated =
    rule === 'autogps' &&
    gold !== null &&
    Math.abs(value - gold) <= AUTOGPS_TOLERANCE * Math.abs(gold) * (1 + Number.EPSILON * 16) &&
    !isNearerAnotherChoice(value, gold, key);
  return { answer: decimal(value), value, correct: isTolerated || judgeValue(value, key) === true };
}

function gradeOption(option: number, key: AnswerKey): Grade {
  const gold = goldChoice(key);
  const correct = option === gold || saysTheSame(key.choices[option] ?? '', key.choices[gold] ?? '');
  return { answer: choiceLetter(option), value: choiceNumbers(key)[option] ?? null, correct };
}

function noAnswer(): Grade {
  return { answer: null, value: null, correct: false };
}

/** The key as the mode asks for it; null if the problem has none for that mode. */
export function expectedAnswer(key: AnswerKey, mode: GradingMode): string | null {
  const [choice, value] = [goldChoice(key), goldValue(key)];
  if (mode === 'choice') return choice >= 0 && choice < key.choices.length ? choiceLetter(choice) : null;
  return value === null ? (key.choices[choice] ?? null) : decimal(value);
}
