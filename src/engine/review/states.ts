import { InputError } from '../../core/errors.ts';
import { REVIEW_PART } from '../../core/review/parts.ts';
import { describeReview, type Review, UNCHECKED } from '../../core/review/states.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Stamp, savePart } from './part-revisions.ts';

export function readReview(workspace: Workspace, problem: number): Review {
  const sql = 'SELECT review AS state, review_reason AS reason FROM problems WHERE key = ?';
  return workspace.get<Review>(sql, problem) ?? UNCHECKED;
}

/** Returns the review's revision. */
export function saveReview(workspace: Workspace, problem: number, review: Review, stamp: Stamp): number {
  const content = { state: review.state, reason: review.reason.trim() };
  if (content.state === 'excluded' && content.reason === '') throw new InputError('Give a reason for excluding it.');
  return savePart(
    workspace,
    { problem, part: REVIEW_PART, label: `Mark ${describeReview(content)}`, content },
    stamp,
    () => {
      workspace.run(
        'UPDATE problems SET review = ?, review_reason = ? WHERE key = ?',
        content.state,
        content.reason,
        problem,
      );
    },
  );
}
