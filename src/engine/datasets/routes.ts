import { z } from 'zod';
import { procedure, router } from '../api/trpc.ts';
import { completePath, typedPath } from '../api/user-paths.ts';
import { EXPORT_FORMATS, FORMATS, RELEASE_FORMATS } from './formats/export-formats.ts';
import { EXPORT_JOB, IMPORT_JOB, SAMPLE } from './jobs.ts';

const path = z.string().trim().min(1).transform(typedPath);
const name = z.string().trim().min(1);

const map = z.record(z.string(), z.string()).optional();

const importSchema = z.object({
  path,
  name: name.optional(),
  into: z.string().optional(),
  as: name.optional(),
  update: z.boolean().optional(),
  preview: z.boolean().optional(),
  map,
});

const exportSchema = z.object({
  dataset: z.string(),
  format: z.enum(EXPORT_FORMATS),
  out: path,
  split: z.string().optional(),
  forms: z.string().optional(),
  coordinates: z.enum(['source', 'image']).optional(),
});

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
    .input(z.object({ path, map }))
    .query(async ({ ctx, input }) =>
      (await import('./import/detect.ts')).detectFormat(input.path, ctx.engine.batchPool, input.map),
    ),
  previewReplies: procedure
    .input(z.object({ path, map }))
    .query(async ({ ctx, input }) =>
      (await import('./formats/table/preview.ts')).previewReplies(input.path, ctx.engine.batchPool, input.map),
    ),
  import: procedure.input(importSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(IMPORT_JOB, input).id),
  importSample: procedure.mutation(({ ctx }) => ctx.engine.jobs.start(IMPORT_JOB, SAMPLE).finished),
  export: procedure.input(exportSchema).mutation(({ ctx, input }) => ctx.engine.jobs.start(EXPORT_JOB, input).id),
});
