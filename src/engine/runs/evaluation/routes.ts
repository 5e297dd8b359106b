import { z } from 'zod';
import { GRADING_RULES } from '../../../core/grading/reply.ts';
import { evaluationSchema } from '../../../core/runs/options.ts';
import { procedure, router } from '../../api/trpc.ts';
import { typedPath } from '../../api/user-paths.ts';
import { EVALUATE_RUN } from './evaluate-run.ts';
import { importReplies, replyImportSchema } from './import-replies.ts';
import { regrade } from './regrade.ts';

export const evaluationRoutes = router({
  estimate: procedure.input(evaluationSchema).query(async ({ ctx, input }) => {
    const { runs, ...estimate } = await ctx.engine.query('planEvaluation', input);
    return { ...estimate, runs: runs.length };
  }),
  start: procedure
    .input(evaluationSchema)
    .mutation(async ({ ctx, input }) =>
      (await ctx.engine.query('planEvaluation', input)).runs.map((run) => ctx.engine.jobs.start(EVALUATE_RUN, run).id),
    ),
  regrade: procedure
    .input(z.object({ run: z.int(), rule: z.enum(GRADING_RULES).optional() }))
    .mutation(({ ctx, input }) => regrade(ctx.workspace, input.run, input.rule)),
  importReplies: procedure
    .input(replyImportSchema)
    .mutation(({ ctx, input }) => importReplies(ctx.engine, { ...input, path: typedPath(input.path) })),
});
