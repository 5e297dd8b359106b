import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api, refresh } from '../state/api.ts';
import { notify, notifyError, openDialog } from '../state/overlays.ts';
import { CommitField } from '../widgets/CommitField.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';

export function RunHeader({ run }: { run: Run }): ReactNode {
  const { id, status } = run;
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
        <CommitField
          label="Title of the run"
          className="run-title grow"
          value={run.title}
          onCommit={(title) =>
            api.housekeeping.renameRun.mutate({ run: id, title }).then(() => refresh('runs'), notifyError)
          }
        />
        <span className="muted">{new Date(run.createdAt).toLocaleString()}</span>
        {isRunning && <JobProgress job={run} />}
        {isRunning &&
          control('Pause', () =>
            api.jobs.pause.mutate(id).then(() => notify('The run pauses when its calls under way have finished.')),
          )}
        {!isRunning && !run.complete && control('Resume', () => api.runs.resume.mutate(id), 'primary')}
        {!isRunning && (
          <button type="button" onClick={() => openDialog({ name: 'remove', removal: { runs: [id] } })}>
            Remove…
          </button>
        )}
      </header>
      {run.title !== run.setting && <p className="muted">{run.setting}</p>}
      <RunTrouble run={run} name="This run" />{' '}
    </>
  );
}

/** Why a run does not go on, if it does not. */
export function RunTrouble({
  run: { status, message, counts, complete, isWaiting },
  name,
}: {
  run: Run;
  name: string;
}): ReactNode {
  if (isWaiting)
    return (
      <p className="remark flush warning" role="alert">
        {message} It goes on by itself when the server answers.
      </p>
    );
  if (complete || status === 'running') return null;
  const what =
    status === 'done'
      ? `is incomplete: ${count(counts.failed, 'problem')} failed, and the figures leave them out.`
      : `${status === 'failed' ? 'failed' : status === 'paused' ? 'is paused' : `was ${status}`}. ${message}`;
  return (
    <p
      className={`remark flush ${status === 'failed' ? 'error' : 'warning'}`}
      role="alert"
    >{`${name} ${what} Resuming repeats no finished work.`}</p>
  );
}
