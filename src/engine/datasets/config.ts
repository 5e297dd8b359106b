import { z } from 'zod';
import { typedPath } from '../api/user-paths.ts';
import { EXPORT_FORMATS } from './formats/export-formats.ts';

const path = z.string().trim().min(1).transform(typedPath);
const name = z.string().trim().min(1);

/** `map` says, for a table, which columns hold what. */
export const sourceSchema = z.object({ path, map: z.record(z.string(), z.string().optional()).optional() });

export const importSchema = sourceSchema.extend({
  /** The data set to make or add problems to. */
  name: name.optional(),
  /** The data set to add formalizations to, and their name there. */
  into: z.string().optional(),
  as: name.optional(),
  /** The files are a new version of the data set's source. With `preview`, nothing is changed. */
  update: z.boolean().optional(),
  preview: z.boolean().optional(),
});
export type ImportConfig = z.infer<typeof importSchema>;

export const exportSchema = z.object({
  dataset: z.string(),
  format: z.enum(EXPORT_FORMATS),
  out: path,
  split: z.string().optional(),
  /** The formalizations to write; `working` unless named. */
  forms: z.string().optional(),
  /** The frame of Geometry3K's keypoints. */
  coordinates: z.enum(['source', 'image']).optional(),
});
export type ExportConfig = z.infer<typeof exportSchema>;
