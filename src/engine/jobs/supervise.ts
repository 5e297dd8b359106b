import { withoutWaiting } from '../store/short-transactions.ts';
import { troubleOf, WorkspaceError } from '../store/trouble.ts';
import type { RunContext } from './context.ts';
import { causeToStop, type Job, type JobStatus, readJob, WAITING, writeProgress } from './records.ts';
import { JobStopped, type StopControl } from './stop.ts';

const HEARTBEAT_MS = 250;
/** A grid has dozens of runs that mostly wait, and need not all write. */
const LONGEST_UNWRITTEN_MS = 5000;
const TAKEN_OVER = 'Another process took the job over while this one was silent.';

type Place = Pick<RunContext, 'workspace' | 'pool' | 'id' | 'isWatched'> & { isRecordOptional?: boolean };

export type Ending = Pick<Job, 'status' | 'message'> & { result?: unknown };

/**
 * Runs a job's body and keeps its record up to date: progress, heartbeat, and how it ended. `recorded` is given the
 * ending when that could not be written, as on a full disk.
 */
export async function supervise<Result>(
  place: Place,
  stopControl: StopControl,
  recorded: (unwritten?: Ending) => void,
  body: (context: RunContext) => Promise<Result>,
): Promise<Result> {
  const { workspace, id } = place;
  const { done, total } = readJob(workspace, id);
  let latest = { done, total, message: '' };
  let first: { done: number; at: number } | undefined;

  let changes = '';
  const waits = new Map<string, string>();
  let written = { state: '', at: 0 };

  const record = (status: JobStatus, result?: Result): void => {
    const now = Date.now();
    const [reason] = status === 'running' ? waits.values() : [];
    const shown = reason === undefined ? latest : { ...latest, message: WAITING + reason };
    const state = JSON.stringify([status, shown]);
    const isNews = state !== written.state || now - written.at >= LONGEST_UNWRITTEN_MS;
    const pace = first && latest.done > first.done ? (now - first.at) / (latest.done - first.done) : undefined;
    const msLeft = status === 'running' && pace !== undefined ? Math.round(pace * (latest.total - latest.done)) : null;
    const write = (): void => writeProgress(workspace, id, { ...shown, status, result, msLeft });
    if (status !== 'running') write();
    else if (isNews) withoutWaiting(workspace, write);
    if (isNews) written = { state, at: now };
    const cause = causeToStop(workspace, id);
    if (cause)
      stopControl.stop(cause === 'taken over' ? new JobStopped('interrupted', TAKEN_OVER) : new JobStopped(cause));
    recorded();
  };
  const heartbeat = setInterval(() => {
    try {
      record('running');
    } catch (error) {
      // Another process's long transaction is no reason to give up.
      if (troubleOf(error)?.kind !== 'busy') stopControl.stop(error as Error);
    }
  }, HEARTBEAT_MS);

  try {
    const result = await body({
      ...place,
      signal: stopControl.signal,
      abortSignal: stopControl.abortSignal,
      pause: (reason) => stopControl.stop(new JobStopped('paused', reason)),
      wait: (cause, reason) => void (reason === undefined ? waits.delete(cause) : waits.set(cause, reason)),
      noteChanges(sentences) {
        changes = sentences;
      },
      progress(done, total, message = '') {
        if (!first || done < latest.done) first = { done, at: Date.now() };
        latest = { done, total, message };
      },
    });
    latest.message = '';
    try {
      record('done', result);
    } catch (error) {
      if (!place.isRecordOptional) throw error;
      recorded({ status: 'done', message: '', result });
    }
    return result;
  } catch (thrown) {
    const error = stopControl.stop(thrown as Error);
    if (changes) error.message += ` ${changes}`;
    latest.message = error instanceof JobStopped && !changes ? error.reason : error.message;
    const status = error instanceof JobStopped ? error.status : 'failed';
    try {
      record(status);
    } catch {
      recorded({ status, message: latest.message });
    }
    if (error instanceof WorkspaceError) workspace.noteFailure(error);
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}
