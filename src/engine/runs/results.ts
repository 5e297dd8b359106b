import { OUTCOMES, type Outcome } from '../../core/grading/outcome.ts';
import { interval95, median, pairedTest } from '../../core/grading/statistics.ts';
import { InputError } from '../errors.ts';
import { type Job, listJobs, readJob } from '../jobs/records.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type RowDetails, SOLVE_RUN, type SolveConfig } from './solve-run.ts';

export type Counts = Record<Outcome, number>;

export interface Run extends Omit<Job<SolveConfig>, 'result'> {
  counts: Counts;
  /** Right answers among the problems done so far, without those that failed or have no key. */
  accuracy: number | null;
  interval: [low: number, high: number];
}

export interface RunRow extends RowDetails {
  key: number;
  id: string;
  split: string;
  revision: number;
  outcome: Outcome;
  value: number | null;
  ms: number | null;
}

export interface Category {
  name: string;
  total: number;
  counts: Counts;
}

export interface RunReport extends Run {
  medianMs: number | null;
  medianSteps: number | null;
  byGoal: Category[];
  byShape: Category[];
  rows: RunRow[];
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
  return listJobs(workspace, [SOLVE_RUN.name]).map((job) => summarize(workspace, job));
}

export function readRun(workspace: Workspace, id: number): Run {
  const job = readJob(workspace, id);
  if (job.kind !== SOLVE_RUN.name)
    throw new InputError(`The workspace has no run ${id}: that number is an ${job.kind}'s.`);
  return summarize(workspace, job);
}

export function reportRun(workspace: Workspace, id: number): RunReport {
  const run = readRun(workspace, id);
  const rows = readRows(workspace, id);
  return {
    ...run,
    medianMs: median(rows.flatMap((row) => row.ms ?? [])),
    medianSteps: median(rows.filter((row) => row.status === 'solved').map((row) => row.steps)),
    byGoal: categorize(rows, 'goals'),
    byShape: categorize(rows, 'shapes'),
    rows,
  };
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

function summarize(workspace: Workspace, { result: _, ...job }: Job): Run {
  const counts = noCounts();
  let graded = 0;
  let done = 0;
  for (const group of workspace.all<{ outcome: Outcome; count: number; keyed: number }>(
    `SELECT outcome, count(*) AS count, count(result ->> 'gold') AS keyed FROM run_rows
     WHERE run = ? AND outcome IS NOT NULL GROUP BY outcome`,
    job.id,
  )) {
    counts[group.outcome] = group.count;
    done += group.count;
    if (group.outcome !== 'failed' && group.outcome !== 'ungraded') graded += group.keyed;
  }
  const accuracy = graded === 0 ? null : counts.right / graded;
  return {
    ...job,
    config: job.config as SolveConfig,
    done,
    counts,
    accuracy,
    interval: interval95(counts.right, graded),
  };
}

function readRows(workspace: Workspace, run: number): RunRow[] {
  return workspace
    .all<Omit<RunRow, keyof RowDetails> & { result: string }>(
      `SELECT p.key, p.id, p.split, r.revision, r.outcome, r.value, r.ms, r.result FROM run_rows r
       JOIN problems p ON p.key = r.problem WHERE r.run = ? AND r.outcome IS NOT NULL ORDER BY p.position`,
      run,
    )
    .map(({ result, ...row }) => ({ ...row, ...(JSON.parse(result) as RowDetails) }));
}

function categorize(rows: RunRow[], field: 'goals' | 'shapes'): Category[] {
  const categories = new Map<string, Category>();
  for (const row of rows) {
    for (const name of row[field]) {
      const category = categories.get(name) ?? { name, total: 0, counts: noCounts() };
      category.total++;
      category.counts[row.outcome]++;
      categories.set(name, category);
    }
  }
  return [...categories.values()].sort((a, b) => b.total - a.total);
}

function noCounts(): Counts {
  return Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Counts;
}
