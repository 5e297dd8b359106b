import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import { describeEdit } from '../../core/editing/edits.ts';
import { gapInBrief } from '../../core/overlay/gaps.ts';
import { APPROVED_STATES } from '../../core/problem/review.ts';
import { unseenOn, useAccount } from '../state/account.ts';
import { useEditor } from '../state/editor.ts';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { EditText } from './Edits.tsx';
import { mathOf } from './literals/shown-literal.ts';

const SHOWN_EDITS = 2;

/** One gap at a time, with the edits that would close it. */
export const GapBar = memo((): ReactNode => {
  const { result, gaps, current, error } = useAccount();
  const isApproved = useEditor(({ open }) => open !== null && APPROVED_STATES.includes(open.standing.state));
  const gap = gaps[current];
  if (!gap) {
    const note = result ? 'No gap was found between the labels and the page.' : 'Comparing the labels with the page…';
    return (
      <section className="gap-bar row muted" aria-label="Gaps">
        {error ? `The labels could not be compared with the page. ${error}` : note}
      </section>
    );
  }
  const { message, edits } = gap;
  return (
    <section className={`gap-bar row ${isApproved ? '' : 'has-gap'}`} aria-label="Gaps">
      <b>{`Gap ${current + 1} of ${gaps.length}${isApproved ? ', closed by approval' : ''}`}</b>
      <div className="grow">
        <p className="gap-message" title={message}>
          {gapInBrief(gap)}
        </p>
        <p className="row" title={edits.map(describeEdit).join('\n')}>
          {edits.slice(0, SHOWN_EDITS).map((edit) => (
            <EditText key={describeEdit(edit)} edit={edit} isBrief={edits.length > 1 || edit.kind === 'replace'} />
          ))}
          {edits.length > SHOWN_EDITS && <span className="muted">{`and ${edits.length - SHOWN_EDITS} more`}</span>}
        </p>
      </div>
      {edits.length > 0 && (
        <CommandButton name="close-gap">
          Apply <kbd>.</kbd>
        </CommandButton>
      )}
      {gaps.length > 1 && <CommandButton name="next-gap" icon={ChevronRight} />}
    </section>
  );
});

/** Says what the green marks mean, and what is gone and so cannot be marked. */
export const UnseenNote = memo((): ReactNode => {
  const open = useEditor((state) => state.open);
  if (!open) return null;
  const { literals, points, removed } = unseenOn(open);
  const changed = [
    literals.length && count(literals.length, 'literal'),
    points.length && count(points.length, 'keypoint'),
  ];
  const deeds = [
    changed.some(Boolean) && `set ${changed.filter(Boolean).join(' and ')}, marked in green`,
    removed.length > 0 && `removed ${removed.map((text) => mathOf(text) || text).join(', ')}`,
  ].filter(Boolean);
  return (
    deeds.length > 0 && (
      <p className="unseen-note">{`A machine ${deeds.join(', and ')}. Approve the problem once you have seen that.`}</p>
    )
  );
});
