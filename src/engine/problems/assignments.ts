import { InputError } from '../../core/common/errors.ts';
import { count } from '../../core/common/numbers.ts';
import type { Workspace } from '../store/workspace.ts';
import { countWithdrawal } from './withdrawals.ts';

export function assigneesOf(workspace: Workspace, problem: number): string[] {
  return workspace
    .all<{ person: string }>('SELECT person FROM assignments WHERE problem = ? ORDER BY person', problem)
    .map((row) => row.person);
}

/** A problem can have several people. Returns how many problems changed. */
export function assign(workspace: Workspace, problems: readonly number[], person: string, remove = false): number {
  const sql = remove
    ? 'DELETE FROM assignments WHERE person = ? AND problem IN (SELECT value FROM json_each(?))'
    : 'INSERT OR IGNORE INTO assignments (person, problem) SELECT ?, value FROM json_each(?)';
  return workspace.transaction(() => {
    const changed = workspace.all<{ problem: number }>(`${sql} RETURNING problem`, person, JSON.stringify(problems));
    if (remove)
      countWithdrawal(
        workspace,
        'assignment',
        changed.map(({ problem }) => problem),
        person,
      );
    return changed.length;
  });
}

/** Places in the list, from 1 and inclusive. */
export function withinRange(problems: number[], from = 1, to = problems.length): number[] {
  if (from >= 1 && from <= to && from <= problems.length) return problems.slice(from - 1, to);
  throw new InputError(`There is nothing from ${from} to ${to} in a list of ${count(problems.length, 'problem')}.`);
}
