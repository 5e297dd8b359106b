import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { describeDifference } from '../../core/editing/difference.ts';
import { describeChange, restoreLabel } from '../../core/editing/timeline.ts';
import type { StoredProblem } from '../../engine/workspace/problems.ts';
import { api } from '../state/api.ts';
import { apply, useEditor, workingOf } from '../state/editor.ts';
import { Failure } from '../widgets/Failure.tsx';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function HistoryPanel({ problem }: { problem: StoredProblem }): ReactNode {
  const { data: history = [], error } = useQuery({
    queryKey: ['history', problem.key],
    queryFn: () => api.annotation.history.query(problem.key),
  });
  const [expanded, setExpanded] = useState<number>();
  const entries = [
    ...history.map((entry) => ({
      revision: entry.revision,
      label: describeChange(entry),
      origin: `${entry.author}, ${TIME.format(new Date(entry.createdAt))}`,
    })),
    { revision: 0, label: 'The source', origin: 'as imported' },
  ];
  return (
    <>
      <Failure error={error} />
      <ul className="history" aria-label="History">
        {entries.map(({ revision, label, origin }) => (
          <li key={revision}>
            <button
              type="button"
              className="item"
              aria-expanded={revision === expanded}
              onClick={() => setExpanded(revision === expanded ? undefined : revision)}
            >
              <span className="grow clipped">{label}</span>
              <span className="muted">{origin}</span>
            </button>
            {revision === expanded && <Restore problem={problem.key} revision={revision} />}
          </li>
        ))}
      </ul>
      <p className="panel-note">Every edit is kept. Choose one to see what restoring it would change.</p>
    </>
  );
}

function Restore(wanted: { problem: number; revision: number }): ReactNode {
  const { data: content, error } = useQuery({
    queryKey: ['revision', wanted],
    queryFn: () => api.annotation.revision.query(wanted),
  });
  const working = useEditor(workingOf);
  if (!content) return <Failure error={error} />;
  const changes = describeDifference(working, content);
  return (
    <div className="restore">
      <pre>{changes.join('\n') || 'The problem is like this now.'}</pre>
      <button
        type="button"
        disabled={changes.length === 0}
        onClick={() => apply({ kind: 'restore', label: restoreLabel(wanted.revision), content })}
      >
        Restore
      </button>
    </div>
  );
}
