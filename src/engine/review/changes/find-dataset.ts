import { listed } from '../../../core/audit/finding.ts';
import { InputError } from '../../../core/common/errors.ts';
import { allDatasets, type Dataset, formerNames } from '../../problems/datasets.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findProblem } from './added-problems.ts';
import type { ProblemChanges } from './changes-file.ts';
import { sourceMisfit } from './source-marks.ts';

/**
 * The data set that a file is about, even if either side has renamed it: one that has had any of its `names`, or else
 * one that has its problems. Of several, it is the one that most of the entries fit.
 */
export function datasetOfChanges(
  workspace: Workspace,
  names: readonly string[],
  entriesFor: (dataset: Dataset) => ProblemChanges[],
): Dataset | undefined {
  const all = allDatasets(workspace).map((dataset) => ({
    dataset,
    isNamed: [dataset.name, ...formerNames(workspace, dataset)].some((name) => names.includes(name)),
    fits: entriesFor(dataset).filter((entry) => {
      const problem = findProblem(workspace, dataset, entry);
      return problem !== undefined && sourceMisfit(workspace, problem, entry.source) === undefined;
    }).length,
  }));
  const named = all.filter(({ isNamed }) => isNamed);
  const candidates = named.length > 0 ? named : all.filter(({ fits }) => fits > 0);
  const most = Math.max(...candidates.map(({ fits }) => fits));
  const best = candidates.filter(({ fits }) => fits === most).map(({ dataset }) => dataset);
  if (best.length <= 1) return best[0];
  throw new InputError(
    `The changes to "${names[0]}" could be meant for ${listed(best.map(({ name }) => `"${name}"`))} alike. Name one with --into.`,
  );
}
