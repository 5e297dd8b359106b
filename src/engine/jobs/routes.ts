import { z } from 'zod';
import { procedure, router } from '../server/trpc.ts';
import { readJob } from './records.ts';

export const jobRoutes = router({
  read: procedure.input(z.int()).query(({ ctx, input }) => readJob(ctx.workspace, input)),
  cancel: procedure.input(z.int()).mutation(({ ctx, input }) => ctx.engine.jobs.stop(input, 'cancelled')),
  pause: procedure.input(z.int()).mutation(({ ctx, input }) => ctx.engine.jobs.stop(input, 'paused')),
});
