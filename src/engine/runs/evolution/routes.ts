import { z } from 'zod';
import { procedure, router } from '../../api/trpc.ts';
import { readEvolution } from './lineage.ts';
import { withoutFailures } from './report.ts';
import { readSteps } from './steps.ts';
import { winnerOptions } from './winner.ts';

export const evolutionRoutes = router({
  winnerOptions: procedure.input(z.int()).query(({ ctx, input }) => winnerOptions(ctx.workspace, input)),
  /** A window that watches asks for this every second. */
  read: procedure.input(z.int()).query(({ ctx, input }) => withoutFailures(readEvolution(ctx.workspace, input))),
  failures: procedure
    .input(z.object({ run: z.int(), iteration: z.int() }))
    .query(({ ctx, input }) => readSteps(ctx.workspace, input.run)[input.iteration]?.failures ?? []),
});
