import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api, refresh } from '../state/api.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { JobProgress } from '../widgets/JobProgress.tsx';

export function RunHeader({ run }: { run: Run }): ReactNode {
  const { id, status, message, counts } = run;
  const isRunning = status === 'running';
  const control = (text: string, act: () => Promise<unknown>, className?: string): ReactNode => (
    <button type="button" className={className} onClick={() => act().then(() => refresh('runs'), notifyError)}>
      {text}
    </button>
  );
  return (
    <>
      <header className="row">
        <h2>Run {id}</h2>
        <span className="muted grow">{`${run.title} · ${new Date(run.createdAt).toLocaleString()}`}</span>
        {isRunning && <JobProgress job={run} />}
        {isRunning &&
          control('Pause', () =>
            api.jobs.pause.mutate(id).then(() => notify('The run pauses when its calls under way have finished.')),
          )}
        {!isRunning && !run.complete && control('Resume', () => api.runs.resume.mutate(id), 'primary')}
      </header>
      {!isRunning && !run.complete && (
        <p className={`remark flush ${status === 'failed' ? 'error' : 'warning'}`} role="alert">
          {status === 'done'
            ? `Incomplete: ${count(counts.failed, 'problem')} failed, and the figures leave them out.`
            : `This run is ${status}. ${message}`}{' '}
          Resuming repeats no finished work.
        </p>
      )}
    </>
  );
}
