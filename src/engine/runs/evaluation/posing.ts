import type { PinnedModel } from '../../../core/chat/profile.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import type { Answerers, Posed } from '../../../core/runs/evaluation/attempt.ts';
import { type Ablation, solverOptions } from '../../../core/solver/ablations.ts';
import type { RunContext } from '../../jobs/context.ts';
import { solveInPool } from '../../jobs/solve-in-pool.ts';
import type { Caller } from '../../models/caller.ts';
import type { StoredProblem } from '../../problems/problems.ts';

/** With `annotate`, the formalization's keypoints are drawn on the diagram. */
export function pose(problem: StoredProblem, formalization: Formalization, annotate: boolean): Posed {
  const picture = problem.image
    ? { image: problem.image.hash, points: annotate ? formalization.points : undefined }
    : undefined;
  return { text: problem.text, picture, key: problem, formalization };
}

export function answerersOf(
  { pool, signal }: RunContext,
  caller: Caller,
  models: { formalizer?: PinnedModel; reasoner?: PinnedModel },
  without: readonly Ablation[] = [],
): Answerers {
  return {
    formalizer: caller.asking(models.formalizer, true),
    reasoner: caller.asking(models.reasoner),
    explain: (wrong) => pool.run('explainWrongAnswer', wrong, { signal }),
    inOwnNames: (request) => pool.run('inOwnNames', request, { signal }),
    solve: (input) => solveInPool(pool, input, solverOptions(without), signal),
  };
}
