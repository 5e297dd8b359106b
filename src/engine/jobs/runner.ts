import { EventEmitter } from 'node:events';
import { InputError } from '../../core/common/errors.ts';
import type { Workspace } from '../store/workspace.ts';
import type { RunContext } from './context.ts';
import type { WorkerPool } from './pool.ts';
import { insertJob, type Job, readJob, requestStop, takeOverJob } from './records.ts';
import { JobStopped, StopControl, type StopRequest } from './stop.ts';
import { type Ending, supervise } from './supervise.ts';

export interface JobKind<Config, Result> {
  name: string;
  /** Its work stands without its record, so it has succeeded even if a full disk keeps that from being written. */
  isRecordOptional?: true;
  /** Runs in the transaction that records the job; throwing leaves no job behind. */
  prepare?(config: Config, workspace: Workspace, id: number): void;
  /** Does what is still missing: resuming calls it again. */
  run(config: Config, context: RunContext): Promise<Result>;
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
  readonly #isWatched: boolean;
  readonly #running = new Map<number, { stopControl: StopControl; finished: Promise<unknown> }>();
  /** How jobs ended whose records still say that they run. */
  readonly #unwritten = new Map<number, Ending>();

  constructor(workspace: Workspace, pool: WorkerPool, isWatched: boolean) {
    super();
    this.#isWatched = isWatched;
    this.#workspace = workspace;
    this.#pool = pool;
  }

  read(id: number): Job {
    const job = readJob(this.#workspace, id);
    const isStale = job.status === 'running' || job.status === 'interrupted';
    return isStale ? { ...job, ...this.#unwritten.get(id) } : job;
  }

  start<Config, Result>(kind: JobKind<Config, Result>, config: Config): JobHandle<Result> {
    return this.launch(kind, config, this.record(kind, config));
  }

  /** For jobs that start together or not at all: record each in one transaction, and then launch each. */
  record<Config, Result>(kind: JobKind<Config, Result>, config: Config): number {
    return this.#workspace.transaction(() => {
      const id = insertJob(this.#workspace, kind.name, config);
      kind.prepare?.(config, this.#workspace, id);
      return id;
    });
  }

  resume<Config, Result>(kind: JobKind<Config, Result>, id: number): JobHandle<Result> {
    const job = this.#workspace.transaction(() => {
      const found = this.read(id);
      if (found.kind !== kind.name) throw new InputError(`Job ${id} is not a ${kind.name} run.`);
      // After the computer has slept, a job of this process looks interrupted until its next heartbeat.
      const isHere = found.status === 'interrupted' && this.#running.has(id);
      if (found.status === 'running' || isHere) throw new InputError(`Run ${id} is still running.`);
      takeOverJob(this.#workspace, id);
      return found;
    });
    return this.launch(kind, job.config as Config, id);
  }

  /** The job's owner, here or in another process, stops at its next heartbeat. A pause lets calls under way finish. */
  stop(id: number, how: StopRequest): void {
    const { status } = readJob(this.#workspace, id);
    if (status !== 'running') throw new InputError(`Run ${id} is not running: it is ${status}.`);
    requestStop(this.#workspace, id, how);
    this.#running.get(id)?.stopControl.stop(new JobStopped(how));
  }

  async stopAll(status: JobStopped['status']): Promise<void> {
    const running = [...this.#running.values()];
    for (const { stopControl } of running) stopControl.stop(new JobStopped(status));
    await Promise.allSettled(running.map(({ finished }) => finished));
  }

  launch<Config, Result>(kind: JobKind<Config, Result>, config: Config, id: number): JobHandle<Result> {
    const stopControl = new StopControl();
    this.#unwritten.delete(id);
    const announce = (unwritten?: Ending): void => {
      if (unwritten) this.#unwritten.set(id, unwritten);
      this.emit('progress', this.read(id));
    };
    const { isRecordOptional } = kind;
    const place = { workspace: this.#workspace, pool: this.#pool, isWatched: this.#isWatched, id, isRecordOptional };
    const finished = supervise(place, stopControl, announce, (context) => kind.run(config, context));
    this.#running.set(id, { stopControl, finished });
    finished
      .catch(() => {})
      .finally(() => this.#running.get(id)?.stopControl === stopControl && this.#running.delete(id));
    return { id, finished };
  }
}
