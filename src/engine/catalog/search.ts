import { z } from 'zod';
import { FINDING_KIND_NAMES, type FindingKind, SEVERITIES, type Severity } from '../../core/audit/kinds.ts';
import type { Outcome } from '../../core/grading/outcome.ts';
import { SOURCE, WORKING } from '../../core/model/formalization.ts';
import type { Flag } from '../../core/model/problem.ts';
import { PROBLEM_STATES, type ProblemState } from '../../core/model/problem-states.ts';
import { BLIND_PREFIX, FIELDS_PART } from '../../core/review/parts.ts';
import { REVIEW_STATES, type ReviewState } from '../../core/review/states.ts';
import { InputError } from '../errors.ts';
import { problemKeys, requireDataset } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { IS_EDITED } from './datasets.ts';

export const filterSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  /** Found in the id, the text or a literal, whatever the case and spacing. */
  search: z.string().optional(),
  /** An outcome is that of the last solver run on the problem as it now stands. */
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
  review: ReviewState;
  /** The gravest open finding. */
  finding: { kind: FindingKind; severity: Severity } | null;
  suspicion: number;
}

const LAST_OUTCOME = `(
  SELECT r.outcome FROM run_rows r JOIN jobs j ON j.key = r.run
  WHERE r.problem = p.key AND r.outcome IS NOT NULL AND j.kind = 'solve' AND j.config ->> 'forms' = '${WORKING}'
    AND json_array_length(j.config, '$.without') = 0
    AND r.revision = (SELECT coalesce(max(key), 0) FROM revisions WHERE problem = p.key)
    AND NOT EXISTS (
      SELECT 1 FROM part_revisions WHERE problem = p.key AND part = '${FIELDS_PART}' AND created_at > j.created_at)
  ORDER BY r.run DESC LIMIT 1)`;

const SUSPICION = 'coalesce((SELECT suspicion FROM audits WHERE problem = p.key), 0)';

const GRAVEST_FINDING = `(
  SELECT json_object('kind', kind, 'severity', severity) FROM open_findings WHERE problem = p.key
  ORDER BY severity <> 'error', severity <> 'warning', weight DESC LIMIT 1)`;

const LITERALS = `(
  SELECT content ->> 'literals' FROM formalizations
  WHERE problem = p.key AND name IN ('${WORKING}', '${SOURCE}') ORDER BY name = '${WORKING}' DESC LIMIT 1)`;

const contains = (text: string, needle: string): string => `instr(lower(replace(${text}, ' ', '')), lower(${needle}))`;

const STATE_CONDITIONS: Partial<Record<ProblemState, string>> = {
  edited: IS_EDITED,
  unedited: `NOT ${IS_EDITED}`,
  flagged: `p.flags <> '[]'`,
  'doubtful-offset': `EXISTS (SELECT 1 FROM json_each(p.flags) WHERE value ->> 'kind' = @state)`,
  commented: 'p.key IN (SELECT problem FROM comments WHERE resolved_by IS NULL)',
  'annotated-twice': `p.key IN (SELECT problem FROM part_revisions WHERE part GLOB '${BLIND_PREFIX}*')`,
};

/** In the source's order, except that the problem whose id was searched for comes first. */
export function findProblems(workspace: Workspace, filter: ProblemFilter, searchesLiterals = true): number[] {
  const search = filter.search?.replace(/\s/g, '') ?? '';
  const inLiterals = `(${contains(LITERALS, '@inJson')} AND EXISTS (
    SELECT 1 FROM json_each(${LITERALS}) WHERE ${contains(`value ->> 'text'`, '@search')}))`;
  const ofFinding = [filter.finding && 'kind = @finding', filter.severity && 'severity = @severity'].filter(Boolean);
  const conditions = [
    'p.dataset = @dataset',
    filter.split !== undefined && 'p.split = @split',
    filter.shape && 'EXISTS (SELECT 1 FROM json_each(p.shapes) WHERE value = @shape)',
    filter.goal && 'EXISTS (SELECT 1 FROM json_each(p.goals) WHERE value = @goal)',
    filter.state && (STATE_CONDITIONS[filter.state] ?? `${LAST_OUTCOME} = @state`),
    filter.review && 'p.review IN (SELECT value FROM json_each(@review))',
    filter.assignee && 'p.key IN (SELECT problem FROM assignments WHERE person = @assignee)',
    ofFinding.length > 0 && `p.key IN (SELECT problem FROM open_findings WHERE ${ofFinding.join(' AND ')})`,
    search &&
      `(${contains('p.id', '@search')} OR ${contains('p.text', '@search')} OR ${searchesLiterals && inLiterals})`,
  ];
  const rows = workspace.all<{ key: number }>(
    `SELECT key FROM problems p WHERE ${conditions.filter(Boolean).join(' AND ')}
     ORDER BY ${search ? 'p.id = @search DESC, ' : ''}${filter.order ? `${SUSPICION} DESC, ` : ''}position`,
    {
      ...filter,
      dataset: requireDataset(workspace, filter.dataset).key,
      search,
      review: JSON.stringify(filter.review ?? []),
      inJson: JSON.stringify(search).slice(1, -1),
    },
  );
  return rows.map((row) => row.key);
}

export function problemRows(workspace: Workspace, keys: readonly number[]): ProblemRow[] {
  return workspace
    .all<Omit<ProblemRow, 'edited' | 'flags' | 'finding'> & { edited: number; flags: string; finding: string }>(
      `SELECT p.key, p.id, p.split, p.text, p.flags, ${IS_EDITED} AS edited, ${LAST_OUTCOME} AS outcome,
         p.review, ${GRAVEST_FINDING} AS finding, ${SUSPICION} AS suspicion
       FROM json_each(?) wanted JOIN problems p ON p.key = wanted.value ORDER BY wanted.key`,
      JSON.stringify(keys),
    )
    .map((row) => ({
      ...row,
      edited: row.edited === 1,
      flags: JSON.parse(row.flags),
      finding: JSON.parse(row.finding),
    }));
}

export function requireProblemKey(workspace: Workspace, datasetName: string, id: string, split?: string): number {
  const dataset = requireDataset(workspace, datasetName);
  if (split !== undefined) problemKeys(workspace, dataset, split);
  const found = workspace
    .all<{ key: number; split: string }>(
      'SELECT key, split FROM problems WHERE dataset = ? AND id = ?',
      dataset.key,
      id,
    )
    .filter((row) => split === undefined || row.split === split);
  if (found.length > 1) {
    throw new InputError(
      `Several splits have a problem ${id}. Choose one with --split: ${found.map((row) => row.split).join(', ')}.`,
    );
  }
  if (!found[0])
    throw new InputError(`"${datasetName}" has no problem ${id}${split === undefined ? '' : ` in ${split}`}.`);
  return found[0].key;
}
