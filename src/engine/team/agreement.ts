import { InputError } from '../../core/errors.ts';
import { mean } from '../../core/grading/statistics.ts';
import { WORKING } from '../../core/model/formalization.ts';
import { type Annotation, annotationPairs, pickedOver, pickLabel } from '../../core/review/agreement.ts';
import { blindName } from '../../core/review/parts.ts';
import type { ReviewState } from '../../core/review/states.ts';
import { openProblem } from '../annotation/open-problem.ts';
import { contentAt } from '../annotation/revisions.ts';
import { findProblems, problemRows } from '../catalog/search.ts';
import { chunks } from '../jobs/ordered.ts';
import type { WorkerPool } from '../jobs/pool.ts';
import { writePart } from '../review/parts.ts';
import { saveReview } from '../review/states.ts';
import type { Workspace } from '../workspace/workspace.ts';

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
}

function annotationsOf(workspace: Workspace, problem: number): Annotation[] {
  const { timeline, others } = openProblem(workspace, problem);
  return [{ name: WORKING, content: timeline.present }, ...others];
}

/** A pick copies one annotation over the other, which must not count as agreement. */
function beforeAnyPick(workspace: Workspace, problem: number): Annotation[] {
  const { revision = 0 } =
    workspace.get<{ revision: number }>(
      `SELECT key AS revision FROM revisions WHERE problem = @problem AND key < coalesce(
         (SELECT min(key) FROM revisions WHERE problem = @problem AND label GLOB @pick), key + 1)
       ORDER BY key DESC LIMIT 1`,
      { problem, pick: pickLabel(blindName('*')) },
    ) ?? {};
  return annotationsOf(workspace, problem).with(0, { name: WORKING, content: contentAt(workspace, problem, revision) });
}

/** Aligned Jaccard similarity, for each pair of annotations of one problem. */
export async function measureAgreement(workspace: Workspace, pool: WorkerPool, dataset: string): Promise<Agreement> {
  const pairs: PairAgreement[] = [];
  for (const keys of chunks(findProblems(workspace, { dataset, state: 'annotated-twice' }), PROBLEMS_PER_TASK)) {
    const found = problemRows(workspace, keys).flatMap((row) =>
      annotationPairs(beforeAnyPick(workspace, row.key)).map(([first, second]) => ({ row, first, second })),
    );
    const results = await pool.run('similarity', {
      mode: 'aligned',
      pairs: found.map(({ first, second }) => ({
        candidate: first.content,
        reference: second.content,
        sharesFrame: false,
      })),
    });
    found.forEach(({ row: { key, id, split, review }, first, second }, index) => {
      pairs.push({
        key,
        id,
        split,
        review,
        first: first.name,
        second: second.name,
        jaccard: results[index]?.jaccard ?? 0,
      });
    });
  }
  pairs.sort((a, b) => a.jaccard - b.jaccard);
  return { mean: pairs.length === 0 ? null : mean(pairs.map(({ jaccard }) => jaccard)), pairs };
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
      writePart(workspace, problem, WORKING, { kind: 'edit', label: pickLabel(picked.name), content }, { author });
    }
    const state = problemRows(workspace, [problem])[0]?.edited ? 'fixed' : 'accepted';
    saveReview(workspace, problem, { state, reason: '' }, { author });
    return state;
  });
}
