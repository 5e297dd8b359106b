import { z } from 'zod';
import { procedure, router } from '../server/trpc.ts';
import { compareRuns, listRuns, reportRun } from './results.ts';
import { SOLVE_RUN, solveConfigSchema } from './solve-run.ts';

export const runRoutes = router({
  list: procedure.query(({ ctx }) => listRuns(ctx.workspace)),
  report: procedure.input(z.int()).query(({ ctx, input }) => reportRun(ctx.workspace, input)),
  compare: procedure
    .input(z.object({ before: z.int(), after: z.int() }))
    .query(({ ctx, input }) => compareRuns(ctx.workspace, input.before, input.after)),
  solve: procedure.input(solveConfigSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(SOLVE_RUN, input).id),
  resume: procedure.input(z.int()).mutation(({ ctx, input }) => ctx.engine.jobs.resume(SOLVE_RUN, input).id),
});
