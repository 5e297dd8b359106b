import { type Candidate, type Families, familyOf } from '../../core/release/selection.ts';
import type { Dataset } from '../problems/datasets.ts';
import { type ReleaseRow, releaseRows } from '../problems/lists.ts';
import { sourcesOf, type Unit, variantUnits } from '../problems/variants.ts';
import type { Workspace } from '../store/workspace.ts';

export type TwinRow = Omit<ReleaseRow, keyof Families> & Candidate;

/**
 * A data set's problems with their families of twins. `elsewhere` has the problems of the data sets that its variants
 * were made from: none of them is released, but people go on evaluating on them.
 */
export function twinsIn(workspace: Workspace, dataset: Dataset): { own: TwinRow[]; elsewhere: TwinRow[] } {
  const units = variantUnits(workspace, dataset.key);
  const own = rowsOf(workspace, dataset.key);
  const elsewhere = sourcesOf(workspace, dataset.key)
    .flatMap((key) => rowsOf(workspace, key))
    .map((row): TwinRow => ({ ...row, omitted: { why: 'filter', detail: 'In another data set' } }));
  const rows = new Map<Unit, TwinRow>([...own, ...elsewhere].map((row) => [row.key, row]));
  for (const row of own) {
    const unit = units.get(row.key);
    if (unit === undefined) continue;
    const original = rows.get(unit);
    row.originalFamilies = original
      ? { problem: familyOf(original, 'problem'), diagram: original.families.diagram }
      : { problem: String(unit), diagram: null };
  }
  return { own, elsewhere };
}

function rowsOf(workspace: Workspace, dataset: number): TwinRow[] {
  return releaseRows(workspace, dataset).map(({ problem, diagram, ...rest }) => ({
    ...rest,
    families: { problem, diagram },
  }));
}
