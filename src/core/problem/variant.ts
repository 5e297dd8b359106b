import { z } from 'zod';

/** The kinds of change by which a variant differs from its original. */
export const VARIANT_CHANGES = ['numbers', 'names', 'layout', 'goal'] as const;
export type VariantChange = (typeof VARIANT_CHANGES)[number];

export const CHANGE_NAMES: Record<VariantChange, string> = {
  numbers: 'New numbers',
  names: 'New names',
  layout: 'New layout',
  goal: 'New goal',
};

/** An id alone may mean several problems. These parts find the original in any workspace, and credit it. */
export const variantOriginSchema = z.object({
  dataset: z.string().optional(),
  split: z.string().optional(),
  /** The hash of the original's pixels, which stays when its data set is imported under another name. */
  pixels: z.string().optional(),
  /** Whose data the original is, and under which licence. */
  credit: z.string().optional(),
});

/** What a variant records of its original. */
export const variantSchema = z.object({
  /** The original's id. */
  of: z.string(),
  changes: z.array(z.enum(VARIANT_CHANGES)),
  origin: variantOriginSchema,
});
export type Variant = z.infer<typeof variantSchema>;

/** Such as `new numbers, names and layout`. */
export function describeChanges(changes: readonly VariantChange[]): string {
  return changes.length > 0 ? `new ${new Intl.ListFormat('en-GB').format(changes)}` : '';
}
