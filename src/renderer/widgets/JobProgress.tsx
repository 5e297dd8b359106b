import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeProgress } from '../../core/common/wording.ts';
import { api } from '../state/api.ts';
import type { RunningJob } from '../state/engine-events.ts';
import { jobName } from '../state/job-notices.ts';
import { notifyError } from '../state/overlays.ts';
import { IconButton } from './Buttons.tsx';

export function JobProgress({ job }: { job: RunningJob }): ReactNode {
  const { id, kind, done, total } = job;
  const name = jobName(kind);
  return (
    <span className="job-progress">
      {name}
      <progress aria-label={name} max={total || 1} value={total > 0 ? done : undefined} />
      {job.isWaiting && (
        <span className="badge warning" title={job.message}>
          waiting for a server
        </span>
      )}
      {total > 0 && !job.isWaiting && <span className="figure clipped">{describeProgress(job)}</span>}
      <IconButton
        icon={X}
        title="Cancel"
        label={`Cancel ${name.toLowerCase()}`}
        onClick={() => api.jobs.cancel.mutate(id).catch(notifyError)}
      />
    </span>
  );
}
