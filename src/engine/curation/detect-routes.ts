import { z } from 'zod';
import { procedure, type RouteContext, router } from '../api/trpc.ts';
import type { WorkContext } from '../jobs/context.ts';
import { readProblem } from '../problems/problems.ts';
import { requireReading } from '../vision/readings.ts';
import { addDetectedProblem, FILL_JOB, fillSchema } from './detect.ts';

const newProblemSchema = z.object({
  dataset: z.string(),
  image: z.base64(),
  text: z.string(),
  id: z.string(),
  split: z.string().optional(),
});

/** Not the live worker: a verdict must not wait for the networks. */
const contextOf = ({ workspace, engine }: RouteContext): WorkContext => ({ workspace, pool: engine.batchPool });

export const visionRoutes = router({
  read: procedure
    .input(z.int())
    .query(({ ctx, input }) => requireReading(contextOf(ctx), readProblem(ctx.workspace, input))),
  fill: procedure
    .input(fillSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(FILL_JOB, { ...input, author: ctx.author }).id),
  addProblem: procedure
    .input(newProblemSchema)
    .mutation(({ ctx, input }) =>
      addDetectedProblem({ ...input, image: Buffer.from(input.image, 'base64') }, contextOf(ctx), ctx.author),
    ),
});
