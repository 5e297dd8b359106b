import type { ReviewState } from '../../core/problem/review.ts';
import type { Workspace } from '../store/workspace.ts';

// Triggers keep `problem_counts`, so that no count needs a pass over the problems.

/** How many problems of a split are in a review state. */
export interface SplitCount {
  split: string;
  state: ReviewState;
  problems: number;
  edited: number;
}

/** The splits come in the source's order. */
export function splitCounts(workspace: Workspace, dataset: number): SplitCount[] {
  return workspace.all(
    `SELECT split, review AS state, sum(problems) AS problems, sum(differs * problems) AS edited FROM problem_counts c
     WHERE dataset = ? GROUP BY split, review
     ORDER BY (SELECT min(position) FROM problems WHERE dataset = c.dataset AND split = c.split)`,
    dataset,
  );
}

/** In the order of their names. */
export function splitNames(workspace: Workspace, dataset: number): string[] {
  return workspace.column('SELECT DISTINCT split FROM problem_counts WHERE dataset = ?', dataset);
}

export function categoryNames(workspace: Workspace, dataset: number, column: 'shapes' | 'goals'): string[] {
  const sql = `SELECT DISTINCT value FROM problem_counts, json_each(${column}) WHERE dataset = ? ORDER BY value`;
  return workspace.column(sql, dataset);
}
