import { z } from 'zod';
import { procedure, router } from '../../api/trpc.ts';
import { type ComparedProblem, compareProblems, compareSplit, comparisonSchema, scoreSplit } from './split.ts';

export const comparisonRoutes = router({
  split: procedure
    .input(comparisonSchema)
    .query(({ ctx, input, signal }) => compareSplit(ctx.workspace, ctx.engine.batchPool, input, signal)),
  scores: procedure
    .input(comparisonSchema)
    .query(({ ctx, input, signal }) => scoreSplit(ctx.workspace, ctx.engine.batchPool, input, signal)),
  problems: procedure
    .input(comparisonSchema.extend({ keys: z.array(z.int()) }))
    .query(async ({ ctx, input, signal }) => {
      const batches = compareProblems(ctx.workspace, ctx.engine.batchPool, input, input.keys, signal);
      const problems: ComparedProblem[] = [];
      for await (const batch of batches) problems.push(...batch);
      return problems;
    }),
});
