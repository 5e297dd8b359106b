import { z } from 'zod';
import { procedure, type RouteContext, router } from '../server/trpc.ts';
import { readProblem } from '../workspace/problems.ts';
import { FILL_JOB, fillSchema } from './fill.ts';
import { addDetectedProblem } from './new-problem.ts';
import { type ReadingContext, requireReading } from './readings.ts';

const newProblemSchema = z.object({
  dataset: z.string(),
  image: z.base64(),
  text: z.string(),
  id: z.string(),
  split: z.string().optional(),
});

/** Not the live worker: a verdict must not wait for the networks. */
const contextOf = ({ workspace, engine }: RouteContext): ReadingContext => ({ workspace, pool: engine.batchPool });

export const visionRoutes = router({
  read: procedure
    .input(z.int())
    .query(({ ctx, input }) => requireReading(contextOf(ctx), readProblem(ctx.workspace, input))),
  fill: procedure.input(fillSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(FILL_JOB, input).id),
  addProblem: procedure
    .input(newProblemSchema)
    .mutation(({ ctx, input }) =>
      addDetectedProblem({ ...input, image: Buffer.from(input.image, 'base64') }, contextOf(ctx)),
    ),
});
