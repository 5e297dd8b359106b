import { InputError } from '../../core/common/errors.ts';
import { isSameJson } from '../../core/common/lists.ts';
import { areAlike } from '../../core/problem/new-source.ts';
import type { PartContent } from '../../core/problem/parts.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { requireDataset } from './datasets.ts';

export const SOURCE_AUTHOR = 'the source';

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

/** The part's unsettled conflict with a new version of the source. */
export function sourceConflict(workspace: Workspace, problem: number, part: string): StoredConflict | undefined {
  return conflictsOf(workspace, problem, part).find(({ base }) => base);
}

/** The part conflicts with `source` in the rows in which `base` differs from it. A conflict that stays keeps its number. */
export function storeSourceConflict(
  workspace: Workspace,
  problem: number,
  part: string,
  base: PartContent,
  source: PartContent,
): void {
  const open = sourceConflict(workspace, problem, part);
  if (open && isSameJson([open.base, open.content], [base, source])) return;
  if (open) dropConflict(workspace, open.key);
  if (!areAlike(part, base, source))
    addConflict(workspace, problem, part, { author: SOURCE_AUTHOR, content: source, base });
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
