import type { LineCredit } from '../problem/credits.ts';
import { describeDifference } from '../problem/difference.ts';
import type { Formalization } from '../problem/formalization.ts';
import { applyEdits, type Edit } from './edits.ts';

/** Applies a machine's edits, and gives each line that they change the evidence for its edit as the reason. */
export function creditedEdits(
  figure: Formalization,
  edits: readonly (Edit & { support: string })[],
): { content: Formalization; credits: LineCredit[] } {
  let content = figure;
  const credits = edits.map((edit) => {
    const before = content;
    content = applyEdits(before, [edit]);
    return { lines: describeDifference(before, content), reason: edit.support };
  });
  return { content, credits };
}
