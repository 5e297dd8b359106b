import { EventEmitter } from 'node:events';
import { InputError } from '../errors.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { JobContext } from './context.ts';
import type { WorkerPool } from './pool.ts';
import { type Job, type JobStatus, readJob } from './records.ts';

const HEARTBEAT_MS = 250;

export interface JobKind<Config, Result> {
  name: string;
  /** Runs in the transaction that records the job; throwing leaves no job behind. */
  prepare?(config: Config, workspace: Workspace, id: number): void;
  /** Does what is still missing: resuming calls it again. */
  run(config: Config, context: JobContext, id: number): Promise<Result>;
}

export interface JobHandle<Result> {
  id: number;
  /** Rejects with the job's error. Nobody has to listen: the job's record holds the outcome too. */
  finished: Promise<Result>;
}

/** Runs jobs in this process. Their records are in the workspace, so another process can watch and cancel them. */
export class JobRunner extends EventEmitter<{ progress: [Job] }> {
  readonly #workspace: Workspace;
  readonly #pool: WorkerPool;
  readonly #running = new Map<number, { stop: AbortController; finished: Promise<unknown> }>();

  constructor(workspace: Workspace, pool: WorkerPool) {
    super();
    this.#workspace = workspace;
    this.#pool = pool;
  }

  start<Config, Result>(kind: JobKind<Config, Result>, config: Config): JobHandle<Result> {
    const id = this.#workspace.transaction(() => {
      const { lastInsertRowid } = this.#workspace.run(
        `INSERT INTO jobs (kind, config, status, owner_pid, heartbeat, created_at) VALUES (?, ?, 'running', ?, ?, ?)`,
        ...[kind.name, JSON.stringify(config), process.pid, Date.now(), new Date().toISOString()],
      );
      kind.prepare?.(config, this.#workspace, Number(lastInsertRowid));
      return Number(lastInsertRowid);
    });
    return this.#launch(kind, config, id);
  }

  resume<Config, Result>(kind: JobKind<Config, Result>, id: number): JobHandle<Result> {
    const job = this.#workspace.transaction(() => {
      const found = readJob(this.#workspace, id);
      if (found.kind !== kind.name) throw new InputError(`Job ${id} is not a ${kind.name} run.`);
      if (found.status === 'running') throw new InputError(`Run ${id} is still running.`);
      this.#workspace.run(
        `UPDATE jobs SET status = 'running', owner_pid = ?, heartbeat = ?, cancel_requested = 0, message = '',
           finished_at = NULL WHERE key = ?`,
        ...[process.pid, Date.now(), id],
      );
      return found;
    });
    return this.#launch(kind, job.config as Config, id);
  }

  /** The job's owner, here or in another process, stops at its next heartbeat. */
  cancel(id: number): void {
    const { status } = readJob(this.#workspace, id);
    if (status !== 'running') throw new InputError(`Run ${id} is not running: it is ${status}.`);
    this.#workspace.run('UPDATE jobs SET cancel_requested = 1 WHERE key = ?', id);
    this.#running.get(id)?.stop.abort(new JobStopped('cancelled'));
  }

  async stopAll(status: JobStopped['status']): Promise<void> {
    const running = [...this.#running.values()];
    for (const { stop } of running) stop.abort(new JobStopped(status));
    await Promise.allSettled(running.map(({ finished }) => finished));
  }

  #launch<Config, Result>(kind: JobKind<Config, Result>, config: Config, id: number): JobHandle<Result> {
    const stop = new AbortController();
    const finished = this.#supervise(id, stop, (context) => kind.run(config, context, id));
    this.#running.set(id, { stop, finished });
    finished.catch(() => {}).finally(() => this.#running.delete(id));
    return { id, finished };
  }

  async #supervise<Result>(
    id: number,
    stop: AbortController,
    body: (context: JobContext) => Promise<Result>,
  ): Promise<Result> {
    const { done, total } = readJob(this.#workspace, id);
    let latest = { done, total, message: '' };
    const record = (status: JobStatus, result?: Result): void => {
      const row = this.#workspace.get<{ cancel_requested: number }>(
        `UPDATE jobs SET status = @status, done = @done, total = @total, message = @message, result = @result,
           heartbeat = @now, finished_at = @finishedAt WHERE key = @id RETURNING cancel_requested`,
        {
          ...latest,
          id,
          status,
          now: Date.now(),
          result: JSON.stringify(result) ?? null,
          finishedAt: status === 'running' ? null : new Date().toISOString(),
        },
      );
      if (row?.cancel_requested) stop.abort(new JobStopped('cancelled'));
      this.emit('progress', readJob(this.#workspace, id));
    };
    const heartbeat = setInterval(() => {
      try {
        record('running');
      } catch (error) {
        stop.abort(error);
      }
    }, HEARTBEAT_MS);
    try {
      const result = await body({
        workspace: this.#workspace,
        pool: this.#pool,
        signal: stop.signal,
        progress: (done, total, message = '') => {
          latest = { done, total, message };
        },
      });
      latest.message = '';
      record('done', result);
      return result;
    } catch (thrown) {
      const error = stop.signal.aborted ? stop.signal.reason : thrown;
      latest.message = error instanceof JobStopped ? '' : (error as Error).message;
      record(error instanceof JobStopped ? error.status : 'failed');
      throw error;
    } finally {
      clearInterval(heartbeat);
    }
  }
}

export class JobStopped extends Error {
  readonly status: 'cancelled' | 'interrupted';

  constructor(status: JobStopped['status']) {
    super(`The job was ${status}.`);
    this.status = status;
  }
}
