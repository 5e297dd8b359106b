import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
import { filteredProblems } from '../curation/filtered.ts';
import { listDatasets } from '../datasets/overview.ts';
import { requireDataset } from '../problems/datasets.ts';
import { filterSchema, problemRows } from '../problems/search.ts';
import { prepareSearch } from '../problems/text-search.ts';

export const catalogRoutes = router({
  workspace: procedure.query(({ ctx }) => ({ folder: ctx.workspace.folder, author: ctx.engine.author })),
  datasets: procedure.query(({ ctx }) => listDatasets(ctx.workspace)),
  find: procedure.input(filterSchema).query(async ({ ctx, input }) => {
    // Whatever goes wrong there, the search itself meets and reports.
    const prepared = prepareSearch(
      ctx.workspace,
      requireDataset(ctx.workspace, input.dataset).key,
      Boolean(input.search),
    ).catch(() => {});
    if (input.search) await prepared;
    return filteredProblems(ctx.engine, input);
  }),
  rows: procedure.input(z.array(z.int())).query(({ ctx, input }) => problemRows(ctx.workspace, input)),
});
