import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import type { Step } from '../../../core/runs/evolution/step.ts';

/** Each iteration's parent and child on its minibatch, and the pool on the validation problems. */
export function ScoreChart({
  steps,
  iterations,
  current,
}: {
  steps: Step[];
  iterations: number;
  current: number;
}): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The plotting library is large, and only this screen needs it.
    let isCurrent = true;
    void import('./score-plot.ts').then(
      ({ plotScores }) => isCurrent && host.current?.replaceChildren(plotScores(steps, iterations, current)),
    );
    return () => {
      isCurrent = false;
    };
  }, [steps, iterations, current]);
  return (
    <figure className="chart">
      <div ref={host} role="img" aria-label="Scores by iteration" />
      <figcaption className="muted">
        <span className="accent">■ on validation, with the best so far as a line</span> ○ the parent and ● its child on
        that iteration's minibatch
      </figcaption>
    </figure>
  );
}
