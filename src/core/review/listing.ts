import { count } from '../common/numbers.ts';
import { OUTCOMES } from '../grading/outcome.ts';

const SOLVER_OUTCOMES = OUTCOMES.filter((outcome) => !['unanswered', 'truncated', 'blank'].includes(outcome));

/** What the problem list can be filtered by. */
export const PROBLEM_STATES = [
  'edited',
  'unedited',
  'flagged',
  'doubtful-offset',
  'commented',
  'annotated-twice',
  'verified',
  'unverified',
  'proved',
  'unproved',
  ...SOLVER_OUTCOMES,
] as const;
export type ProblemState = (typeof PROBLEM_STATES)[number];

/** `verified` and `unverified` divide the problems that are `proved`. */
export function needsAccount(state: ProblemState | undefined): boolean {
  return state === 'verified' || state === 'unverified';
}

/** `proved` means that the labels, as they now stand, prove the key. */
export function needsVerdict(state: ProblemState | undefined): boolean {
  return (
    needsAccount(state) ||
    state === 'proved' ||
    state === 'unproved' ||
    SOLVER_OUTCOMES.some((outcome) => outcome === state)
  );
}

/** The queue anew, with the problem in hand where it was: fixing it makes it less suspicious, but must not move the reviewer. */
export function keepingPlace(before: readonly number[], fresh: number[], current: number | null): number[] {
  if (current === null || !before.includes(current)) return fresh;
  const passed = new Set(before.slice(0, before.indexOf(current)));
  const others = fresh.filter((key) => key !== current);
  return [...others.filter((key) => passed.has(key)), current, ...others.filter((key) => !passed.has(key))];
}

/** Empty if today's checks have seen every problem. */
export function describeUnaudited({
  problems,
  audited,
  stale,
}: Record<'problems' | 'audited' | 'stale', number>): string {
  const never = problems - audited - stale;
  return [
    never > 0 && `Not audited yet: ${count(never, 'problem')}.`,
    stale > 0 && `Audited by another version, so their findings are stale: ${count(stale, 'problem')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
