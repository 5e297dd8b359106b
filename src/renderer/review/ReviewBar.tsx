import { memo, type ReactNode } from 'react';
import { describeReview, type ReviewState } from '../../core/review/states.ts';
import { CommandButton } from '../shell/CommandButton.tsx';
import { commandNamed } from '../shell/commands.ts';
import { useEditor } from '../state/editor.ts';
import { StateIcon } from './StateIcon.tsx';

const LABELS: [ReviewState, string][] = [
  ['accepted', 'Accept'],
  ['fixed', 'Fixed'],
  ['discuss', 'Discuss'],
  ['excluded', 'Exclude'],
];

export const ReviewBar = memo((): ReactNode => {
  const current = useEditor((state) => state.open?.review.state);
  return (
    <fieldset className="review-bar" aria-label="Review">
      {LABELS.map(([state, label]) => (
        <CommandButton key={state} name={`mark-${state}`} pressed={state === current}>
          <StateIcon state={state} />
          {label}
          <kbd>{commandNamed(`mark-${state}`).keys?.[0]}</kbd>
        </CommandButton>
      ))}
    </fieldset>
  );
});

export const ReviewBadge = memo((): ReactNode => {
  const review = useEditor((state) => state.open?.review);
  if (!review || review.state === 'unchecked') return null;
  return (
    <span className="badge note review-badge" data-testid="review-state" title={describeReview(review)}>
      <StateIcon state={review.state} />
      <span className="clipped">{describeReview(review)}</span>
    </span>
  );
});
