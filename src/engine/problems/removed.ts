import type { ProblemFields } from '../../core/problem/fields.ts';
import type { Workspace } from '../store/workspace.ts';

// The names of removed problems are kept, so that an update or a file of changes does not bring them back.

/** What a problem of the source is known by once it is removed. One that was added has a name of its own. */
export function sourceName({ split, id }: Pick<ProblemFields, 'split' | 'id'>): string {
  return JSON.stringify([split, id]);
}

export function noteRemoved(workspace: Workspace, dataset: number, name: string): void {
  workspace.run('INSERT OR IGNORE INTO removed_problems VALUES (?, ?)', dataset, name);
}

export function wasRemoved(workspace: Workspace, dataset: number, name: string): boolean {
  return workspace.value('SELECT 1 FROM removed_problems WHERE dataset = ? AND name = ?', dataset, name) !== undefined;
}

/** The removed problems of the source, without those that had been added. */
export function removedFromSource(workspace: Workspace, dataset: number): { name: string; id: string }[] {
  const sql = "SELECT name, name ->> 1 AS id FROM removed_problems WHERE dataset = ? AND name GLOB '[[]*'";
  return workspace.all(sql, dataset);
}
