import type { Change } from '../../core/release/changes.ts';
import { countRelease, type ReleaseCounts } from '../../core/release/counts.ts';
import { type AuditContext, refreshAudit, refreshEdited } from '../audit/refresh.ts';
import { refreshFilter } from '../catalog/filtered.ts';
import { validated } from '../validation.ts';
import { type Dataset, requireDataset } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type PreviewConfig, previewSchema, type Selection } from './config.ts';
import { checkSelection, type Planned, planRelease } from './plan.ts';
import { asReleased } from './versions.ts';

const SHOWN_PROBLEMS = 200;

export interface ReleasePreview {
  dataset: string;
  counts: ReleaseCounts;
  /** Those of the first problems that have any: edits, then what is left out, then what only moves. */
  changes: Change[];
  /** Problems with changes that are not among them. */
  moreChanged: number;
  /** How many problems the selection cannot judge yet. A release audits them first. */
  unaudited: number;
}

/** The plan on a complete audit, which findings and twins come from. */
export async function auditedPlan(context: AuditContext, dataset: Dataset, selection: Selection): Promise<Planned[]> {
  const audited = checkSelection(context.workspace, dataset, selection);
  for (const each of audited) await refreshAudit(context, each);
  await refreshFilter(context, { ...selection.filter, dataset: dataset.name });
  return planRelease(context.workspace, dataset, selection);
}

export async function previewAfterAudit(config: PreviewConfig, context: AuditContext): Promise<ReleasePreview> {
  const { dataset: name, selection } = validated(previewSchema, config, 'The release');
  const plan = await auditedPlan(context, requireDataset(context.workspace, name), selection);
  return { dataset: name, ...summaryOf(context.workspace, plan), unaudited: 0 };
}

/** Quick enough to follow a form: it audits only what was edited since the last audit. */
export async function previewNow(config: PreviewConfig, context: AuditContext): Promise<ReleasePreview> {
  const { workspace } = context;
  const { dataset: name, selection } = validated(previewSchema, config, 'The release');
  const dataset = requireDataset(workspace, name);
  const audited = checkSelection(workspace, dataset, selection);
  await refreshEdited(context);
  const sql = `SELECT count(*) AS count FROM problems p WHERE dataset = ?
    AND NOT EXISTS (SELECT 1 FROM audits WHERE problem = p.key)`;
  const unaudited = audited.reduce(
    (total, { key }) => total + (workspace.get<{ count: number }>(sql, key)?.count ?? 0),
    0,
  );
  if (unaudited === 0) await refreshFilter(context, { ...selection.filter, dataset: name });
  return { dataset: name, ...summaryOf(workspace, planRelease(workspace, dataset, selection)), unaudited };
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
