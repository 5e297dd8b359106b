import { InputError } from '../../core/common/errors.ts';
import { OUTCOMES, type Outcome } from '../../core/grading/outcome.ts';
import { interval95, pairedTest } from '../../core/grading/statistics.ts';
import { RUN_KIND_NAMES } from '../../core/runs/options.ts';
import { type Job, listJobs } from '../jobs/records.ts';
import type { Unit } from '../problems/variants.ts';
import { codeVersion } from '../store/code-versions.ts';
import type { Workspace } from '../store/workspace.ts';
import { type RunFacts, type RunJob, readRunJob } from './kind.ts';
import { kindOf, type RunSetup } from './kinds.ts';
import { areRowsComplete, compareRows, type OutcomeCount, outcomeCounts, type RowComparison } from './run-rows.ts';
import { unitsIn, weightOfProblem } from './units.ts';

export type Counts = Record<Outcome, number>;

export interface Score {
  counts: Counts;
  /** Problems with a key whose calls did not fail. */
  graded: number;
  accuracy: number | null;
  interval: [low: number, high: number];
}

export type Run = Omit<Job, 'kind' | 'config' | 'result' | 'title'> &
  RunSetup &
  Pick<RunFacts, 'setting' | 'forms' | 'label' | 'imported'> &
  Score & {
    /** The name that a person gave it, or else its setting. */
    title: string;
    /** It has a result for each problem, and so an accuracy. */
    hasRows: boolean;
    /** What each of its problems is worth in an interval. It is below 1 where they are variants of fewer originals. */
    weight: number;
    /** Another version of the solver or the grader made it. */
    isStale: boolean;
    /** False while problems are left or have failed. Resuming does them. */
    complete: boolean;
  };

export interface RunComparison extends RowComparison {
  /** McNemar's exact test. A problem with its variants counts once, by the way that most of them went. */
  p: number;
}

export type Evaluation = Extract<Run, { kind: 'evaluate' }>;

export function evaluationsOf(runs: Run[]): Evaluation[] {
  return runs.filter((run) => run.kind === 'evaluate');
}

export function listRuns(workspace: Workspace): Run[] {
  return listJobs(workspace, RUN_KIND_NAMES).map((job) => summarize(workspace, job as RunJob));
}

export function readRun(workspace: Workspace, id: number): Run {
  return summarize(workspace, readRunJob(workspace, id));
}

export function compareRuns(workspace: Workspace, before: number, after: number): RunComparison {
  const [first] = [before, after].map((id) => readRunJob(workspace, id)) as [RunJob, RunJob];
  const { shared, fixed, broke } = compareRows(workspace, before, after);
  if (shared === 0) throw new InputError(`Runs ${before} and ${after} have no finished problem in common.`);
  const unitOf = unitsIn(workspace, first.config.dataset);
  const gains = new Map<Unit, number>();
  for (const [rows, step] of [
    [fixed, 1],
    [broke, -1],
  ] as const)
    for (const { key } of rows) gains.set(unitOf(key), (gains.get(unitOf(key)) ?? 0) + step);
  const units = (sign: number): number => [...gains.values()].filter((gain) => Math.sign(gain) === sign).length;
  return { shared, fixed, broke, p: pairedTest(units(1), units(-1)) };
}

export function scoreOf(groups: OutcomeCount[], weight = 1): Score {
  const counts = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Counts;
  let graded = 0;
  for (const { outcome, count, keyed } of groups) {
    counts[outcome] += count;
    if (outcome !== 'failed') graded += keyed;
  }
  return {
    counts,
    graded,
    accuracy: graded === 0 ? null : counts.right / graded,
    interval: interval95(weight * counts.right, weight * graded),
  };
}

function summarize(workspace: Workspace, { result: _, ...job }: RunJob): Run {
  const kind = kindOf(job);
  const { setting, forms, label, imported } = kind.describe(job.config);
  const groups = outcomeCounts(workspace, job.id);
  const hasRows = kind.report === undefined;
  const weight = weightOfProblem(workspace, job);
  const hasEnded = job.status === 'done';
  return {
    ...job,
    ...scoreOf(groups, weight),
    ...{ setting, forms, label, imported, hasRows, weight },
    done: hasRows ? groups.reduce((total, group) => total + group.count, 0) : job.done,
    complete: hasRows ? areRowsComplete(groups, job.total) && (hasEnded || !kind.hasWorkAfterRows) : hasEnded,
    title: job.title ?? setting,
    isStale: job.code !== codeVersion('verdict'),
  } as Run;
}
