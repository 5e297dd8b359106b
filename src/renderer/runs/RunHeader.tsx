import type { ReactNode } from 'react';
import { troublesOf } from '../../core/runs/experiments.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api, refresh } from '../state/api.ts';
import { notify, notifyError, openDialog } from '../state/overlays.ts';
import { Button } from '../widgets/Buttons.tsx';
import { CommitField } from '../widgets/CommitField.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';

export function RunHeader({ run }: { run: Run }): ReactNode {
  const { id, status } = run;
  const isRunning = status === 'running';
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
        {isRunning && <RunControl act={() => pause(id)}>Pause</RunControl>}
        {!isRunning && !run.complete && (
          <RunControl className="primary" act={() => api.runs.resume.mutate(id)}>
            Resume
          </RunControl>
        )}
        {!isRunning && <Button onClick={() => openDialog({ name: 'remove', removal: { runs: [id] } })}>Remove…</Button>}
      </header>
      {run.title !== run.setting && <p className="muted">{run.setting}</p>}
      <RunTroubles runs={[run]} />
    </>
  );
}

async function pause(id: number): Promise<void> {
  await api.jobs.pause.mutate(id);
  notify('The run pauses when its calls under way have finished.');
}

/** A button that starts or stops runs. */
export function RunControl({
  act,
  ...props
}: {
  act(): Promise<unknown>;
  className?: string;
  children: string;
}): ReactNode {
  return <Button {...props} onClick={() => act().then(() => refresh('runs'), notifyError)} />;
}

/** Why runs do not go on, if they do not. */
export function RunTroubles({ runs }: { runs: Run[] }): ReactNode {
  return troublesOf(runs).map(({ text, hasFailed, needsResuming }) => (
    <p key={text} className={`remark flush ${hasFailed ? 'error' : 'warning'}`} role="alert">
      {needsResuming ? `${text} Resuming repeats no finished work.` : text}
    </p>
  ));
}
