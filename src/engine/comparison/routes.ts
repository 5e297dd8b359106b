import { procedure, router } from '../server/trpc.ts';
import { compareSplit, comparisonSchema } from './split.ts';

export const comparisonRoutes = router({
  split: procedure
    .input(comparisonSchema)
    .query(({ ctx, input, signal }) => compareSplit(ctx.workspace, ctx.engine.batchPool, input, signal)),
});
