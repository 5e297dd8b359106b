import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { merge, type Picks } from '../../../core/problem/merge.ts';
import { describePart } from '../../../core/problem/parts.ts';
import { NO_HISTORY } from '../../../core/problem/undo.ts';
import { api } from '../../state/api.ts';
import { reloadProblems, updateProblem } from '../../state/problem-loader.ts';
import { blockedEdits, sendUnsaved, settleConflict, useSaving, withEdit } from '../../state/saving.ts';
import { Failure } from '../../widgets/Messages.tsx';
import { SideBySide } from './SideBySide.tsx';

/** This is not a dialog, since it appears in the middle of typing and must not take the focus. */
export function StaleEdit({ message }: { message: string }): ReactNode {
  const edits = useSaving(useShallow(({ unsaved }) => blockedEdits(unsaved)));
  const [first, last] = [edits[0], edits.at(-1)];
  const { data: theirs, error } = useQuery({
    queryKey: ['stale', first?.editId],
    queryFn: () => first && api.review.part.query({ problem: first.problem, part: first.part }),
  });
  const versions = first &&
    last &&
    theirs && { part: first.part, base: first.before, ours: last.content, theirs: theirs.content };
  const settle = (picks: Picks): void => {
    if (!first || !theirs || !versions) return;
    // The problem changes at once, or a keystroke before the reload would build on what was not picked.
    // The edits that were never stored are no undo steps either.
    updateProblem(first.problem, (open) => ({ ...open, undo: NO_HISTORY }));
    for (const edit of settleConflict(theirs.author, versions, picks))
      updateProblem(edit.problem, (open) => withEdit(open, edit));
    void sendUnsaved().then(() => reloadProblems());
  };
  useEffect(() => {
    if (versions && merge(versions).differences.length === 0) settle({});
  });
  return (
    <section className="stale-edit" aria-label="Conflict">
      <p className="banner" role="alert">
        {message} {theirs && first && `A change to ${describePart(first.part)} by ${theirs.author} came first.`} Your
        edits are not saved until you choose.
      </p>
      <Failure error={error} />
      {theirs && versions && (
        <SideBySide key={theirs.revision} versions={versions} theirAuthor={theirs.author} onSettle={settle} />
      )}
    </section>
  );
}
