import { ChevronDown, ChevronUp, Pencil, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { MarkedText } from '../editor/MarkedText.tsx';
import { useEditor } from '../state/editor.ts';
import { OriginalLink } from '../variants/OriginalLink.tsx';
import { Choices } from '../widgets/Choices.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { LapsedApproval, ReviewBadge } from './ReviewBar.tsx';

export function Question({ problem }: { problem: StoredProblem }): ReactNode {
  const canUndo = useEditor((state) => Boolean(state.open?.undo.past.length));
  const canRedo = useEditor((state) => Boolean(state.open?.undo.future.length));
  return (
    <header className="question">
      <div className="row">
        <h2>{problem.id}</h2>
        <span className="muted clipped">{[problem.split, ...problem.shapes, ...problem.goals].join(' · ')}</span>
        {problem.flags.map(({ kind, message }) => (
          <span
            key={kind + message}
            className={`badge ${kind === 'shared-image' ? 'note' : 'warning'}`}
            title={message}
          >
            {kind.replace('-', ' ')}
          </span>
        ))}
        <ReviewBadge />
        <span className="spacer" />
        <CommandButton name="edit-question" icon={Pencil} />
        <CommandButton name="undo" icon={Undo2} disabled={!canUndo} />
        <CommandButton name="redo" icon={Redo2} disabled={!canRedo} />
        <CommandButton name="previous" icon={ChevronUp} />
        <CommandButton name="next" icon={ChevronDown} />
      </div>
      {problem.variant && <OriginalLink problem={problem} variant={problem.variant} />}
      <LapsedApproval />
      <p className="question-text">
        {problem.text ? <MarkedText text={problem.text} /> : <span className="muted">This problem has no text.</span>}
      </p>
      <Choices problem={problem} />
    </header>
  );
}
