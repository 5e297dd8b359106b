import { z } from 'zod';
import { literalTexts } from '../../core/model/formalization.ts';
import type { PartContent } from '../../core/review/parts.ts';
import { contentAt } from '../annotation/revisions.ts';
import { digest } from '../audit/inputs.ts';
import { sourceFields } from '../review/fields.ts';
import { newCommentSchema, partSchema, personSchema } from '../review/schemas.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { REMOVABLE } from './removals.ts';

export const CHANGES_FORMAT = 1;

/** The first line of a file of changes. Each later line is one problem. */
export const headerSchema = z.object({ geoformChanges: z.int(), dataset: z.string() });

const versionSchema = z.object({
  part: partSchema,
  editId: z.string().min(1),
  author: z.string(),
  createdAt: z.iso.datetime(),
  content: z.unknown(),
  /** The edits that this version has taken into account, the newest first. */
  seen: z.array(z.string()),
});
export type Version = Omit<z.infer<typeof versionSchema>, 'content'> & { content: PartContent };

export const entrySchema = z.object({
  id: z.string(),
  /** As imported. */
  split: z.string(),
  source: z.string(),
  versions: z.array(versionSchema),
  comments: z.array(
    newCommentSchema.extend({ author: z.string(), createdAt: z.iso.datetime(), resolvedBy: z.string().nullable() }),
  ),
  dismissals: z.array(
    z.object({ code: z.string(), reason: z.string().min(1), author: z.string(), createdAt: z.iso.datetime() }),
  ),
  assignees: z.array(personSchema),
  removals: z.array(z.object({ of: z.enum(REMOVABLE), name: z.string(), times: z.int().positive() })).default([]),
});
export type Entry = z.infer<typeof entrySchema>;

/** Changes can be merged only between workspaces that started from the same problem. */
export function sourceMark(workspace: Workspace, problem: number): string {
  const { text, choices, answer } = sourceFields(workspace, problem);
  return digest([text, choices, answer, literalTexts(contentAt(workspace, problem, 0)).sort()]);
}
