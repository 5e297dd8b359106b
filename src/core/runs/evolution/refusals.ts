import type { Step } from './step.ts';

/** So many refusals show that the server will take no reflection, and more rollouts would be wasted. */
export const REFUSALS_BEFORE_PAUSE = 3;

/** The iterations that a server refused, if it has not yet answered one reflection. Such a search has tried nothing. */
export function refusedThroughout(steps: readonly Step[]): Step[] {
  return steps.some(({ reflection }) => reflection) ? [] : steps.filter(({ refusal }) => refusal !== undefined);
}
