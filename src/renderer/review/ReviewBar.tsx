import { Ban, Check, CircleDashed, type LucideIcon, MessageCircleQuestion, Wrench } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { describeReview, type ReviewState, stateName } from '../../core/problem/review.ts';
import { commandNamed } from '../state/commands.ts';
import { useEditor } from '../state/editor.ts';
import { CommandButton } from '../widgets/CommandButton.tsx';

const LABELS: [ReviewState, string][] = [
  ['accepted', 'Accept'],
  ['fixed', 'Fixed'],
  ['discuss', 'Discuss'],
  ['excluded', 'Exclude'],
];

export const ReviewBar = memo((): ReactNode => {
  const current = useEditor((state) => state.open?.standing.state);
  return <MarkButtons commands="mark" current={current} />;
});

/** `commands` is what the names of the commands begin with. */
export function MarkButtons({ commands, current }: { commands: string; current?: ReviewState }): ReactNode {
  return (
    <fieldset className="review-bar" aria-label="Review">
      {LABELS.map(([state, label]) => (
        <CommandButton key={state} name={`${commands}-${state}`} pressed={current && state === current}>
          <StateIcon state={state} />
          {label}
          <kbd>{commandNamed(`${commands}-${state}`).keys?.[0]}</kbd>
        </CommandButton>
      ))}
    </fieldset>
  );
}

export const ReviewBadge = memo((): ReactNode => {
  const review = useEditor((state) => state.open?.standing);
  if (!review || review.state === 'unchecked') return null;
  return (
    <span className="badge note review-badge" data-testid="review-state" title={describeReview(review)}>
      <StateIcon state={review.state} />
      <span className="clipped">{describeReview(review)}</span>
    </span>
  );
});

export const SignOffPrompt = memo((): ReactNode => {
  const isWaiting = useEditor((state) => state.open?.awaitsJudgement);
  return (
    isWaiting && (
      <p className="sign-off-prompt">
        <b>Sign-off.</b> Accept it if its labels and key say just what the page says. Otherwise correct it, or exclude
        it. Your first mark counts.
      </p>
    )
  );
});

/** Why a problem is back in the queue. */
export const LapsedApproval = memo((): ReactNode => {
  const review = useEditor((state) => state.open?.standing);
  return (
    review?.state === 'unchecked' &&
    review.reason !== '' && <p className="remark flush warning">{`Back in the queue: ${review.reason}.`}</p>
  );
});

const ICONS: Record<ReviewState, LucideIcon> = {
  unchecked: CircleDashed,
  fixed: Wrench,
  accepted: Check,
  discuss: MessageCircleQuestion,
  excluded: Ban,
};

/** With `isNamed` it has a label for screen readers, which it needs where no text beside it names the state. */
export function StateIcon({ state, isNamed }: { state: ReviewState; isNamed?: boolean }): ReactNode {
  const Icon = ICONS[state];
  return <Icon className={`state-icon ${state}`} aria-label={isNamed ? stateName(state) : undefined} />;
}
