import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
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

export const visionRoutes = router({
  read: procedure.input(z.int()).query(({ ctx, input }) => requireReading(ctx, readProblem(ctx.workspace, input))),
  fill: procedure
    .input(fillSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(FILL_JOB, { ...input, author: ctx.author }).id),
  addProblem: procedure
    .input(newProblemSchema)
    .mutation(({ ctx, input }) =>
      addDetectedProblem({ ...input, image: Buffer.from(input.image, 'base64') }, ctx, ctx.author),
    ),
});
