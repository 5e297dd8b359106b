import type { Box } from '../../core/geometry/boxes.ts';
import { fieldsOf, type ProblemFields } from '../../core/problem/fields.ts';
import { type Formalization, WORKING } from '../../core/problem/formalization.ts';
import type { Origins } from '../../core/problem/origins.ts';
import { blindName, REVIEW_PART, SHARED_PARTS } from '../../core/problem/parts.ts';
import { type Review, UNCHECKED } from '../../core/problem/review.ts';
import type { UndoHistory } from '../../core/problem/undo.ts';
import type { Comment } from '../../core/review/comments.ts';
import { assigneesOf } from '../problems/assignments.ts';
import { readComments } from '../problems/comments.ts';
import { readOrigins, removedUnseen } from '../problems/credits.ts';
import { readFormalization, type StoredFormalization, storedNames } from '../problems/formalizations.ts';
import { lastRevision, readUndoHistory } from '../problems/history.ts';
import { readPart, readStanding } from '../problems/parts.ts';
import { readProblem, type StoredProblem, sourceFields } from '../problems/problems.ts';
import { awaitsJudgement } from '../problems/sign-offs.ts';
import type { Workspace } from '../store/workspace.ts';
import { printedBoxes } from '../vision/readings.ts';

/** All that the editor needs of a problem, in one reply. */
export interface OpenProblem {
  problem: StoredProblem;
  sourceFields: ProblemFields;
  /** The formalization that is edited: `working`, or the annotator's own in blind mode. */
  part: string;
  formalization: Formalization;
  /** Its last revision. */
  revision: number;
  /** The asker's own changes, to whichever part. */
  undo: UndoHistory;
  /** The source, the predictions and the blind annotations. */
  others: StoredFormalization[];
  /** As its author marked it. */
  review: Review;
  /** The state that counts: an approval lapses when the problem changes. */
  standing: Review;
  comments: Comment[];
  assignees: string[];
  /** It is in the sample of a sign-off, and nobody has judged it yet. */
  awaitsJudgement: boolean;
  /** The boxes of the picture's lettering. Null if it has not been read. */
  printed: Box[] | null;
  origins: Origins;
  /** The source's literals that a machine took out, without a person seeing it. */
  removedUnseen: string[];
}

export function openProblem(workspace: Workspace, key: number, author: string): OpenProblem {
  const names = storedNames(workspace, key).filter((name) => name !== WORKING);
  const problem = readProblem(workspace, key);
  return {
    problem,
    sourceFields: sourceFields(workspace, key),
    part: WORKING,
    formalization: readPart(workspace, key, WORKING),
    revision: lastRevision(workspace, key, WORKING).revision,
    undo: readUndoHistory(workspace, key, SHARED_PARTS, author),
    others: names.flatMap((name) => readFormalization(workspace, key, name) ?? []),
    review: readPart(workspace, key, REVIEW_PART),
    standing: readStanding(workspace, key),
    comments: readComments(workspace, key),
    assignees: assigneesOf(workspace, key),
    awaitsJudgement: awaitsJudgement(workspace, key),
    printed: printedBoxes(workspace, problem),
    origins: readOrigins(workspace, key),
    removedUnseen: removedUnseen(workspace, key),
  };
}

/** The picture, the question and the author's own annotation, which starts empty. Nothing else leaves the engine. */
export function openBlind(workspace: Workspace, key: number, author: string): OpenProblem {
  const part = blindName(author);
  const problem = { ...readProblem(workspace, key), answer: null, value: null, valueText: undefined, flags: [] };
  return {
    problem,
    sourceFields: fieldsOf(problem),
    part,
    formalization: readPart(workspace, key, part),
    revision: lastRevision(workspace, key, part).revision,
    undo: readUndoHistory(workspace, key, [part], author),
    others: [],
    review: UNCHECKED,
    standing: UNCHECKED,
    comments: [],
    assignees: [],
    awaitsJudgement: false,
    printed: printedBoxes(workspace, problem),
    origins: {},
    removedUnseen: [],
  };
}
