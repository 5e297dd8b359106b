import { refreshFilter, uncheckedKeys } from '../curation/filtered.ts';
import { refreshAudit } from '../curation/refresh.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { Dataset } from '../problems/datasets.ts';
import type { ReleaseSelection, SampledRelease } from './config.ts';
import { FormatTrial } from './format-trial.ts';
import { checkSelection, eligibleKeys, type Planned, planRelease } from './plan.ts';

/** Finds which problems are verified, and completes the audit, which findings and twins come from. */
export async function auditFor(context: WorkContext, dataset: Dataset, selection: ReleaseSelection): Promise<void> {
  const audited = checkSelection(context.workspace, dataset, selection);
  // This reads diagrams, and findings rest on those.
  await refreshFilter(context, { dataset: dataset.name, split: selection.filter.split, state: 'verified' });
  for (const each of audited) await refreshAudit(context, each);
  await refreshFilter(context, { ...selection.filter, dataset: dataset.name });
}

/** What a release would hold now, found without writing it. */
export async function planAfterAudit(
  context: WorkContext,
  dataset: Dataset,
  { selection, ...contents }: SampledRelease & { keepColumns?: string[] },
): Promise<{ plan: Planned[]; trial: FormatTrial }> {
  const { workspace } = context;
  await auditFor(context, dataset, selection);
  const trial = new FormatTrial(dataset, { keepColumns: [], ...contents });
  trial.uncheckable = new Set(uncheckedKeys(workspace, { dataset: dataset.name, split: selection.filter.split }));
  await trial.try(context, eligibleKeys(workspace, dataset, selection));
  return { plan: planRelease(workspace, dataset, selection, trial.exclusions), trial };
}
