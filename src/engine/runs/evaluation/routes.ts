import { z } from 'zod';
import { GRADING_RULES } from '../../../core/grading/reply.ts';
import { procedure, router } from '../../api/trpc.ts';
import { typedPath } from '../../api/user-paths.ts';
import { EVALUATE_RUN } from './evaluate-run.ts';
import { importReplies, replyImportSchema } from './import-replies.ts';
import { evaluationSchema, planEvaluation } from './plan.ts';
import { regrade } from './regrade.ts';

export const evaluationRoutes = router({
  estimate: procedure.input(evaluationSchema).query(({ ctx, input }) => {
    const { runs, ...estimate } = planEvaluation(ctx.workspace, input);
    return { ...estimate, runs: runs.length };
  }),
  start: procedure
    .input(evaluationSchema)
    .mutation(({ ctx, input }) =>
      planEvaluation(ctx.workspace, input).runs.map((run) => ctx.engine.jobs.start(EVALUATE_RUN, run).id),
    ),
  regrade: procedure
    .input(z.object({ run: z.int(), rule: z.enum(GRADING_RULES).optional() }))
    .mutation(({ ctx, input }) => regrade(ctx.workspace, input.run, input.rule)),
  importReplies: procedure
    .input(replyImportSchema)
    .mutation(({ ctx, input }) =>
      importReplies(ctx.workspace, ctx.engine.jobs, { ...input, path: typedPath(input.path) }),
    ),
});
