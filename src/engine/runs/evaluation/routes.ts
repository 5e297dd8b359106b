import { z } from 'zod';
import { scoringSchema } from '../../../core/runs/options.ts';
import { procedure, router } from '../../api/trpc.ts';
import { typedPath } from '../../api/user-paths.ts';
import { importReplies, replyImportSchema } from './import-replies.ts';
import { regrade } from './regrade.ts';

export const evaluationRoutes = router({
  regrade: procedure
    .input(scoringSchema.extend({ run: z.int() }))
    .mutation(({ ctx, input }) => regrade({ workspace: ctx.workspace, pool: ctx.engine.batchPool }, input.run, input)),
  importReplies: procedure
    .input(replyImportSchema)
    .mutation(({ ctx, input }) => importReplies(ctx.engine, { ...input, path: typedPath(input.path) })),
});
