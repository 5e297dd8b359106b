import { z } from 'zod';
import { procedure, router } from '../server/trpc.ts';

export const jobRoutes = router({
  read: procedure.input(z.int()).query(({ ctx, input }) => ctx.engine.jobs.read(input)),
  cancel: procedure.input(z.int()).mutation(({ ctx, input }) => ctx.engine.jobs.stop(input, 'cancelled')),
  pause: procedure.input(z.int()).mutation(({ ctx, input }) => ctx.engine.jobs.stop(input, 'paused')),
});
