import type { ReactNode } from 'react';
import { provesKey, standingFrom } from '../../../core/audit/account/standing.ts';
import { bothForms, decimal } from '../../../core/common/numbers.ts';
import { type Outcome, outcomeOf } from '../../../core/grading/outcome.ts';
import type { Problem } from '../../../core/problem/problem.ts';
import { APPROVED_STATES } from '../../../core/problem/review.ts';
import type { Verdict } from '../../../core/solver/verdict.ts';
import { useAccount, useIsDraft } from '../../state/account.ts';
import { useEditor } from '../../state/editor.ts';
import { useVerdict } from '../../state/verdict.ts';
import { StandingBadge } from '../StandingBadge.tsx';

const CAPTIONS: Partial<Record<Outcome, string>> = {
  right: 'Proved, and matches the key',
  wrong: 'Proved, but differs from the key',
  ungraded: 'Proved',
  unsolved: 'The goal does not follow',
  inconsistent: 'The literals contradict each other',
  invalid: 'The literals need correcting',
  timeout: 'The solver reached its cap',
  failed: 'No verdict',
};

const DOUBTED_CAPTIONS: Partial<Record<Outcome, string>> = {
  right: 'In doubt, but matches the key',
  wrong: 'In doubt, and misses the key',
  ungraded: 'From a draft in doubt',
};

export function VerdictSummary({ problem }: { problem: Problem }): ReactNode {
  const { result, error, isStale } = useVerdict();
  const verdict = result?.verdict;
  const outcome = error ? 'failed' : verdict && outcomeOf(verdict, problem);
  const doubt = useDoubt(outcome);
  const value =
    verdict?.status === 'solved'
      ? verdict.value === null
        ? 'True'
        : bothForms(verdict.exact, verdict.value)
      : undefined;
  return (
    <span
      className={`summary verdict ${doubt && outcome === 'ungraded' ? 'doubted' : (outcome ?? '')}`}
      aria-busy={isStale}
      data-testid="verdict"
    >
      <small>
        {doubt ?? (verdict && outcome ? captionOf(verdict, outcome) : outcome ? CAPTIONS[outcome] : 'Solver')}
      </small>
      <strong>{value !== undefined ? `Answer ${value}` : (unproved(verdict) ?? outcome ?? 'Solving…')}</strong>
    </span>
  );
}

/** The caption of an answer that comes from a draft with doubts, or from one that could not be checked yet. */
function useDoubt(outcome: Outcome | undefined): string | undefined {
  const { result, doubts, gaps } = useAccount();
  const isDraft = useIsDraft();
  if (!result) return isDraft && outcome === 'ungraded' ? 'From an unchecked draft' : undefined;
  const isBorneOut = outcome === 'right' && gaps.length === 0;
  return outcome && doubts.length > 0 && !isBorneOut ? DOUBTED_CAPTIONS[outcome] : undefined;
}

/** Tells a verified problem from one that is merely proved. */
export function LiveStanding({ problem }: { problem: Problem }): ReactNode {
  const { result, isStale } = useVerdict();
  const account = useAccount();
  const isApproved = useEditor(({ open }) => open !== null && APPROVED_STATES.includes(open.standing.state));
  if (!result || !account.result || !provesKey(result.verdict, problem)) return null;
  return (
    <span className="live-standing" aria-busy={isStale || account.isStale} data-testid="standing">
      <StandingBadge standing={standingFrom(true, account.gaps.length, isApproved)} gaps={account.gaps} />
    </span>
  );
}

function captionOf({ computed, determined, assumptions }: Verdict, outcome: Outcome): string | undefined {
  if (outcome === 'unsolved')
    return computed !== null
      ? 'Measured on a figure, not proved'
      : determined === false
        ? 'A given is missing'
        : CAPTIONS.unsolved;
  return outcome === 'right' && assumptions.length > 0 && !determined
    ? 'Matches the key, with an assumption'
    : CAPTIONS[outcome];
}

function unproved(verdict: Verdict | undefined): string | undefined {
  return typeof verdict?.computed === 'number' ? `Computed ${decimal(verdict.computed)}` : undefined;
}
