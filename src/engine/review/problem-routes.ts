import { z } from 'zod';
import { lineCreditSchema, MACHINES } from '../../core/problem/credits.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import {
  editablePartSchema,
  FIELDS_PART,
  formalizationSchema,
  type PartContent,
  readContent,
  tagged,
} from '../../core/problem/parts.ts';
import { reviewOf } from '../../core/problem/review.ts';
import { REVISION_KINDS } from '../../core/problem/undo.ts';
import { solverInput } from '../../core/solver/input.ts';
import { FOR_READERS } from '../../core/solver/verdict.ts';
import { procedure, router } from '../api/trpc.ts';
import { solveInPool } from '../jobs/solve-in-pool.ts';
import { readReviewed } from '../problems/parts.ts';
import { sourceFields } from '../problems/problems.ts';
import { writePart } from '../problems/revisions.ts';
import type { Workspace } from '../store/workspace.ts';
import { openProblem } from './open-problem.ts';

const editSchema = z.object({
  problem: z.int(),
  editId: z.string().min(1),

  kind: z.enum(REVISION_KINDS),
  label: z.string(),
  part: editablePartSchema.default(WORKING),
  before: z.unknown(),
  content: z.unknown(),
  machine: z.enum(MACHINES).optional(),
  credits: z.array(lineCreditSchema).optional(),
});

function saveEdit(workspace: Workspace, edit: z.infer<typeof editSchema>, author: string): number {
  // A window may have stored the edit, unsaved, before the id was one of the fields.
  const id = edit.part === FIELDS_PART && { id: sourceFields(workspace, edit.problem).id };
  const read = (content: unknown): PartContent => readContent(edit.part, Object.assign({}, id, content));
  const [before, sent] = [read(edit.before), tagged(edit.part, read(edit.content))];
  if (sent.type !== 'review') return writePart(workspace, { ...edit, before, content: sent.content }, author);
  // A window sends an approval with what was on its screen. Whose approval it is, the request says.
  const { seen } = sent.content;
  const content = reviewOf(sent.content, seen?.by || author, seen ?? readReviewed(workspace, edit.problem));
  return writePart(workspace, { ...edit, before, content }, author);
}

export const annotationRoutes = router({
  open: procedure.input(z.int()).query(({ ctx, input }) => openProblem(ctx.workspace, input, ctx.author)),
  save: procedure.input(editSchema).mutation(({ ctx, input }) => saveEdit(ctx.workspace, input, ctx.author)),
  verdict: procedure
    .input(formalizationSchema)
    .query(({ ctx, input }) => solveInPool(ctx.engine.livePool, solverInput(input), FOR_READERS)),
});
