import { z } from 'zod';
import { WORKING } from '../../core/model/formalization.ts';
import { currentRevision } from '../annotation/revisions.ts';
import { pinnedContent } from '../runs/rows.ts';
import { procedure, router } from '../server/trpc.ts';
import { FORMALIZE_RUN, PROPOSE_JOB } from './jobs.ts';
import { formalizerSchema, formalizeSchema, pinFormalizer, planFormalize } from './plan.ts';

export const formalizingRoutes = router({
  estimate: procedure.input(formalizeSchema).query(({ ctx, input }) => {
    const { config, ...estimate } = planFormalize(ctx.workspace, input);
    return { ...estimate, diagramOrigin: config.diagramOrigin };
  }),
  start: procedure
    .input(formalizeSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(FORMALIZE_RUN, planFormalize(ctx.workspace, input).config).id),
  propose: procedure
    .input(formalizerSchema.extend({ problem: z.int() }))
    .mutation(({ ctx: { workspace, engine }, input: { problem, ...request } }) => {
      const diagram = pinnedContent(workspace, problem, WORKING, currentRevision(workspace, problem));
      return engine.jobs.start(PROPOSE_JOB, { ...pinFormalizer(workspace, request), problem, diagram }).id;
    }),
});
