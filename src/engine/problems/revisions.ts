import { randomUUID } from 'node:crypto';
import { ConflictError, InputError } from '../../core/common/errors.ts';
import type { FieldChange } from '../../core/editing/field-edits.ts';
import { changeFields } from '../../core/editing/field-edits.ts';
import { changedLines, type Machine } from '../../core/problem/credits.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { FIELDS_PART, isBlind, type PartContent, partNamed, REVIEW_PART, tagged } from '../../core/problem/parts.ts';
import type { Review } from '../../core/problem/review.ts';
import { approvalHolds, reviewOf, standingOf } from '../../core/problem/review.ts';
import type { Change, RevisionKind } from '../../core/problem/undo.ts';
import { describeChange, fieldsLabel, reviewLabel, stepChange } from '../../core/problem/undo.ts';
import type { Workspace } from '../store/workspace.ts';
import { noteActivity } from './activity.ts';
import { conflictsOf, dropConflict } from './conflicts.ts';
import { deleteFormalization } from './formalizations.ts';
import { lastChange, readUndoHistory, revisionOfEdit } from './history.ts';
import { forgetOutcome } from './outcomes.ts';
import { readPart, readReviewed, storePart } from './parts.ts';
import { readProblem } from './problems.ts';
import { deleteSharedVersions } from './shared-versions.ts';
import { noteMark } from './sign-offs.ts';

/** A change to one part of a problem. */
export interface PartChange extends Pick<Change, 'part' | 'label' | 'content' | 'machine' | 'credits'> {
  problem: number;
  kind?: RevisionKind;
  /** What the author changed. If the part is otherwise by now, the change is refused. Without it, the change is to whatever is there. */
  before?: PartContent;
  /** Chosen by the sender, so that sending a change twice stores it once. */
  editId?: string;
  /** The author did not look at this problem, as in a bulk fix or a merge, so their approval does not extend to the change. */
  isUnseen?: boolean;
}

/**
 * The one writer. It appends a revision, and returns its number once that is on disk. `person` typed the change, or had
 * a machine make it, and is the only one who can undo it.
 */
export function writePart(workspace: Workspace, change: PartChange, person: string): number {
  const { problem, part, machine: author = person } = change;
  const after = tagged(part, change.content);
  return workspace.transaction(() => {
    const stored = change.editId && revisionOfEdit(workspace, change.editId);
    if (stored) return stored;
    const { id } = readProblem(workspace, problem);
    const before = readPart(workspace, problem, part);
    if (change.kind === 'discarded') return append(workspace, change, before, person);
    if (change.before && partNamed(part).differences(change.before, before).length > 0)
      throw new ConflictError(`Problem ${id} was changed elsewhere.`);
    if (after.type === 'review' && after.content.state === 'excluded' && after.content.reason.trim() === '')
      throw new InputError('Give a reason for excluding it.');

    const isReviewed = part === WORKING || part === FIELDS_PART;
    const review = readPart(workspace, problem, REVIEW_PART);
    const extendsApproval =
      isReviewed &&
      !change.isUnseen &&
      review.seen?.by === person &&
      approvalHolds(review, readReviewed(workspace, problem));
    const revision = append(workspace, change, before, person);
    storePart(workspace, problem, part, after, { author, revision });
    if (extendsApproval) {
      const renewed = reviewOf(review, person, readReviewed(workspace, problem));
      append(
        workspace,
        { problem, part: REVIEW_PART, kind: 'renew', label: reviewLabel(review), content: renewed },
        review,
        person,
      );
    }
    if (after.type === 'review' && !change.isUnseen)
      noteMark(
        workspace,
        problem,
        { kind: change.kind ?? 'edit', before: review.state, after: after.content.state },
        person,
      );
    if (isReviewed) forgetOutcome(workspace, problem);
    if (isReviewed || part === REVIEW_PART) updateStanding(workspace, problem);
    noteActivity(workspace, problem);
    return revision;
  });
}

/** Changes some fields, and keeps the key's letter and numbers consistent with them. */
export function editFields(
  workspace: Workspace,
  problem: number,
  change: FieldChange,
  person: string,
  proposal?: { machine: Machine; reason: string },
): void {
  workspace.transaction(() => {
    const before = readPart(workspace, problem, FIELDS_PART);
    const content = changeFields(before, change);
    const lines = changedLines(FIELDS_PART, before, content);
    const byMachine = proposal && { machine: proposal.machine, credits: [{ lines, reason: proposal.reason }] };
    if (lines.length > 0)
      writePart(
        workspace,
        { problem, part: FIELDS_PART, label: fieldsLabel(before, content), content, ...byMachine },
        person,
      );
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

function append(workspace: Workspace, change: PartChange, before: PartContent, person: string): number {
  const { problem, part, kind = 'edit', machine, credits = [], editId = randomUUID() } = change;
  const author = machine ?? person;
  const label = machine ? `${change.label} (${change.isUnseen ? 'for' : 'accepted by'} ${person})` : change.label;
  // A copy for every keystroke would swamp the workspace. One that a job can see must stay.
  const superseded =
    (kind === 'amend' || kind === 'renew') &&
    workspace.get<{ previous: string }>(
      `DELETE FROM revisions WHERE key = (SELECT max(key) FROM revisions WHERE problem = @problem AND part = @part)
       AND kind = @kind AND author = @author AND key > (SELECT coalesce(max(as_of), 0) FROM jobs) RETURNING previous`,
      { problem, part, kind, author },
    );
  const { lastInsertRowid } = workspace.run(
    `INSERT INTO revisions (problem, part, number, edit_id, kind, label, author, person, credits, created_at, previous, content)
     VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[problem, part, editId, kind, label, author, person, credits.length > 0 ? JSON.stringify(credits) : null],
    new Date().toISOString(),
    ...[superseded ? superseded.previous : JSON.stringify(before), JSON.stringify(change.content)],
  );
  workspace.run('UPDATE revisions SET number = key WHERE key = ?', lastInsertRowid);
  return Number(lastInsertRowid);
}

function updateStanding(workspace: Workspace, problem: number): void {
  const last = lastChange(workspace, problem);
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

/** Removes a formalization that is neither the source nor the working one. A blind annotation has a history too. */
export function removeFormalization(workspace: Workspace, problem: number, name: string): void {
  deleteFormalization(workspace, problem, name);
  if (!isBlind(name)) return;
  workspace.run('DELETE FROM revisions WHERE problem = ? AND part = ?', problem, name);
  deleteSharedVersions(workspace, problem, name);
  for (const { key } of conflictsOf(workspace, problem, name)) dropConflict(workspace, key);
}
