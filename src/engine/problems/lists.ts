import type { Flag } from '../../core/problem/problem.ts';
import type { Review, ReviewState } from '../../core/problem/review.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { SOURCE_SPLIT, type StoredProblem } from './problems.ts';

// Queries over all problems of a data set. Those that the list of problems makes are in `search.ts`.

/** In the order of the keys, in which a table that is keyed by problem is quickest to go through. */
export function allKeys(workspace: Workspace, dataset: number): number[] {
  return selectKeys(workspace, 'SELECT key FROM problems WHERE dataset = ?', dataset);
}

export function keysInState(workspace: Workspace, dataset: number, state: ReviewState): number[] {
  return selectKeys(workspace, 'SELECT key FROM problems WHERE dataset = ? AND review = ?', dataset, state);
}

/** A list for each of the source's splits, without the problems that were added or have the review `except`. */
export function keysBySourceSplit(workspace: Workspace, dataset: number, except: Review): number[][] {
  const sql = `SELECT json_group_array(key) FROM problems p
    WHERE dataset = ? AND added_as IS NULL AND (review, review_reason) <> (?, ?) GROUP BY ${SOURCE_SPLIT}`;
  return workspace.column<string>(sql, dataset, except.state, except.reason).map((keys) => JSON.parse(keys));
}

export function keysWithFlag(workspace: Workspace, dataset: number, kind: Flag['kind']): number[] {
  const sql = `SELECT key FROM problems INDEXED BY problems_listed WHERE dataset = ? AND (flags <> '[]') = 1 AND instr(flags, ?)`;
  return selectKeys(workspace, sql, dataset, JSON.stringify(kind));
}

export interface Question extends Pick<StoredProblem, 'key' | 'id' | 'split' | 'text'> {
  pixels: string | null;
  /** As JSON. */
  choices: string;
}

/** In the source's order. */
export function questionsOf(workspace: Workspace, dataset: number): Question[] {
  const sql =
    'SELECT key, id, split, pixel_hash AS pixels, text, choices FROM problems WHERE dataset = ? ORDER BY position';
  return workspace.all(sql, dataset);
}

export type Pictured = Pick<Question, 'key' | 'id' | 'split' | 'pixels'>;

/** The problems whose picture another split has too, in the source's order. */
export function picturedInSeveralSplits(workspace: Workspace, dataset: number): Pictured[] {
  return workspace.all(
    `SELECT key, id, split, pixel_hash AS pixels FROM problems WHERE dataset = @dataset AND pixel_hash IN (
       SELECT pixel_hash FROM problems WHERE dataset = @dataset GROUP BY pixel_hash HAVING min(split) < max(split)
     ) ORDER BY position`,
    { dataset },
  );
}

const TABLES_OF_CHANGES = ['revisions', 'shared_versions', 'comments', 'dismissals', 'assignments', 'withdrawals'];

/** In a range of positions, the first problems that were added or that someone has worked on. */
export function workedOnProblems(
  workspace: Workspace,
  range: { dataset: number; from: number; until: number; most: number },
): { key: number; position: number }[] {
  const hasRows = TABLES_OF_CHANGES.map((table) => `EXISTS (SELECT 1 FROM ${table} WHERE problem = p.key)`);
  return workspace.all(
    `SELECT key, position FROM problems p WHERE dataset = @dataset AND position >= @from AND position < @until
       AND (added_as IS NOT NULL OR ${hasRows.join(' OR ')}) ORDER BY position LIMIT @most`,
    range,
  );
}

/** What a release selects by. `problem` and `diagram` are its families of twins. */
export interface ReleaseRow extends Pick<StoredProblem, 'key' | 'id' | 'split'>, Pick<Review, 'state' | 'reason'> {
  sourceSplit: string;
  edited: number;
  conflicts: number;
  problem: string | null;
  diagram: string | null;
}

/** In the source's order. */
export function releaseRows(workspace: Workspace, dataset: number): ReleaseRow[] {
  const family = (relation: string): string =>
    `(SELECT family FROM twins WHERE problem = p.key AND relation = '${relation}') AS ${relation}`;
  return workspace.all(
    `SELECT key, id, split, ${SOURCE_SPLIT} AS sourceSplit, review AS state, iif(review = 'unchecked', '', review_reason) AS reason,
       differs AS edited, EXISTS (SELECT 1 FROM conflicts WHERE problem = p.key) AS conflicts,
       ${family('problem')}, ${family('diagram')}
     FROM problems p WHERE dataset = ? ORDER BY position`,
    dataset,
  );
}
