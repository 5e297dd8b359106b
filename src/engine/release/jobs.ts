import type { JobKind } from '../jobs/runner.ts';
import type { PreviewConfig, ReleaseConfig } from './config.ts';
import type { ReleasePreview } from './preview.ts';
import type { ReleaseReport } from './release.ts';

// They load on first use, as the formats do.

export const RELEASE_JOB: JobKind<ReleaseConfig, ReleaseReport> = {
  name: 'release',
  run: async (config, context) => (await import('./release.ts')).writeRelease(config, context),
};

export const PREVIEW_JOB: JobKind<PreviewConfig, ReleasePreview> = {
  name: 'preview',
  run: async (config, context) => (await import('./preview.ts')).previewAfterAudit(config, context),
};
