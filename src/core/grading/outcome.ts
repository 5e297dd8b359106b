import type { Verdict } from '../solver/verdict.ts';
import { type AnswerKey, judgeValue } from './value.ts';

/** `ungraded` is solved with no number in the key; `failed` is a worker that crashed, which resuming tries again. */
export const OUTCOMES = [
  'right',
  'wrong',
  'ungraded',
  'unsolved',
  'inconsistent',
  'invalid',
  'timeout',
  'failed',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export function outcomeOf({ status, value }: Pick<Verdict, 'status' | 'value'>, key: AnswerKey): Outcome {
  if (status !== 'solved') return status;
  const isRight = value === null ? null : judgeValue(value, key);
  return isRight === null ? 'ungraded' : isRight ? 'right' : 'wrong';
}
