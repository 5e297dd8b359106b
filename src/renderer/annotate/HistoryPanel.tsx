import { type ReactNode, useState } from 'react';
import { WORKING } from '../../core/problem/formalization.ts';
import { FIELDS_PART, partNamed, REVIEW_PART } from '../../core/problem/parts.ts';
import { describeChange, restoreLabel } from '../../core/problem/undo.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { api, useRoute } from '../state/api.ts';
import { apply, partOf, useEditor } from '../state/editor.ts';
import { Button, ItemButton } from '../widgets/Buttons.tsx';
import { Byline } from '../widgets/Display.tsx';
import { Failure } from '../widgets/Messages.tsx';

interface Entry {
  part: string;
  revision: number;
  label: string;
  origin: ReactNode;
}

export function HistoryPanel({ problem }: { problem: StoredProblem }): ReactNode {
  const edited = useEditor((state) => state.open?.part ?? WORKING);
  const { data: history = [], error } = useRoute('history', api.review.history, {
    problem: problem.key,
    parts: edited === WORKING ? undefined : [edited],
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
              <ItemButton
                aria-expanded={name === expanded}
                onClick={() => setExpanded(name === expanded ? undefined : name)}
              >
                {line}
              </ItemButton>
              {name === expanded && <Restore problem={problem.key} part={part} revision={revision} />}
            </li>
          );
        })}
      </ul>
      <p className="panel-note">Every edit is kept. Choose one to see what restoring it would change.</p>
    </>
  );
}

function Restore({ problem, part, revision }: { problem: number; part: string; revision: number }): ReactNode {
  const wanted = { problem, part, revision };
  const { data: content, error } = useRoute('revision', api.review.partAt, wanted);
  const open = useEditor((state) => state.open);
  if (!content || !open) return <Failure error={error} />;
  const before = partOf(open, part);
  const changes = partNamed(part).differences(before, content);
  const restore = (): void => apply({ part, kind: 'restore', label: restoreLabel(revision), before, content });
  return (
    <div className="restore">
      <pre>{changes.join('\n') || 'The problem is like this now.'}</pre>
      <Button disabled={changes.length === 0} onClick={restore}>
        Restore
      </Button>
    </div>
  );
}
