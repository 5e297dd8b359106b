import { z } from 'zod';
import { procedure, router } from '../../api/trpc.ts';
import { cleaningScopeSchema } from '../proposals.ts';
import { labelJob, labelSchema, openKeyProposals, standingOf } from './job.ts';
import { acceptKey } from './keys.ts';
import { estimateLabelling, formalizerOf } from './model.ts';

export const labellingRoutes = router({
  estimate: procedure
    .input(labelSchema)
    .query(({ ctx: { workspace }, input: { formalizer, ...scope } }) =>
      estimateLabelling(workspace, scope, formalizerOf(workspace, formalizer)),
    ),
  start: procedure.input(labelSchema).mutation(({ ctx: { engine, workspace, author }, input }) => {
    const formalizer = formalizerOf(workspace, input.formalizer);
    return engine.jobs.start(labelJob(engine), { ...input, formalizer, author }).id;
  }),
  standing: procedure.input(cleaningScopeSchema).query(({ ctx, input }) => standingOf(ctx, input)),
  proposedKeys: procedure.input(cleaningScopeSchema).query(({ ctx, input }) => openKeyProposals(ctx.workspace, input)),
  acceptKey: procedure
    .input(z.object({ key: z.int(), value: z.number() }))
    .mutation(({ ctx, input }) => acceptKey(ctx, input.key, input.value, ctx.author)),
});
