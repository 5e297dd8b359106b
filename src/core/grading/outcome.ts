import type { Verdict } from '../solver/verdict.ts';
import { type AnswerKey, judgeValue } from './value.ts';

/** `ungraded` is solved with no number in the key, and counts against accuracy if there is a key; `failed` is a call or a worker that broke down, which resuming tries again. */
export const OUTCOMES = [
  'right',
  'wrong',
  'ungraded',
  'unanswered',
  'truncated',
  'blank',
  'unsolved',
  'inconsistent',
  'invalid',
  'timeout',
  'failed',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export function outcomeName(outcome: Outcome): string {
  return outcome === 'unanswered' ? 'no answer' : outcome === 'blank' ? 'empty or filtered' : outcome;
}

export function outcomeOf({ status, value }: Pick<Verdict, 'status' | 'value'>, key: AnswerKey): Outcome {
  if (status !== 'solved') return status;
  const isRight = value === null ? null : judgeValue(value, key);
  return isRight === null ? 'ungraded' : isRight ? 'right' : 'wrong';
}
