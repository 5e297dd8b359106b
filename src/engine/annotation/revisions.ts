import type { Change, RevisionKind } from '../../core/editing/timeline.ts';
import { ConflictError, InputError } from '../../core/errors.ts';
import { emptyFormalization, type Formalization, SOURCE, WORKING } from '../../core/model/formalization.ts';
import { APPROVED_STATES } from '../../core/review/states.ts';
import { followRenames } from '../review/comments.ts';
import { ALL_REVISIONS } from '../review/part-revisions.ts';
import { readReview } from '../review/states.ts';
import { noteActivity } from '../team/activity.ts';
import { readFormalization, readProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface Edit extends Change<Formalization> {
  problem: number;
  /** Chosen by the sender, so that sending an edit twice stores it once. */
  editId: string;
  /** The revision that the edit was made on. */
  base: number;
}

export interface Revision {
  revision: number;
  kind: RevisionKind;
  label: string;
  author: string;
  createdAt: string;
}

/** Appends the edit and returns its revision, once it is on disk. */
export function saveEdit(workspace: Workspace, edit: Edit, author: string): number {
  return workspace.transaction(() => {
    const stored = workspace.get<{ key: number }>('SELECT key FROM revisions WHERE edit_id = ?', edit.editId);
    if (stored) return stored.key;
    if (currentRevision(workspace, edit.problem) !== edit.base) {
      throw new ConflictError(`Problem ${readProblem(workspace, edit.problem).id} was changed elsewhere.`);
    }
    if (edit.kind === 'amend') dropSupersededKeystroke(workspace, edit);
    const values = { ...edit, author, content: JSON.stringify(edit.content), now: new Date().toISOString() };
    const { lastInsertRowid } = workspace.run(
      `INSERT INTO revisions (problem, edit_id, kind, label, author, created_at, content)
       VALUES (@problem, @editId, @kind, @label, @author, @now, @content)`,
      values,
    );
    const revision = Number(lastInsertRowid);
    followRenames(workspace, edit.problem, edit.content);
    storeFormalization(workspace, edit.problem, WORKING, { author, revision, content: edit.content });
    noteActivity(workspace, edit.problem);
    return revision;
  });
}

export function storeFormalization(
  workspace: Workspace,
  problem: number,
  name: string,
  { author, revision, content }: { author: string; revision: number; content: Formalization },
): void {
  workspace.run(
    `INSERT INTO formalizations (problem, name, origin, origin_name, revision, content)
     VALUES (@problem, @name, 'person', @author, @revision, @content)
     ON CONFLICT DO UPDATE SET origin = 'person', origin_name = @author, revision = @revision, content = @content`,
    { problem, name, author, revision, content: JSON.stringify(content) },
  );
}

export function isApproved(workspace: Workspace, problem: number): boolean {
  return APPROVED_STATES.includes(readReview(workspace, problem).state);
}

export function currentRevision(workspace: Workspace, problem: number): number {
  return (
    workspace.get<{ key: number | null }>('SELECT max(key) AS key FROM revisions WHERE problem = ?', problem)?.key ?? 0
  );
}

/** A copy of the formalization for every keystroke would swamp the workspace. One that a run may have read must stay. */
function dropSupersededKeystroke(workspace: Workspace, { problem, base }: Edit): void {
  if (isApproved(workspace, problem)) return;
  workspace.run(
    `DELETE FROM revisions WHERE key = @base AND kind = 'amend'
       AND NOT EXISTS (SELECT 1 FROM run_rows WHERE problem = @problem AND revision = @base)`,
    { problem, base },
  );
}

/** Revision 0 is the source. */
export function contentAt(workspace: Workspace, problem: number, revision: number): Formalization {
  if (revision === 0) return readFormalization(workspace, problem, SOURCE)?.content ?? emptyFormalization();
  const row = workspace.get<{ content: string }>(
    'SELECT content FROM revisions WHERE problem = ? AND key = ?',
    problem,
    revision,
  );
  if (!row) throw new InputError(`Problem ${readProblem(workspace, problem).id} has no revision ${revision}.`);
  return JSON.parse(row.content);
}

/** The newest first. A burst of typing is one entry, at its last revision. */
export function readHistory(workspace: Workspace, problem: number, part = WORKING): Revision[] {
  const revisions = workspace.all<Revision>(
    `SELECT key AS revision, kind, label, author, created_at AS createdAt FROM ${ALL_REVISIONS}
     WHERE problem = ? AND part = ? ORDER BY key DESC`,
    problem,
    part,
  );
  return revisions
    .filter((_, index) => revisions[index - 1]?.kind !== 'amend')
    .map((revision) => (revision.kind === 'amend' ? { ...revision, kind: 'edit' } : revision));
}
