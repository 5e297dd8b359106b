import { useQuery } from '@tanstack/react-query';
import type { Job } from '../../engine/jobs/records.ts';
import { api } from './api.ts';
import { allSaved } from './saving.ts';
import { type FormAction, useAction } from './use-action.ts';

const POLL_MS = 150;
const ALL_OR_NOTHING = ['import', 'export', 'release'];

export interface FormJob<Result> extends FormAction {
  isBusy: boolean;
  result: Result | undefined;
  /** How many of its replies came from the cache. */
  cached: number;
  /** When it was last started here, or 0. */
  startedAt: number;
}

/** A job that a form starts and then watches. It goes on if the form is closed. */
export function useJob<Result>(start: () => Promise<number>): FormJob<Result> {
  const starting = useAction({ mutationFn: () => allSaved().then(start) });
  const id = starting.data;
  const watching = useQuery({
    // A job that is resumed keeps its number.
    queryKey: ['job', id, starting.submittedAt],
    queryFn: () => api.jobs.read.query(id as number) as Promise<Job>,
    enabled: id !== undefined,
    refetchInterval: ({ state }) => (state.data?.status ?? 'running') === 'running' && POLL_MS,
  });
  const job = watching.data;
  const hasStopped = job !== undefined && job.status !== 'running';
  return {
    submit: () => starting.mutate(),
    isBusy: starting.isPending || (id !== undefined && !hasStopped),
    cached: job?.usage.cached ?? 0,
    startedAt: starting.submittedAt,
    running: hasStopped ? undefined : job,
    result: job?.status === 'done' ? (job.result as Result) : undefined,
    error:
      starting.error ?? watching.error ?? (hasStopped && job.status !== 'done' && (job.message || stoppedMessage(job))),
  };
}

/** Of a form's jobs, the one whose result or error is news. */
export function latestOf<Each extends FormJob<unknown>>(first: Each, ...others: Each[]): Each {
  return others.reduce((latest, job) => (job.startedAt > latest.startedAt ? job : latest), first);
}

function stoppedMessage({ kind, status }: Job): string {
  return ALL_OR_NOTHING.includes(kind) ? `It was ${status}; nothing was written.` : `It was ${status}.`;
}
