import { procedure, router } from '../server/trpc.ts';
import { typedPath } from '../transfer/user-paths.ts';
import { previewSchema, releaseSchema } from './config.ts';
import { PREVIEW_JOB, RELEASE_JOB } from './jobs.ts';
import { previewNow } from './preview.ts';

export const releaseRoutes = router({
  preview: procedure
    .input(previewSchema)
    .query(({ ctx, input }) => previewNow(input, { workspace: ctx.workspace, pool: ctx.engine.batchPool })),
  /** Audits what the selection needs, as a job. */
  completePreview: procedure
    .input(previewSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(PREVIEW_JOB, input).id),
  write: procedure
    .input(releaseSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(RELEASE_JOB, { ...input, out: typedPath(input.out) }).id),
});
