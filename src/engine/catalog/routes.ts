import { z } from 'zod';
import { refreshEdited } from '../audit/refresh.ts';
import { procedure, router } from '../server/trpc.ts';
import { listDatasets } from './datasets.ts';
import { filterSchema, findProblems, problemRows } from './search.ts';

export const catalogRoutes = router({
  workspace: procedure.query(({ ctx }) => ({ folder: ctx.workspace.folder, author: ctx.engine.author })),
  datasets: procedure.query(({ ctx }) => listDatasets(ctx.workspace)),
  find: procedure.input(filterSchema).query(async ({ ctx: { workspace, engine }, input }) => {
    if (input.order || input.finding || input.severity) await refreshEdited({ workspace, pool: engine.batchPool });
    return findProblems(workspace, input);
  }),
  rows: procedure.input(z.array(z.int())).query(({ ctx, input }) => problemRows(ctx.workspace, input)),
});
