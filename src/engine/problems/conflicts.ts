import { InputError } from '../../core/common/errors.ts';
import type { PartContent } from '../../core/problem/parts.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { requireDataset } from './problems.ts';

/** A version of a part that waits for a person, since it conflicts with the one here. */
export interface Rival {
  author: string;
  content: PartContent;
  /** Its id, if it came in a file of changes. */
  editId?: string;
  /** What it was changed from, if it is a new version of the source. */
  base?: PartContent;
}

export interface StoredConflict extends Rival {
  key: number;
  problem: number;
  part: string;
}

export function addConflict(workspace: Workspace, problem: number, part: string, rival: Rival): void {
  workspace.run(
    'INSERT INTO conflicts (problem, part, version) VALUES (?, ?, ?)',
    problem,
    part,
    JSON.stringify(rival),
  );
}

export function dropConflict(workspace: Workspace, key: number): void {
  workspace.run('DELETE FROM conflicts WHERE key = ?', key);
}

export function conflictsOf(workspace: Workspace, problem: number, part: string): StoredConflict[] {
  return selectConflicts(workspace, 'problem = ? AND part = ?', problem, part);
}

export function requireConflict(workspace: Workspace, key: number): StoredConflict {
  const [conflict] = selectConflicts(workspace, 'key = ?', key);
  if (!conflict) throw new InputError(`There is no conflict ${key}. Someone may have settled it.`);
  return conflict;
}

export function conflictKeys(workspace: Workspace, dataset: string): number[] {
  const sql =
    'SELECT c.key FROM conflicts c CROSS JOIN problems p ON p.key = c.problem WHERE dataset = ? ORDER BY position, c.key';
  return selectKeys(workspace, sql, requireDataset(workspace, dataset).key);
}

function selectConflicts(workspace: Workspace, condition: string, ...values: unknown[]): StoredConflict[] {
  return workspace
    .all<{ key: number; problem: number; part: string; version: string }>(
      `SELECT * FROM conflicts WHERE ${condition} ORDER BY key`,
      ...values,
    )
    .map(({ version, ...row }) => ({ ...(JSON.parse(version) as Rival), ...row }));
}
