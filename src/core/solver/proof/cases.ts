import type { Reason } from '../facts/claim.ts';
import type { FigureClaims } from '../reading/problem.ts';

/** The names of the steps that begin a case, and that end a proof by cases. */
export const CASE = 'Case';
export const ALL_CASES = 'Every possible case gives it';

export function isSupposed(reason: Reason, { added }: FigureClaims): boolean {
  return reason.by === 'literal' && added?.get(reason.literal) === CASE;
}
