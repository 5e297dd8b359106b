import { z } from 'zod';
import { lineCreditSchema } from '../../../core/problem/credits.ts';
import { fieldsSchema } from '../../../core/problem/fields.ts';
import { editablePartSchema, formalizationSchema } from '../../../core/problem/parts.ts';
import { variantSchema } from '../../../core/problem/variant.ts';
import { commentSchema, personSchema } from '../../../core/review/comments.ts';
import type { Dataset } from '../../problems/datasets.ts';
import { WITHDRAWABLE } from '../../problems/withdrawals.ts';
import type { Workspace } from '../../store/workspace.ts';
import { sourceMarks, sourceMarksSchema } from './source-marks.ts';

export const CHANGES_FORMAT = 3;

/** The first line of a file of changes. Each later line is one problem. */
export const headerSchema = z.object({
  geoformChanges: z.int(),
  dataset: z.string(),
  formerNames: z.array(z.string()).default([]),
  /** Each is checked by itself, so that a bad one costs nothing else. */
  signOffs: z.array(z.unknown()).default([]),
});
export type Header = z.infer<typeof headerSchema>;

const versionSchema = z.object({
  part: editablePartSchema,
  editId: z.string().min(1),
  author: z.string(),
  content: z.unknown(),
  /** The versions that it builds on. */
  seen: z.array(z.string()),
  credits: z.array(lineCreditSchema).default([]),
  /** The part as the source had it, if the version was made before an update or has a conflict with one. */
  source: z.unknown().optional(),
});

/** A problem that was added after the import, with all that another workspace needs to add it too. */
const addedSchema = z.object({
  /** Names it in every workspace. */
  as: z.string().min(1),
  format: z.string(),
  problem: fieldsSchema.extend({
    shapes: z.array(z.string()),
    goals: z.array(z.string()),
    variant: variantSchema.optional(),
  }),
  formalization: formalizationSchema,
  json: z.record(z.string(), z.string()),
  image: z.base64().nullable(),
  files: z.record(z.string(), z.base64()),
});
export type AddedProblem = z.infer<typeof addedSchema>;

export const entrySchema = z.object({
  /** The id and the split as imported. */
  id: z.string(),
  split: z.string(),
  source: sourceMarksSchema,
  added: addedSchema.optional(),
  versions: z.array(versionSchema),
  comments: z.array(commentSchema),
  dismissals: z.array(
    z.object({ code: z.string(), reason: z.string().min(1), author: z.string(), createdAt: z.iso.datetime() }),
  ),
  assignees: z.array(personSchema),
  removals: z.array(z.object({ of: z.enum(WITHDRAWABLE), name: z.string(), times: z.int().positive() })).default([]),
});
export type ProblemChanges = z.infer<typeof entrySchema>;

/** An entry of any version of the file. */
export type AnyEntry = Omit<ProblemChanges, 'source'> & { source: unknown };

/** How the entries of one version of the file are read. */
export interface EntryFormat<Entry extends AnyEntry = AnyEntry> {
  schema: z.ZodType<Entry>;
  /** What an entry about this problem has as its `source`. */
  sourceOf(workspace: Workspace, problem: number): Entry['source'];
  /** The entry as today's version would have it. Throws InputError if it cannot be meant for this data set. */
  convert(entry: Entry, workspace: Workspace, dataset: Dataset): ProblemChanges;
}

export const CURRENT_FORMAT: EntryFormat<ProblemChanges> = {
  schema: entrySchema,
  sourceOf: sourceMarks,
  convert: (entry) => entry,
};
