import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { describeDifference } from '../../core/editing/difference.ts';
import { describeChange, restoreLabel } from '../../core/editing/timeline.ts';
import { WORKING } from '../../core/model/formalization.ts';
import { fieldDifferences } from '../../core/review/fields.ts';
import { FIELDS_PART, REVIEW_PART } from '../../core/review/parts.ts';
import type { StoredProblem } from '../../engine/workspace/problems.ts';
import { api } from '../state/api.ts';
import { apply, useEditor, workingOf } from '../state/editor.ts';
import { replaceFields } from '../state/review.ts';
import { Byline } from '../widgets/Byline.tsx';
import { Failure } from '../widgets/Failure.tsx';

interface Entry {
  part: string;
  revision: number;
  label: string;
  origin: ReactNode;
}

export function HistoryPanel({ problem }: { problem: StoredProblem }): ReactNode {
  const edited = useEditor((state) => state.open?.part ?? WORKING);
  const { data: history = [], error } = useQuery({
    queryKey: ['history', problem.key, edited],
    queryFn: () => api.review.history.query({ problem: problem.key, parts: edited === WORKING ? undefined : [edited] }),
  });
  const [expanded, setExpanded] = useState<string>();
  const start = (part: string, label: string): Entry => ({
    part,
    label,
    revision: 0,
    origin: edited === WORKING && <span className="muted">as imported</span>,
  });
  const entries: Entry[] = [
    ...history.map((entry) => ({ ...entry, label: describeChange(entry), origin: <Byline {...entry} /> })),
    ...(history.some(({ part }) => part === FIELDS_PART) ? [start(FIELDS_PART, "The source's question")] : []),
    start(edited, edited === WORKING ? 'The source' : 'The empty start'),
  ];
  return (
    <>
      <Failure error={error} />
      <ul className="history" aria-label="History">
        {entries.map(({ part, revision, label, origin }) => {
          const name = `${part} ${revision}`;
          const line = (
            <>
              <span className="grow clipped">{label}</span>
              {origin}
            </>
          );
          if (part === REVIEW_PART)
            return (
              <li key={name} className="row">
                {line}
              </li>
            );
          return (
            <li key={name}>
              <button
                type="button"
                className="item"
                aria-expanded={name === expanded}
                onClick={() => setExpanded(name === expanded ? undefined : name)}
              >
                {line}
              </button>
              {name === expanded && <Restore problem={problem} part={part} revision={revision} />}
            </li>
          );
        })}
      </ul>
      <p className="panel-note">Every edit is kept. Choose one to see what restoring it would change.</p>
    </>
  );
}

function Restore({ problem, part, revision }: { problem: StoredProblem; part: string; revision: number }): ReactNode {
  const wanted = { problem: problem.key, part, revision };
  const { data: content, error } = useQuery({
    queryKey: ['revision', wanted],
    queryFn: () => api.review.partAt.query(wanted),
  });
  const working = useEditor(workingOf);
  if (!content || 'state' in content) return <Failure error={error} />;
  const changes =
    'points' in content
      ? describeDifference(working, content)
      : fieldDifferences(problem, content).flatMap(({ field, from, to }) => [
          `− ${field}: ${from}`,
          `+ ${field}: ${to}`,
        ]);
  const restore = (): void =>
    'points' in content ? apply({ kind: 'restore', label: restoreLabel(revision), content }) : replaceFields(content);
  return (
    <div className="restore">
      <pre>{changes.join('\n') || 'The problem is like this now.'}</pre>
      <button type="button" disabled={changes.length === 0} onClick={restore}>
        Restore
      </button>
    </div>
  );
}
