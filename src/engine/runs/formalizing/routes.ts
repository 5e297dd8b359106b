import { z } from 'zod';
import { WORKING } from '../../../core/problem/formalization.ts';
import { formalizerSchema } from '../../../core/runs/options.ts';
import { procedure, router } from '../../api/trpc.ts';
import { readPart } from '../../problems/parts.ts';
import { PROPOSE_JOB } from './jobs.ts';
import { pinFormalizer } from './plan.ts';

export const formalizingRoutes = router({
  propose: procedure
    .input(formalizerSchema.extend({ problem: z.int() }))
    .mutation(({ ctx: { workspace, engine }, input: { problem, ...request } }) => {
      const diagram = readPart(workspace, problem, WORKING);
      return engine.jobs.start(PROPOSE_JOB, { ...pinFormalizer(workspace, request), problem, diagram }).id;
    }),
});
