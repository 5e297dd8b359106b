import type { ReactNode } from 'react';
import { OUTCOMES } from '../../core/grading/outcome.ts';
import type { Counts } from '../../engine/runs/results.ts';

export function OutcomeBar({ counts, total }: { counts: Counts; total: number }): ReactNode {
  return (
    <span className="outcome-bar" aria-hidden="true">
      {OUTCOMES.map((outcome) => (
        <span key={outcome} className={outcome} style={{ width: `${(100 * counts[outcome]) / total}%` }} />
      ))}
    </span>
  );
}
