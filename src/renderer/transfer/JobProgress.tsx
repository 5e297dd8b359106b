import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeProgress } from '../../core/text/progress.ts';
import { api } from '../state/api.ts';
import type { JobProgress as Progress } from '../state/engine-events.ts';
import { notifyError } from '../state/overlays.ts';

const VERBS: Record<string, string> = {
  import: 'Importing',
  export: 'Exporting',
  release: 'Releasing',
  preview: 'Auditing',
  'bulk-fix': 'Fixing',
  'bulk-undo': 'Undoing',
  detect: 'Detecting',
  audit: 'Auditing',
  solve: 'Solving',
  formalize: 'Formalizing',
  propose: 'Formalizing',
  evaluate: 'Evaluating',
  evolve: 'Evolving',
  trial: 'Trying',
};

export function JobProgress({ job }: { job: Progress }): ReactNode {
  const { id, kind, done, total } = job;
  return (
    <span className="job-progress">
      {VERBS[kind] ?? kind}
      <progress aria-label={VERBS[kind]} max={total || 1} value={total > 0 ? done : undefined} />
      {total > 0 && <span className="figure">{describeProgress(job)}</span>}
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
