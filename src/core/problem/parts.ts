import { z } from 'zod';
import { validated } from '../common/validation.ts';
import type { ProblemFields } from './fields.ts';
import { fieldDifferences, fieldsSchema } from './fields.ts';
import type { Formalization } from './formalization.ts';
import { type SOURCE, WORKING } from './formalization.ts';
import type { Item, Items } from './items.ts';
import { assembleFormalization, assembleObject, describeDifference, fieldItems, formalizationItems } from './items.ts';
import type { Review } from './review.ts';
import { describeReview, REVIEW_STATES } from './review.ts';

/** Each part of a problem has a history: these two, `working`, `source`, and each blind annotator's formalization. */
export const FIELDS_PART = 'fields';
export const REVIEW_PART = 'review';
export const BLIND_PREFIX = 'blind:';

export type PartContent = Formalization | ProblemFields | Review;
export type BlindName = `${typeof BLIND_PREFIX}${string}`;

/** The content of the part with this name. */
export type ContentOf<Name extends string> = Name extends typeof FIELDS_PART
  ? ProblemFields
  : Name extends typeof REVIEW_PART
    ? Review
    : Name extends typeof WORKING | typeof SOURCE | BlindName
      ? Formalization
      : PartContent;

/** A part's content that says what it is. */
export type TaggedContent =
  | { type: 'fields'; content: ProblemFields }
  | { type: 'review'; content: Review }
  | { type: 'formalization'; content: Formalization };

/** What every part needs for its history, its undo and its merges. */
interface Part<Content> {
  type: TaggedContent['type'];
  /** Its name in a sentence, such as "both changed the question". */
  label: string;
  schema: z.ZodType<Content>;
  /** The pieces that two people can change apart. `base` is the version that both started from. */
  items(content: Content, base: Content): Items;
  assemble(items: Item[]): object;
  /** A line for what goes (−) and for what comes (+). */
  differences(before: Content, after: Content): string[];
}

export const formalizationSchema: z.ZodType<Formalization, Formalization> = z.object({
  points: z.array(z.object({ name: z.string(), x: z.number(), y: z.number() })),
  lines: z.array(z.tuple([z.string(), z.string()])),
  circles: z.array(z.object({ center: z.string(), radius: z.number().optional() })),
  arcs: z.array(z.object({ center: z.string(), from: z.string(), to: z.string() })),
  literals: z.array(z.object({ text: z.string(), origin: z.enum(['text', 'diagram']) })),
  offset: z.tuple([z.number(), z.number()]),
});

const FORMALIZATION: Part<Formalization> = {
  type: 'formalization',
  label: 'the formalization',
  schema: formalizationSchema,
  items: formalizationItems,
  assemble: assembleFormalization,
  differences: describeDifference,
};

const QUESTION: Part<ProblemFields> = {
  type: 'fields',
  label: 'the question',
  schema: fieldsSchema,
  items: fieldItems,
  assemble: assembleObject,
  differences: (before, after) =>
    fieldDifferences(before, after).flatMap(({ field, from, to }) => [
      fieldLine(field, from, '−'),
      fieldLine(field, to),
    ]),
};

const REVIEW: Part<Review> = {
  type: 'review',
  label: 'the review state',
  schema: z.object({
    state: z.enum(REVIEW_STATES),
    reason: z.string(),
    seen: z.object({ by: z.string(), formalization: formalizationSchema, fields: fieldsSchema }).optional(),
  }),
  items: (review) => new Map([['state', { text: describeReview(review), piece: review }]]),
  assemble: assembleObject,
  differences: (before, after) =>
    describeReview(before) === describeReview(after)
      ? []
      : [`− ${describeReview(before)}`, `+ ${describeReview(after)}`],
};

/** The parts that everyone works on together. */
export const SHARED_PARTS = [REVIEW_PART, FIELDS_PART, WORKING];

export const editablePartSchema = z
  .string()
  .refine(
    (name) => SHARED_PARTS.includes(name) || (isBlind(name) && name !== BLIND_PREFIX),
    'no such part of a problem',
  );

export function fieldLine(field: string, value: string, sign = '+'): string {
  return `${sign} ${field}: ${value}`;
}

export function partNamed(name: string): Part<PartContent> {
  return name === FIELDS_PART ? QUESTION : name === REVIEW_PART ? REVIEW : FORMALIZATION;
}

/** Stored content carries no tag, since its part's name says what it is. */
export function tagged(part: string, content: PartContent): TaggedContent {
  return { type: partNamed(part).type, content } as TaggedContent;
}

export function readContent<Name extends string>(part: Name, content: unknown): ContentOf<Name> {
  return validated(partNamed(part).schema, content, `The content of "${part}"`) as ContentOf<Name>;
}

export function blindName(author: string): BlindName {
  return `${BLIND_PREFIX}${author}`;
}

export function isBlind(name: string): name is BlindName {
  return name.startsWith(BLIND_PREFIX);
}

export function annotatorOf(name: string): string {
  return isBlind(name) ? name.slice(BLIND_PREFIX.length) : name;
}

export function describePart(part: string): string {
  if (isBlind(part)) return `${annotatorOf(part)}'s blind annotation`;
  return partNamed(part).label;
}
