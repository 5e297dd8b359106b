import { percent } from '../src/core/common/numbers.ts';
import type { Figure } from './figure.ts';

/** How many of the items pass, held to a least share if one is given. */
export function shareOf<Item>(
  measure: string,
  items: readonly Item[],
  passes: (item: Item) => boolean,
  least?: number,
): Figure {
  const passed = items.filter(passes).length;
  const share = passed / items.length;
  const target = least === undefined ? undefined : { text: `≥ ${percent(least)}`, met: share >= least };
  return { measure, ours: `${passed} of ${items.length} (${percent(items.length > 0 ? share : null)})`, target };
}
