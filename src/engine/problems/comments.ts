import { InputError } from '../../core/common/errors.ts';
import { renameInLiteral } from '../../core/language/rename.ts';
import { type Formalization, literalTexts, WORKING } from '../../core/problem/formalization.ts';
import { renamingBetween } from '../../core/problem/renames.ts';
import type { Comment } from '../../core/review/comments.ts';
import type { Workspace } from '../store/workspace.ts';
import { noteActivity } from './activity.ts';
import { readFormalization } from './formalizations.ts';
import { IN_DATASET } from './of-dataset.ts';
import { readProblem } from './problems.ts';

/** The oldest first. */
export function readComments(workspace: Workspace, problem: number): Comment[] {
  return workspace
    .all<Omit<Comment, 'pin'> & { pin: string }>(
      `SELECT id, author, created_at AS createdAt, text, pin, resolved_by AS resolvedBy FROM comments
       WHERE problem = ? ORDER BY created_at, rowid`,
      problem,
    )
    .map((row) => ({ ...row, pin: JSON.parse(row.pin) }));
}

/** How many problems have an open comment. */
export function countCommented(workspace: Workspace, dataset: number): number {
  const sql = `SELECT count(DISTINCT problem) FROM comments WHERE resolved_by IS NULL AND ${IN_DATASET}`;
  return workspace.value(sql, { dataset }) ?? 0;
}

export function addComment(
  workspace: Workspace,
  problem: number,
  comment: Pick<Comment, 'id' | 'text' | 'pin'>,
  author: string,
): void {
  storeComment(workspace, problem, { ...comment, author, createdAt: new Date().toISOString(), resolvedBy: null });
}

export function resolveComment(workspace: Workspace, problem: number, id: string, resolvedBy: string): void {
  const comment = readComments(workspace, problem).find((each) => each.id === id);
  if (!comment) throw new InputError(`Problem ${readProblem(workspace, problem).id} has no comment ${id}.`);
  storeComment(workspace, problem, { ...comment, resolvedBy });
}

/** A known comment can only become resolved; if two people did that, every workspace names the same one. False if nothing changed. */
export function storeComment(workspace: Workspace, problem: number, comment: Comment): boolean {
  return workspace.transaction(() => {
    const { changes } = workspace.run(
      `INSERT INTO comments (problem, id, author, created_at, text, pin, resolved_by)
       VALUES (@problem, @id, @author, @createdAt, @text, @pin, @resolvedBy)
       ON CONFLICT DO UPDATE SET resolved_by = @resolvedBy 
         WHERE @resolvedBy IS NOT NULL AND (resolved_by IS NULL OR @resolvedBy < resolved_by)`,
      { ...comment, problem, pin: JSON.stringify(comment.pin) },
    );
    if (changes > 0) noteActivity(workspace, problem);
    return changes > 0;
  });
}

/** Call it before `working` becomes `after`. */
export function followRenames(workspace: Workspace, problem: number, after: Formalization): void {
  const pinned = readComments(workspace, problem).flatMap(({ id, pin }) => (pin ? [{ id, pin }] : []));
  if (pinned.length === 0) return;
  const before = readFormalization(workspace, problem, WORKING)?.content.points ?? [];
  const renaming = renamingBetween(before, after.points);
  for (const { id, pin } of renaming.size > 0 ? pinned : []) {
    const target = pin.kind === 'point' ? renaming.get(pin.target) : renameInLiteral(pin.target, renaming);
    if (target === undefined || (pin.kind === 'literal' && !literalTexts(after).includes(target))) continue;
    const sql = 'UPDATE comments SET pin = ? WHERE problem = ? AND id = ?';
    workspace.run(sql, JSON.stringify({ ...pin, target }), problem, id);
  }
}
