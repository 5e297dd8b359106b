import { z } from 'zod';

/** A keypoint's name or a literal's text, as it was when the comment was written. */
const pinSchema = z.object({ kind: z.enum(['point', 'literal']), target: z.string() });
export type Pin = z.infer<typeof pinSchema>;

export function describePin({ kind, target }: Pin): string {
  return kind === 'point' ? `keypoint ${target}` : target;
}

export const personSchema = z.string().trim().min(1, 'give a name').max(80);

export const newCommentSchema = z.object({
  id: z.string().min(1).max(80),
  text: z.string().trim().min(1, 'a comment cannot be blank').max(10_000),
  pin: pinSchema.nullable(),
});

export const commentSchema = newCommentSchema.extend({
  author: z.string(),
  createdAt: z.iso.datetime(),
  resolvedBy: z.string().nullable(),
});
export type Comment = z.infer<typeof commentSchema>;
