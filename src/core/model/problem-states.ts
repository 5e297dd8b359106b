import { OUTCOMES } from '../grading/outcome.ts';

const SOLVER_OUTCOMES = OUTCOMES.filter((outcome) => outcome !== 'unanswered' && outcome !== 'truncated');

/** What the problem list can be filtered by. */
export const PROBLEM_STATES = [
  'edited',
  'unedited',
  'flagged',
  'doubtful-offset',
  'commented',
  'annotated-twice',
  ...SOLVER_OUTCOMES,
] as const;
export type ProblemState = (typeof PROBLEM_STATES)[number];
