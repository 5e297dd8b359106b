import type { ReactNode } from 'react';
import { troublesOf } from '../../core/runs/experiments.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api, refresh } from '../state/api.ts';
import { notify, notifyError, openDialog } from '../state/overlays.ts';
import { Button } from '../widgets/Buttons.tsx';
import { CommitField } from '../widgets/CommitField.tsx';
import { JobProgress } from '../widgets/JobProgress.tsx';

export function RunHeader({ run }: { run: Run }): ReactNode {
  const { id, title } = run;
  const pause = (): Promise<void> =>
    api.jobs.pause.mutate(id).then(() => notify('The run pauses when its calls under way have finished.'));
  return (
    <>
      <RunsHeader
        subject={{ noun: 'Run', id, title, runs: [run] }}
        rename={(text) => api.housekeeping.renameRun.mutate({ run: id, title: text })}
        stops={{ Pause: pause }}
        resume={() => api.runs.resume.mutate(id)}
      />
      {title !== run.setting && <p className="muted">{run.setting}</p>}
      <RunTroubles runs={[run]} />
    </>
  );
}

interface Props {
  subject: { noun: 'Run' | 'Experiment'; id: number; title: string; runs: [Run, ...Run[]] };
  rename(title: string): Promise<unknown>;
  /** The ways to stop it, by their buttons' texts. */
  stops: Record<string, () => Promise<unknown>>;
  resume(): Promise<unknown>;
}

/** The title and the controls of a run, or of a whole experiment. */
export function RunsHeader({ subject: { noun, id, title, runs }, rename, stops, resume }: Props): ReactNode {
  const isRunning = runs.some(({ status }) => status === 'running');
  const canResume = runs.some(({ status, complete }) => status !== 'running' && !complete);
  const show = (change: Promise<unknown>): unknown => change.then(() => refresh('runs'), notifyError);
  const control = (text: string, act: () => Promise<unknown>, className?: string): ReactNode => (
    <Button key={text} className={className} onClick={() => show(act())}>
      {text}
    </Button>
  );
  const removal = { runs: runs.map((run) => run.id) };
  return (
    <header className="row">
      <h2>{`${noun} ${id}`}</h2>
      <CommitField
        label={`Title of the ${noun.toLowerCase()}`}
        className="run-title grow"
        value={title}
        onCommit={(text) => show(rename(text))}
      />
      <span className="muted">{new Date(runs[0].createdAt).toLocaleString()}</span>
      {isRunning && noun === 'Run' && <JobProgress job={runs[0]} />}
      {isRunning && Object.entries(stops).map(([text, stop]) => control(text, stop))}
      {canResume && control('Resume', resume, 'primary')}
      {!isRunning && <Button onClick={() => openDialog({ name: 'remove', removal })}>Remove…</Button>}
    </header>
  );
}

/** Why runs do not go on, if they do not. */
export function RunTroubles({ runs }: { runs: Run[] }): ReactNode {
  return troublesOf(runs).map(({ text, hasFailed, needsResuming }) => (
    <p key={text} className={`remark flush ${hasFailed ? 'error' : 'warning'}`} role="alert">
      {needsResuming ? `${text} Resuming repeats no finished work.` : text}
    </p>
  ));
}
