import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../state/api.ts';
import type { JobProgress as Progress } from '../state/engine-events.ts';
import { notifyError } from '../state/overlays.ts';

const VERBS: Record<string, string> = { import: 'Importing', export: 'Exporting', solve: 'Solving' };

export function JobProgress({
  job: { id, kind, done, total },
}: {
  job: Pick<Progress, 'id' | 'kind' | 'done' | 'total'>;
}): ReactNode {
  return (
    <span className="job-progress">
      {VERBS[kind] ?? kind}
      <progress aria-label={VERBS[kind]} max={total || 1} value={total > 0 ? done : undefined} />
      {total > 0 && <span className="figure">{`${done} / ${total}`}</span>}
      <button
        type="button"
        className="icon"
        title="Cancel"
        aria-label={`Cancel the ${kind}`}
        onClick={() => api.jobs.cancel.mutate(id).catch(notifyError)}
      >
        <X />
      </button>
    </span>
  );
}
