import { z } from 'zod';
import { FINDING_KIND_NAMES } from '../../core/audit/kinds.ts';
import { REVIEW_STATES } from '../../core/problem/review.ts';
import { CHAT_TARGETS, DEFAULT_SELECTION, dropsUnverified } from '../../core/release/selection.ts';
import { RELEASE_FORMATS } from '../datasets/formats/export-formats.ts';
import { filterSchema } from '../problems/search.ts';

const MAX_SEED = 2 ** 32 - 1;

const selectionSchema = z.object({
  states: z.array(z.enum(REVIEW_STATES)).default(DEFAULT_SELECTION.states),
  filter: filterSchema.omit({ dataset: true }).default({}),
  /** Leaves out problems with an open finding at least this grave, or of one of these kinds. */
  dropFindings: z.enum(['error', 'warning']).nullable().default(DEFAULT_SELECTION.dropFindings),
  dropKinds: z.array(z.enum(FINDING_KIND_NAMES)).default([]),
  dropConflicts: z.boolean().default(DEFAULT_SELECTION.dropConflicts),
  dropDuplicates: z.boolean().default(DEFAULT_SELECTION.dropDuplicates),
  /** Without it, the format decides. */
  dropUnverified: z.boolean().optional(),
  /** What two splits may not share. */
  dropLeaks: z.enum(['problem', 'diagram']).nullable().default(DEFAULT_SELECTION.dropLeaks),
  /** Data sets with which the release shares no diagram. */
  apartFrom: z.array(z.string()).default([]),
  resplit: z.object({ shares: z.string(), seed: z.int().min(0).max(MAX_SEED) }).optional(),
});
export type ReleaseSelection = z.output<typeof selectionSchema>;

const contentsSchema = z.object({
  /** Without one, a preview is of a format that takes every problem. */
  format: z.enum(RELEASE_FORMATS).default('jsonl'),
  /** What the assistant says in a chat. */
  target: z.enum(CHAT_TARGETS).default('proof'),
  /** The source's columns to release beside those that the studio knows. */
  keepColumns: z.array(z.string()).default([]),
});
export type ReleaseContents = z.output<typeof contentsSchema>;

export const previewSchema = contentsSchema.extend({ dataset: z.string(), selection: selectionSchema.prefault({}) });
export type PreviewConfig = z.input<typeof previewSchema>;

/** All that decides which problems a release has. */
export const sampledSchema = previewSchema.pick({ selection: true, format: true, target: true });
export type SampledRelease = z.output<typeof sampledSchema>;

/** The request, with the format's own default in its selection. */
export function settled<Request extends SampledRelease>(request: Request): Request {
  const dropUnverified = dropsUnverified(request.selection, request.format);
  // The schema puts the keys in one order, which a manifest's bytes depend on.
  return { ...request, selection: selectionSchema.parse({ ...request.selection, dropUnverified }) };
}

export const sampleSchema = sampledSchema.extend({
  dataset: z.string(),
  /** Without it, the latest sample is meant. */
  size: z.int().positive().optional(),
  seed: z.int().min(0).max(MAX_SEED).default(0),
});
export type SampleConfig = z.input<typeof sampleSchema>;

export const releaseSchema = previewSchema.extend({
  format: z.enum(RELEASE_FORMATS),
  out: z.string().trim().min(1),
  proofs: z.boolean().default(false),
  /** For the data card. */
  license: z.string().trim().optional(),
  description: z.string().trim().optional(),
});
export type ReleaseConfig = z.input<typeof releaseSchema>;
