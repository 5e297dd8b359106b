import * as Plot from '@observablehq/plot';
import { percent } from '../../../core/common/numbers.ts';
import { mean } from '../../../core/grading/statistics.ts';
import type { Step } from '../../../core/runs/evolution/step.ts';
import { poolOf } from '../../../core/runs/evolution/step.ts';

export function plotScores(steps: Step[], iterations: number, current: number): Element {
  const pool = poolOf(steps).map((member) => ({ ...member, score: mean(member.validation) }));
  const bests = pool.filter(({ result }) => result !== 'accepted');
  const bestSoFar = [...bests, ...bests.slice(-1).map((best) => ({ ...best, iteration: steps.length - 1 }))];
  const tried = steps.filter(({ parentScore }) => parentScore !== undefined);
  const title = ({
    iteration,
    parentScore = null,
    childScore = null,
  }: Pick<Step, 'iteration'> & { parentScore?: number | null; childScore?: number | null }): string =>
    `Iteration ${iteration}: parent ${percent(parentScore)}, child ${percent(childScore)}`;
  const plot = Plot.plot({
    width: 1000,
    height: 230,
    x: { domain: [0, iterations], inset: 12, label: null, tickFormat: 'd', ticks: Math.min(iterations, 20) },
    y: { grid: true, inset: 8, label: null, nice: true, tickFormat: '.0%', ticks: 5 },
    marks: [
      Plot.ruleX([current], { stroke: 'var(--accent-wash)', strokeWidth: 18 }),
      Plot.ruleX(tried, { x: 'iteration', y1: 'parentScore', y2: 'childScore' }),
      Plot.dot(tried, {
        x: 'iteration',
        y: 'parentScore',
        r: 4.5,
        fill: 'var(--surface)',
        stroke: 'currentColor',
        title,
      }),
      Plot.dot(tried, { x: 'iteration', y: 'childScore', r: 3, fill: 'currentColor', title }),
      Plot.line(bestSoFar, {
        x: 'iteration',
        y: 'score',
        curve: 'step-after',
        stroke: 'var(--accent)',
        strokeWidth: 2,
      }),
      Plot.dot(pool, {
        x: 'iteration',
        y: 'score',
        symbol: 'square',
        r: 5,
        fill: 'var(--accent)',
        title: ({ iteration, score }) => `Policy ${iteration}: ${percent(score)} on validation`,
      }),
    ],
  });
  // The chart has one label as a whole. Those of its groups are not valid ARIA.
  for (const group of plot.querySelectorAll('g[aria-label]')) group.removeAttribute('aria-label');
  return plot;
}
