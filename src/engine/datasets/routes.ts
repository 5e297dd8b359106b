import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
import { completePath } from '../api/user-paths.ts';
import { exportSchema, importSchema, sourceSchema } from './config.ts';
import { EXPORT_FORMATS, FORMATS, RELEASE_FORMATS } from './formats/export-formats.ts';
import { EXPORT_JOB, IMPORT_JOB, SAMPLE } from './jobs.ts';

export const transferRoutes = router({
  formats: procedure
    .input(z.enum(['export', 'release']))
    .query(({ input }) =>
      Object.fromEntries(
        (input === 'export' ? EXPORT_FORMATS : RELEASE_FORMATS).map((name) => [name, FORMATS[name].label]),
      ),
    ),
  completePath: procedure.input(z.string()).query(({ input }) => completePath(input)),
  detect: procedure
    .input(sourceSchema)
    .query(async ({ ctx, input }) =>
      (await import('./import/detect.ts')).detectFormat(input.path, ctx.engine.batchPool, input.map),
    ),
  previewReplies: procedure
    .input(sourceSchema)
    .query(async ({ ctx, input }) =>
      (await import('./formats/table/preview.ts')).previewReplies(input.path, ctx.engine.batchPool, input.map),
    ),
  import: procedure.input(importSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(IMPORT_JOB, input).id),
  importSample: procedure.mutation(({ ctx }) => ctx.engine.jobs.start(IMPORT_JOB, SAMPLE).finished),
  export: procedure.input(exportSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(EXPORT_JOB, input).id),
});
