import { validated } from '../../core/common/validation.ts';
import type { ReleaseChange } from '../../core/release/changes.ts';
import { countRelease, type ReleaseCounts } from '../../core/release/counts.ts';
import type { Engine } from '../api/engine.ts';
import { refreshFilter } from '../curation/filtered.ts';
import { refreshAudit, refreshEdited } from '../curation/refresh.ts';
import { countAudits } from '../curation/summary.ts';
import type { WorkContext } from '../jobs/context.ts';
import { type Dataset, problemKeys, requireDataset } from '../problems/problems.ts';
import type { Workspace } from '../store/workspace.ts';
import { type PreviewConfig, previewSchema, type ReleaseSelection } from './config.ts';
import { checkSelection, type Planned, planRelease } from './plan.ts';
import { asReleased } from './versions.ts';

const SHOWN_PROBLEMS = 200;

export interface ReleasePreview {
  dataset: string;
  counts: ReleaseCounts;
  /** Those of the first problems that have any: edits, then what is left out, then what only moves. */
  changes: ReleaseChange[];
  /** Problems with changes that are not among them. */
  moreChanged: number;
  /** How many problems the selection cannot judge yet. A release audits them first. */
  unaudited: number;
}

/** The plan on a complete audit, which findings and twins come from. */
export async function auditedPlan(
  context: WorkContext,
  dataset: Dataset,
  selection: ReleaseSelection,
): Promise<Planned[]> {
  const audited = checkSelection(context.workspace, dataset, selection);
  for (const each of audited) await refreshAudit(context, each);
  await refreshFilter(context, { ...selection.filter, dataset: dataset.name });
  return planRelease(context.workspace, dataset, selection);
}

export async function previewAfterAudit(config: PreviewConfig, context: WorkContext): Promise<ReleasePreview> {
  const { dataset: name, selection } = validated(previewSchema, config, 'The release');
  const plan = await auditedPlan(context, requireDataset(context.workspace, name), selection);
  return { dataset: name, ...summaryOf(context.workspace, plan), unaudited: 0 };
}

/** Quick enough to follow a form: it audits only what was edited since the last audit. */
export async function previewNow(config: PreviewConfig, engine: Engine): Promise<ReleasePreview> {
  const { workspace } = engine;
  const context = { workspace, pool: engine.batchPool };
  const { dataset: name, selection } = validated(previewSchema, config, 'The release');
  const dataset = requireDataset(workspace, name);
  const audited = checkSelection(workspace, dataset, selection);
  await refreshEdited(context);
  const unaudited = audited.reduce(
    (total, each) => total + problemKeys(workspace, each).length - countAudits(workspace, each.key).audited,
    0,
  );
  if (unaudited === 0) await refreshFilter(context, { ...selection.filter, dataset: name });
  return { dataset: name, ...(await engine.query('summarizeRelease', dataset, selection)), unaudited };
}

export function summarizeRelease(
  workspace: Workspace,
  dataset: Dataset,
  selection: ReleaseSelection,
): ReturnType<typeof summaryOf> {
  return summaryOf(workspace, planRelease(workspace, dataset, selection));
}

function summaryOf(workspace: Workspace, plan: Planned[]): Pick<ReleasePreview, 'counts' | 'changes' | 'moreChanged'> {
  const changed = [
    ...plan.filter(({ omitted, isEdited }) => !omitted && isEdited),
    ...plan.filter(({ omitted }) => omitted && omitted.why !== 'filter'),
    ...plan.filter(({ omitted, isEdited, split, sourceSplit }) => !omitted && !isEdited && split !== sourceSplit),
    ...plan.filter(({ omitted }) => omitted?.why === 'filter'),
  ];
  return {
    counts: countRelease(plan),
    changes: changed.slice(0, SHOWN_PROBLEMS).flatMap((each) => asReleased(workspace, each).changes),
    moreChanged: Math.max(0, changed.length - SHOWN_PROBLEMS),
  };
}
