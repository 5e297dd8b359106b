import { z } from 'zod';
import { SIDES } from '../../core/problem/merge.ts';
import { personSchema } from '../../core/review/comments.ts';
import { procedure, router } from '../api/trpc.ts';
import { activitySince } from '../problems/activity.ts';
import { assign, withinRange } from '../problems/assignments.ts';
import { conflictKeys } from '../problems/conflicts.ts';
import { filterSchema } from '../problems/search.ts';
import { measureAgreement } from './agreement.ts';
import { blindRows, findBlind } from './blind-list.ts';
import { changesPage } from './changes/export-changes.ts';
import { MERGE_JOB } from './changes/import-changes.ts';
import { readConflict, resolveConflict } from './changes/settle.ts';
import { openBlind } from './open-problem.ts';

const assignmentSchema = z.object({
  problems: z.array(z.int()),
  from: z.int().optional(),
  to: z.int().optional(),
  person: personSchema,
  remove: z.boolean().optional(),
});

export const teamRoutes = router({
  activity: procedure.input(z.int().optional()).query(({ ctx, input }) => activitySince(ctx.workspace, input)),
  assign: procedure
    .input(assignmentSchema)
    .mutation(({ ctx, input: { problems, from, to, person, remove } }) =>
      assign(ctx.workspace, withinRange(problems, from, to), person, remove),
    ),

  openBlind: procedure.input(z.int()).query(({ ctx, input }) => openBlind(ctx.workspace, input, ctx.author)),
  findBlind: procedure.input(filterSchema).query(({ ctx, input }) => findBlind(ctx.workspace, input, ctx.author)),
  blindRows: procedure.input(z.array(z.int())).query(({ ctx, input }) => blindRows(ctx.workspace, input, ctx.author)),
  agreement: procedure
    .input(z.string())
    .query(({ ctx, input }) => measureAgreement(ctx.workspace, ctx.engine.batchPool, input)),

  changes: procedure
    .input(z.object({ dataset: z.string(), from: z.int() }))
    .mutation(({ ctx, input }) => changesPage(ctx.workspace, input.dataset, input.from)),
  merge: procedure
    .input(z.object({ path: z.string(), dataset: z.string() }))
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(MERGE_JOB, input).finished),
  conflicts: procedure.input(z.string()).query(({ ctx, input }) => conflictKeys(ctx.workspace, input)),
  conflict: procedure.input(z.int()).query(({ ctx, input }) => readConflict(ctx.workspace, input)),
  resolve: procedure
    .input(z.object({ key: z.int(), revision: z.int(), picks: z.record(z.string(), z.enum(SIDES)) }))
    .mutation(({ ctx, input }) => resolveConflict(ctx.workspace, input, ctx.author)),
});
