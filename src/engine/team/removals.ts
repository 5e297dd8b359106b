import type { Workspace } from '../workspace/workspace.ts';

export const REMOVABLE = ['dismissal', 'assignment'] as const;
export type Removable = (typeof REMOVABLE)[number];

/**
 * How often a dismissal, named by its code, or an assignment, named by its person, was taken back. In a merge the side
 * that has done so more often is right, so that an older file cannot bring it back.
 */
export interface Removal {
  of: Removable;
  name: string;
  times: number;
}

/** The counts are kept beside the exchanged versions, as parts of their own. */
const INSERT = 'INSERT INTO exchanged_versions (problem, part, edit_id, seen_at, content)';

export function readRemovals(workspace: Workspace, problem: number): Removal[] {
  return workspace.all<Removal>(
    `SELECT part AS "of", edit_id AS name, CAST(content AS INTEGER) AS times FROM exchanged_versions
     WHERE problem = ? AND part IN (SELECT value FROM json_each(?)) ORDER BY part, edit_id`,
    problem,
    JSON.stringify(REMOVABLE),
  );
}

export function countRemoval(workspace: Workspace, of: Removable, problems: readonly number[], name: string): void {
  workspace.run(
    `${INSERT} SELECT value, ?, ?, ?, '1' FROM json_each(?) WHERE TRUE ON CONFLICT DO UPDATE SET content = content + 1`,
    ...[of, name, new Date().toISOString(), JSON.stringify(problems)],
  );
}

export function storeRemoval(workspace: Workspace, problem: number, { of, name, times }: Removal): void {
  workspace.run(
    `${INSERT} VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET content = excluded.content`,
    ...[problem, of, name, new Date().toISOString(), String(times)],
  );
}
