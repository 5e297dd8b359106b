import type { ReactNode } from 'react';
import { bothForms, decimal } from '../../../core/common/numbers.ts';
import { type Outcome, outcomeOf } from '../../../core/grading/outcome.ts';
import type { Problem } from '../../../core/problem/problem.ts';
import type { Verdict } from '../../../core/solver/verdict.ts';
import { useVerdict } from '../../state/verdict.ts';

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

export function VerdictSummary({ problem }: { problem: Problem }): ReactNode {
  const { result, error, isStale } = useVerdict();
  const verdict = result?.verdict;
  const outcome = error ? 'failed' : verdict && outcomeOf(verdict, problem);
  const value =
    verdict?.status === 'solved'
      ? verdict.value === null
        ? 'True'
        : bothForms(verdict.exact, verdict.value)
      : undefined;
  return (
    <span className={`summary verdict ${outcome ?? ''}`} aria-busy={isStale} data-testid="verdict">
      <small>{verdict && outcome ? captionOf(verdict, outcome) : outcome ? CAPTIONS[outcome] : 'Solver'}</small>
      <strong>{value !== undefined ? `Answer ${value}` : (unproved(verdict) ?? outcome ?? 'Solving…')}</strong>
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
