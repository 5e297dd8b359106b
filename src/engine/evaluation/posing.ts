import type { Minds, Posed } from '../../core/evaluation/attempt.ts';
import type { Formalization } from '../../core/model/formalization.ts';
import type { PinnedModel } from '../../core/models/profile.ts';
import type { RunContext } from '../jobs/context.ts';
import type { Caller } from '../models/caller.ts';
import { solveInPool } from '../runs/solve-in-pool.ts';
import type { StoredProblem } from '../workspace/problems.ts';

/** With `annotate`, the formalization's keypoints are drawn on the diagram. */
export function pose(problem: StoredProblem, formalization: Formalization, annotate: boolean): Posed {
  const picture = problem.image
    ? { image: problem.image.hash, points: annotate ? formalization.points : undefined }
    : undefined;
  return { text: problem.text, picture, key: problem, formalization };
}

export function mindsOf(
  { pool, signal }: RunContext,
  caller: Caller,
  models: { formalizer?: PinnedModel; reasoner?: PinnedModel },
): Minds {
  return {
    formalizer: caller.asking(models.formalizer),
    reasoner: caller.asking(models.reasoner),
    solve: (input) => solveInPool(pool, input, {}, signal),
  };
}
