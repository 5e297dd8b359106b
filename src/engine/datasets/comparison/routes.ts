import { z } from 'zod';
import { procedure, router } from '../../api/trpc.ts';
import { type ComparedProblem, compareProblems, comparisonSchema, scoreSplit } from './split.ts';

export const comparisonRoutes = router({
  scores: procedure.input(comparisonSchema).query(({ ctx, input, signal }) => scoreSplit({ ...ctx, signal }, input)),
  problems: procedure
    .input(comparisonSchema.extend({ keys: z.array(z.int()) }))
    .query(async ({ ctx, input, signal }) => {
      const problems: ComparedProblem[] = [];
      for await (const some of compareProblems({ ...ctx, signal }, input, input.keys)) problems.push(...some);
      return problems;
    }),
});
