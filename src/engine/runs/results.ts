import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { InputError } from '../../core/common/errors.ts';
import { OUTCOMES, type Outcome } from '../../core/grading/outcome.ts';
import { interval95, pairedTest } from '../../core/grading/statistics.ts';
import { type Job, listJobs, readJob } from '../jobs/records.ts';
import { codeVersion } from '../store/code-versions.ts';
import type { Workspace } from '../store/workspace.ts';
import { RUN_KINDS, type RunSetup, titleOf } from './kinds.ts';
import type { RowDetails } from './rows.ts';

const ROWS_A_TURN = 1000;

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
  Score & {
    /** The name that a person gave it, or else its setting. */
    title: string;
    setting: string;
    /** Another version of the solver or the grader made it. */
    isStale: boolean;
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

export type Evaluation = Extract<Run, { kind: 'evaluate' }>;

export function evaluationsOf(runs: Run[]): Evaluation[] {
  return runs.filter((run) => run.kind === 'evaluate');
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

/** The rows that have an outcome, in the source's order: all, or those of one problem or several. */
export function readRows(workspace: Workspace, run: number, problems?: number | number[]): RunRow[] {
  const among = problems === undefined ? '' : 'AND r.problem IN (SELECT value FROM json_each(@problems))';
  return selectRows(workspace, `${among} ORDER BY p.position`, { run, problems: JSON.stringify([problems].flat()) });
}

/** All rows that have an outcome, by their problems' keys. The engine answers requests between one lot and the next. */
export async function* rowsInTurns(workspace: Workspace, run: number, signal?: AbortSignal): AsyncGenerator<RunRow[]> {
  const after = (key: number): RunRow[] => rowsAfter(workspace, run, key);
  for (let rows = after(0); rows.length > 0; rows = after((rows.at(-1) as RunRow).key)) {
    yield rows;
    await yieldToEventLoop(undefined, { signal });
  }
}

export function failedRows(workspace: Workspace, run: number): RunRow[] {
  return selectRows(workspace, "AND r.outcome = 'failed' ORDER BY p.position", { run });
}

export function rowsAfter(workspace: Workspace, run: number, key: number): RunRow[] {
  return selectRows(workspace, `AND r.problem > @key ORDER BY r.problem LIMIT ${ROWS_A_TURN}`, { run, key });
}

function selectRows(workspace: Workspace, rest: string, values: object): RunRow[] {
  return workspace
    .all<Omit<RunRow, keyof RowDetails> & { result: string }>(
      `SELECT p.key, p.id, p.split, r.revision, r.outcome, r.value, r.ms, r.result FROM run_rows r
       CROSS JOIN problems p ON p.key = r.problem WHERE r.run = @run AND r.outcome IS NOT NULL ${rest}`,
      values,
    )
    .map(({ key, id, split, revision, outcome, value, ms, result }) =>
      Object.assign({ key, id, split, revision, outcome, value, ms }, JSON.parse(result) as RowDetails),
    );
}

export function compareRuns(workspace: Workspace, before: number, after: number): RunComparison {
  const [earlier, later] = [before, after].map((id) => readRun(workspace, id).id);
  const became = (right: string, other: string): string =>
    `json_group_array(a.problem) FILTER (WHERE ${right}.outcome = 'right' AND ${other}.outcome <> 'right')`;
  const found = workspace.get<{ shared: number; fixed: string; broke: string }>(
    `SELECT count(*) AS shared, ${became('b', 'a')} AS fixed, ${became('a', 'b')} AS broke
     FROM run_rows a JOIN run_rows b USING (problem)
     WHERE a.run = ? AND b.run = ? AND a.outcome <> 'failed' AND b.outcome <> 'failed'`,
    ...[earlier, later],
  );
  if (!found?.shared) throw new InputError(`Runs ${before} and ${after} have no finished problem in common.`);
  const [fixed = [], broke = []] = [found.fixed, found.broke].map((keys) =>
    workspace.all<RunComparison['fixed'][number]>(
      'SELECT key, id, split FROM problems WHERE key IN (SELECT value FROM json_each(?)) ORDER BY position',
      keys,
    ),
  );
  return { shared: found.shared, fixed, broke, p: pairedTest(fixed.length, broke.length) };
}

/** `keyed` is how many of an outcome's problems have a key. */
export function scoreOf(groups: { outcome: Outcome; count: number; keyed: number }[]): Score {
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
    interval: interval95(counts.right, graded),
  };
}

function summarize(workspace: Workspace, { result: _, ...job }: Job): Run {
  const groups = workspace.all<{ outcome: Outcome; count: number; keyed: number }>(
    'SELECT outcome, problems AS count, keyed FROM run_counts WHERE run = ?',
    job.id,
  );
  const setup = { kind: job.kind, config: job.config } as RunSetup;
  const score = scoreOf(groups);
  const setting = titleOf(setup);
  const done = setup.kind === 'evolve' ? job.done : groups.reduce((total, group) => total + group.count, 0);
  const complete =
    setup.kind === 'evolve'
      ? job.status === 'done'
      : done === job.total && score.counts.failed === 0 && (setup.kind !== 'evaluate' || job.status === 'done');
  return {
    ...job,
    ...setup,
    ...score,
    done,
    complete,
    title: job.title ?? setting,
    setting,
    isStale: job.code !== codeVersion('verdict'),
  };
}
