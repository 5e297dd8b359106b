import { isTooLarge } from '../audit/audit.ts';
import { decimal } from '../common/numbers.ts';
import { isIncidence } from '../compare/facts.ts';
import { statedIn } from '../compare/stated.ts';
import type { Edit } from '../editing/edits.ts';
import { applyChanges, type SupportedEdit } from '../editing/edits.ts';
import { outcomeOf } from '../grading/outcome.ts';
import { type AnswerKey, judgeValue } from '../grading/value.ts';
import { literalTexts } from '../problem/formalization.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { ProofStep, Verdict } from '../solver/verdict.ts';
import { mechanicalCorrections } from './candidates.ts';
import { AGREED, type CleaningCase, type Correction, STANDS_ALONE } from './case.ts';
import { provingCorrections, settledValue, standingCorrections } from './search.ts';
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
 * The search does not see the key. The key only grades what the search found, or has it withheld; then no more than the
 * mechanical fixes are proposed. `before` is the verdict on the labels as they are.
 */
export function propose(
  { text, formalization, reading, others }: CleaningCase,
  key: AnswerKey,
  before: Verdict = solve(solverInput(formalization)),
): GradedProposal | undefined {
  const reaches = (verdict: Verdict): boolean | null => {
    const value = settledValue(verdict);
    return value === null ? false : judgeValue(value, key);
  };
  // Labels that give the key have the proof that they need, and may still be unfaithful elsewhere.
  const mending = isTooLarge(formalization)
    ? undefined
    : (reaches(before) ? standingCorrections : provingCorrections)({ text, formalization, reading, others });
  if (mending?.length === 0) return undefined;
  const keepsKey = (after: Verdict): boolean =>
    outcomeOf(before, key) === 'right'
      ? outcomeOf(after, key) === 'right'
      : !reaches(before) || reaches(after) === true;
  const proposalOf = (
    corrections: Correction[],
    gradeOf: (after: Verdict) => ProposalGrade | undefined,
  ): GradedProposal | undefined => {
    const after = solve(solverInput(applyChanges(formalization, corrections)));
    const grade = keepsKey(after) ? gradeOf(after) : undefined;
    const edits = corrections.flatMap(({ edits, support }) => edits.map((edit) => ({ ...edit, support })));
    return grade && { grade, edits, outcome: describeOutcome(after, reaches(after)), proof: proofIn(after) };
  };

  const found =
    mending &&
    proposalOf(mending, (after) => {
      const least = Math.min(...mending.map(({ margin }) => margin));
      if (reaches(after) === null) return least >= STANDS_ALONE ? 'likely' : undefined;
      if (!reaches(after)) return undefined;
      // The key vouches only for what newly leads to it, and so not for a given that the proof does without.
      const texts = literalTexts(applyChanges(formalization, mending));
      const isSpare = (edit: Edit): boolean =>
        edit.kind === 'add' &&
        !statedIn([edit.add]).some(({ term }) => isIncidence(term)) &&
        !after.usedLiterals.includes(texts.indexOf(edit.add.text));
      const isSure = ({ edits, margin }: Correction): boolean =>
        margin >= (reaches(before) || edits.some(isSpare) ? AGREED : STANDS_ALONE);
      return mending.every(isSure) ? 'sure' : 'likely';
    });
  const mechanical = found ? [] : mechanicalCorrections(formalization);
  return mechanical.length > 0 ? proposalOf(mechanical, () => 'sure') : found;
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
