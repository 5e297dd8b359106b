import type { Workspace } from '../store/workspace.ts';
import type { WorkerPool } from './pool.ts';

/** What a job's body works with. The body stops by throwing once `signal` is aborted. */
export interface JobContext {
  workspace: Workspace;
  pool: WorkerPool;
  signal: AbortSignal;
  progress(done: number, total: number, message?: string): void;
  /** Says, in sentences, what the job has changed so far. If it then stops, its error ends with that. */
  noteChanges?(changes: string): void;
}

/** The context of a job that has a record in the workspace. */
export interface RunContext extends JobContext {
  id: number;
  /** Like `signal`, but a pause leaves it alone, so that calls under way finish and are kept. */
  abortSignal: AbortSignal;
  /** It runs in the window, where a person sees what it waits for. */
  isWatched: boolean;
  /** Says why the job stands still, or that this cause is gone. It goes on by itself. */
  wait(cause: string, reason: string | undefined): void;
  /** Stops the job until someone resumes it. Returns the error to throw. */
  pause(reason: string): Error;
}

/** For work that also runs outside a job, while a person waits. */
export type WorkContext = Pick<JobContext, 'workspace' | 'pool'> & Partial<Pick<JobContext, 'signal' | 'progress'>>;
