import { FINDING_KINDS } from '../../core/audit/kinds.ts';
import { InputError } from '../../core/common/errors.ts';
import { uniqueBy } from '../../core/common/lists.ts';
import { describeReview } from '../../core/problem/review.ts';
import { type Counted, countRelease, omissionsOf } from '../../core/release/counts.ts';
import { parseShares, resplit } from '../../core/release/resplit.ts';
import {
  dropDuplicates,
  dropLeaks,
  type Exclusion,
  familyOf,
  kept,
  lineageOf,
  OMISSIONS,
  type Omission,
} from '../../core/release/selection.ts';
import { graveFindings, weightiestFindings } from '../curation/findings.ts';
import { type Dataset, requireDataset } from '../problems/datasets.ts';
import { problemKeys } from '../problems/problems.ts';
import { findProblems } from '../problems/search.ts';
import { datasetsOfOriginals } from '../problems/variants.ts';
import type { Workspace } from '../store/workspace.ts';
import type { ReleaseSelection } from './config.ts';
import { type TwinRow, twinsIn } from './twins.ts';

export interface Planned extends Counted {
  /** What the reviewer noted. */
  reason: string;
  /** New splits gave it another split or id. */
  isResplit?: boolean;
}

/** Refuses what cannot work, before any long audit. Returns the data sets whose audit the selection rests on. */
export function checkSelection(workspace: Workspace, dataset: Dataset, selection: ReleaseSelection): Dataset[] {
  if (selection.resplit) parseShares(selection.resplit.shares);
  if (selection.filter.split !== undefined) problemKeys(workspace, dataset, selection.filter.split);
  if (selection.apartFrom.includes(dataset.name))
    throw new InputError(`"${dataset.name}" cannot be kept apart from itself.`);
  const named = [dataset, ...selection.apartFrom.map((name) => requireDataset(workspace, name))];
  return uniqueBy([...named, ...named.flatMap(({ key }) => datasetsOfOriginals(workspace, key))], ({ key }) => key);
}

/** Every problem of the data set in the source's order, with where it goes or why it is left out. */
export function planRelease(
  workspace: Workspace,
  dataset: Dataset,
  selection: ReleaseSelection,
  exclusions: ReadonlyMap<number, Exclusion>,
): Planned[] {
  const plan = screenedCandidates(workspace, dataset, selection);
  // These go first, so that of equal problems one stays that can be written, and new splits get their shares.
  for (const each of kept(plan)) each.omitted = exclusions.get(each.key);
  if (selection.dropDuplicates) dropDuplicates(plan, selection.resplit !== undefined);
  if (selection.resplit) {
    const places = plan.map(({ id, split }) => ({ id, split }));
    resplit(plan, parseShares(selection.resplit.shares), selection.resplit.seed);
    for (const [index, each] of plan.entries())
      each.isResplit = each.id !== places[index]?.id || each.split !== places[index]?.split;
  }
  return plan;
}

/** The problems that the format has to be tried on. */
export function eligibleKeys(workspace: Workspace, dataset: Dataset, selection: ReleaseSelection): number[] {
  return kept(screenedCandidates(workspace, dataset, selection)).map(({ key }) => key);
}

function screenedCandidates(workspace: Workspace, dataset: Dataset, selection: ReleaseSelection): Planned[] {
  const { own, elsewhere } = twinsIn(workspace, dataset);
  const plan = candidatesOf(workspace, dataset, own);
  const omit = (why: Omission, detailOf: (each: Planned) => string | undefined | false): void => {
    for (const each of plan) {
      const detail = !each.omitted && detailOf(each);
      if (detail) each.omitted = { why, detail };
    }
  };
  omit('state', (each) => !selection.states.includes(each.state) && `Marked ${describeReview(each)}`);
  const matching = new Set(findProblems(workspace, { ...selection.filter, dataset: dataset.name }));
  omit('filter', ({ key }) => !matching.has(key) && 'Outside the filter');
  const barred = weightiestFindings(workspace, dataset.key, selection.dropFindings, selection.dropKinds);
  for (const each of kept(plan)) {
    const kind = barred.get(each.key);
    if (kind) each.omitted = { why: 'finding', detail: `${OMISSIONS.finding}: ${FINDING_KINDS[kind].label}`, kind };
  }
  omit('conflict', ({ hasConflict }) => selection.dropConflicts && hasConflict && OMISSIONS.conflict);
  omit('unverified', ({ isVerified }) => selection.dropUnverified && !isVerified && OMISSIONS.unverified);
  for (const name of selection.apartFrom) {
    const shared = sharedWith(workspace, requireDataset(workspace, name));
    omit('leak', (each) => shared.get(familyOf(each, 'diagram')) ?? shared.get(lineageOf(each, 'diagram')));
  }
  // New splits share no diagram, so they have no leaks to drop.
  if (selection.dropLeaks && !selection.resplit) dropLeaks([...plan, ...elsewhere], selection.dropLeaks);
  return plan;
}

function candidatesOf(workspace: Workspace, dataset: Dataset, rows: TwinRow[]): Planned[] {
  const findings = Map.groupBy(graveFindings(workspace, dataset.key), ({ problem }) => problem);
  const verified = new Set(findProblems(workspace, { dataset: dataset.name, state: 'verified' }));
  return rows.map(({ edited, conflicts, ...rest }) => ({
    ...rest,
    isVerified: verified.has(rest.key),
    hasConflict: conflicts === 1,
    findings: findings.get(rest.key) ?? [],
    isEdited: edited === 1,
    isMachineEdited: false,
  }));
}

/** Reasons by family. */
function sharedWith(workspace: Workspace, other: Dataset): Map<string, string> {
  const reasons = twinsIn(workspace, other).own.flatMap((each): [string, string][] => {
    const member = `${each.split}/${each.id} of ${other.name}`;
    return [
      [familyOf(each, 'diagram'), `Same ${each.families.diagram ? 'diagram' : 'problem'} as ${member}`],
      [lineageOf(each, 'diagram'), `Same original as ${member}`],
    ];
  });
  // The first member of a family names it.
  return new Map(reasons.reverse());
}

export function requireSome(plan: Planned[]): Planned[] {
  if (kept(plan).length > 0) return plan;
  const reasons = omissionsOf(countRelease(plan)).map(
    ([label, problems]) => `${label.replace(/^./, (first) => first.toLowerCase())}: ${problems}`,
  );
  const failure = plan.find(({ omitted }) => omitted?.why === 'failure');
  const cause = failure ? ` Problem ${failure.id}: ${failure.omitted?.detail}` : '';
  const advice = plan.some(({ omitted }) => omitted?.why === 'unverified')
    ? ' Clean or approve the problems, or keep the unverified ones (--keep-unverified).'
    : '';
  throw new InputError(`The selection leaves no problem to release (${reasons.join(', ')}).${cause}${advice}`);
}
