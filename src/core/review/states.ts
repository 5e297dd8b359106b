export const REVIEW_STATES = ['unchecked', 'fixed', 'accepted', 'discuss', 'excluded'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

/** The states in which the working formalization is the ground truth. */
export const APPROVED_STATES: readonly ReviewState[] = ['fixed', 'accepted'];

export interface Review {
  state: ReviewState;
  /** Required for `excluded`. */
  reason: string;
}

export const UNCHECKED: Review = { state: 'unchecked', reason: '' };

export function stateName(state: ReviewState): string {
  return state === 'discuss' ? 'needs discussion' : state;
}

export function describeReview({ state, reason }: Review): string {
  return reason ? `${stateName(state)}: ${reason}` : stateName(state);
}
