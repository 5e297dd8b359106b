import type { BadItem } from '../../core/common/bad-item.ts';
import { InputError } from '../../core/common/errors.ts';
import { chunks } from '../../core/common/lists.ts';
import { mean } from '../../core/grading/statistics.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { blindName, isBlind } from '../../core/problem/parts.ts';
import type { ReviewState } from '../../core/problem/review.ts';
import { type Annotation, annotationPairs, pickedOver, pickLabel } from '../../core/review/agreement.ts';
import { TASK_TIMEOUT_MS, type WorkerPool } from '../jobs/pool.ts';
import { Batch } from '../problems/batch.ts';
import { storedNames } from '../problems/formalizations.ts';
import { beforeFirstLabelled } from '../problems/history.ts';
import { readPart } from '../problems/parts.ts';
import { markProblem, writePart } from '../problems/revisions.ts';
import { findProblems, problemRows } from '../problems/search.ts';
import type { Workspace } from '../store/workspace.ts';

const PROBLEMS_PER_TASK = 50;

export interface PairAgreement {
  key: number;
  id: string;
  split: string;
  review: ReviewState;
  first: string;
  second: string;
  jaccard: number;
}

export interface Agreement {
  mean: number | null;
  /** Worst first. */
  pairs: PairAgreement[];
  /** Problems that could not be compared. */
  failed: BadItem[];
}

function annotationsOf(workspace: Workspace, problem: number): Annotation[] {
  const names = [WORKING, ...storedNames(workspace, problem).filter(isBlind)] as const;
  return names.map((name) => ({ name, content: readPart(workspace, problem, name) }));
}

/** Picking an annotation copies it over the working one, which must not count as agreement. */
function beforeAnyPick(workspace: Workspace, problem: number): Annotation[] {
  const annotations = annotationsOf(workspace, problem);
  const content = beforeFirstLabelled(workspace, problem, WORKING, pickLabel(blindName('*')));
  return content ? annotations.with(0, { name: WORKING, content }) : annotations;
}

/** Aligned Jaccard similarity, for each pair of annotations of one problem. */
export async function measureAgreement(workspace: Workspace, pool: WorkerPool, dataset: string): Promise<Agreement> {
  const compare = async (keys: number[]): Promise<PairAgreement[]> => {
    const found = problemRows(workspace, keys).flatMap((row) =>
      annotationPairs(beforeAnyPick(workspace, row.key)).map(([first, second]) => ({ row, first, second })),
    );
    const sides = found.map(({ first, second }) => ({
      candidate: first.content,
      reference: second.content,
      sharesFrame: false,
    }));
    const results = await pool.run('similarity', { mode: 'aligned', pairs: sides }, { timeoutMs: TASK_TIMEOUT_MS });
    return found.map(({ row: { key, id, split, review }, first, second }, index) => {
      return { key, id, split, review, first: first.name, second: second.name, jaccard: results[index]?.jaccard ?? 0 };
    });
  };
  const batch = new Batch({ workspace, pool });
  const pairs: PairAgreement[] = [];
  for (const keys of chunks(findProblems(workspace, { dataset, state: 'annotated-twice' }), PROBLEMS_PER_TASK))
    pairs.push(...(await batch.attemptTogether(keys, compare)));
  pairs.sort((a, b) => a.jaccard - b.jaccard);
  return { mean: pairs.length === 0 ? null : mean(pairs.map(({ jaccard }) => jaccard)), pairs, failed: batch.failed };
}

/** Makes an annotator's annotation, or `working`, the ground truth. Returns the state that the problem is given. */
export function pickAnnotation(workspace: Workspace, problem: number, who: string, author: string): ReviewState {
  return workspace.transaction(() => {
    const annotations = annotationsOf(workspace, problem);
    const offered = [...new Set(annotationPairs(annotations).flat())];
    const picked = offered.find(({ name }) => name === who || name === blindName(who));
    if (!picked) {
      const known = offered.length > 0 ? `Pick one of: ${offered.map(({ name }) => name).join(', ')}.` : '';
      throw new InputError(known ? `No annotation is named "${who}". ${known}` : 'The problem is not annotated twice.');
    }
    if (picked.name !== WORKING) {
      const content = pickedOver((annotations[0] as Annotation).content, picked.content);
      writePart(workspace, { problem, part: WORKING, label: pickLabel(picked.name), content }, author);
    }
    const state = problemRows(workspace, [problem])[0]?.edited ? 'fixed' : 'accepted';
    markProblem(workspace, problem, { state, reason: '' }, author);
    return state;
  });
}
