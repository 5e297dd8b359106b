import { userInfo } from 'node:os';
import { InputError } from '../../core/common/errors.ts';
import { WorkerPool } from '../jobs/pool.ts';
import { JobRunner } from '../jobs/runner.ts';
import { WorkspaceError } from '../store/trouble.ts';
import { Workspace } from '../store/workspace.ts';

/** The types of the long queries, by name. `server/long-queries.ts` fills this in. */
// biome-ignore lint/suspicious/noEmptyInterface: it is merged with the declaration there
export interface LongQueries {}
type ArgumentsOf<Query> = Query extends (workspace: Workspace, ...args: infer Args) => unknown ? Args : never;

/** An open workspace with its workers: what the window's server and every command work on. */
export class Engine {
  readonly workspace: Workspace;
  readonly batchPool: WorkerPool;
  /** The problem being edited has a worker of its own, so that its verdict never queues behind a batch. */
  readonly livePool = new WorkerPool({ threads: 1 });
  readonly #queryPool = new WorkerPool({ threads: 1 });
  readonly jobs: JobRunner;
  readonly author = process.env.GEOFORM_AUTHOR || loginName();

  constructor(folder: string, { threads, interactive = false }: { threads?: number; interactive?: boolean } = {}) {
    this.workspace = new Workspace(folder);
    this.batchPool = new WorkerPool({ threads, background: interactive });
    this.jobs = new JobRunner(this.workspace, this.batchPool, interactive);
  }

  /** Answers in a thread of its own, while this one goes on with other requests. */
  async query<Name extends keyof LongQueries>(
    name: Name,
    ...args: ArgumentsOf<LongQueries[Name]>
  ): Promise<ReturnType<LongQueries[Name]>> {
    const { folder, trouble } = this.workspace;
    // Opening a folder that is gone would make a new workspace there.
    if (trouble?.kind === 'missing') throw new WorkspaceError('missing');
    const reply = await this.#queryPool.run('query', { folder, name, args });
    if ('refusal' in reply) throw new InputError(reply.refusal);
    return reply.result as ReturnType<LongQueries[Name]>;
  }

  async close(): Promise<void> {
    await this.jobs.stopAll('interrupted');
    await Promise.all([this.batchPool.close(), this.livePool.close(), this.#queryPool.close()]);
    this.workspace.close();
  }
}

function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no entry in the password file.
    return 'unknown';
  }
}
