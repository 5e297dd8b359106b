import { z } from 'zod';
import type { BadItem } from '../../core/common/bad-item.ts';
import { InputError } from '../../core/common/errors.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { FIELDS_PART, REVIEW_PART, SHARED_PARTS } from '../../core/problem/parts.ts';
import { describeReview, REVIEW_STATES, reviewOf } from '../../core/problem/review.ts';
import { reviewLabel, stepChange } from '../../core/problem/undo.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { Batch } from '../problems/batch.ts';
import { lastRevision, readUndoHistory } from '../problems/history.ts';
import { readPart, readReviewed, readStanding } from '../problems/parts.ts';
import { writePart } from '../problems/revisions.ts';
import { awaitsJudgement } from '../problems/sign-offs.ts';
import { inShortTransactions } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';

export const markingSchema = z.object({
  dataset: z.string(),
  /** With the revision of its question and labels that was on screen, if it was. */
  problems: z.array(z.object({ key: z.int(), revision: z.int().optional() })),
  review: z.object({ state: z.enum(REVIEW_STATES), reason: z.string() }),
});
export type Marking = z.infer<typeof markingSchema> & { author: string };

/** The revisions that made the marks. */
export const marksSchema = z.array(z.object({ key: z.int(), revision: z.int() }));
export type Marks = z.infer<typeof marksSchema>;

export interface MarkingReport {
  /** Without the problems that had this mark already. */
  marks: Marks;
  failed: BadItem[];
}

export function lastRevisionOfContent(workspace: Workspace, key: number): number {
  return Math.max(...[WORKING, FIELDS_PART].map((part) => lastRevision(workspace, key, part).revision));
}

/** Gives many problems one review state. A sign-off takes a mark as a judgement only if it was given to one problem alone. */
export async function markProblems(
  { problems, review, author }: Marking,
  context: WorkContext,
): Promise<MarkingReport> {
  const { workspace } = context;
  if (review.state === 'excluded' && review.reason.trim() === '') throw new InputError('Give a reason for excluding.');
  const isUnseen = problems.length > 1;
  return eachOf(context, problems, ({ key, revision }) => {
    if (revision !== undefined && revision !== lastRevisionOfContent(workspace, key))
      throw new InputError('It was changed meanwhile. Look at it again.');
    const hasMark = describeReview(readStanding(workspace, key)) === describeReview(review);
    if (hasMark && (isUnseen || !awaitsJudgement(workspace, key))) return undefined;
    const content = reviewOf(review, author, readReviewed(workspace, key));
    return writePart(
      workspace,
      { problem: key, part: REVIEW_PART, label: reviewLabel(content), content, isUnseen },
      author,
    );
  });
}

export const MARK_JOB: JobKind<Marking, MarkingReport> = { name: 'mark', run: markProblems };

/** A mark stays if anyone has marked the problem since, or if its author has gone on to edit it. */
export function undoMarks(context: WorkContext, marks: Marks, author: string): Promise<MarkingReport> {
  const { workspace } = context;
  return eachOf(context, marks, ({ key, revision }) => {
    const history = readUndoHistory(workspace, key, SHARED_PARTS, author);
    const last = lastRevision(workspace, key, REVIEW_PART);
    const isOwnLast = history.past.at(-1)?.part === REVIEW_PART && last.revision >= revision && last.author === author;
    const change = isOwnLast && stepChange(history, 'undo', (part) => readPart(workspace, key, part));
    if (!change) throw new InputError('It has been changed or marked since.');
    return writePart(workspace, { ...change, problem: key, isUnseen: marks.length > 1 }, author);
  });
}

async function eachOf<Item extends { key: number }>(
  context: WorkContext,
  items: Item[],
  write: (item: Item) => number | undefined,
): Promise<MarkingReport> {
  const batch = new Batch(context);
  const marks: Marks = [];
  let done = 0;
  await inShortTransactions(
    context.workspace,
    items,
    (item) => {
      const revision = batch.attemptNow(item.key, () => write(item));
      if (revision !== undefined) marks.push({ key: item.key, revision });
      done++;
    },
    () => context.signal?.throwIfAborted(),
    () => context.progress?.(done, items.length),
  );
  return { marks, failed: batch.failed };
}
