import { z } from 'zod';
import { REVISION_KINDS } from '../../core/editing/timeline.ts';
import { WORKING } from '../../core/model/formalization.ts';
import { solverInput } from '../../core/solver/input.ts';
import { writePart } from '../review/parts.ts';
import { contentOf, formalizationSchema, partSchema } from '../review/schemas.ts';
import { solveInPool } from '../runs/solve-in-pool.ts';
import { procedure, router } from '../server/trpc.ts';
import { openProblem } from './open-problem.ts';
import { contentAt, readHistory } from './revisions.ts';

const editSchema = z.object({
  problem: z.int(),
  editId: z.string().min(1),
  base: z.int(),
  kind: z.enum(REVISION_KINDS),
  label: z.string(),
  part: partSchema.default(WORKING),
  content: z.unknown(),
});

export const annotationRoutes = router({
  open: procedure.input(z.int()).query(({ ctx, input }) => openProblem(ctx.workspace, input)),
  save: procedure
    .input(editSchema)
    .mutation(({ ctx: { workspace, author }, input: { problem, part, editId, base, kind, label, content } }) =>
      writePart(workspace, problem, part, { kind, label, content: contentOf(part, content) }, { author, editId, base }),
    ),
  history: procedure.input(z.int()).query(({ ctx, input }) => readHistory(ctx.workspace, input)),
  revision: procedure
    .input(z.object({ problem: z.int(), revision: z.int() }))
    .query(({ ctx, input }) => contentAt(ctx.workspace, input.problem, input.revision)),
  verdict: procedure
    .input(formalizationSchema)
    .query(({ ctx, input }) => solveInPool(ctx.engine.livePool, solverInput(input))),
});
