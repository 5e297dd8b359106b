import { InputError } from '../../core/common/errors.ts';
import { count } from '../../core/common/numbers.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { distinctValues, NEAR_DATASET } from './of-dataset.ts';
import { countWithdrawal } from './withdrawals.ts';

export function assigneesOf(workspace: Workspace, problem: number): string[] {
  return workspace.column('SELECT person FROM assignments WHERE problem = ? ORDER BY person', problem);
}

export function assignedPeople(workspace: Workspace, dataset: number): string[] {
  return distinctValues(workspace, 'assignments', 'person', dataset);
}

/** Some may be of other data sets. */
export function assignedTo(workspace: Workspace, dataset: number, person: string): number[] {
  const sql = `SELECT problem FROM assignments WHERE person = @person AND ${NEAR_DATASET}`;
  return selectKeys(workspace, sql, { dataset, person });
}

export function countAssignments(workspace: Workspace): number {
  return workspace.value('SELECT count(*) FROM assignments') ?? 0;
}

/** A problem can have several people. Returns how many problems changed. */
export function assign(workspace: Workspace, problems: readonly number[], person: string, remove = false): number {
  const sql = remove
    ? 'DELETE FROM assignments WHERE person = ? AND problem IN (SELECT value FROM json_each(?))'
    : 'INSERT OR IGNORE INTO assignments (person, problem) SELECT ?, value FROM json_each(?)';
  return workspace.transaction(() => {
    const changed = workspace.column<number>(`${sql} RETURNING problem`, person, JSON.stringify(problems));
    if (remove) countWithdrawal(workspace, 'assignment', changed, person);
    return changed.length;
  });
}

/** Places in the list, from 1 and inclusive. */
export function withinRange(problems: number[], from = 1, to = problems.length): number[] {
  if (from >= 1 && from <= to && from <= problems.length) return problems.slice(from - 1, to);
  throw new InputError(`There is nothing from ${from} to ${to} in a list of ${count(problems.length, 'problem')}.`);
}
