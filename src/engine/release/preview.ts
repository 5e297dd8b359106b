import { validated } from '../../core/common/validation.ts';
import type { ReleaseChange } from '../../core/release/changes.ts';
import type { ReleaseCounts } from '../../core/release/counts.ts';
import type { Exclusion } from '../../core/release/selection.ts';
import { byRelevance, type SignOffStanding } from '../../core/review/sign-off.ts';
import type { Engine } from '../api/engine.ts';
import { countAudits, editedSinceAudit } from '../curation/audits.ts';
import { checkIfFew, refreshFilter, uncheckedKeys } from '../curation/filtered.ts';
import { refreshProblems } from '../curation/refresh.ts';
import type { WorkContext } from '../jobs/context.ts';
import { type Dataset, requireDataset } from '../problems/datasets.ts';
import { problemKeys } from '../problems/problems.ts';
import type { Workspace } from '../store/workspace.ts';
import { type PreviewConfig, previewSchema, type ReleaseContents, type ReleaseSelection, settled } from './config.ts';
import { FormatTrial, requireColumns } from './format-trial.ts';
import { checkSelection, type Planned, planRelease } from './plan.ts';
import { planAfterAudit } from './selecting.ts';
import { standingsOf } from './sign-off.ts';
import { asReleased, countPlan } from './versions.ts';

const SHOWN_PROBLEMS = 200;
/** More problems than this are audited or tried in a job, which shows its progress and can be stopped. */
const WHILE_WAITING = 20;

interface Summary {
  counts: ReleaseCounts;
  /** Those of the first problems that have any: failures, edits, then what is left out, then what only moves. */
  changes: ReleaseChange[];
  /** Problems with changes that are not among them. */
  moreChanged: number;
  /** The data set's sign-offs, set against this release. The most relevant comes first. */
  signOffs: SignOffStanding[];
}

export interface ReleasePreview extends Summary {
  dataset: string;
  /** How many problems the selection cannot judge yet. A release audits them first, and tries its format on them. */
  unaudited: number;
  /** The source's columns that are released only if they are named. */
  otherColumns: string[];
}

/** What the previews of a workspace have found, by data set and format. A release always looks afresh. */
const TRIALS = new WeakMap<Workspace, Map<string, FormatTrial>>();

function knownTrial(
  workspace: Workspace,
  dataset: Dataset,
  contents: ReleaseContents,
  fresh?: FormatTrial,
): FormatTrial {
  const trials = TRIALS.get(workspace) ?? new Map<string, FormatTrial>();
  const name = JSON.stringify([dataset, contents.format, contents.format === 'chat' && contents.target]);
  const trial = fresh ?? trials.get(name) ?? new FormatTrial(dataset, contents);
  TRIALS.set(workspace, trials.set(name, trial));
  return trial;
}

export async function previewAfterAudit(config: PreviewConfig, context: WorkContext): Promise<ReleasePreview> {
  const { workspace } = context;
  const { dataset: name, selection, ...contents } = settled(validated(previewSchema, config, 'The release'));
  const dataset = requireDataset(workspace, name);
  const { plan, trial } = await planAfterAudit(context, dataset, { selection, ...contents });
  knownTrial(workspace, dataset, contents, trial);
  requireColumns(contents.keepColumns, trial);
  const summary = summarizePlan(workspace, dataset, plan);
  return { dataset: name, ...summary, unaudited: 0, otherColumns: trial.otherColumns };
}

/** Quick enough to follow a form: it looks again only at the few problems that have changed, or that failed. */
export async function previewNow(config: PreviewConfig, engine: Engine): Promise<ReleasePreview> {
  const { workspace } = engine;
  const context = { workspace, pool: engine.batchPool };
  const { dataset: name, selection, ...contents } = settled(validated(previewSchema, config, 'The release'));
  const dataset = requireDataset(workspace, name);
  const trial = knownTrial(workspace, dataset, contents);
  const inSplit = { dataset: name, split: selection.filter.split };
  await checkIfFew(context, inSplit);
  let unaudited = uncheckedKeys(workspace, inSplit).filter((key) => !trial.uncheckable.has(key)).length;
  for (const each of checkSelection(workspace, dataset, selection)) {
    const edited = editedSinceAudit(workspace, each.key);
    if (edited.length <= WHILE_WAITING) await refreshProblems(context, edited);
    const missing = problemKeys(workspace, each).length - countAudits(workspace, each.key).audited;
    unaudited = Math.max(unaudited, missing, edited.length > WHILE_WAITING ? edited.length : 0);
  }
  if (unaudited === 0) {
    await refreshFilter(context, { ...selection.filter, dataset: name });
    const untried = trial.untried(workspace, await engine.query('eligibleKeys', dataset, selection));
    const failed = [...trial.exclusions].flatMap(([key, { why }]) => (why === 'failure' ? key : []));
    if (untried.length > WHILE_WAITING) unaudited = untried.length;
    else await trial.try(context, [...new Set([...untried, ...failed.slice(0, WHILE_WAITING)])]);
  }
  const summary = await engine.query('summarizeRelease', dataset, selection, trial.exclusions);
  return { dataset: name, ...summary, unaudited, otherColumns: trial.otherColumns };
}

export function summarizeRelease(
  workspace: Workspace,
  dataset: Dataset,
  selection: ReleaseSelection,
  exclusions: ReadonlyMap<number, Exclusion>,
): Summary {
  return summarizePlan(workspace, dataset, planRelease(workspace, dataset, selection, exclusions));
}

function summarizePlan(workspace: Workspace, dataset: Dataset, plan: Planned[]): Summary {
  const counts = countPlan(workspace, plan);
  const changed = [
    ...plan.filter(({ omitted }) => omitted?.why === 'failure'),
    ...plan.filter(({ omitted, isEdited }) => !omitted && isEdited),
    ...plan.filter(({ omitted }) => omitted && omitted.why !== 'filter' && omitted.why !== 'failure'),
    ...plan.filter(({ omitted, isEdited, split, sourceSplit }) => !omitted && !isEdited && split !== sourceSplit),
    ...plan.filter(({ omitted }) => omitted?.why === 'filter'),
  ];
  return {
    counts,
    signOffs: byRelevance(standingsOf(workspace, dataset, plan)),
    changes: changed.slice(0, SHOWN_PROBLEMS).flatMap((each) => asReleased(workspace, each).changes),
    moreChanged: Math.max(0, changed.length - SHOWN_PROBLEMS),
  };
}
