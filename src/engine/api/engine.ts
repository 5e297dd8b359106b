import { userInfo } from 'node:os';
import { WorkerPool } from '../jobs/pool.ts';
import { JobRunner } from '../jobs/runner.ts';
import { Workspace } from '../store/workspace.ts';

/** An open workspace with its workers: what the window's server and every command work on. */
export class Engine {
  readonly workspace: Workspace;
  readonly batchPool: WorkerPool;
  /** The problem being edited has a worker of its own, so that its verdict never queues behind a batch. */
  readonly livePool = new WorkerPool({ threads: 1 });
  readonly jobs: JobRunner;
  readonly author = process.env.GEOFORM_AUTHOR || loginName();

  constructor(folder: string, { threads, interactive = false }: { threads?: number; interactive?: boolean } = {}) {
    this.workspace = new Workspace(folder);
    this.batchPool = new WorkerPool({ threads, background: interactive });
    this.jobs = new JobRunner(this.workspace, this.batchPool);
  }

  async close(): Promise<void> {
    await this.jobs.stopAll('interrupted');
    await Promise.all([this.batchPool.close(), this.livePool.close()]);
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
