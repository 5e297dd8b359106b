import { z } from 'zod';
import { FINDING_KIND_NAMES, type FindingKind, SEVERITIES, type Severity } from '../../core/audit/kinds.ts';
import type { Outcome } from '../../core/grading/outcome.ts';
import { BLIND_PREFIX } from '../../core/problem/parts.ts';
import type { Flag } from '../../core/problem/problem.ts';
import { REVIEW_STATES, type ReviewState } from '../../core/problem/review.ts';
import { PROBLEM_STATES, type ProblemState } from '../../core/review/listing.ts';
import { checksVersion, codeVersion } from '../store/code-versions.ts';
import { keysAmong, selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { assignedTo } from './assignments.ts';
import { requireDataset } from './datasets.ts';
import { NEAR_DATASET } from './of-dataset.ts';
import { problemsWithId } from './problems.ts';
import { IS_UNVERIFIED, IS_VERIFIED } from './standings.ts';
import { SEARCHED_COLUMNS, searchTexts } from './text-search.ts';

export const filterSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  /** Found in the id, the text or a literal, whatever the case and spacing. */
  search: z.string().optional(),
  /** An outcome is the solver's on the problem as it now stands. */
  state: z.enum(PROBLEM_STATES).optional(),
  shape: z.string().optional(),
  goal: z.string().optional(),
  /** In any of these review states. */
  review: z.array(z.enum(REVIEW_STATES)).optional(),
  assignee: z.string().optional(),
  /** With an open finding of this kind, of this severity, or of both. */
  finding: z.enum(FINDING_KIND_NAMES).optional(),
  severity: z.enum(SEVERITIES).optional(),
  /** The most suspicious first. Without it, the source's order. */
  order: z.literal('queue').optional(),
});
export type ProblemFilter = z.infer<typeof filterSchema>;

export interface ProblemRow {
  key: number;
  id: string;
  split: string;
  text: string;
  edited: boolean;
  flags: Flag[];
  outcome: Outcome | null;
  /** Another version of the solver gave the outcome. */
  isOutcomeStale: boolean;
  review: ReviewState;
  /** The gravest open finding. */
  finding: { kind: FindingKind; severity: Severity } | null;
  suspicion: number;
}

const GRAVEST_FINDING = `(
  SELECT json_object('kind', kind, 'severity', severity) FROM open_findings WHERE problem = p.key
  ORDER BY severity <> 'error', severity <> 'warning', weight DESC LIMIT 1)`;

const STATE_CONDITIONS: Partial<Record<ProblemState, string>> = {
  edited: 'differs',
  unedited: 'NOT differs',
  // These two are spelled as the list's indexes spell them.
  flagged: `(flags <> '[]') = 1`,
  'doubtful-offset': `(instr(flags, '"kind":"doubtful-offset"') > 0) = 1`,
  verified: IS_VERIFIED,
  unverified: IS_UNVERIFIED,
  proved: `last_outcome = 'right'`,
  unproved: `last_outcome <> 'right'`,
  commented: 'key IN (SELECT problem FROM comments WHERE resolved_by IS NULL)',
  'annotated-twice': `key IN (SELECT problem FROM revisions WHERE part GLOB '${BLIND_PREFIX}*')`,
};

const inCategory = (column: 'shapes' | 'goals', name: string): string =>
  `${column} IN (SELECT ${column} FROM problem_counts, json_each(${column}) WHERE dataset = @dataset AND value = ${name})`;

/** In the source's order, except that the problem whose id was searched for comes first. */
export function findProblems(workspace: Workspace, filter: ProblemFilter, searchesLiterals = true): number[] {
  const search = filter.search?.replace(/\s/g, '') ?? '';
  const dataset = requireDataset(workspace, filter.dataset).key;
  const values = { ...filter, dataset, search, checks: checksVersion(), review: JSON.stringify(filter.review ?? []) };
  const select = (sql: string): number[] => selectKeys(workspace, sql, values);
  const conditions = [
    'dataset = @dataset',
    filter.split !== undefined && 'split = @split',
    filter.shape && inCategory('shapes', '@shape'),
    filter.goal && inCategory('goals', '@goal'),
    filter.state && (STATE_CONDITIONS[filter.state] ?? 'last_outcome = @state'),
    filter.review && 'review IN (SELECT value FROM json_each(@review))',
  ];
  const [index, order] = filter.order
    ? ['problems_queued', 'priority DESC, position']
    : ['problems_listed', 'position'];
  const listed = select(
    `SELECT key FROM problems p INDEXED BY ${index} WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY ${order}`,
  );

  // Each is read in its own order: looking every problem up in it would take several times as long.
  const ofFinding = [filter.finding && 'kind = @finding', filter.severity && 'severity = @severity'].filter(Boolean);
  const keys = [
    filter.assignee && assignedTo(workspace, dataset, filter.assignee),
    ofFinding.length > 0 &&
      select(`SELECT problem FROM open_findings WHERE ${ofFinding.join(' AND ')} AND ${NEAR_DATASET}`),
    search && searchTexts(workspace, dataset, searchesLiterals ? SEARCHED_COLUMNS : ['question', 'shown'], search),
  ].reduce<number[]>((left, passing) => (passing ? keysAmong(left, passing) : left), listed);

  const named = search ? problemsWithId(workspace, dataset, search).map(({ key }) => key) : [];
  return named.length === 0 ? keys : [...keysAmong(keys, named), ...keys.filter((key) => !named.includes(key))];
}

export function problemRows(workspace: Workspace, keys: readonly number[]): ProblemRow[] {
  return workspace
    .all<
      Omit<ProblemRow, 'edited' | 'flags' | 'finding'> & {
        edited: number;
        flags: string;
        finding: string;
        code: string;
      }
    >(
      `SELECT p.key, p.id, p.split, p.text, p.flags, p.differs AS edited, p.last_outcome AS outcome, p.outcome_code AS code,
         p.review, ${GRAVEST_FINDING} AS finding, p.priority AS suspicion
       FROM json_each(?) wanted JOIN problems p ON p.key = wanted.value ORDER BY wanted.key`,
      JSON.stringify(keys),
    )
    .map(({ code, ...row }) => ({
      ...row,
      isOutcomeStale: row.outcome !== null && row.outcome !== 'failed' && code !== codeVersion('verdict'),
      edited: row.edited === 1,
      flags: JSON.parse(row.flags),
      finding: JSON.parse(row.finding),
    }));
}
