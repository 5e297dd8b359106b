import type { Gap } from '../audit/account/entries.ts';
import { listed } from '../audit/finding.ts';
import { OVERRULES_FROM } from '../compare/disputes.ts';

/** The parser's confidence from which it is believed alone, and from which it is with a second witness. */
export const BELIEVED = { alone: OVERRULES_FROM, backed: 0.5, surely: 0.97 };

/** How much speaks for an edit. With `none` it is not made. */
export type Evidence = { weight: 'none' | 'likely' | 'sure'; more?: string };
export const NONE: Evidence = { weight: 'none' };

/** What the parser reads counts by its confidence, and for more where others agree. */
export function read({ kind, confidence }: Gap, backers: readonly string[] = []): Evidence {
  if (backers.length > 0)
    return confidence >= BELIEVED.backed ? { weight: 'sure', more: `That agrees with ${listed(backers)}.` } : NONE;
  // The question does state a given for which the figure had to name the points.
  if (kind === 'clause' && confidence < BELIEVED.alone) return { weight: 'likely' };
  return { weight: confidence >= BELIEVED.surely ? 'sure' : confidence >= BELIEVED.alone ? 'likely' : 'none' };
}

export function atMostLikely(evidence: Evidence): Evidence {
  return evidence.weight === 'sure' ? { ...evidence, weight: 'likely' } : evidence;
}
