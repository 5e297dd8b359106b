import { z } from 'zod';
import { refreshEdited } from '../audit/refresh.ts';
import { procedure, router } from '../server/trpc.ts';
import { addComment, resolveComment } from './comments.ts';
import { readPartHistory, SHARED_PARTS } from './history.ts';
import { reviewOverview } from './overview.ts';
import { partAt, readPart } from './parts.ts';
import { newCommentSchema, partSchema } from './schemas.ts';

const onProblem = z.object({ problem: z.int() });
const onPart = onProblem.extend({ part: partSchema });

export const reviewRoutes = router({
  overview: procedure.input(z.string()).query(async ({ ctx: { workspace, engine }, input }) => {
    await refreshEdited({ workspace, pool: engine.batchPool });
    return reviewOverview(workspace, input);
  }),
  history: procedure
    .input(onProblem.extend({ parts: z.array(partSchema).default(SHARED_PARTS) }))
    .query(({ ctx, input }) => readPartHistory(ctx.workspace, input.problem, input.parts)),
  part: procedure.input(onPart).query(({ ctx, input }) => readPart(ctx.workspace, input.problem, input.part)),
  partAt: procedure
    .input(onPart.extend({ revision: z.int() }))
    .query(({ ctx, input }) => partAt(ctx.workspace, input.problem, input.part, input.revision)),
  comment: procedure
    .input(onProblem.extend(newCommentSchema.shape))
    .mutation(({ ctx, input: { problem, ...comment } }) => addComment(ctx.workspace, problem, comment, ctx.author)),
  resolveComment: procedure
    .input(onProblem.extend({ id: z.string() }))
    .mutation(({ ctx, input }) => resolveComment(ctx.workspace, input.problem, input.id, ctx.author)),
});
