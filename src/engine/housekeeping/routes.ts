import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
import { requireFreeId } from '../problems/parts.ts';
import { removalSchema } from './removal-plan.ts';
import { REMOVE_JOB } from './remove.ts';
import { rename, renameRun, renamingSchema } from './rename.ts';

export const housekeepingRoutes = router({
  rename: procedure
    .input(renamingSchema)
    .mutation(({ ctx: { workspace, engine }, input }) => rename({ workspace, pool: engine.batchPool }, input)),
  requireFreeId: procedure
    .input(z.object({ problem: z.int(), split: z.string(), id: z.string() }))
    .query(({ ctx, input }) => requireFreeId(ctx.workspace, input.problem, input)),
  renameRun: procedure
    .input(z.object({ run: z.int(), title: z.string() }))
    .mutation(({ ctx, input }) => renameRun(ctx.workspace, input.run, input.title)),
  planRemoval: procedure.input(removalSchema).query(({ ctx, input }) => ctx.engine.query('planRemoval', input)),
  remove: procedure
    .input(removalSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(REMOVE_JOB, { removal: input }).id),
});
