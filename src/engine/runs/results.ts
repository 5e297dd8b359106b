import { OUTCOMES, type Outcome } from '../../core/grading/outcome.ts';
import { interval95, pairedTest } from '../../core/grading/statistics.ts';
import { InputError } from '../errors.ts';
import { type Job, listJobs, readJob } from '../jobs/records.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { RUN_KINDS, type RunSetup, titleOf } from './kinds.ts';
import type { RowDetails } from './rows.ts';

export type Counts = Record<Outcome, number>;

export interface Score {
  counts: Counts;
  /** Problems with a key whose calls did not fail. */
  graded: number;
  accuracy: number | null;
  interval: [low: number, high: number];
}

export type Run = Omit<Job, 'kind' | 'config' | 'result'> &
  RunSetup &
  Score & {
    title: string;
    /** False while problems are left or have failed. Resuming does them. */
    complete: boolean;
  };

export interface RunRow extends RowDetails {
  key: number;
  id: string;
  split: string;
  revision: number;
  outcome: Outcome;
  value: number | null;
  ms: number | null;
}

export interface RunComparison {
  /** Problems that both runs have done. */
  shared: number;
  fixed: Pick<RunRow, 'key' | 'id' | 'split'>[];
  broke: Pick<RunRow, 'key' | 'id' | 'split'>[];
  /** McNemar's exact test. */
  p: number;
}

export function listRuns(workspace: Workspace): Run[] {
  return listJobs(workspace, RUN_KINDS).map((job) => summarize(workspace, job));
}

export function readRun(workspace: Workspace, id: number): Run {
  const job = readJob(workspace, id);
  if (!RUN_KINDS.some((kind) => kind === job.kind))
    throw new InputError(`The workspace has no run ${id}: that is the number of a job (${job.kind}).`);
  return summarize(workspace, job);
}

export function readRows(workspace: Workspace, run: number, problem?: number): RunRow[] {
  return workspace
    .all<Omit<RunRow, keyof RowDetails> & { result: string }>(
      `SELECT p.key, p.id, p.split, r.revision, r.outcome, r.value, r.ms, r.result FROM run_rows r
       JOIN problems p ON p.key = r.problem
       WHERE r.run = @run AND r.outcome IS NOT NULL ${problem === undefined ? '' : 'AND r.problem = @problem'} ORDER BY p.position`,
      { run, problem },
    )
    .map(({ result, ...row }) => ({ ...row, ...(JSON.parse(result) as RowDetails) }));
}

export function compareRuns(workspace: Workspace, before: number, after: number): RunComparison {
  const [earlier = [], later = []] = [before, after].map((id) =>
    readRows(workspace, readRun(workspace, id).id).filter((row) => row.outcome !== 'failed'),
  );
  const wasRight = new Map(earlier.map((row) => [row.key, row.outcome === 'right']));
  const shared = later.filter((row) => wasRight.has(row.key));
  if (shared.length === 0) throw new InputError(`Runs ${before} and ${after} have no finished problem in common.`);
  const became = (isRight: boolean): RunComparison['fixed'] =>
    shared
      .filter((row) => (row.outcome === 'right') === isRight && wasRight.get(row.key) !== isRight)
      .map(({ key, id, split }) => ({ key, id, split }));
  const [fixed, broke] = [became(true), became(false)];
  return { shared: shared.length, fixed, broke, p: pairedTest(fixed.length, broke.length) };
}

/** `keyed` is how many of an outcome's problems have a key. */
export function scoreOf(groups: { outcome: Outcome; count: number; keyed: number }[]): Score {
  const counts = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Counts;
  let graded = 0;
  for (const { outcome, count, keyed } of groups) {
    counts[outcome] += count;
    if (outcome !== 'failed' && outcome !== 'ungraded') graded += keyed;
  }
  return {
    counts,
    graded,
    accuracy: graded === 0 ? null : counts.right / graded,
    interval: interval95(counts.right, graded),
  };
}

function summarize(workspace: Workspace, { result: _, ...job }: Job): Run {
  const groups = workspace.all<{ outcome: Outcome; count: number; keyed: number }>(
    `SELECT outcome, count(*) AS count, count(result ->> 'expected') AS keyed FROM run_rows
     WHERE run = ? AND outcome IS NOT NULL GROUP BY outcome`,
    job.id,
  );
  const setup = { kind: job.kind, config: job.config } as RunSetup;
  const score = scoreOf(groups);
  const done = setup.kind === 'evolve' ? job.done : groups.reduce((total, group) => total + group.count, 0);
  const complete = setup.kind === 'evolve' ? job.status === 'done' : done === job.total && score.counts.failed === 0;
  return { ...job, ...setup, ...score, done, complete, title: titleOf(setup) };
}
