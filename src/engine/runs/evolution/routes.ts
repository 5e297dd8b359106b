import { z } from 'zod';
import { evolveSchema } from '../../../core/runs/options.ts';
import { procedure, router } from '../../api/trpc.ts';
import { EVOLVE_RUN } from './evolve-run.ts';
import { readEvolution, readSteps } from './lineage.ts';

export const evolutionRoutes = router({
  estimate: procedure.input(evolveSchema).query(async ({ ctx, input }) => {
    const { config: _, ...estimate } = await ctx.engine.query('planEvolution', input);
    return estimate;
  }),
  start: procedure
    .input(evolveSchema)
    .mutation(
      async ({ ctx, input }) =>
        ctx.engine.jobs.start(EVOLVE_RUN, (await ctx.engine.query('planEvolution', input)).config).id,
    ),
  /** Without the failures, which are most of it: a window that watches asks every second. */
  read: procedure.input(z.int()).query(({ ctx, input }) => {
    const evolution = readEvolution(ctx.workspace, input);
    return { ...evolution, steps: evolution.steps.map(({ failures: _, ...step }) => step) };
  }),
  failures: procedure
    .input(z.object({ run: z.int(), iteration: z.int() }))
    .query(({ ctx, input }) => readSteps(ctx.workspace, input.run)[input.iteration]?.failures ?? []),
});
