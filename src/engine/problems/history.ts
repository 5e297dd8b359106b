import { InputError } from '../../core/common/errors.ts';
import type { ProblemFields } from '../../core/problem/fields.ts';
import { withFields } from '../../core/problem/fields.ts';
import type { Formalization } from '../../core/problem/formalization.ts';
import { emptyFormalization, SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { PartContent } from '../../core/problem/parts.ts';
import { describePart, FIELDS_PART, REVIEW_PART, SHARED_PARTS } from '../../core/problem/parts.ts';
import type { Review } from '../../core/problem/review.ts';
import { APPROVED_STATES, approvalHolds } from '../../core/problem/review.ts';
import type { Change, RevisionKind, UndoHistory, UndoStep } from '../../core/problem/undo.ts';
import { NO_HISTORY, withChange } from '../../core/problem/undo.ts';
import type { Workspace } from '../store/workspace.ts';
import { readCredits } from './credits.ts';
import { readPart, sourcePart } from './parts.ts';
import type { StoredProblem } from './problems.ts';
import { readFormalization, readProblem } from './problems.ts';

export { machineMadeLines } from './credits.ts';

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

/** Revision 0 by nobody, if the part was never changed. */
export function lastRevision(
  workspace: Workspace,
  problem: number,
  part: string,
): Pick<Revision, 'revision' | 'author'> {
  const sql = `SELECT number AS revision, author FROM revisions
    WHERE problem = ? AND part = ? AND kind <> 'discarded' ORDER BY key DESC LIMIT 1`;
  return workspace.get<Revision>(sql, problem, part) ?? { revision: 0, author: '' };
}

export function hasRevisionBy(workspace: Workspace, problem: number, author: string): boolean {
  return workspace.get('SELECT 1 FROM revisions WHERE problem = ? AND author = ?', problem, author) !== undefined;
}

/** The latest revision of any problem. Whatever is read as of it never changes. */
export function latestRevision(workspace: Workspace): number {
  return workspace.get<{ key: number | null }>('SELECT max(key) AS key FROM revisions')?.key ?? 0;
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
    JSON.parse(
      workspace.get<{ json: string }>(`SELECT ${column} AS json FROM revisions WHERE key = ?`, key)?.json as string,
    );
  const touchedByOthers = workspace.all<{ part: string }>(
    `SELECT DISTINCT part FROM revisions WHERE ${IN_PARTS} AND key >= ? AND (person <> ? OR credits IS NOT NULL)`,
    ...[problem, JSON.stringify(parts), (past[0] ?? future.at(-1))?.before ?? null, person],
  );
  const credits = new Map(touchedByOthers.map(({ part }) => [part, [...readCredits(workspace, problem, part)]]));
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

/** By the number that the history shows. Revision 0 is the source. */
export function partAt(workspace: Workspace, problem: number, part: string, revision: number): PartContent {
  return revision === 0
    ? sourcePart(workspace, problem, part)
    : readRevision(workspace, problem, part, revision).content;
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
function earlierPart<Content>(workspace: Workspace, problem: number, part: string, asOf: number): Content | undefined {
  const next = workspace.get<{ previous: string }>(
    'SELECT previous FROM revisions WHERE problem = ? AND part = ? AND key > ? ORDER BY key LIMIT 1',
    problem,
    part,
    asOf,
  );
  return next && JSON.parse(next.previous);
}

export function problemAsOf(workspace: Workspace, key: number, asOf: number): StoredProblem {
  const problem = readProblem(workspace, key);
  const fields = earlierPart<ProblemFields>(workspace, key, FIELDS_PART, asOf);
  return fields ? withFields(problem, fields) : problem;
}

export function formalizationAsOf(workspace: Workspace, problem: number, name: string, asOf: number): Formalization {
  return (
    earlierPart(workspace, problem, name, asOf) ??
    readFormalization(workspace, problem, name)?.content ??
    emptyFormalization()
  );
}

/** `working` while an approval holds, else `source`: now, or as of a revision. */
export function groundTruth(workspace: Workspace, problem: number, asOf = Number.MAX_SAFE_INTEGER): Formalization {
  const review =
    earlierPart<Review>(workspace, problem, REVIEW_PART, asOf) ?? readPart(workspace, problem, REVIEW_PART);
  if (APPROVED_STATES.includes(review.state)) {
    const formalization = formalizationAsOf(workspace, problem, WORKING, asOf);
    if (approvalHolds(review, { formalization, fields: problemAsOf(workspace, problem, asOf) })) return formalization;
  }
  return formalizationAsOf(workspace, problem, SOURCE, asOf);
}
