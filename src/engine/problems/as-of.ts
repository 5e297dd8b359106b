import type { ProblemFields } from '../../core/problem/fields.ts';
import { withFields } from '../../core/problem/fields.ts';
import type { Formalization } from '../../core/problem/formalization.ts';
import { emptyFormalization, SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { PartContent } from '../../core/problem/parts.ts';
import { FIELDS_PART, REVIEW_PART } from '../../core/problem/parts.ts';
import type { Review } from '../../core/problem/review.ts';
import { APPROVED_STATES, approvalHolds } from '../../core/problem/review.ts';
import type { Workspace } from '../store/workspace.ts';
import { readFormalization } from './formalizations.ts';
import { earlierPart, readRevision } from './history.ts';
import { readPart, sourcePart } from './parts.ts';
import { readProblem, type StoredProblem } from './problems.ts';

// Reading a problem as it stood at an earlier revision.

/** By the number that the history shows. Revision 0 is the source. */
export function partAt(workspace: Workspace, problem: number, part: string, revision: number): PartContent {
  return revision === 0
    ? sourcePart(workspace, problem, part)
    : readRevision(workspace, problem, part, revision).content;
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
