import { z } from 'zod';
import { editablePartSchema, SHARED_PARTS } from '../../core/problem/parts.ts';
import { newCommentSchema } from '../../core/review/comments.ts';
import { procedure, router } from '../api/trpc.ts';
import { checkIfFew } from '../curation/filtered.ts';
import { refreshEdited } from '../curation/refresh.ts';
import { partAt } from '../problems/as-of.ts';
import { addComment, resolveComment } from '../problems/comments.ts';
import { lastRevision, readHistory } from '../problems/history.ts';
import { readPart } from '../problems/parts.ts';

const onProblem = z.object({ problem: z.int() });
const onPart = onProblem.extend({ part: editablePartSchema });

export const reviewRoutes = router({
  overview: procedure.input(z.string()).query(async ({ ctx: { workspace, engine }, input }) => {
    await refreshEdited({ workspace, pool: engine.batchPool });
    await checkIfFew({ workspace, pool: engine.batchPool }, { dataset: input });
    return engine.query('reviewOverview', input);
  }),
  history: procedure
    .input(onProblem.extend({ parts: z.array(editablePartSchema).default(SHARED_PARTS) }))
    .query(({ ctx, input }) => readHistory(ctx.workspace, input.problem, input.parts)),
  part: procedure.input(onPart).query(({ ctx: { workspace }, input: { problem, part } }) => ({
    content: readPart(workspace, problem, part),
    ...lastRevision(workspace, problem, part),
  })),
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
