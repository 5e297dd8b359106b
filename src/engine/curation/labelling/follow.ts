import type { Engine } from '../../api/engine.ts';
import type { RunContext } from '../../jobs/context.ts';
import { type Job, WAITING } from '../../jobs/records.ts';
import type { JobHandle } from '../../jobs/runner.ts';
import { JobStopped } from '../../jobs/stop.ts';

/** Starts a job as a step of labelling. Its progress is the labelling's, and whatever stops the one stops the other. */
export async function followStep<Result>(
  { jobs }: Engine,
  context: RunContext,
  step: string,
  start: () => JobHandle<Result>,
): Promise<{ id: number; result: Result }> {
  const { signal, abortSignal } = context;
  signal.throwIfAborted();
  const { id, finished } = start();
  const show = (job: Job): void => {
    if (job.id !== id) return;
    context.progress(job.done, job.total, step);
    context.wait('model', job.isWaiting ? job.message.slice(WAITING.length) : undefined);
  };
  // A moment later, since a cancellation aborts the two signals in turn and would first look like a pause.
  const stop = (): void =>
    queueMicrotask(() => {
      if (jobs.read(id).status === 'running') jobs.stop(id, abortSignal.aborted ? 'cancelled' : 'paused');
    });
  jobs.on('progress', show);
  for (const each of [signal, abortSignal]) each.addEventListener('abort', stop);
  try {
    return { id, result: await finished };
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof JobStopped)) throw error;
    throw context.pause(`${error.reason || `Job ${id} was ${error.status}.`} Label again to go on.`);
  } finally {
    jobs.off('progress', show);
    for (const each of [signal, abortSignal]) each.removeEventListener('abort', stop);
  }
}
