import type { ReactNode } from 'react';
import { poolOf, type Step } from '../../core/evolution/step.ts';
import { mean } from '../../core/grading/statistics.ts';
import { percent } from '../../core/text/numbers.ts';

const [WIDTH, HEIGHT] = [1000, 230];
const MARGIN = { left: 44, right: 16, top: 10, bottom: 24 };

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
  const pool = poolOf(steps).map((member) => ({ ...member, score: mean(member.validation) }));
  const scores = [
    ...pool.map(({ score }) => score),
    ...steps.flatMap(({ parentScore, childScore }) => [parentScore ?? [], childScore ?? []].flat()),
  ];
  const low = Math.max(0, Math.floor(10 * Math.min(1, ...scores) - 0.5));
  const high = Math.min(10, Math.max(low + 2, Math.ceil(10 * Math.max(0, ...scores) + 0.5)));
  const x = (iteration: number): number =>
    MARGIN.left + 10 + ((WIDTH - MARGIN.left - MARGIN.right - 10) * iteration) / iterations;
  const y = (score: number): number =>
    HEIGHT - MARGIN.bottom - ((HEIGHT - MARGIN.top - MARGIN.bottom) * (10 * score - low)) / (high - low);
  const bests = pool
    .filter(({ result }) => result !== 'accepted')
    .map(({ iteration, score }, index) => (index === 0 ? `M${x(0)} ${y(score)}` : `H${x(iteration)}V${y(score)}`));
  const tenths = Array.from({ length: high - low + 1 }, (_, index) => low + index).filter(
    (tenth) => high - low < 7 || tenth % 2 === 0,
  );
  const ticks = Array.from({ length: iterations + 1 }, (_, index) => index).filter(
    (tick) => tick % Math.ceil(iterations / 25) === 0,
  );
  return (
    <figure className="chart">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Scores by iteration">
        <rect
          className="current"
          x={x(current) - 9}
          y={MARGIN.top}
          width={18}
          height={HEIGHT - MARGIN.top - MARGIN.bottom}
        />
        {tenths.map((tenth) => (
          <g key={tenth}>
            <line className="rule" x1={MARGIN.left} x2={WIDTH} y1={y(tenth / 10)} y2={y(tenth / 10)} />
            <text x={MARGIN.left - 6} y={y(tenth / 10) + 4} textAnchor="end">{`${10 * tenth}%`}</text>
          </g>
        ))}
        {ticks.map((tick) => (
          <text key={tick} x={x(tick)} y={HEIGHT - 6} textAnchor="middle">
            {tick}
          </text>
        ))}
        {steps.map(({ iteration, parentScore, childScore }) =>
          parentScore === undefined ? null : (
            <g key={iteration} className="minibatch">
              <title>{`Iteration ${iteration}: parent ${percent(parentScore)}, child ${percent(childScore ?? null)}`}</title>
              <line x1={x(iteration)} x2={x(iteration)} y1={y(parentScore)} y2={y(childScore ?? parentScore)} />
              <circle className="parent" cx={x(iteration)} cy={y(parentScore)} r={4.5} />
              {childScore !== undefined && <circle cx={x(iteration)} cy={y(childScore)} r={3} />}
            </g>
          ),
        )}
        {bests.length > 0 && <path className="best-line" d={`${bests.join('')}H${x(steps.length - 1)}`} />}
        {pool.map(({ iteration, score }) => (
          <rect key={iteration} className="validated" x={x(iteration) - 4.5} y={y(score) - 4.5} width={9} height={9}>
            <title>{`Policy ${iteration}: ${percent(score)} on validation`}</title>
          </rect>
        ))}
      </svg>
      <figcaption className="muted">
        <span className="accent">■ on validation, with the best so far as a line</span> ○ the parent and ● its child on
        that iteration's minibatch
      </figcaption>
    </figure>
  );
}
