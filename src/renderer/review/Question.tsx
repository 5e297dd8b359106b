import { ChevronDown, ChevronUp, Pencil, Redo2, Undo2 } from 'lucide-react';
import { Fragment, type ReactNode, useMemo } from 'react';
import { readQuestion } from '../../core/parsers/text/parse-text.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { useEditor } from '../state/editor.ts';
import { Choices } from '../widgets/Choices.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { Prose } from '../widgets/Formula.tsx';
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
      <LapsedApproval />
      <p className="question-text">
        {problem.text ? <MarkedText text={problem.text} /> : <span className="muted">This problem has no text.</span>}
      </p>
      <Choices problem={problem} />
    </header>
  );
}

/** Marks what the text parser passed over, since a draft lacks it. */
function MarkedText({ text }: { text: string }): ReactNode {
  const unread = useMemo(() => readQuestion(text).unread, [text]);
  // A formula between dollar signs is typeset whole.
  const isInFormula = (place: number): boolean => text.slice(0, place).split('$').length % 2 === 0;
  const cuts = unread.flatMap(({ from, to }) => [
    isInFormula(from) ? text.lastIndexOf('$', from - 1) : from,
    isInFormula(to) ? text.indexOf('$', to) + 1 || text.length : to,
  ]);
  const places = [0, ...cuts, text.length].map((_, index, all) => Math.max(...all.slice(0, index + 1)));
  return places.slice(1).map((end, index) => {
    const part = text.slice(places[index], end);
    const key = `${places[index]} ${end} ${index % 2}`;
    const words = (
      <>
        {/^\s/.test(part) && ' '}
        <Prose text={part.trim()} />
        {/\S\s$/.test(part) && ' '}
      </>
    );
    return index % 2 === 0 ? (
      <Fragment key={key}>{words}</Fragment>
    ) : (
      <mark key={key} className="unread" title="The text parser did not read this. Check that the literals say it.">
        {words}
      </mark>
    );
  });
}
