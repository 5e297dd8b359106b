import { randomUUID } from 'node:crypto';
import { ConflictError, InputError } from '../../core/common/errors.ts';
import type { FieldChange } from '../../core/editing/field-edits.ts';
import { changeFields } from '../../core/editing/field-edits.ts';
import { fieldDifferences } from '../../core/problem/fields.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import type { PartContent } from '../../core/problem/parts.ts';
import { FIELDS_PART, partNamed, REVIEW_PART } from '../../core/problem/parts.ts';
import type { Review } from '../../core/problem/review.ts';
import { approvalHolds, reviewOf, standingOf } from '../../core/problem/review.ts';
import type { Change, RevisionKind } from '../../core/problem/undo.ts';
import { describeChange, fieldsLabel, reviewLabel, stepChange } from '../../core/problem/undo.ts';
import type { Workspace } from '../store/workspace.ts';
import { noteActivity } from './activity.ts';
import { readUndoHistory } from './history.ts';
import { forgetOutcome } from './outcomes.ts';
import { readPart, readReviewed, storePart } from './parts.ts';
import { readProblem } from './problems.ts';

/** A change to one part of a problem. */
export interface PartChange extends Pick<Change, 'part' | 'label' | 'content'> {
  problem: number;
  kind?: RevisionKind;
  /** What the author changed. If the part is otherwise by now, the change is refused. Without it, the change is to whatever is there. */
  before?: PartContent;
  /** Chosen by the sender, so that sending a change twice stores it once. */
  editId?: string;
  /** The author did not look at this problem, as in a bulk fix or a merge, so their approval does not extend to the change. */
  isUnseen?: boolean;
}

/** The one writer. It appends a revision, and returns its number once that is on disk. */
export function writePart(workspace: Workspace, change: PartChange, author: string): number {
  const { problem, part, content } = change;
  return workspace.transaction(() => {
    const stored =
      change.editId &&
      workspace.get<{ number: number }>('SELECT number FROM revisions WHERE edit_id = ?', change.editId);
    if (stored) return stored.number;
    const { id } = readProblem(workspace, problem);
    const before = readPart(workspace, problem, part);
    if (change.before && partNamed(part).differences(change.before, before).length > 0)
      throw new ConflictError(`Problem ${id} was changed elsewhere.`);
    if ('state' in content && content.state === 'excluded' && content.reason.trim() === '')
      throw new InputError('Give a reason for excluding it.');

    const isReviewed = part === WORKING || part === FIELDS_PART;
    const review = readPart(workspace, problem, REVIEW_PART);
    const extendsApproval =
      isReviewed &&
      !change.isUnseen &&
      review.seen?.by === author &&
      approvalHolds(review, readReviewed(workspace, problem));
    const revision = append(workspace, change, before, author);
    storePart(workspace, problem, part, content, { author, revision });
    if (extendsApproval) {
      const renewed = reviewOf(review, author, readReviewed(workspace, problem));
      append(
        workspace,
        { problem, part: REVIEW_PART, kind: 'renew', label: reviewLabel(review), content: renewed },
        review,
        author,
      );
    }
    if (isReviewed) forgetOutcome(workspace, problem);
    if (isReviewed || part === REVIEW_PART) updateStanding(workspace, problem);
    noteActivity(workspace, problem);
    return revision;
  });
}

/** Changes some fields, and keeps the key's letter and numbers consistent with them. */
export function editFields(workspace: Workspace, problem: number, change: FieldChange, author: string): void {
  workspace.transaction(() => {
    const before = readPart(workspace, problem, FIELDS_PART);
    const content = changeFields(before, change);
    if (fieldDifferences(before, content).length > 0)
      writePart(workspace, { problem, part: FIELDS_PART, label: fieldsLabel(before, content), content }, author);
  });
}

/** Takes back, or makes again, the author's last change to one of these parts. */
export function undoOrRedo(
  workspace: Workspace,
  problem: number,
  parts: readonly string[],
  kind: 'undo' | 'redo',
  author: string,
): Change & { revision: number } {
  return workspace.transaction(() => {
    const history = readUndoHistory(workspace, problem, parts, author);
    const change = stepChange(history, kind, (part) => readPart(workspace, problem, part));
    if (!change)
      throw new InputError(`There is nothing to ${kind}: only your own changes count, and you are "${author}".`);
    return { ...change, revision: writePart(workspace, { ...change, problem }, author) };
  });
}

/** An approval is of the problem as it now stands. */
export function markProblem(workspace: Workspace, problem: number, review: Review, author: string): void {
  workspace.transaction(() => {
    const content = reviewOf(review, author, readReviewed(workspace, problem));
    writePart(workspace, { problem, part: REVIEW_PART, label: reviewLabel(content), content }, author);
  });
}

function append(workspace: Workspace, change: PartChange, before: PartContent, author: string): number {
  const { problem, part, kind = 'edit', label, editId = randomUUID() } = change;
  // A copy for every keystroke would swamp the workspace. One that a job can see must stay.
  const superseded =
    (kind === 'amend' || kind === 'renew') &&
    workspace.get<{ previous: string }>(
      `DELETE FROM revisions WHERE key = (SELECT max(key) FROM revisions WHERE problem = @problem AND part = @part)
       AND kind = @kind AND author = @author AND key > (SELECT coalesce(max(as_of), 0) FROM jobs) RETURNING previous`,
      { problem, part, kind, author },
    );
  const { lastInsertRowid } = workspace.run(
    `INSERT INTO revisions (problem, part, number, edit_id, kind, label, author, created_at, previous, content) VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?, ?)`,
    ...[problem, part, editId, kind, label, author, new Date().toISOString()],
    ...[superseded ? superseded.previous : JSON.stringify(before), JSON.stringify(change.content)],
  );
  workspace.run('UPDATE revisions SET number = key WHERE key = ?', lastInsertRowid);
  return Number(lastInsertRowid);
}

function updateStanding(workspace: Workspace, problem: number): void {
  const last = workspace.get<Pick<Change, 'kind' | 'label'> & { author: string }>(
    'SELECT author, kind, label FROM revisions WHERE problem = ? AND part IN (?, ?) ORDER BY key DESC LIMIT 1',
    ...[problem, WORKING, FIELDS_PART],
  );
  const change = last && { author: last.author, label: describeChange(last) };
  const { state, reason } = standingOf(
    readPart(workspace, problem, REVIEW_PART),
    readReviewed(workspace, problem),
    change,
  );
  workspace.run(
    'UPDATE problems SET review = @state, review_reason = @reason WHERE key = @problem AND (review, review_reason) <> (@state, @reason)',
    { state, reason, problem },
  );
}
