import { z } from 'zod';
import { type Formalization, WORKING } from '../../core/model/formalization.ts';
import { PIN_KINDS } from '../../core/review/comments.ts';
import { BLIND_PREFIX, FIELDS_PART, type PartContent, REVIEW_PART } from '../../core/review/parts.ts';
import { REVIEW_STATES } from '../../core/review/states.ts';
import { validated } from '../validation.ts';

export const formalizationSchema: z.ZodType<Formalization, Formalization> = z.object({
  points: z.array(z.object({ name: z.string(), x: z.number(), y: z.number() })),
  lines: z.array(z.tuple([z.string(), z.string()])),
  circles: z.array(z.object({ center: z.string(), radius: z.number().optional() })),
  arcs: z.array(z.object({ center: z.string(), from: z.string(), to: z.string() })),
  literals: z.array(z.object({ text: z.string(), origin: z.enum(['text', 'diagram']) })),
  offset: z.tuple([z.number(), z.number()]),
});

const fieldsSchema = z.object({
  text: z.string(),
  choices: z.array(z.string()),
  choiceValues: z.array(z.number().nullable()),
  answer: z.string().nullable(),
  value: z.number().nullable(),
  valueText: z.string().optional(),
  split: z.string(),
});

const reviewSchema = z.object({ state: z.enum(REVIEW_STATES), reason: z.string() });

export const partSchema = z
  .string()
  .regex(new RegExp(`^(?:${WORKING}|${FIELDS_PART}|${REVIEW_PART}|${BLIND_PREFIX}.+)$`), 'no such part of a problem');

export function contentOf(part: string, content: unknown): PartContent {
  const schema = part === FIELDS_PART ? fieldsSchema : part === REVIEW_PART ? reviewSchema : formalizationSchema;
  return validated(schema, content, `The content of "${part}"`);
}

export const personSchema = z.string().trim().min(1, 'give a name').max(80);

export const newCommentSchema = z.object({
  id: z.string().min(1).max(80),
  text: z.string().trim().min(1, 'a comment cannot be blank').max(10_000),
  pin: z.object({ kind: z.enum(PIN_KINDS), target: z.string() }).nullable(),
});
