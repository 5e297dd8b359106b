import { OUTCOMES } from '../grading/outcome.ts';

const SOLVER_OUTCOMES = OUTCOMES.filter((outcome) => !['unanswered', 'truncated'].includes(outcome));

/** What the problem list can be filtered by. */
export const PROBLEM_STATES = [
  'edited',
  'unedited',
  'flagged',
  'doubtful-offset',
  'commented',
  'annotated-twice',
  'proved',
  'unproved',
  ...SOLVER_OUTCOMES,
] as const;
export type ProblemState = (typeof PROBLEM_STATES)[number];

/** `proved` means that the labels, as they now stand, prove the key. */
export function needsVerdict(state: ProblemState | undefined): boolean {
  return state === 'proved' || state === 'unproved' || SOLVER_OUTCOMES.some((outcome) => outcome === state);
}
