import { VARIANT_CHANGES, type Variant, type VariantChange } from '../../core/problem/variant.ts';
import type { Dataset } from '../problems/datasets.ts';
import { variantsIn } from '../problems/variants.ts';
import type { Workspace } from '../store/workspace.ts';

/** The released variants of one data set's problems. */
export interface GeneratedFrom {
  /** Null where the variants do not name it. */
  dataset: string | null;
  /** Whose data the originals are, and under which licence. */
  credit: string | null;
  variants: number;
  originals: number;
  changes: VariantChange[];
}

export function generatedAmong(workspace: Workspace, dataset: Dataset, keys: readonly number[]): GeneratedFrom[] {
  const all = variantsIn(workspace, dataset.key);
  const bySource = Map.groupBy(
    keys.flatMap((key) => all.get(key) ?? []),
    ({ origin }) => JSON.stringify([origin.dataset, origin.credit]),
  );
  return [...bySource.values()].map((own) => {
    const { origin } = own[0] as Variant;
    return {
      dataset: origin.dataset ?? null,
      credit: origin.credit ?? null,
      variants: own.length,
      originals: new Set(own.map((each) => JSON.stringify([each.origin.split, each.of]))).size,
      changes: VARIANT_CHANGES.filter((change) => own.some(({ changes }) => changes.includes(change))),
    };
  });
}
