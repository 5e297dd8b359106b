import type { Served } from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';
import { isAlive } from '../store/scratch.ts';
import type { Workspace } from '../store/workspace.ts';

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

export function readJob(workspace: Workspace, id: number): Job {
  const row = workspace.get<JobRow>('SELECT * FROM jobs WHERE key = ?', id);
  if (!row) throw new InputError(`The workspace has no run or job ${id}.`);
  return toJob(row);
}

/** The newest first. */
export function listJobs(workspace: Workspace, kinds: readonly string[]): Job[] {
  const sql = 'SELECT * FROM jobs WHERE kind IN (SELECT value FROM json_each(?)) ORDER BY key DESC';
  return workspace.all<JobRow>(sql, JSON.stringify(kinds)).map(toJob);
}

export function storeServed(workspace: Workspace, id: number, served: Job['served']): void {
  workspace.run('UPDATE jobs SET served = ? WHERE key = ?', JSON.stringify(served), id);
}

export function storeConfig(workspace: Workspace, id: number, config: unknown): void {
  workspace.run('UPDATE jobs SET config = ? WHERE key = ?', JSON.stringify(config), id);
}

/** Whether a job that is recorded as running still has its process. */
export function hasOwner({ heartbeat, owner_pid }: Pick<JobRow, 'heartbeat' | 'owner_pid'>): boolean {
  return Date.now() - heartbeat <= SILENCE_MS && isAlive(owner_pid);
}

function toJob(row: JobRow): Job {
  const isOrphan = row.status === 'running' && !hasOwner(row);
  return {
    id: row.key,
    kind: row.kind,
    config: JSON.parse(row.config),
    status: isOrphan ? 'interrupted' : row.status,
    done: row.done,
    total: row.total,
    message: row.message,
    msLeft: isOrphan ? null : row.ms_left,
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
    isWaiting: row.status === 'running' && !isOrphan && row.message.startsWith(WAITING),
    title: row.title,
    createdAt: row.created_at,
    finishedAt: row.finished_at,
  };
}

/** Throws while a job works on the data set. A job that names none may work on any. */
export function requireIdle(workspace: Workspace, dataset: string, own = 0): void {
  const sql = `SELECT * FROM jobs WHERE status = 'running' AND key <> @own
    AND coalesce(config ->> 'dataset', config ->> 'into', config ->> 'name', @dataset) = @dataset`;
  const job = workspace.all<JobRow>(sql, { dataset, own }).find(hasOwner);
  if (job) throw new InputError(`Job ${job.key} (${job.kind}) is running. Let it end or cancel it first.`);
}
