import { OUTCOMES } from '../grading/outcome.ts';

/** What the problem list can be filtered by. */
export const PROBLEM_STATES = ['edited', 'unedited', 'flagged', 'doubtful-offset', ...OUTCOMES] as const;
export type ProblemState = (typeof PROBLEM_STATES)[number];
