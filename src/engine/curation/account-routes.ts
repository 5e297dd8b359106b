import { z } from 'zod';
import { formalizationSchema } from '../../core/problem/parts.ts';
import { procedure, router } from '../api/trpc.ts';
import { storedStandings } from '../problems/standings.ts';
import { accountFor } from './accounts.ts';

const liveSchema = z.object({
  problem: z.int(),
  formalization: formalizationSchema.optional(),
  text: z.string().optional(),
});

export const accountRoutes = router({
  /** For the labels being edited. It does not solve them: `withProof` adds what their verdict assumes. */
  live: procedure
    .input(liveSchema)
    .query(({ ctx, input: { problem, ...unsaved } }) => accountFor(ctx, problem, unsaved, ctx.engine.livePool)),
  stored: procedure.input(z.array(z.int())).query(({ ctx, input }) => storedStandings(ctx.workspace, input)),
});
