import { z } from 'zod';
import { GRADING_RULES } from '../../../core/grading/reply.ts';
import { procedure, router } from '../../api/trpc.ts';
import { typedPath } from '../../api/user-paths.ts';
import { importReplies, replyImportSchema } from './import-replies.ts';
import { regrade } from './regrade.ts';

export const evaluationRoutes = router({
  regrade: procedure
    .input(z.object({ run: z.int(), rule: z.enum(GRADING_RULES).optional() }))
    .mutation(({ ctx, input }) =>
      regrade({ workspace: ctx.workspace, pool: ctx.engine.batchPool }, input.run, input.rule),
    ),
  importReplies: procedure
    .input(replyImportSchema)
    .mutation(({ ctx, input }) => importReplies(ctx.engine, { ...input, path: typedPath(input.path) })),
});
