import { advance, type Change, type RevisionKind, startTimeline, type Timeline } from '../../core/editing/timeline.ts';
import { emptyFormalization, type Formalization, SOURCE, WORKING } from '../../core/model/formalization.ts';
import { ConflictError, InputError } from '../errors.ts';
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
    workspace.run(
      `INSERT INTO formalizations (problem, name, origin, origin_name, revision, content)
       VALUES (@problem, @name, 'person', @author, @revision, @content)
       ON CONFLICT DO UPDATE SET origin = 'person', origin_name = @author, revision = @revision, content = @content`,
      { ...values, name: WORKING, revision: lastInsertRowid },
    );
    noteActivity(workspace, edit.problem);
    return Number(lastInsertRowid);
  });
}

export function currentRevision(workspace: Workspace, problem: number): number {
  return (
    workspace.get<{ key: number | null }>('SELECT max(key) AS key FROM revisions WHERE problem = ?', problem)?.key ?? 0
  );
}

/** A copy of the formalization for every keystroke would swamp the workspace. One that a run read must stay. */
function dropSupersededKeystroke(workspace: Workspace, { problem, base }: Edit): void {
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

export function readTimeline(workspace: Workspace, problem: number): Timeline<Formalization> {
  const { past, present, future } = workspace
    .all<Change<number>>('SELECT kind, label, key AS content FROM revisions WHERE problem = ? ORDER BY key', problem)
    .reduce(advance, startTimeline(0));
  const loaded = (steps: typeof past): Timeline<Formalization>['past'] =>
    steps.map(({ label, content }) => ({ label, content: contentAt(workspace, problem, content) }));
  return { past: loaded(past), present: contentAt(workspace, problem, present), future: loaded(future) };
}

/** The newest first. A burst of typing is one entry, at its last revision. */
export function readHistory(workspace: Workspace, problem: number): Revision[] {
  const revisions = workspace.all<Revision>(
    'SELECT key AS revision, kind, label, author, created_at AS createdAt FROM revisions WHERE problem = ? ORDER BY key DESC',
    problem,
  );
  return revisions
    .filter((_, index) => revisions[index - 1]?.kind !== 'amend')
    .map((revision) => (revision.kind === 'amend' ? { ...revision, kind: 'edit' } : revision));
}
