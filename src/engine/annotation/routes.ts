import { z } from 'zod';
import { REVISION_KINDS } from '../../core/editing/timeline.ts';
import type { Formalization } from '../../core/model/formalization.ts';
import { solverInput } from '../../core/solver/input.ts';
import { solveInPool } from '../runs/solve-in-pool.ts';
import { procedure, router } from '../server/trpc.ts';
import { openProblem } from './open-problem.ts';
import { contentAt, readHistory, saveEdit } from './revisions.ts';

const formalizationSchema: z.ZodType<Formalization, Formalization> = z.object({
  points: z.array(z.object({ name: z.string(), x: z.number(), y: z.number() })),
  lines: z.array(z.tuple([z.string(), z.string()])),
  circles: z.array(z.object({ center: z.string(), radius: z.number().optional() })),
  arcs: z.array(z.object({ center: z.string(), from: z.string(), to: z.string() })),
  literals: z.array(z.object({ text: z.string(), origin: z.enum(['text', 'diagram']) })),
  offset: z.tuple([z.number(), z.number()]),
});

const editSchema = z.object({
  problem: z.int(),
  editId: z.string().min(1),
  base: z.int(),
  kind: z.enum(REVISION_KINDS),
  label: z.string(),
  content: formalizationSchema,
});

export const annotationRoutes = router({
  open: procedure.input(z.int()).query(({ ctx, input }) => openProblem(ctx.workspace, input)),
  save: procedure.input(editSchema).mutation(({ ctx, input }) => saveEdit(ctx.workspace, input, ctx.author)),
  history: procedure.input(z.int()).query(({ ctx, input }) => readHistory(ctx.workspace, input)),
  revision: procedure
    .input(z.object({ problem: z.int(), revision: z.int() }))
    .query(({ ctx, input }) => contentAt(ctx.workspace, input.problem, input.revision)),
  verdict: procedure
    .input(formalizationSchema)
    .query(({ ctx, input }) => solveInPool(ctx.engine.livePool, solverInput(input))),
});
