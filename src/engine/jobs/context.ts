import type { Workspace } from '../workspace/workspace.ts';
import type { WorkerPool } from './pool.ts';

/** What a job's body works with. The body stops by throwing once `signal` is aborted. */
export interface JobContext {
  workspace: Workspace;
  pool: WorkerPool;
  signal: AbortSignal;
  progress(done: number, total: number, message?: string): void;
}
