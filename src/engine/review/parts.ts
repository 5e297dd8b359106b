import { randomUUID } from 'node:crypto';
import type { Change } from '../../core/editing/timeline.ts';
import { InputError } from '../../core/errors.ts';
import { emptyFormalization, type Formalization, WORKING } from '../../core/model/formalization.ts';
import type { ProblemFields } from '../../core/review/fields.ts';
import { FIELDS_PART, type PartContent, REVIEW_PART } from '../../core/review/parts.ts';
import { type Review, UNCHECKED } from '../../core/review/states.ts';
import { contentAt, currentRevision, saveEdit, storeFormalization } from '../annotation/revisions.ts';
import { readProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { saveFields, sourceFields } from './fields.ts';
import { ALL_REVISIONS, type Stamp, savePart } from './part-revisions.ts';
import { saveReview } from './states.ts';

export interface PartVersion {
  /** 0, with an empty id, author and time, while nobody has changed the part. */
  revision: number;
  editId: string;
  author: string;
  createdAt: string;
  content: PartContent;
}

export function readPart(workspace: Workspace, problem: number, part: string): PartVersion {
  const head = workspace.get<Omit<PartVersion, 'content'>>(
    `SELECT key AS revision, edit_id AS editId, author, created_at AS createdAt FROM ${ALL_REVISIONS}
     WHERE problem = ? AND part = ? ORDER BY key DESC LIMIT 1`,
    problem,
    part,
  ) ?? { revision: 0, editId: '', author: '', createdAt: '' };
  return { ...head, content: partAt(workspace, problem, part, head.revision) };
}

/** Revision 0 is what every workspace with this data set starts from. */
export function partAt(workspace: Workspace, problem: number, part: string, revision: number): PartContent {
  if (part === WORKING) return contentAt(workspace, problem, revision);
  if (revision === 0 && part === FIELDS_PART) return sourceFields(workspace, problem);
  if (revision === 0) return part === REVIEW_PART ? UNCHECKED : emptyFormalization();
  const sql = 'SELECT content FROM part_revisions WHERE problem = ? AND part = ? AND key = ?';
  const row = workspace.get<{ content: string }>(sql, problem, part, revision);
  if (row) return JSON.parse(row.content);
  throw new InputError(`Problem ${readProblem(workspace, problem).id} has no revision ${revision} of "${part}".`);
}

/** Appends a revision to any part, and returns it. Fields and states label their own changes. */
export function writePart(
  workspace: Workspace,
  problem: number,
  part: string,
  change: Change<PartContent>,
  stamp: Stamp,
): number {
  if (part === FIELDS_PART) return saveFields(workspace, problem, change.content as ProblemFields, stamp);
  if (part === REVIEW_PART) return saveReview(workspace, problem, change.content as Review, stamp);
  const content = change.content as Formalization;
  const { author, editId = randomUUID(), base = currentRevision(workspace, problem) } = stamp;
  if (part === WORKING) return saveEdit(workspace, { ...change, content, problem, editId, base }, author);
  return savePart(workspace, { ...change, problem, part }, stamp, (revision) =>
    storeFormalization(workspace, problem, part, { author, revision, content }),
  );
}
