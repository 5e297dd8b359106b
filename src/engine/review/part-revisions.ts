import { randomUUID } from 'node:crypto';
import type { RevisionKind } from '../../core/editing/timeline.ts';
import { ConflictError } from '../../core/errors.ts';
import { WORKING } from '../../core/model/formalization.ts';
import { noteActivity } from '../team/activity.ts';
import { readProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';

const COLUMNS = 'key, problem, edit_id, kind, label, author, created_at, content';

/** The revisions of every part, as one table. A key is unique only within its part. */
export const ALL_REVISIONS = `(
  SELECT '${WORKING}' AS part, ${COLUMNS} FROM revisions UNION ALL SELECT part, ${COLUMNS} FROM part_revisions)`;

/** Who makes a change, and on what. */
export interface Stamp {
  author: string;
  /** Chosen by the sender, so that sending a change twice stores it once. */
  editId?: string;
  /** The part's revision that the change was made on. Without it, the change is to whatever is there. */
  base?: number;
}

export interface PartChange {
  problem: number;
  part: string;
  kind?: RevisionKind;
  label: string;
  content: unknown;
}

export function partRevision(workspace: Workspace, problem: number, part: string): number {
  const sql = 'SELECT max(key) AS key FROM part_revisions WHERE problem = ? AND part = ?';
  return workspace.get<{ key: number | null }>(sql, problem, part)?.key ?? 0;
}

/** Appends the revision and, in the same transaction, lets `apply` store the current value. Returns the revision. */
export function savePart(
  workspace: Workspace,
  change: PartChange,
  { author, editId = randomUUID(), base }: Stamp,
  apply: (revision: number) => void,
): number {
  const { problem, part, kind = 'edit', label } = change;
  return workspace.transaction(() => {
    const stored = workspace.get<{ key: number }>('SELECT key FROM part_revisions WHERE edit_id = ?', editId);
    if (stored) return stored.key;
    const { id } = readProblem(workspace, problem);
    const current = partRevision(workspace, problem, part);
    if (base !== undefined && base !== current) throw new ConflictError(`Problem ${id} was changed elsewhere.`);
    if (kind === 'amend') workspace.run(`DELETE FROM part_revisions WHERE key = ? AND kind = 'amend'`, current);
    const { lastInsertRowid } = workspace.run(
      `INSERT INTO part_revisions (problem, part, edit_id, kind, label, author, created_at, content)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[problem, part, editId, kind, label, author, new Date().toISOString(), JSON.stringify(change.content)],
    );
    apply(Number(lastInsertRowid));
    noteActivity(workspace, problem);
    return Number(lastInsertRowid);
  });
}
