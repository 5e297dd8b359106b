import { GAP_KINDS, type GapKind } from '../audit/account/entries.ts';
import type { BadItem } from '../common/bad-item.ts';
import { count } from '../common/numbers.ts';
import type { ProblemState } from './listing.ts';

/** Why a problem is not verified. Each is a state that the lists and the gallery can be filtered by. */
export const CAUSES = {
  unverified: 'The key is proved, but the labels have a gap',
  wrong: 'Another value than the key is proved',
  inconsistent: 'The literals contradict each other',
  unsolved: 'The goal does not follow',
  invalid: 'A literal or the goal is missing or unreadable',
  timeout: 'The solver ran out of time',
  ungraded: 'Proved, but no key has a number to compare',
  failed: 'The solver failed',
} as const satisfies Partial<Record<ProblemState, string>>;
export type Cause = keyof typeof CAUSES;

export interface LabelStanding {
  problems: number;
  verified: number;
  /** The causes that some problem has. */
  left: { state: Cause; problems: number }[];
  /** Among the proved problems, how many have each kind of gap. The commonest first. */
  gaps: { kind: GapKind; problems: number }[];
}

export interface ProposedKey {
  /** The problem's key in the workspace. */
  key: number;
  id: string;
  split: string;
  value: number;
  /** The letter of the choice with that value, if the problem has choices. */
  answer: string | null;
  /** The key as a person reads it. */
  shown: string;
  /** The independent readings that prove it. */
  readings: string[];
}

export interface LabelReport extends LabelStanding {
  /** The problems that the parsers filled in. */
  drafted: number;
  /** The formalizer's runs that it started or resumed. */
  runs: number[];
  /** The drafts that the model's labels replaced. */
  adopted: number;
  /** The problems that cleaning changed. */
  cleaned: number;
  proposedKeys: ProposedKey[];
  /** Problems whose image shows no diagram, or was not imported. */
  unread: BadItem[];
  /** Problems for which no reply held a literal. */
  unanswered: BadItem[];
  doubtfulKeys: BadItem[];
  failed: BadItem[];
}

export interface LabelEstimate {
  /** Null without a model. */
  formalizer: string | null;
  /** Both are upper limits, since the parsers may yet verify a problem. */
  problems: number;
  calls: number;
}

export function describeLabelEstimate({ formalizer, problems, calls }: LabelEstimate): string {
  if (formalizer === null) return 'No model is called: the parsers and cleaning work alone.';
  if (calls === 0) return `No calls: ${formalizer} has read every problem that is not verified.`;
  return `At most ${count(calls, 'call')} to ${formalizer}, for ${count(problems, 'problem')}. Those that the parsers verify need none.`;
}

export function describeLabelling({ verified, problems, drafted, adopted, cleaned }: LabelReport): string {
  return `Verified: ${verified.toLocaleString('en-US')} of ${count(problems, 'problem')}. The parsers drafted ${drafted}, the model corrected ${adopted}, and cleaning changed ${cleaned}.`;
}

export function describeGapCounts({ gaps }: LabelStanding): string {
  const counts = gaps.map(({ kind, problems }) => `${GAP_KINDS[kind].toLowerCase()} (${problems})`);
  return `Gaps in the proved problems: ${counts.join(', ')}.`;
}

export function describeReadings({ readings }: ProposedKey): string {
  return `Proved from ${new Intl.ListFormat('en').format(readings)}.`;
}
