import type { ProblemFields } from './fields.ts';
import { fieldDifferences, fieldsOf } from './fields.ts';
import type { Formalization } from './formalization.ts';
import { describeDifference } from './items.ts';

export const REVIEW_STATES = ['unchecked', 'fixed', 'accepted', 'discuss', 'excluded'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

/** The states in which the working formalization is the ground truth. */
export const APPROVED_STATES: readonly ReviewState[] = ['fixed', 'accepted'];

export interface Review {
  state: ReviewState;
  /** Required for `excluded`. */
  reason: string;
  /** For an approval: who gave it, and the problem as they saw it. */
  seen?: Reviewed & { by: string };
}

/** What an approval is about. */
export interface Reviewed {
  formalization: Formalization;
  fields: ProblemFields;
}

export const UNCHECKED: Review = { state: 'unchecked', reason: '' };

export function stateName(state: ReviewState): string {
  return state === 'discuss' ? 'needs discussion' : state;
}

export function describeReview({ state, reason }: Review): string {
  return reason ? `${stateName(state)}: ${reason}` : stateName(state);
}

/** A state as its author gives it. An approval is of the problem as they now see it. */
export function reviewOf({ state, reason }: Review, by: string, { formalization, fields }: Reviewed): Review {
  const review = { state, reason: reason.trim() };
  return APPROVED_STATES.includes(state)
    ? { ...review, seen: { by, formalization, fields: fieldsOf(fields) } }
    : review;
}

export function approvalHolds({ state, seen }: Review, now: Reviewed): boolean {
  if (!APPROVED_STATES.includes(state)) return false;
  return (
    !seen ||
    describeDifference(seen.formalization, now.formalization).length +
      fieldDifferences(seen.fields, now.fields).length ===
      0
  );
}

/**
 * The state that counts. An approval lapses while the problem is not as its reviewer saw it, and holds again if the
 * change is taken back. `change` is the problem's latest.
 */
export function standingOf(review: Review, now: Reviewed, change?: { author: string; label: string }): Review {
  const { state, reason, seen } = review;
  if (!seen || approvalHolds(review, now)) return { state, reason };
  const since = change ? `it was changed by ${change.author} (${change.label})` : 'it was not as it is here';
  return { state: 'unchecked', reason: `${seen.by} marked it ${state}, but ${since}` };
}
