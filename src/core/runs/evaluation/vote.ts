import type { Reply } from '../../chat/chat.ts';
import { isBlankReply } from '../../chat/chat.ts';
import type { Outcome } from '../../grading/outcome.ts';
import { type GradingMode, type GradingRule, gradeReply } from '../../grading/reply.ts';
import type { AnswerKey } from '../../grading/value.ts';
import type { Measure } from './scoring.ts';

export interface GradedSample {
  call: string;
  outcome: Extract<Outcome, 'right' | 'wrong' | 'unanswered' | 'truncated' | 'blank'>;
  answer: string | null;
  value: number | null;
}

export interface Grading {
  mode: GradingMode;
  rule: GradingRule;
}

/** A reply that was cut off is not read: its last number is seldom its answer. */
export function gradeSample(
  { call, text, truncated, filtered }: Pick<Reply, 'call' | 'text' | 'truncated' | 'filtered'>,
  grading: Grading,
  key: AnswerKey,
): GradedSample {
  if (truncated) return { call, outcome: 'truncated', answer: null, value: null };
  if (isBlankReply({ text, truncated, filtered })) return { call, outcome: 'blank', answer: null, value: null };
  const { answer, value, correct } = gradeReply({ mode: grading.mode, rule: grading.rule, key, reply: text });
  return { call, outcome: answer === null ? 'unanswered' : correct ? 'right' : 'wrong', answer, value };
}

/** The sample whose outcome is the problem's. */
export function decidingSample(samples: readonly GradedSample[], measure: Measure | undefined): GradedSample {
  return (measure === 'pass' && samples.find(({ outcome }) => outcome === 'right')) || majority(samples);
}

/** The answer given most often. A tie goes to the earlier sample, never to the right one. */
export function majority(samples: readonly GradedSample[]): GradedSample {
  const answered = samples.filter(({ answer }) => answer !== null);
  const votes = Map.groupBy(answered, ballotOf);
  const [winners] = [...votes.values()].sort((a, b) => b.length - a.length);
  return (winners ?? samples)[0] as GradedSample;
}

/** An option's letter, or a value: whole numbers exactly, others to three digits, so that 8.66 votes with 5√3. */
function ballotOf({ answer, value }: GradedSample): string | number | null {
  if (value === null || /^[A-Z]$/.test(answer ?? '')) return answer;
  return Number.isInteger(value) ? value : Number(value.toPrecision(3));
}

/** The chance that `k` of the samples, drawn without replacement, hold a right one. */
export function passAt(k: number, samples: number, right: number): number {
  let allWrong = 1;
  for (let drawn = 0; drawn < Math.min(k, samples); drawn++)
    allWrong *= Math.max(0, samples - right - drawn) / (samples - drawn);
  return 1 - allWrong;
}
