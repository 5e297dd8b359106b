import { isTooLarge } from '../audit/audit.ts';
import { decimal } from '../common/numbers.ts';
import type { Edit } from '../editing/edits.ts';
import { outcomeOf } from '../grading/outcome.ts';
import { type AnswerKey, judgeValue } from '../grading/value.ts';
import { literalTexts } from '../problem/formalization.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { Verdict } from '../solver/verdict.ts';
import { AGREED, type CleaningCase, type Correction, corrected, STANDS_ALONE, type SupportedEdit } from './case.ts';
import { mechanicalCorrections } from './routes.ts';
import { provingCorrections, settledValue, standingCorrections } from './search.ts';
/** The better first. */
export const GRADES = ['sure', 'likely'] as const;
export type ProposalGrade = (typeof GRADES)[number];

/** All the changes that cleaning would make to one problem. */
export interface Proposal {
  grade: ProposalGrade;
  edits: SupportedEdit[];
  /** The value that the literals then give, and what that means for the key. */
  outcome: string;
}

/**
 * The search does not see the key. The key only grades what the search found, or has it withheld; then no more than the
 * mechanical fixes are proposed.
 */
export function propose(problem: CleaningCase, key: AnswerKey): Proposal | undefined {
  const { formalization } = problem;

  const reaches = (verdict: Verdict): boolean | null => {
    const value = settledValue(verdict);
    return value === null ? false : judgeValue(value, key);
  };
  const before = solve(solverInput(formalization));
  // Labels that give the key have the proof that they need, and may still be unfaithful elsewhere.
  const mending = isTooLarge(formalization)
    ? undefined
    : (reaches(before) ? standingCorrections : provingCorrections)(problem);
  if (mending?.length === 0) return undefined;
  const keepsKey = (after: Verdict): boolean =>
    outcomeOf(before, key) === 'right'
      ? outcomeOf(after, key) === 'right'
      : !reaches(before) || reaches(after) === true;
  const proposalOf = (
    corrections: Correction[],
    gradeOf: (after: Verdict) => ProposalGrade | undefined,
  ): Proposal | undefined => {
    const after = solve(solverInput(corrected(formalization, corrections)));
    const grade = keepsKey(after) ? gradeOf(after) : undefined;
    const edits = corrections.flatMap(({ edits, support }) => edits.map((edit) => ({ ...edit, support })));
    return grade && { grade, edits, outcome: describeOutcome(after, reaches(after)) };
  };

  const found =
    mending &&
    proposalOf(mending, (after) => {
      const least = Math.min(...mending.map(({ margin }) => margin));
      if (reaches(after) === null) return least >= STANDS_ALONE ? 'likely' : undefined;
      if (!reaches(after)) return undefined;
      // The key vouches only for what newly leads to it, and so not for a given that the proof does without.
      const texts = literalTexts(corrected(formalization, mending));
      const isSpare = ({ add, remove }: Edit): boolean =>
        add !== undefined &&
        !remove &&
        !add.text.startsWith('PointLiesOn') &&
        !after.usedLiterals.includes(texts.indexOf(add.text));
      const isSure = ({ edits, margin }: Correction): boolean =>
        margin >= (reaches(before) || edits.some(isSpare) ? AGREED : STANDS_ALONE);
      return mending.every(isSure) ? 'sure' : 'likely';
    });
  const mechanical = found ? [] : mechanicalCorrections(formalization);
  return mechanical.length > 0 ? proposalOf(mechanical, () => 'sure') : found;
}

function describeOutcome(verdict: Verdict, reachesKey: boolean | null): string {
  const value = settledValue(verdict);
  if (value === null) return `The problem is then ${verdict.status}.`;
  const gives = verdict.answer
    ? `The literals then prove ${verdict.answer.text}`
    : `No figure has these measures, but the schoolbook route then gives ${decimal(value)}`;
  return `${gives}${reachesKey === null ? '; the key has no number to compare' : reachesKey ? ', which is the key' : ', which is not the key'}.`;
}
