import type { Served } from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';
import { codeVersion } from '../store/code-versions.ts';
import { selectKeys } from '../store/key-lists.ts';
import { packageVersion } from '../store/paths.ts';
import { isAlive } from '../store/scratch.ts';
import type { Workspace } from '../store/workspace.ts';
import { STOP_REQUESTS, type StopRequest } from './stop.ts';

// This module owns the table `jobs`.

/** `interrupted` is a job whose process ended under it. */
export type JobStatus = 'running' | 'done' | 'failed' | 'paused' | 'cancelled' | 'interrupted';

export interface Job<Config = unknown, Result = unknown> {
  id: number;
  kind: string;
  config: Config;
  status: JobStatus;
  done: number;
  total: number;
  message: string;
  /** The time left, estimated from its pace since it last started. */
  msLeft: number | null;
  /** `calls` went to a server, and the tokens are theirs; `cached` came from earlier jobs. */
  usage: { calls: number; cached: number; promptTokens: number; completionTokens: number };
  result: Result | null;
  /** The workspace's latest revision when it began. A run reads every problem as of that. */
  asOf: number;
  /** The version of the solver and the grader when it began. */
  code: string;
  /** The number of the first of the runs that were started with it, or its own. */
  experiment: number;
  /** The studio's version when it began, where that was recorded. */
  studio: string | null;
  /** By the profiles' names. */
  served: Record<string, Served>;
  /** It is running, but stands still for the reason in `message`. */
  isWaiting: boolean;
  /** The name that a person gave it. */
  title: string | null;
  createdAt: string;
  finishedAt: string | null;
}

interface JobRow extends Pick<Job, 'kind' | 'status' | 'done' | 'total' | 'message' | 'code' | 'title' | 'studio'> {
  key: number;
  experiment: number | null;
  served: string;
  config: string;
  result: string | null;
  ms_left: number | null;
  calls: number;
  cached_calls: number;
  prompt_tokens: number;
  completion_tokens: number;
  owner_pid: number;
  heartbeat: number;
  as_of: number;
  created_at: string;
  finished_at: string | null;
}

/** Longer than any transaction that holds a heartbeat up. It covers a process id that was given out again. */
const SILENCE_MS = 120_000;

export const WAITING = 'Waiting: ';
/** It stands in place of a job's kind, which hides the job while its rows are deleted. */
const REMOVED = 'removed';

export function findJob(workspace: Workspace, id: number): Job | undefined {
  const row = workspace.get<JobRow>('SELECT * FROM jobs WHERE key = ?', id);
  return row && toJob(row);
}

export function readJob(workspace: Workspace, id: number): Job {
  const job = findJob(workspace, id);
  if (!job) throw new InputError(`The workspace has no run or job ${id}.`);
  return job;
}

export function hasJobs(workspace: Workspace): boolean {
  return workspace.value('SELECT 1 FROM jobs') !== undefined;
}

/** The newest first. */
export function listJobs(workspace: Workspace, kinds: readonly string[]): Job[] {
  const sql = 'SELECT * FROM jobs WHERE kind IN (SELECT value FROM json_each(?)) ORDER BY key DESC';
  return workspace.all<JobRow>(sql, JSON.stringify(kinds)).map(toJob);
}

/** The newest first. Their configurations and results, which may be large, are not read. */
export function jobStatuses(workspace: Workspace, kinds: readonly string[]): Pick<Job, 'id' | 'status'>[] {
  const sql = `SELECT key, status, heartbeat, owner_pid FROM jobs
    WHERE kind IN (SELECT value FROM json_each(?)) ORDER BY key DESC`;
  return workspace.all<JobRow>(sql, JSON.stringify(kinds)).map((row) => ({ id: row.key, status: statusOf(row) }));
}

/** Whether a run is drawing problems anew, or has such pictures that it has yet to send. */
export function isRedrawing(workspace: Workspace): boolean {
  const sql = `SELECT * FROM jobs WHERE status = 'running' AND config ->> 'side' = 'redrawn'`;
  return workspace.all<JobRow>(sql).some(hasOwner);
}

export function jobsOfExperiment(workspace: Workspace, experiment: number): number[] {
  return selectKeys(
    workspace,
    'SELECT key FROM jobs WHERE experiment = ? AND kind <> ? ORDER BY key',
    experiment,
    REMOVED,
  );
}

/** Records a job as running in this process. */
export function insertJob(workspace: Workspace, kind: string, config: unknown): number {
  const { lastInsertRowid } = workspace.run(
    `INSERT INTO jobs (kind, config, status, owner_pid, heartbeat, created_at, code, studio, as_of)
     VALUES (?, ?, 'running', ?, ?, ?, ?, ?, (SELECT coalesce(max(key), 0) FROM revisions))`,
    ...[kind, JSON.stringify(config), process.pid, Date.now(), new Date().toISOString()],
    ...[codeVersion('verdict'), packageVersion()],
  );
  return Number(lastInsertRowid);
}

export function takeOverJob(workspace: Workspace, id: number): void {
  workspace.run(
    `UPDATE jobs SET status = 'running', owner_pid = ?, heartbeat = ?, cancel_requested = 0, message = '',
       finished_at = NULL WHERE key = ?`,
    ...[process.pid, Date.now(), id],
  );
}

export function updateJob(
  workspace: Workspace,
  id: number,
  fields: Partial<Pick<Job, 'config' | 'served' | 'title' | 'code' | 'total' | 'experiment'>>,
): void {
  for (const [column, value] of Object.entries(fields)) {
    const stored = column === 'config' || column === 'served' ? JSON.stringify(value) : value;
    workspace.run(`UPDATE jobs SET ${column} = ? WHERE key = ?`, stored, id);
  }
}

/** Also the job's heartbeat. Nothing is written once another process has taken the job over. */
export function writeProgress(
  workspace: Workspace,
  id: number,
  progress: Pick<Job, 'status' | 'done' | 'total' | 'message' | 'msLeft' | 'result'>,
): void {
  workspace.run(
    `UPDATE jobs SET status = @status, done = @done, total = @total, message = @message, result = @result,
       heartbeat = @now, ms_left = @msLeft, finished_at = @finishedAt WHERE key = @id AND owner_pid = @pid`,
    {
      ...{ ...progress, id, now: Date.now(), pid: process.pid },
      result: JSON.stringify(progress.result) ?? null,
      finishedAt: progress.status === 'running' ? null : new Date().toISOString(),
    },
  );
}

export function requestStop(workspace: Workspace, id: number, how: StopRequest): void {
  workspace.run('UPDATE jobs SET cancel_requested = ? WHERE key = ?', STOP_REQUESTS.indexOf(how) + 1, id);
}

/** Why this process must stop the job, if it must. */
export function causeToStop(workspace: Workspace, id: number): StopRequest | 'taken over' | undefined {
  const sql = 'SELECT cancel_requested FROM jobs WHERE key = ? AND owner_pid = ?';
  const request = workspace.value<number>(sql, id, process.pid);
  return request === undefined ? 'taken over' : STOP_REQUESTS[request - 1];
}

export function addUsage(workspace: Workspace, id: number, usage: Partial<Job['usage']>): void {
  workspace.run(
    `UPDATE jobs SET calls = calls + @calls, cached_calls = cached_calls + @cached,
       prompt_tokens = prompt_tokens + @promptTokens, completion_tokens = completion_tokens + @completionTokens
     WHERE key = @id`,
    { id, calls: 0, cached: 0, promptTokens: 0, completionTokens: 0, ...usage },
  );
}

/** Replaces a name under one key in the configurations of a data set's jobs. */
export function renameInJobs(workspace: Workspace, dataset: string, key: string, from: string, to: string): void {
  const sql = `UPDATE jobs SET config = json_set(config, '$.' || @key, @to)
    WHERE config ->> @key = @from AND config ->> 'dataset' = @dataset`;
  workspace.run(sql, { dataset, key, from, to });
}

/** Replaces a data set's name wherever a job's configuration has it. */
export function renameDatasetInJobs(workspace: Workspace, from: string, to: string): void {
  const sql = `UPDATE jobs SET config = json_set(config, '$.' || @key, @to) WHERE config ->> @key = @from`;
  for (const key of ['dataset', 'variants', 'originals']) workspace.run(sql, { key, from, to });
}

/** Hides these jobs, or all of a data set's, until they are deleted. */
export function hideJobs(workspace: Workspace, { ids = [], dataset }: { ids?: number[]; dataset?: string }): void {
  const sql = "UPDATE jobs SET kind = ? WHERE key IN (SELECT value FROM json_each(?)) OR config ->> 'dataset' = ?";
  workspace.run(sql, REMOVED, JSON.stringify(ids), dataset ?? null);
}

/** The hidden jobs, and the jobs on one problem whose problem is gone. */
export function jobsToDelete(workspace: Workspace, isGone: (problem: number) => boolean): number[] {
  const sql = "SELECT key, kind, config ->> 'problem' AS problem FROM jobs WHERE kind = ? OR problem IS NOT NULL";
  return workspace
    .all<{ key: number; kind: string; problem: number }>(sql, REMOVED)
    .filter(({ kind, problem }) => kind === REMOVED || isGone(problem))
    .map(({ key }) => key);
}

export function deleteJob(workspace: Workspace, id: number): void {
  workspace.run('DELETE FROM jobs WHERE key = ?', id);
}

/** Whether a job that is recorded as running still has its process. */
export function hasOwner({ heartbeat, owner_pid }: Pick<JobRow, 'heartbeat' | 'owner_pid'>): boolean {
  return Date.now() - heartbeat <= SILENCE_MS && isAlive(owner_pid);
}

function statusOf(row: JobRow): JobStatus {
  return row.status === 'running' && !hasOwner(row) ? 'interrupted' : row.status;
}

function toJob(row: JobRow): Job {
  const status = statusOf(row);
  return {
    id: row.key,
    kind: row.kind,
    config: JSON.parse(row.config),
    status,
    done: row.done,
    total: row.total,
    message: row.message,
    msLeft: status === 'running' ? row.ms_left : null,
    usage: {
      calls: row.calls,
      cached: row.cached_calls,
      promptTokens: row.prompt_tokens,
      completionTokens: row.completion_tokens,
    },
    result: row.result === null ? null : JSON.parse(row.result),
    asOf: row.as_of,
    code: row.code,
    experiment: row.experiment ?? row.key,
    studio: row.studio,
    served: JSON.parse(row.served),
    isWaiting: status === 'running' && row.message.startsWith(WAITING),
    title: row.title,
    createdAt: row.created_at,
    finishedAt: row.finished_at,
  };
}

/** Throws while a job works on the data set. A job that names none may work on any. */
export function requireIdle(workspace: Workspace, dataset: string, own = 0): void {
  const sql = `SELECT * FROM jobs WHERE status = 'running' AND key <> @own
    AND @dataset IN (coalesce(config ->> 'dataset', config ->> 'into', config ->> 'name', @dataset), config ->> 'variants', config ->> 'originals')`;
  const job = workspace.all<JobRow>(sql, { dataset, own }).find(hasOwner);
  if (job) throw new InputError(`Job ${job.key} (${job.kind}) is running. Let it end or cancel it first.`);
}
