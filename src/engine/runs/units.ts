import { getOrInsert } from '../../core/common/lists.ts';
import { effectiveSize } from '../../core/grading/statistics.ts';
import { findDataset } from '../problems/datasets.ts';
import { hasVariants, type Unit, variantUnits } from '../problems/variants.ts';
import type { Workspace } from '../store/workspace.ts';
import type { RunJob } from './kind.ts';
import { problemsInRun } from './run-rows.ts';

// The variants of one problem mostly stand or fall together, so statistics count them as one unit.

/** Lists of runs are read all the time, and a run's problems stay the same. */
const KNOWN = new WeakMap<Workspace, Map<string, number>>();

/** Gives the unit of any problem of a data set. */
export function unitsIn(workspace: Workspace, name: string): (problem: number) => Unit {
  const dataset = findDataset(workspace, name);
  const units = dataset && variantUnits(workspace, dataset.key);
  return (problem) => units?.get(problem) ?? problem;
}

/** What each problem of a run is worth in an interval: 1 without variants, and 0.1 where every original has ten. */
export function weightOfProblem(
  workspace: Workspace,
  { id, total, config }: Pick<RunJob, 'id' | 'total' | 'config'>,
): number {
  const dataset = findDataset(workspace, config.dataset);
  if (!dataset || !hasVariants(workspace, dataset.key)) return 1;
  const known = KNOWN.get(workspace) ?? new Map<string, number>();
  KNOWN.set(workspace, known);
  return getOrInsert(known, `${id} ${total}`, () => {
    const keys = problemsInRun(workspace, id);
    const sizes = [...Map.groupBy(keys, unitsIn(workspace, config.dataset)).values()].map(({ length }) => length);
    return keys.length === 0 ? 1 : effectiveSize(sizes) / keys.length;
  });
}
