import { z } from 'zod';
import type { Outcome } from '../../core/grading/outcome.ts';
import { SOURCE, WORKING } from '../../core/model/formalization.ts';
import type { Flag } from '../../core/model/problem.ts';
import { PROBLEM_STATES, type ProblemState } from '../../core/model/problem-states.ts';
import { REVIEW_STATES } from '../../core/review/states.ts';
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
}

const LAST_OUTCOME = `(
  SELECT r.outcome FROM run_rows r JOIN jobs j ON j.key = r.run
  WHERE r.problem = p.key AND r.outcome IS NOT NULL AND j.kind = 'solve' AND j.config ->> 'forms' = '${WORKING}'
    AND json_array_length(j.config, '$.without') = 0
    AND r.revision = (SELECT coalesce(max(key), 0) FROM revisions WHERE problem = p.key)
  ORDER BY r.run DESC LIMIT 1)`;

const LITERALS = `(
  SELECT content ->> 'literals' FROM formalizations
  WHERE problem = p.key AND name IN ('${WORKING}', '${SOURCE}') ORDER BY name = '${WORKING}' DESC LIMIT 1)`;

const contains = (text: string, needle: string): string => `instr(lower(replace(${text}, ' ', '')), lower(${needle}))`;

const STATE_CONDITIONS: Partial<Record<ProblemState, string>> = {
  edited: IS_EDITED,
  unedited: `NOT ${IS_EDITED}`,
  flagged: `p.flags <> '[]'`,
  'doubtful-offset': `EXISTS (SELECT 1 FROM json_each(p.flags) WHERE value ->> 'kind' = @state)`,
};

/** In the source's order, except that the problem whose id was searched for comes first. */
export function findProblems(workspace: Workspace, filter: ProblemFilter): number[] {
  const search = filter.search?.replace(/\s/g, '') ?? '';
  const inLiterals = `(${contains(LITERALS, '@inJson')} AND EXISTS (
    SELECT 1 FROM json_each(${LITERALS}) WHERE ${contains(`value ->> 'text'`, '@search')}))`;
  const conditions = [
    'p.dataset = @dataset',
    filter.split !== undefined && 'p.split = @split',
    filter.shape && 'EXISTS (SELECT 1 FROM json_each(p.shapes) WHERE value = @shape)',
    filter.goal && 'EXISTS (SELECT 1 FROM json_each(p.goals) WHERE value = @goal)',
    filter.state && (STATE_CONDITIONS[filter.state] ?? `${LAST_OUTCOME} = @state`),
    filter.review && 'p.review IN (SELECT value FROM json_each(@review))',
    filter.assignee && 'p.key IN (SELECT problem FROM assignments WHERE person = @assignee)',
    search && `(${contains('p.id', '@search')} OR ${contains('p.text', '@search')} OR ${inLiterals})`,
  ];
  const rows = workspace.all<{ key: number }>(
    `SELECT key FROM problems p WHERE ${conditions.filter(Boolean).join(' AND ')}
     ORDER BY ${search ? 'p.id = @search DESC, ' : ''}position`,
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
    .all<Omit<ProblemRow, 'edited' | 'flags'> & { edited: number; flags: string }>(
      `SELECT p.key, p.id, p.split, p.text, p.flags, ${IS_EDITED} AS edited, ${LAST_OUTCOME} AS outcome
       FROM json_each(?) wanted JOIN problems p ON p.key = wanted.value ORDER BY wanted.key`,
      JSON.stringify(keys),
    )
    .map((row) => ({ ...row, edited: row.edited === 1, flags: JSON.parse(row.flags) }));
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
