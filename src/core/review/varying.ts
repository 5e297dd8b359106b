import type { BadItem } from '../common/bad-item.ts';
import { count } from '../common/numbers.ts';

export const VARY_DEFAULTS = { count: 10, seed: 0 };
/** One worker makes all the variants of a problem, and holds them until it has the last. */
export const MOST_VARIANTS = 1000;

/** What a job that makes variants has done. */
export interface VaryReport {
  /** The new data set. It does not exist if there is no variant. */
  dataset: string;
  /** The problems of the filter. */
  problems: number;
  /** Those of them that have variants. */
  varied: number;
  variants: number;
  /** The problems without any variant, and those with fewer than were asked for. */
  unvaried: BadItem[];
  short: BadItem[];
  /** The problems on which the studio itself failed. */
  failed: BadItem[];
}

export function describeVarying({ dataset, problems, varied, variants }: VaryReport): string {
  if (variants === 0) return `None of the ${count(problems, 'problem')} could be varied, so no data set was made.`;
  return `Made ${dataset}: ${count(variants, 'variant')} of ${varied.toLocaleString('en-US')} of the ${count(problems, 'problem')}.`;
}
