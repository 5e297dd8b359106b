import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { chunks } from '../../core/common/lists.ts';
import type { Outcome } from '../../core/grading/outcome.ts';
import type { GradedSample } from '../../core/runs/evaluation/vote.ts';
import type { Round } from '../../core/runs/formalizer/formalize.ts';
import type { ProofSummary } from '../../core/solver/proof/summary.ts';
import type { Verdict } from '../../core/solver/verdict.ts';
import { readJob, updateJob } from '../jobs/records.ts';
import { selectKeys } from '../store/key-lists.ts';
import { deleteInBatches, inShortTransactions } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Diagnosis } from './evaluation/diagnose-rows.ts';

// This module owns the tables `run_rows`, `unpinned_rows` and `run_counts`, which triggers keep up to date.

const ROWS_AN_INSERT = 5000;
const ROWS_A_PAGE = 1000;

/** What a row keeps beside its outcome. A proof is not kept: the same input gives it again. */
export interface RowDetails extends Partial<Pick<Verdict, 'status' | 'exact' | 'computed' | 'intended' | 'doubts'>> {
  /** As a person reads them: a letter or a value. */
  answer: string | null;
  expected: string | null;
  gold: number | null;
  message: string;
  shapes: string[];
  goals: string[];
  level?: number;
  /** Of the first proof that the search found. */
  steps?: number;
  /** Of the proof that is shown, once someone has asked for it. */
  proof?: ProofSummary;
  /** The key is not proved, but it is the value that was computed on a figure, or the one that the schoolbook intends. */
  reachedBy?: 'computed' | 'intended';
  /** In Choice: how many there were to guess from. */
  options?: number;
  /** The picture that was shown in place of the problem's own. */
  image?: string;
  /** The call in which a policy described the problem. */
  generation?: string;
  samples?: GradedSample[];
  rounds?: Round[];
  diagnosis?: Diagnosis;
  /** The model gave no literals, so the result is the draft. */
  unaligned?: true;
  /** The canonical similarity to the ground truth. */
  jaccard?: number;
}

export interface StoredRow extends RowDetails {
  outcome: Outcome;
  value: number | null;
  ms: number | null;
}

export interface RunRow extends StoredRow {
  key: number;
  id: string;
  split: string;
  revision: number;
}

/**
 * Fixes a run's problems, and the revision of each that it reads. A large run gets only its first rows now, and the
 * others from `insertPlannedRows` before its work begins.
 */
export function planRows(workspace: Workspace, run: number, keys: readonly number[], forms: string): void {
  const [first = [], ...rest] = chunks(keys, ROWS_AN_INSERT);
  insertRows(workspace, run, JSON.stringify(first), forms);
  for (const some of rest)
    workspace.run('INSERT INTO unpinned_rows (run, problems) VALUES (?, ?)', run, JSON.stringify(some));
  updateJob(workspace, run, { total: keys.length });
}

export async function insertPlannedRows(
  workspace: Workspace,
  run: number,
  forms: string,
  signal: AbortSignal,
): Promise<void> {
  const waiting = selectKeys(workspace, 'SELECT key FROM unpinned_rows WHERE run = ? ORDER BY key', run);
  if (waiting.length === 0) return;
  // Whoever started the run hears of it first.
  await yieldToEventLoop();
  const insert = (key: number): void => {
    const sql = 'DELETE FROM unpinned_rows WHERE key = ? AND run = ? RETURNING problems';
    const problems = workspace.value<string>(sql, key, run);
    if (problems) insertRows(workspace, run, problems, forms);
  };
  await inShortTransactions(workspace, waiting, insert, () => signal.throwIfAborted());
  // A problem may have been removed while it waited.
  updateJob(workspace, run, { total: workspace.value('SELECT count(*) FROM run_rows WHERE run = ?', run) });
}

function insertRows(workspace: Workspace, run: number, keysAsJson: string, forms: string): void {
  workspace.run(
    `INSERT INTO run_rows (run, problem, revision) SELECT @run, p.key, coalesce((
       SELECT number FROM revisions WHERE problem = p.key AND part = @forms AND key <= @asOf ORDER BY key DESC LIMIT 1), 0)
     FROM json_each(@keysAsJson) wanted CROSS JOIN problems p ON p.key = wanted.value`,
    { run, forms, keysAsJson, asOf: readJob(workspace, run).asOf },
  );
}

export function writeRow(workspace: Workspace, run: number, problem: number, row: StoredRow): void {
  const { outcome, value, ms, ...details } = row;
  workspace.run(
    'UPDATE run_rows SET outcome = ?, value = ?, ms = ?, result = ? WHERE run = ? AND problem = ?',
    ...[outcome, value, ms, JSON.stringify(details), run, problem],
  );
}

export function patchRow(workspace: Workspace, run: number, problem: number, patch: Partial<RowDetails>): void {
  const sql = 'UPDATE run_rows SET result = json_patch(result, ?) WHERE run = ? AND problem = ?';
  workspace.run(sql, JSON.stringify(patch), run, problem);
}

export function deleteRow(workspace: Workspace, run: number, problem: number): void {
  workspace.run('DELETE FROM run_rows WHERE run = ? AND problem = ?', run, problem);
  updateJob(workspace, run, { total: readJob(workspace, run).total - 1 });
}

export function deleteRows(workspace: Workspace, run: number): Promise<void> {
  return deleteInBatches(workspace, 'run_rows', 'run', run);
}

export function problemsInRun(workspace: Workspace, run: number): number[] {
  return selectKeys(workspace, 'SELECT problem FROM run_rows WHERE run = ?', run);
}

export function isInRun(workspace: Workspace, run: number, problem: number): boolean {
  return workspace.value('SELECT 1 FROM run_rows WHERE run = ? AND problem = ?', run, problem) !== undefined;
}

/** The problems that have no outcome, or failed. */
export function pendingProblems(workspace: Workspace, run: number): number[] {
  const sql = "SELECT problem FROM run_rows WHERE run = ? AND coalesce(outcome, 'failed') = 'failed' ORDER BY problem";
  return selectKeys(workspace, sql, run);
}

/** The rows that have an outcome, in the source's order: all, or those of one problem or several. */
export function readRows(workspace: Workspace, run: number, problems?: number | number[]): RunRow[] {
  const among = problems === undefined ? '' : 'AND r.problem IN (SELECT value FROM json_each(@problems))';
  return selectRows(workspace, `${among} ORDER BY p.position`, { run, problems: JSON.stringify([problems].flat()) });
}

export function failedRows(workspace: Workspace, run: number): RunRow[] {
  return selectRows(workspace, "AND r.outcome = 'failed' ORDER BY p.position", { run });
}

/** The rows that have an outcome, by their problems' keys and a page at a time, so that a large run fits in memory. */
export function* rowPages(workspace: Workspace, run: number, afterKey = 0): Generator<RunRow[], undefined> {
  const after = (key: number): RunRow[] =>
    selectRows(workspace, `AND r.problem > @key ORDER BY r.problem LIMIT ${ROWS_A_PAGE}`, { run, key });
  for (let rows = after(afterKey); rows.length > 0; rows = after((rows.at(-1) as RunRow).key)) yield rows;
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

export interface OutcomeCount {
  outcome: Outcome;
  count: number;
  /** How many of them have a key. */
  keyed: number;
}

export function outcomeCounts(workspace: Workspace, run: number): OutcomeCount[] {
  return workspace.all('SELECT outcome, problems AS count, keyed FROM run_counts WHERE run = ?', run);
}

export function areRowsComplete(counts: OutcomeCount[], total: number): boolean {
  return counts.reduce((sum, { outcome, count }) => (outcome === 'failed' ? sum : sum + count), 0) === total;
}

export interface RowComparison {
  /** Problems that both runs have done. */
  shared: number;
  fixed: Pick<RunRow, 'key' | 'id' | 'split'>[];
  broke: Pick<RunRow, 'key' | 'id' | 'split'>[];
}

export function compareRows(workspace: Workspace, before: number, after: number): RowComparison {
  const became = (right: string, other: string): string =>
    `json_group_array(a.problem) FILTER (WHERE ${right}.outcome = 'right' AND ${other}.outcome <> 'right')`;
  const found = workspace.get<{ shared: number; fixed: string; broke: string }>(
    `SELECT count(*) AS shared, ${became('b', 'a')} AS fixed, ${became('a', 'b')} AS broke
     FROM run_rows a JOIN run_rows b USING (problem)
     WHERE a.run = ? AND b.run = ? AND a.outcome <> 'failed' AND b.outcome <> 'failed'`,
    ...[before, after],
  );
  const sql = 'SELECT key, id, split FROM problems WHERE key IN (SELECT value FROM json_each(?)) ORDER BY position';
  return {
    shared: found?.shared ?? 0,
    fixed: workspace.all(sql, found?.fixed),
    broke: workspace.all(sql, found?.broke),
  };
}

/** Whether the problem's labels prove its key, if a run of the experiment has found that out. */
export function provedInExperiment(workspace: Workspace, experiment: number, problem: number): boolean | undefined {
  const proved = workspace.value<number>(
    `SELECT r.result ->> '$.diagnosis.isProved' AS proved FROM jobs j CROSS JOIN run_rows r ON r.run = j.key AND r.problem = ?
     WHERE j.experiment = ? AND proved IS NOT NULL LIMIT 1`,
    ...[problem, experiment],
  );
  return proved === undefined ? undefined : proved === 1;
}

/** How many runs of a kind have a result for any of these problems. */
export function countRunsOn(workspace: Workspace, kind: string, problems: number[]): number {
  const sql = `SELECT count(*) FROM jobs j WHERE kind = ? AND EXISTS (
    SELECT 1 FROM run_rows WHERE run = j.key AND outcome IS NOT NULL AND problem IN (SELECT value FROM json_each(?)))`;
  return workspace.value<number>(sql, kind, JSON.stringify(problems)) ?? 0;
}
