import { z } from 'zod';
import { procedure, router } from '../../api/trpc.ts';
import { listPolicies, removePolicy, savePolicy } from './library.ts';
import { planTrial, TRIAL_JOB, trialSchema } from './trial.ts';

export const policyRoutes = router({
  list: procedure.query(({ ctx }) => listPolicies(ctx.workspace)),
  save: procedure
    .input(z.object({ name: z.string(), text: z.string(), origin: z.string().optional(), replace: z.boolean() }))
    .mutation(({ ctx, input }) =>
      savePolicy(ctx.workspace, { ...input, origin: input.origin ?? ctx.author }, input.replace),
    ),
  remove: procedure.input(z.string()).mutation(({ ctx, input }) => removePolicy(ctx.workspace, input)),
  try: procedure
    .input(trialSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(TRIAL_JOB, planTrial(ctx.workspace, input)).id),
});
