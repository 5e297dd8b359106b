import type { Gap } from '../../core/audit/account/entries.ts';
import { type Standing, standingFrom } from '../../core/audit/account/standing.ts';
import { APPROVED_STATES } from '../../core/problem/review.ts';
import { checksVersion, codeVersion } from '../store/code-versions.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { requireDataset } from './datasets.ts';

// A problem's standing follows from its stored outcome, its review state, and the gaps that its audit found.

const IS_APPROVED = `review IN (${APPROVED_STATES.map((state) => `'${state}'`).join(', ')})`;
const IS_PROVED = `last_outcome = 'right'`;
const IS_ACCOUNTED = 'code = @checks AND gap_count IS NOT NULL AND NOT edited';
const ACCOUNTED = `SELECT problem FROM audits INDEXED BY audits_accounted WHERE dataset = @dataset AND ${IS_ACCOUNTED}`;
const HAS_NO_GAP = `(${IS_APPROVED} OR +key IN (${ACCOUNTED} AND gap_count = 0))`;

/** Conditions on `problems`, given `@dataset` and `@checks`. A proved problem without a current account is unverified. */
export const IS_VERIFIED = `${IS_PROVED} AND ${HAS_NO_GAP}`;
export const IS_UNVERIFIED = `${IS_PROVED} AND NOT ${HAS_NO_GAP}`;

export interface StoredStanding {
  key: number;
  /** Null while it is not known: the problem is yet to be solved, or is proved and yet to be accounted for. */
  standing: Standing | null;
  /** Null without a current account. */
  gaps: Gap[] | null;
}

/** In the order of `keys`. It computes nothing. */
export function storedStandings(workspace: Workspace, keys: readonly number[]): StoredStanding[] {
  const rows = workspace.all<{
    key: number;
    isSolved: number;
    isProved: number;
    isApproved: number;
    gaps: string | null;
  }>(
    `SELECT p.key, outcome_code = @solver AS isSolved, ${IS_PROVED} AS isProved, ${IS_APPROVED} AS isApproved,
       (SELECT gaps FROM audits WHERE problem = p.key AND ${IS_ACCOUNTED}) AS gaps
     FROM json_each(@keys) wanted CROSS JOIN problems p ON p.key = wanted.value`,
    { keys: JSON.stringify(keys), solver: codeVersion('verdict'), checks: checksVersion() },
  );
  return rows.map(({ key, isSolved, isProved, isApproved, gaps: stored }) => {
    const gaps: Gap[] | null = stored === null ? null : JSON.parse(stored);
    const isKnown = isSolved && (!isProved || isApproved || gaps);
    // An approval counts before the account is made, and is then taken to close some gap.
    const standing = isKnown ? standingFrom(isProved === 1, gaps?.length ?? 1, isApproved === 1) : null;
    return { key, standing, gaps };
  });
}

/** The proved problems of a filter that have no current account. */
export function withoutAccount(
  workspace: Workspace,
  { dataset, split }: { dataset: string; split?: string },
): number[] {
  return selectKeys(
    workspace,
    `SELECT key FROM problems INDEXED BY problems_listed WHERE dataset = @dataset AND ${IS_PROVED}
       AND (@split IS NULL OR split = @split) AND +key NOT IN (${ACCOUNTED}) ORDER BY position`,
    { dataset: requireDataset(workspace, dataset).key, split: split ?? null, checks: checksVersion() },
  );
}
