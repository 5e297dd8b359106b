import type { Minds, Posed } from '../../core/evaluation/attempt.ts';
import type { GradingMode } from '../../core/grading/reply.ts';
import { choiceLetter, goldChoice, goldValue } from '../../core/grading/value.ts';
import type { Formalization } from '../../core/model/formalization.ts';
import type { Problem } from '../../core/model/problem.ts';
import type { PinnedModel } from '../../core/models/profile.ts';
import { decimal } from '../../core/text/numbers.ts';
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

/** The key as the mode asks for it; null if the problem cannot be graded in that mode. */
export function expectedAnswer(problem: Problem, mode: GradingMode): string | null {
  const [choice, value] = [goldChoice(problem), goldValue(problem)];
  if (mode === 'choice') return choice >= 0 && choice < problem.choices.length ? choiceLetter(choice) : null;
  return value === null ? null : decimal(value);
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
