import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
import { typedPath } from '../api/user-paths.ts';
import type { JobKind } from '../jobs/runner.ts';
import {
  type PreviewConfig,
  previewSchema,
  type ReleaseConfig,
  releaseSchema,
  type SampleConfig,
  sampleSchema,
} from './config.ts';
import { previewNow, type ReleasePreview } from './preview.ts';
import type { ReleaseReport } from './release.ts';
import { type SampleReport, sampleRelease, viewSignOffs } from './sign-off.ts';

export const releaseRoutes = router({
  preview: procedure.input(previewSchema).query(({ ctx, input }) => previewNow(input, ctx.engine)),
  /** Audits what the selection needs, as a job. */
  completePreview: procedure
    .input(previewSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(PREVIEW_JOB, input).id),
  write: procedure
    .input(releaseSchema)
    .mutation(({ ctx, input }) => ctx.engine.jobs.start(RELEASE_JOB, { ...input, out: typedPath(input.out) }).id),
  sample: procedure.input(sampleSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(SAMPLE_JOB, input).id),
  signOffs: procedure.input(z.string()).query(({ ctx, input }) => viewSignOffs(ctx.workspace, input)),
});

export const SAMPLE_JOB: JobKind<SampleConfig, SampleReport> = { name: 'sample', run: sampleRelease };

// They load on first use, as the formats do.

export const RELEASE_JOB: JobKind<ReleaseConfig, ReleaseReport> = {
  name: 'release',
  run: async (config, context) => (await import('./release.ts')).writeRelease(config, context),
};

export const PREVIEW_JOB: JobKind<PreviewConfig, ReleasePreview> = {
  name: 'preview',
  run: async (config, context) => (await import('./preview.ts')).previewAfterAudit(config, context),
};
