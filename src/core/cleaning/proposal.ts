import { isTooLarge } from '../audit/account/account.ts';
import { firstResult } from '../common/lists.ts';
import { decimal } from '../common/numbers.ts';
import type { SupportedEdit } from '../editing/edits.ts';
import { outcomeOf } from '../grading/outcome.ts';
import { type AnswerKey, judgeValue } from '../grading/value.ts';
import { solverInput } from '../solver/input.ts';
import type { ProofStep, Verdict } from '../solver/verdict.ts';
import { candidatesFor, solved } from './candidates.ts';
import type { CleaningCase } from './case.ts';
import { doesHarm, type Solved } from './harm.ts';
import { Mending } from './mending.ts';
import { quickVerdict, settledValue } from './search.ts';

/** The better first. */
export const GRADES = ['sure', 'likely'] as const;
export type ProposalGrade = (typeof GRADES)[number];

/** Edits that are offered together, and what they lead to. */
export interface Proposal {
  edits: SupportedEdit[];
  /** The value that the literals then give, and what that means for the key. */
  outcome: string;
  /** Empty if the problem is then not solved. */
  proof: ProofStep[];
}

/** All the changes that cleaning would make to one problem. */
export interface GradedProposal extends Proposal {
  grade: ProposalGrade;
}

/**
 * The first candidate that reaches the key and does no harm. Without one, no more than the mechanical fixes are proposed.
 * `before` is the verdict on the labels as they are.
 */
export function propose(
  { text, formalization, reading, drafted, isTextOnly, others }: CleaningCase,
  key: AnswerKey,
  before: Verdict = quickVerdict(solverInput(formalization)),
): GradedProposal | undefined {
  const reaches = (verdict: Verdict): boolean | null => {
    const value = settledValue(verdict);
    return value === null ? false : judgeValue(value, key);
  };
  const keepsKey = ({ verdict }: Solved): boolean =>
    outcomeOf(before, key) === 'right'
      ? outcomeOf(verdict, key) === 'right'
      : !reaches(before) || reaches(verdict) === true;
  const original = {
    mending: new Mending({ text, formalization, reading, drafted, isTextOnly, others }),
    verdict: before,
  };
  const isFit = (each: Solved): boolean =>
    each.mending.corrections.length === 0
      ? reaches(each.verdict) !== false
      : reaches(each.verdict) !== false && keepsKey(each) && !doesHarm(original, each, key);
  // Where the key has no number, it cannot tell against a value that the labels already give.
  const found = isTooLarge(formalization)
    ? undefined
    : firstResult(candidatesFor(original, reaches(before) !== false), (each) => (isFit(each) ? each : undefined));
  const chosen = found ?? solved(original.mending.withMechanicalFixes(), original, true);
  const { mending, verdict } = chosen;
  if (mending.corrections.length === 0 || !keepsKey(chosen)) return undefined;
  const isSure = mending.corrections.every((each) => each.isSure) && (!found || reaches(verdict));
  return {
    grade: isSure ? 'sure' : 'likely',
    edits: mending.edits,
    outcome: describeOutcome(verdict, reaches(verdict)),
    proof: proofIn(verdict),
  };
}

export function proofIn({ status, proof }: Verdict): ProofStep[] {
  return status === 'solved' ? proof : [];
}

function describeOutcome(verdict: Verdict, reachesKey: boolean | null): string {
  const value = settledValue(verdict);
  if (value === null) return `The problem is then ${verdict.status}.`;
  const gives = verdict.answer
    ? `The literals then prove ${verdict.answer.text}`
    : `No figure has these measures, but the schoolbook route then gives ${decimal(value)}`;
  return `${gives}${reachesKey === null ? '; the key has no number to compare' : reachesKey ? ', which is the key' : ', which is not the key'}.`;
}
