import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
import { allDatasets } from '../problems/datasets.ts';
import { placesOf } from '../problems/problems.ts';
import { originalOf } from '../problems/variants.ts';
import { recipeSchema, varySchema } from './config.ts';
import { previewAmong } from './preview.ts';
import { startVarying, unfinishedVarying } from './start.ts';

export const variantRoutes = router({
  preview: procedure
    .input(recipeSchema.extend({ problems: z.tuple([z.int()], z.int()) }))
    .query(({ ctx, input: { problems, ...recipe } }) => previewAmong(ctx, problems, recipe)),
  start: procedure.input(varySchema).mutation(({ ctx, input }) => startVarying(ctx.engine, input).id),
  /** Those that a data set's dialog can resume. */
  stopped: procedure
    .input(z.string())
    .query(({ ctx, input }) =>
      unfinishedVarying(ctx.workspace).filter(
        ({ status, config }) => status !== 'running' && config.originals === input,
      ),
    ),
  /** Null if the workspace does not have it. */
  original: procedure.input(z.int()).query(({ ctx: { workspace }, input }) => {
    const [place] = placesOf(workspace, [originalOf(workspace, input) ?? 0]);
    const dataset = allDatasets(workspace).find(({ key }) => key === place?.dataset);
    return place && dataset ? { key: place.key, id: place.id, dataset: dataset.name } : null;
  }),
});
