import { InputError } from '../../core/common/errors.ts';
import { faultOfFields } from '../../core/editing/field-edits.ts';
import type { ProblemFields } from '../../core/problem/fields.ts';
import { fieldDifferences, fieldsOf } from '../../core/problem/fields.ts';
import { emptyFormalization, SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { ContentOf, PartContent, TaggedContent } from '../../core/problem/parts.ts';
import { FIELDS_PART, isBlind, REVIEW_PART } from '../../core/problem/parts.ts';
import type { Review, Reviewed } from '../../core/problem/review.ts';
import { UNCHECKED } from '../../core/problem/review.ts';
import type { Workspace } from '../store/workspace.ts';
import { followRenames } from './comments.ts';
import { readFormalization, storeEdited } from './formalizations.ts';
import { lastReview } from './history.ts';
import { columnValues, FIELD_COLUMNS, findProblemKey, readProblem, sourceFields } from './problems.ts';
import { recordSourceOfVersions } from './shared-versions.ts';

// How each part of a problem is read as it stands, and where its current value is kept. Only `writePart` stores one.

export function readPart<Name extends string>(workspace: Workspace, problem: number, part: Name): ContentOf<Name>;
export function readPart(workspace: Workspace, problem: number, part: string): PartContent {
  if (part === FIELDS_PART) return fieldsOf(readProblem(workspace, problem));
  if (part === REVIEW_PART) return lastReview(workspace, problem) ?? UNCHECKED;
  return readFormalization(workspace, problem, part)?.content ?? emptyFormalization();
}

/** What every workspace with this source starts from. */
export function sourcePart(workspace: Workspace, problem: number, part: string): PartContent {
  if (part === FIELDS_PART) return sourceFields(workspace, problem);
  if (part === REVIEW_PART) return UNCHECKED;
  return isBlind(part) ? emptyFormalization() : readPart(workspace, problem, SOURCE);
}

export function readReviewed(workspace: Workspace, problem: number): Reviewed {
  return { formalization: readPart(workspace, problem, WORKING), fields: readPart(workspace, problem, FIELDS_PART) };
}

/** The review state that counts, which lists and releases go by. */
export function readStanding(workspace: Workspace, problem: number): Review {
  return (
    workspace.get<Review>('SELECT review AS state, review_reason AS reason FROM problems WHERE key = ?', problem) ??
    UNCHECKED
  );
}

/** The review state has no place of its own: it is its last revision. */
export function storePart(
  workspace: Workspace,
  problem: number,
  part: string,
  { type, content }: TaggedContent,
  edit: { author: string; revision: number },
): void {
  if (type === 'fields') storeFields(workspace, problem, content);
  if (type !== 'formalization') return;
  if (part === SOURCE) recordSourceOfVersions(workspace, problem, WORKING, readPart(workspace, problem, SOURCE));
  if (part === WORKING) followRenames(workspace, problem, content);
  storeEdited(workspace, problem, part, content, edit);
}

export function requireFreeId(
  workspace: Workspace,
  problem: number,
  { split, id }: Pick<ProblemFields, 'split' | 'id'>,
): void {
  const holder = findProblemKey(workspace, readProblem(workspace, problem).dataset, { split, id });
  if (holder !== undefined && holder !== problem)
    throw new InputError(`The split "${split}" already has a problem ${id}.`);
}

/** Faulty fields are refused, unless the source has the same fault. */
function storeFields(workspace: Workspace, problem: number, fields: ProblemFields): void {
  requireFreeId(workspace, problem, fields);
  const { id } = readProblem(workspace, problem);
  const source = sourceFields(workspace, problem);
  const fault = faultOfFields(fields);
  if (fault && fault !== faultOfFields(source)) throw new InputError(`Problem ${id}: ${fault}`);
  workspace.run(
    `UPDATE problems SET ${FIELD_COLUMNS.map(({ column }) => `${column} = ?`)}, source_fields = ? WHERE key = ?`,
    ...[...columnValues(fields), keptSource(source, fields), problem],
  );
}

/** For a new version of the source. The current fields stay as they are. */
export function storeSourceFields(workspace: Workspace, problem: number, source: ProblemFields): void {
  recordSourceOfVersions(workspace, problem, FIELDS_PART, sourceFields(workspace, problem));
  workspace.run(
    'UPDATE problems SET source_fields = ? WHERE key = ?',
    keptSource(source, readProblem(workspace, problem)),
    problem,
  );
}

/** The source's fields are kept apart only while they differ, which is how a list knows that a problem is edited. */
function keptSource(source: ProblemFields, current: ProblemFields): string | null {
  return fieldDifferences(source, current).length > 0 ? JSON.stringify(fieldsOf(source)) : null;
}
