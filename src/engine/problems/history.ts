import { InputError } from '../../core/common/errors.ts';
import type { Credit, CreditedRevision, Credits, LineCredit } from '../../core/problem/credits.ts';
import { changedLines, creditsAfter, isMachine } from '../../core/problem/credits.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import {
  type ContentOf,
  describePart,
  FIELDS_PART,
  type PartContent,
  REVIEW_PART,
  SHARED_PARTS,
} from '../../core/problem/parts.ts';
import { renamedLines } from '../../core/problem/renames.ts';
import type { Review } from '../../core/problem/review.ts';
import type { Change, RevisionKind, UndoHistory, UndoStep } from '../../core/problem/undo.ts';
import { NO_HISTORY, withChange } from '../../core/problem/undo.ts';
import type { Workspace } from '../store/workspace.ts';
import { readProblem } from './problems.ts';

export interface Revision {
  part: string;
  revision: number;
  kind: RevisionKind;
  label: string;
  author: string;
  createdAt: string;
}

const IN_PARTS = 'problem = ? AND part IN (SELECT value FROM json_each(?))';

/** The newest first. A burst of typing is one entry, at its last revision. */
export function readHistory(
  workspace: Workspace,
  problem: number,
  parts: readonly string[] = SHARED_PARTS,
): Revision[] {
  const revisions = workspace.all<Revision & { next: RevisionKind | null }>(
    `SELECT part, number AS revision, kind, label, author, created_at AS createdAt, lead(kind) OVER (PARTITION BY part ORDER BY key) AS next
     FROM revisions WHERE ${IN_PARTS} AND kind <> 'renew' ORDER BY key DESC`,
    ...[problem, JSON.stringify(parts)],
  );
  return revisions.flatMap(({ next, ...revision }) =>
    next === 'amend' ? [] : { ...revision, kind: revision.kind === 'amend' ? 'edit' : revision.kind },
  );
}

/** Some columns of the last revision that changed one of these parts. */
function readLast<Row>(workspace: Workspace, columns: string, problem: number, ...parts: string[]): Row | undefined {
  const sql = `SELECT ${columns} FROM revisions
    WHERE problem = ? AND part IN (${parts.map(() => '?')}) AND kind <> 'discarded' ORDER BY key DESC LIMIT 1`;
  return workspace.get(sql, problem, ...parts);
}

/** Revision 0 by nobody, if the part was never changed. */
export function lastRevision(
  workspace: Workspace,
  problem: number,
  part: string,
): Pick<Revision, 'revision' | 'author'> {
  return readLast(workspace, 'number AS revision, author', problem, part) ?? { revision: 0, author: '' };
}

export function lastReview(workspace: Workspace, problem: number): Review | undefined {
  return parsed(readLast<{ content: string }>(workspace, 'content', problem, REVIEW_PART)?.content);
}

/** The last change to the question or the working formalization. */
export function lastChange(
  workspace: Workspace,
  problem: number,
): Pick<Revision, 'author' | 'kind' | 'label'> | undefined {
  return readLast(workspace, 'author, kind, label', problem, WORKING, FIELDS_PART);
}

export function hasRevisionBy(workspace: Workspace, problem: number, author: string): boolean {
  return workspace.get('SELECT 1 FROM revisions WHERE problem = ? AND author = ?', problem, author) !== undefined;
}

/** The latest revision of any problem. Whatever is read as of it never changes. */
export function latestRevision(workspace: Workspace): number {
  return workspace.value('SELECT max(key) FROM revisions') ?? 0;
}

/** What this person can undo and redo in these parts: what they typed, and what they had a machine do. */
export function readUndoHistory(
  workspace: Workspace,
  problem: number,
  parts: readonly string[],
  person: string,
): UndoHistory {
  const changes = workspace.all<Change<number>>(
    `SELECT part, kind, label, key AS before, key AS content FROM revisions WHERE ${IN_PARTS} AND person = ? ORDER BY key`,
    ...[problem, JSON.stringify(parts), person],
  );
  // Only the steps that are left are read whole.
  const { past, future } = changes.reduce<UndoHistory<number>>(withChange, NO_HISTORY);
  const read = (column: string, key: number): PartContent =>
    JSON.parse(workspace.value(`SELECT ${column} FROM revisions WHERE key = ?`, key) as string);
  const touchedByOthers = workspace.column<string>(
    `SELECT DISTINCT part FROM revisions WHERE ${IN_PARTS} AND key >= ? AND (person <> ? OR credits IS NOT NULL)`,
    ...[problem, JSON.stringify(parts), (past[0] ?? future.at(-1))?.before ?? null, person],
  );
  const credits = new Map(touchedByOthers.map((part) => [part, [...readCredits(workspace, problem, part)]]));
  const whole = (step: Change<number>): UndoStep => ({
    ...step,
    before: read('previous', step.before),
    content: read('content', step.content),
    othersLines: credits
      .get(step.part)
      ?.flatMap(([line, credit]) => (credit.person !== person && credit.revision >= step.before ? line : [])),
  });
  return { past: past.map(whole), future: future.map(whole) };
}

export function readRevision(
  workspace: Workspace,
  problem: number,
  part: string,
  revision: number,
): Pick<Change, 'before' | 'content'> {
  const sql = 'SELECT previous, content FROM revisions WHERE problem = ? AND part = ? AND number = ?';
  const row = workspace.get<{ previous: string; content: string }>(sql, problem, part, revision);
  if (row) return { before: JSON.parse(row.previous), content: JSON.parse(row.content) };
  throw new InputError(
    `Problem ${readProblem(workspace, problem).id} has no revision ${revision} of ${describePart(part)}.`,
  );
}

/** The part as it stood at a revision of the workspace, unless it has not changed since. */
export function earlierPart<Content>(
  workspace: Workspace,
  problem: number,
  part: string,
  asOf: number,
): Content | undefined {
  const sql = 'SELECT previous FROM revisions WHERE problem = ? AND part = ? AND key > ? ORDER BY key LIMIT 1';
  return parsed(workspace.value(sql, problem, part, asOf));
}

/** The part as it was before the first revision whose label fits a GLOB pattern. */
export function beforeFirstLabelled<Name extends string>(
  workspace: Workspace,
  problem: number,
  part: Name,
  pattern: string,
): ContentOf<Name> | undefined {
  const sql = 'SELECT previous FROM revisions WHERE problem = ? AND part = ? AND label GLOB ? ORDER BY key LIMIT 1';
  return parsed(workspace.value(sql, problem, part, pattern));
}

export function revisionOfEdit(workspace: Workspace, editId: string): number | undefined {
  return workspace.value('SELECT number FROM revisions WHERE edit_id = ?', editId);
}

export function revisionThatSetProgram(workspace: Workspace, problem: number, program: string): number | undefined {
  return workspace.value(
    `SELECT key FROM revisions WHERE problem = @problem AND part = @part AND kind NOT IN ('undo', 'redo', 'discarded')
       AND content ->> 'program' = @program AND previous ->> 'program' IS NOT @program ORDER BY key DESC LIMIT 1`,
    { problem, program, part: FIELDS_PART },
  );
}

/** The parts that have a revision, in order. */
export function revisedParts(workspace: Workspace, problem: number): string[] {
  return workspace.column('SELECT DISTINCT part FROM revisions WHERE problem = ? ORDER BY part', problem);
}

type CreditRow = Omit<CreditedRevision, 'lines' | 'credits' | 'reason'> &
  Record<'label' | 'previous' | 'content', string> & { credits: string | null };

/** Who last made each line that the part's history has. It is derived from the log, and stored nowhere else. */
export function readCredits(workspace: Workspace, problem: number, part: string): Credits {
  const rows = workspace.all<CreditRow>(
    `SELECT key AS revision, kind, label, author, person, credits, previous, content FROM revisions
     WHERE problem = ? AND part = ? AND kind <> 'discarded' ORDER BY key`,
    ...[problem, part],
  );
  return creditsAfter(
    rows.map(({ label, previous, content, credits, ...row }) => {
      const [before, after] = [JSON.parse(previous), JSON.parse(content)];
      return {
        ...row,
        ...(isMachine(row.author) ? readMachineLabel(label, row.person) : { reason: '' }),
        lines: changedLines(part, before, after),
        credits: JSON.parse(credits ?? '[]'),
        renamed: part === WORKING ? renamedLines(before, after) : undefined,
      };
    }),
  );
}

/** False if people typed every revision of the part, which is quicker to tell than the credits. */
export function hasOthersCredit(workspace: Workspace, problem: number, part: string): boolean {
  const sql = 'SELECT 1 FROM revisions WHERE problem = ? AND part = ? AND (author <> person OR credits IS NOT NULL)';
  return workspace.value(sql, problem, part) !== undefined;
}

/** Everyone, person or machine, who had a share in the part up to a revision of the workspace. */
export function authorsOf(workspace: Workspace, problem: number, part: string, asOf: number): string[] {
  const sql =
    "SELECT author, credits FROM revisions WHERE problem = ? AND part = ? AND key <= ? AND kind <> 'discarded'";
  return workspace
    .all<Pick<CreditRow, 'author' | 'credits'>>(sql, problem, part, asOf)
    .flatMap(({ author, credits }) => {
      const credited: LineCredit[] = JSON.parse(credits ?? '[{}]');
      return credited.map((credit) => credit.author ?? author);
    });
}

function parsed<Content>(json: string | undefined): Content | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}

/**
 * A machine's label ends with the person that the change was made for, or who accepted it, in brackets. Every release
 * has stored it so. A reason is released, so it names nobody.
 */
function readMachineLabel(label: string, person: string): Pick<Credit, 'reason' | 'isAccepted'> {
  if (!label.endsWith(` ${person})`)) return { reason: label };
  const reason = label.slice(0, label.lastIndexOf(' (', label.length - person.length - 3));
  return label.endsWith(`(accepted by ${person})`) ? { reason, isAccepted: true } : { reason };
}
