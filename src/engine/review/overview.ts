import { type FindingKind, SEVERITIES, type Severity } from '../../core/audit/kinds.ts';
import { REVIEW_STATES, type ReviewState } from '../../core/problem/review.ts';
import type { ProblemState } from '../../core/review/listing.ts';
import { countAudits } from '../curation/audits.ts';
import { uncheckedKeys } from '../curation/filtered.ts';
import { findingGroups } from '../curation/findings.ts';
import { assignedPeople, assignedTo } from '../problems/assignments.ts';
import { countCommented } from '../problems/comments.ts';
import { conflictKeys } from '../problems/conflicts.ts';
import { splitCounts } from '../problems/counts.ts';
import { requireDataset } from '../problems/datasets.ts';
import { keysInState } from '../problems/lists.ts';
import { problemKeys } from '../problems/problems.ts';
import { findProblems } from '../problems/search.ts';
import { isAmong } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';

type StateCounts = Record<ReviewState, number>;

export interface Progress {
  name: string;
  problems: number;
  states: StateCounts;
}

interface FindingCount {
  kind: FindingKind;
  severity: Severity;
  /** How many problems have an open finding of this kind and severity. */
  problems: number;
  unchecked: number;
}

export interface ReviewOverview extends Progress {
  /** How many problems each of these filters lists, without those that are yet to be solved or accounted for. */
  standings: Record<'verified' | 'unverified' | 'unproved' | 'unchecked', number>;
  splits: Progress[];
  /** Each person's progress on the problems assigned to them. */
  people: Progress[];
  /** How many problems this version of the checks has audited. */
  audited: number;
  /** Their findings are those of another version, until they are audited again. */
  stale: number;
  findings: FindingCount[];
  /** Problems with an open comment. */
  commented: number;
  conflicts: number;
}

interface Tally {
  name: string;
  state: ReviewState;
  problems: number;
}

export function reviewOverview(workspace: Workspace, name: string): ReviewOverview {
  const dataset = requireDataset(workspace, name);
  const { key } = dataset;
  const bySplit = splitCounts(workspace, key).map(({ split, ...counts }) => ({ name: split, ...counts }));
  const inState = (state: ReviewState): ((problem: number) => boolean) => isAmong(keysInState(workspace, key, state));
  const states = REVIEW_STATES.map((state) => ({ state, has: inState(state) }));
  const byPerson = assignedPeople(workspace, key).flatMap((person) => {
    const own = assignedTo(workspace, key, person);
    return states.map(({ state, has }) => ({ name: person, state, problems: own.filter(has).length }));
  });
  const isUnchecked = inState('unchecked');
  const gravity = (severity: Severity): number => SEVERITIES.indexOf(severity);
  return {
    ...progressOf(name, bySplit),
    standings: countStandings(workspace, name),
    splits: progressByName(bySplit),
    people: progressByName(byPerson),
    ...countAudits(workspace, key),
    findings: findingGroups(workspace, problemKeys(workspace, dataset))
      .map(({ kind, severity, keys }) => ({
        kind,
        severity,
        problems: keys.length,
        unchecked: keys.filter(isUnchecked).length,
      }))
      .sort((a, b) => gravity(a.severity) - gravity(b.severity) || b.problems - a.problems),
    commented: countCommented(workspace, key),
    conflicts: conflictKeys(workspace, name).length,
  };
}

function countStandings(workspace: Workspace, dataset: string): ReviewOverview['standings'] {
  const unchecked = new Set(uncheckedKeys(workspace, { dataset }));
  const amount = (state: ProblemState): number =>
    findProblems(workspace, { dataset, state }).filter((key) => !unchecked.has(key)).length;
  return {
    verified: amount('verified'),
    unverified: amount('unverified'),
    unproved: amount('unproved'),
    unchecked: unchecked.size,
  };
}

function progressByName(tallies: Tally[]): Progress[] {
  return [...Map.groupBy(tallies, ({ name }) => name)].map(([name, own]) => progressOf(name, own));
}

function progressOf(name: string, tallies: Tally[]): Progress {
  const states = Object.fromEntries(REVIEW_STATES.map((state) => [state, 0])) as StateCounts;
  for (const { state, problems } of tallies) states[state] += problems;
  return { name, problems: tallies.reduce((total, { problems }) => total + problems, 0), states };
}
