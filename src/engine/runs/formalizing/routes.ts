import { z } from 'zod';
import { WORKING } from '../../../core/problem/formalization.ts';
import { formalizerSchema, formalizeSchema } from '../../../core/runs/options.ts';
import { procedure, router } from '../../api/trpc.ts';
import { readPart } from '../../problems/parts.ts';
import { FORMALIZE_RUN, PROPOSE_JOB } from './jobs.ts';
import { pinFormalizer } from './plan.ts';

export const formalizingRoutes = router({
  estimate: procedure.input(formalizeSchema).query(async ({ ctx, input }) => {
    const { config, ...estimate } = await ctx.engine.query('planFormalize', input);
    return { ...estimate, diagramOrigin: config.diagramOrigin };
  }),
  start: procedure
    .input(formalizeSchema)
    .mutation(
      async ({ ctx, input }) =>
        ctx.engine.jobs.start(FORMALIZE_RUN, (await ctx.engine.query('planFormalize', input)).config).id,
    ),
  propose: procedure
    .input(formalizerSchema.extend({ problem: z.int() }))
    .mutation(({ ctx: { workspace, engine }, input: { problem, ...request } }) => {
      const diagram = readPart(workspace, problem, WORKING);
      return engine.jobs.start(PROPOSE_JOB, { ...pinFormalizer(workspace, request), problem, diagram }).id;
    }),
});
