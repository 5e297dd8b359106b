import { z } from 'zod';
import { VARIANT_CHANGES } from '../../core/problem/variant.ts';
import { MOST_VARIANTS, VARY_DEFAULTS } from '../../core/review/varying.ts';
import { filterSchema } from '../problems/search.ts';

/** All that decides which variants a problem gets. */
export const recipeSchema = z.object({
  count: z.int().min(1).max(MOST_VARIANTS).default(VARY_DEFAULTS.count),
  seed: z.int().min(0).default(VARY_DEFAULTS.seed),
  changes: z
    .array(z.enum(VARIANT_CHANGES))
    .min(1, 'choose a kind of change')
    .default([...VARIANT_CHANGES])
    .transform((chosen) => VARIANT_CHANGES.filter((change) => chosen.includes(change))),
  /** Each variant gets just one of the changes. */
  separately: z.boolean().default(false),
});
export type Recipe = z.output<typeof recipeSchema>;

export const varySchema = recipeSchema.extend({
  /** The data set to make. */
  dataset: z.string().trim().min(1, 'give a name').max(200),
  /** The data set to vary. */
  originals: z.string(),
  filter: filterSchema.omit({ dataset: true, order: true }).default({}),
  /** Whose data the originals are, and under which licence. Without it, their format decides. */
  credit: z.string().trim().max(2000).optional(),
});
export type VaryConfig = z.output<typeof varySchema>;
export type VaryRequest = z.input<typeof varySchema>;
