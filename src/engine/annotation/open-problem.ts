import type { Timeline } from '../../core/editing/timeline.ts';
import { type Formalization, WORKING } from '../../core/model/formalization.ts';
import type { Comment } from '../../core/review/comments.ts';
import { fieldsOf, type ProblemFields } from '../../core/review/fields.ts';
import { blindName, FIELDS_PART, REVIEW_PART } from '../../core/review/parts.ts';
import { type Review, UNCHECKED } from '../../core/review/states.ts';
import { readComments } from '../review/comments.ts';
import { sourceFields } from '../review/fields.ts';
import { readTimeline } from '../review/history.ts';
import { partRevision } from '../review/part-revisions.ts';
import { readReview } from '../review/states.ts';
import { assigneesOf } from '../team/assignments.ts';
import { readFormalization, readProblem, type StoredFormalization, type StoredProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { currentRevision } from './revisions.ts';

/** All that the editor needs of a problem, in one reply. */
export interface OpenProblem {
  problem: StoredProblem;
  sourceFields: ProblemFields;
  /** The formalization that is edited: `working`, or the annotator's own in blind mode. */
  part: string;
  revision: number;
  timeline: Timeline<Formalization>;
  /** The source, the predictions and the blind annotations. */
  others: StoredFormalization[];
  review: Review;
  /** Of the fields and of the review. */
  partRevisions: Record<string, number>;
  comments: Comment[];
  assignees: string[];
}

export function openProblem(workspace: Workspace, key: number): OpenProblem {
  const names = workspace.all<{ name: string }>(
    'SELECT name FROM formalizations WHERE problem = ? AND name <> ?',
    key,
    WORKING,
  );
  return {
    problem: readProblem(workspace, key),
    sourceFields: sourceFields(workspace, key),
    part: WORKING,
    revision: currentRevision(workspace, key),
    timeline: readTimeline(workspace, key, WORKING),
    others: names.flatMap(({ name }) => readFormalization(workspace, key, name) ?? []),
    review: readReview(workspace, key),
    partRevisions: Object.fromEntries(
      [FIELDS_PART, REVIEW_PART].map((part) => [part, partRevision(workspace, key, part)]),
    ),
    comments: readComments(workspace, key),
    assignees: assigneesOf(workspace, key),
  };
}

/** The picture, the question and the author's own annotation, which starts empty. Nothing else leaves the engine. */
export function openBlind(workspace: Workspace, key: number, author: string): OpenProblem {
  const part = blindName(author);
  const problem = { ...readProblem(workspace, key), answer: null, value: null, flags: [] };
  return {
    problem,
    sourceFields: fieldsOf(problem),
    part,
    revision: partRevision(workspace, key, part),
    timeline: readTimeline(workspace, key, part),
    others: [],
    review: UNCHECKED,
    partRevisions: {},
    comments: [],
    assignees: [],
  };
}
