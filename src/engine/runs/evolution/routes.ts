import { z } from 'zod';
import { procedure, router } from '../../api/trpc.ts';
import { readEvolution, readSteps } from './lineage.ts';
import { winnerOptions } from './winner.ts';

export const evolutionRoutes = router({
  winnerOptions: procedure.input(z.int()).query(({ ctx, input }) => winnerOptions(ctx.workspace, input)),
  /** Without the failures, which are most of it: a window that watches asks every second. */
  read: procedure.input(z.int()).query(({ ctx, input }) => {
    const evolution = readEvolution(ctx.workspace, input);
    return { ...evolution, steps: evolution.steps.map(({ failures: _, ...step }) => step) };
  }),
  failures: procedure
    .input(z.object({ run: z.int(), iteration: z.int() }))
    .query(({ ctx, input }) => readSteps(ctx.workspace, input.run)[input.iteration]?.failures ?? []),
});
