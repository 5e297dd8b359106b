import type { FindingKind, Severity } from '../../core/audit/kinds.ts';
import { REVIEW_STATES, type ReviewState } from '../../core/review/states.ts';
import { requireDataset } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';

export type StateCounts = Record<ReviewState, number>;

export interface Progress {
  name: string;
  problems: number;
  states: StateCounts;
}

export interface FindingCount {
  kind: FindingKind;
  severity: Severity;
  /** With an open finding of this kind and severity. */
  problems: number;
  unchecked: number;
}

export interface ReviewOverview extends Progress {
  splits: Progress[];
  /** Over the problems assigned to each. */
  people: Progress[];
  audited: number;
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
  const { key } = requireDataset(workspace, name);
  const bySplit = workspace.all<Tally>(
    `SELECT split AS name, review AS state, count(*) AS problems FROM problems WHERE dataset = ?
     GROUP BY split, review ORDER BY min(position)`,
    key,
  );
  const byPerson = workspace.all<Tally>(
    `SELECT person AS name, review AS state, count(*) AS problems FROM assignments a
     CROSS JOIN problems p ON p.key = a.problem WHERE dataset = ? GROUP BY person, review ORDER BY person`,
    key,
  );
  const amount = (what: string, table: string, condition = 'TRUE'): number =>
    workspace.get<{ amount: number }>(
      `SELECT count(${what}) AS amount FROM ${table} t CROSS JOIN problems p ON p.key = t.problem
       WHERE p.dataset = ? AND ${condition}`,
      key,
    )?.amount ?? 0;
  return {
    ...progressOf(name, bySplit),
    splits: progressByName(bySplit),
    people: progressByName(byPerson),
    audited: amount('*', 'audits'),
    findings: workspace.all<FindingCount>(
      `SELECT kind, severity, count(*) AS problems, sum(review = 'unchecked') AS unchecked
       FROM (SELECT DISTINCT kind, problem, severity FROM open_findings) f CROSS JOIN problems p ON p.key = f.problem
       WHERE dataset = ? GROUP BY kind, severity ORDER BY severity <> 'error', severity <> 'warning', problems DESC`,
      key,
    ),
    commented: amount('DISTINCT problem', 'comments', 'resolved_by IS NULL'),
    conflicts: amount('*', 'conflicts'),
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
