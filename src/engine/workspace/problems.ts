import { InputError } from '../../core/errors.ts';
import { type Formalization, SOURCE, WORKING } from '../../core/model/formalization.ts';
import type { Flag, Problem } from '../../core/model/problem.ts';
import { distinctValues, selectKeys } from './key-lists.ts';
import type { Workspace } from './workspace.ts';

export interface Dataset {
  key: number;
  name: string;
  format: string;
}

export interface StoredProblem extends Problem {
  key: number;
  dataset: number;
  /** The size is that of the upright image. */
  image: { hash: string; width: number; height: number } | null;
  flags: Flag[];
}

export interface StoredFormalization {
  name: string;
  /** The last edit's revision; 0 for what nobody edited. */
  revision: number;
  flags: Flag[];
  content: Formalization;
}

interface ProblemRow extends Pick<StoredProblem, 'key' | 'dataset' | 'id' | 'split' | 'text' | 'answer' | 'value'> {
  choices: string;
  choice_values: string;
  value_text: string | null;
  shapes: string;
  goals: string;
  flags: string;
  image: string | null;
  image_width: number;
  image_height: number;
}

export function findDataset(workspace: Workspace, name: string): Dataset | undefined {
  return workspace.get<Dataset>('SELECT key, name, format FROM whole_datasets WHERE name = ?', name);
}

export function requireDataset(workspace: Workspace, name: string): Dataset {
  const dataset = findDataset(workspace, name);
  if (dataset) return dataset;
  const names = workspace.all<Dataset>('SELECT name FROM whole_datasets ORDER BY name').map((row) => row.name);
  throw new InputError(`No data set is named "${name}". ${listOrNone('The workspace has', names)}`);
}

/** The keys of a data set's problems in the source's order, for one split or all. */
export function problemKeys(workspace: Workspace, dataset: Dataset, split?: string): number[] {
  const inSplit = split === undefined ? '' : 'AND split = @split';
  const sql = `SELECT key FROM problems WHERE dataset = @key ${inSplit} ORDER BY position`;
  const keys = selectKeys(workspace, sql, { key: dataset.key, split });
  if (split !== undefined && keys.length === 0) {
    const splits = workspace.all<{ split: string }>(
      'SELECT DISTINCT split FROM problem_counts WHERE dataset = ?',
      dataset.key,
    );
    const known = splits.map((row) => row.split);
    throw new InputError(`"${dataset.name}" has no split "${split}". ${listOrNone('It has', known)}`);
  }
  return keys;
}

export function formalizationNames(workspace: Workspace, dataset: Dataset): string[] {
  const hidden = workspace.all<{ forms: string }>(
    'SELECT forms FROM unfinished_imports WHERE dataset = ?',
    dataset.key,
  );
  const names = distinctValues(workspace, 'formalizations', 'name', dataset.key);
  return [...new Set([WORKING, SOURCE, ...names.filter((name) => !hidden.some(({ forms }) => forms === name))])];
}

export function requireFormalizationName(workspace: Workspace, dataset: Dataset, name: string): void {
  const names = formalizationNames(workspace, dataset);
  if (names.includes(name)) return;
  throw new InputError(`"${dataset.name}" has no formalizations named "${name}". ${listOrNone('It has', names)}`);
}

export function readProblem(workspace: Workspace, key: number): StoredProblem {
  const row = workspace.get<ProblemRow>('SELECT * FROM problems WHERE key = ?', key);
  if (!row) throw new InputError('That problem is not in the workspace.');
  return {
    key,
    dataset: row.dataset,
    id: row.id,
    split: row.split,
    text: row.text,
    choices: JSON.parse(row.choices),
    choiceValues: JSON.parse(row.choice_values),
    answer: row.answer,
    value: row.value,
    ...(row.value_text && { valueText: row.value_text }),
    shapes: JSON.parse(row.shapes),
    goals: JSON.parse(row.goals),
    image: row.image === null ? null : { hash: row.image, width: row.image_width, height: row.image_height },
    flags: JSON.parse(row.flags),
  };
}

export function readFormalization(
  workspace: Workspace,
  problem: number,
  name: string,
): StoredFormalization | undefined {
  const row = workspace.get<{ revision: number; flags: string; content: string }>(
    'SELECT revision, flags, content FROM formalizations WHERE problem = ? AND name = ?',
    problem,
    name,
  );
  if (row) return { name, revision: row.revision, flags: JSON.parse(row.flags), content: JSON.parse(row.content) };
  const source = name === WORKING ? readFormalization(workspace, problem, SOURCE) : undefined;
  return source && { ...source, name };
}

function listOrNone(lead: string, names: string[]): string {
  return names.length > 0 ? `${lead}: ${names.join(', ')}.` : `${lead} none.`;
}
