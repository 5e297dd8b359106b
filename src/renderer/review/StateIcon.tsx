import { Ban, Check, CircleDashed, type LucideIcon, MessageCircleQuestion, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ReviewState, stateName } from '../../core/review/states.ts';

const ICONS: Record<ReviewState, LucideIcon> = {
  unchecked: CircleDashed,
  fixed: Wrench,
  accepted: Check,
  discuss: MessageCircleQuestion,
  excluded: Ban,
};

/** `isNamed` where no text beside it says the same. */
export function StateIcon({ state, isNamed }: { state: ReviewState; isNamed?: boolean }): ReactNode {
  const Icon = ICONS[state];
  return <Icon className={`state-icon ${state}`} aria-label={isNamed ? stateName(state) : undefined} />;
}
