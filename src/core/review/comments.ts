import { z } from 'zod';

const PIN_KINDS = ['point', 'literal'] as const;

/** A keypoint's name or a literal's text, as it was when the comment was written. */
export interface Pin {
  kind: (typeof PIN_KINDS)[number];
  target: string;
}

export interface Comment {
  id: string;
  author: string;
  createdAt: string;
  text: string;
  pin: Pin | null;
  resolvedBy: string | null;
}

export function describePin({ kind, target }: Pin): string {
  return kind === 'point' ? `keypoint ${target}` : target;
}

export const personSchema = z.string().trim().min(1, 'give a name').max(80);

export const newCommentSchema = z.object({
  id: z.string().min(1).max(80),
  text: z.string().trim().min(1, 'a comment cannot be blank').max(10_000),
  pin: z.object({ kind: z.enum(PIN_KINDS), target: z.string() }).nullable(),
});
