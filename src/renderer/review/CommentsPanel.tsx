import { Pin as PinIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { v4 as uuid } from 'uuid';
import { create } from 'zustand';
import { type Comment, describePin, type Pin } from '../../core/review/comments.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { FIELDS } from '../editor/fields.ts';
import { revealLiteral } from '../editor/literals/actions.ts';
import { pointingAt } from '../editor/literals/shown-literal.ts';
import { api } from '../state/api.ts';
import { select, useEditor, working, workingOf } from '../state/editor.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { reloadProblems } from '../state/problem-loader.ts';
import { useAction } from '../state/use-action.ts';
import { Button, LinkButton } from '../widgets/Buttons.tsx';
import { Choose } from '../widgets/Choose.tsx';
import { Byline } from '../widgets/Display.tsx';
import { Failure } from '../widgets/Messages.tsx';

interface Draft {
  text: string;
  pin: Pin | null;
}

const NO_DRAFT: Draft = { text: '', pin: null };

/** Unsent comments, by problem, so that they outlast a visit to another panel or problem. */
const useDrafts = create<Record<number, Draft | undefined>>(() => ({}));

function changeDraft(problem: number, change: Partial<Draft>): void {
  useDrafts.setState((drafts) => ({ [problem]: { ...NO_DRAFT, ...drafts[problem], ...change } }));
}

/** The literal under the cursor, or else the selected keypoint. */
export function pinToSelection(): void {
  const { open, literal, selection } = useEditor.getState();
  const [point] = selection.points;
  if (open && literal?.trim()) changeDraft(open.problem.key, { pin: { kind: 'literal', target: literal } });
  else if (open && point) changeDraft(open.problem.key, { pin: { kind: 'point', target: point } });
}

export function CommentsPanel({ problem }: { problem: StoredProblem }): ReactNode {
  const comments = useEditor((state) => state.open?.comments) ?? [];
  const assignees = useEditor((state) => state.open?.assignees) ?? [];
  return (
    <>
      <CommentForm problem={problem.key} />
      <ul className="comments" aria-label="Comments">
        {comments.toReversed().map((comment) => (
          <CommentItem key={comment.id} problem={problem.key} comment={comment} />
        ))}
      </ul>
      {comments.length === 0 && (
        <p className="panel-note">
          No comments yet. F7 starts one on the literal under the cursor or the selected keypoint.
        </p>
      )}
      {assignees.length > 0 && <p className="panel-note">Assigned to {assignees.join(', ')}.</p>}
    </>
  );
}

function CommentForm({ problem }: { problem: number }): ReactNode {
  const { text, pin } = useDrafts((drafts) => drafts[problem]) ?? NO_DRAFT;
  const { points, literals } = useEditor(workingOf);
  const pins: Pin[] = [
    ...points.map(({ name }): Pin => ({ kind: 'point', target: name })),
    ...literals.map((literal): Pin => ({ kind: 'literal', target: literal.text })),
    ...(pin ? [pin] : []),
  ];
  const byName = new Map(pins.map((each) => [describePin(each), each]));
  const sending = useAction({
    mutationFn: async () => {
      await api.review.comment.mutate({ problem, id: uuid().slice(0, 8), text, pin });
      changeDraft(problem, NO_DRAFT);
      document.getElementById(FIELDS.comment)?.blur();
      await reloadProblems([problem]);
    },
  });
  return (
    <form className="row panel-tools comment-form" onSubmit={() => sending.mutate()}>
      <input
        id={FIELDS.comment}
        className="grow"
        aria-label="Comment"
        placeholder="Write a comment"
        autoComplete="off"
        value={text}
        onChange={({ target }) => changeDraft(problem, { text: target.value })}
      />
      <Choose
        label="Pin to"
        value={pin ? describePin(pin) : undefined}
        options={[...byName.keys()]}
        any={{ name: 'Not pinned', onChoose: () => changeDraft(problem, { pin: null }) }}
        onChange={(name) => changeDraft(problem, { pin: byName.get(name) })}
      />
      <button type="submit" disabled={text.trim() === '' || sending.isPending}>
        Add
      </button>
      <Failure error={sending.error} />
    </form>
  );
}

function CommentItem({ problem, comment }: { problem: number; comment: Comment }): ReactNode {
  const { id, text, pin, resolvedBy } = comment;
  const resolve = (): Promise<void> =>
    api.review.resolveComment.mutate({ problem, id }).then(() => reloadProblems([problem]), notifyError);
  return (
    <li className={resolvedBy === null ? undefined : 'muted'}>
      <div className="row">
        <Byline {...comment} />
        <span className="spacer" />
        {resolvedBy === null ? (
          <LinkButton onClick={resolve}>Resolve</LinkButton>
        ) : (
          <small>Resolved by {resolvedBy}</small>
        )}
      </div>
      {pin && <PinButton pin={pin} />}
      <p>{text}</p>
    </li>
  );
}

function PinButton({ pin }: { pin: Pin }): ReactNode {
  const { kind, target } = pin;
  const goThere = (): void => {
    const literal = working().literals.find(({ text }) => text === target);
    if (kind === 'literal' && literal) revealLiteral(literal);
    else if (kind === 'point' && working().points.some(({ name }) => name === target)) select([target]);
    else notify(`The problem no longer has ${describePin(pin)}.`);
  };
  const lights = kind === 'point' ? pointingAt([], [target]) : pointingAt([target]);
  return (
    <Button className="link pin" onClick={goThere} {...lights}>
      <PinIcon />
      <code className="clipped">{describePin(pin)}</code>
    </Button>
  );
}
