import type { ReactNode } from 'react';
import { bothForms } from '../../../core/common/numbers.ts';
import { type Outcome, outcomeOf } from '../../../core/grading/outcome.ts';
import type { Problem } from '../../../core/problem/problem.ts';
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
      <small>
        {outcome === 'right' && verdict?.clashingLiterals.length
          ? 'Matches the key; impossible figure'
          : outcome
            ? CAPTIONS[outcome]
            : 'Solver'}
      </small>
      <strong>{value === undefined ? (outcome ?? 'Solving…') : `Answer ${value}`}</strong>
    </span>
  );
}
