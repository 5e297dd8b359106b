import { passAt } from '../../core/evaluation/vote.ts';
import { mean, median } from '../../core/grading/statistics.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Stepwise, stepwiseAccuracy } from './ratings.ts';
import { type Run, type RunRow, readRows, readRun, type Score, scoreOf } from './results.ts';

export interface Category extends Score {
  name: string;
  total: number;
}

export type RunReport = Run & {
  /** The solver's. */
  medianMs: number | null;
  medianSteps: number | null;
  /** With several samples `accuracy` is the majority vote's, and these are pass@1, pass@2 and so on. */
  passAt: number[];
  /** In Choice: the expected accuracy if every unanswered problem were guessed, as the papers report it. */
  withGuessing: number | null;
  meanJaccard: number | null;
  stepwise: Stepwise | null;
  byGoal: Category[];
  byShape: Category[];
  rows: RunRow[];
};

export function reportRun(workspace: Workspace, id: number): RunReport {
  const run = readRun(workspace, id);
  const rows = readRows(workspace, id);
  const graded = rows.filter(({ outcome }) => outcome !== 'failed');
  const meanOf = (values: number[]): number | null => (values.length > 0 ? mean(values) : null);
  const samples =
    run.kind === 'evaluate' && run.config.method.samples > 1 && graded.length > 0 ? run.config.method.samples : 0;
  return {
    ...run,
    medianMs: median(rows.flatMap((row) => row.ms ?? [])),
    medianSteps: median(rows.flatMap((row) => (row.status === 'solved' ? (row.steps ?? []) : []))),
    passAt: Array.from({ length: samples }, (_, index) => mean(graded.map((row) => passes(row, index + 1)))),
    withGuessing: meanOf(
      graded.flatMap(({ options, outcome, answer }) =>
        options ? [outcome === 'right' ? 1 : answer === null ? 1 / options : 0] : [],
      ),
    ),
    meanJaccard: meanOf(rows.flatMap((row) => row.jaccard ?? [])),
    stepwise: stepwiseAccuracy(workspace, id),
    byGoal: categorize(rows, 'goals'),
    byShape: categorize(rows, 'shapes'),
    rows,
  };
}

/** What the solver proved has no samples, and holds for every k. */
function passes({ samples = [], outcome }: RunRow, k: number): number {
  const right = samples.filter((sample) => sample.outcome === 'right').length;
  return samples.length === 0 ? Number(outcome === 'right') : passAt(k, samples.length, right);
}

function categorize(rows: RunRow[], field: 'goals' | 'shapes'): Category[] {
  const entries = rows.flatMap((row) =>
    row[field].map((name) => ({ name, outcome: row.outcome, count: 1, keyed: Number(row.expected !== null) })),
  );
  return [...Map.groupBy(entries, ({ name }) => name)]
    .map(([name, own]) => ({ name, total: own.length, ...scoreOf(own) }))
    .sort((a, b) => b.total - a.total);
}
