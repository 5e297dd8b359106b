import { z } from 'zod';
import { procedure, router } from '../server/trpc.ts';
import { listDatasets } from './datasets.ts';
import { filteredProblems } from './filtered.ts';
import { filterSchema, problemRows } from './search.ts';

export const catalogRoutes = router({
  workspace: procedure.query(({ ctx }) => ({ folder: ctx.workspace.folder, author: ctx.engine.author })),
  datasets: procedure.query(({ ctx }) => listDatasets(ctx.workspace)),
  find: procedure.input(filterSchema).query(({ ctx, input }) => filteredProblems(ctx.engine, input)),
  rows: procedure.input(z.array(z.int())).query(({ ctx, input }) => problemRows(ctx.workspace, input)),
});
