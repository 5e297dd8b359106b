import { InputError } from '../../core/common/errors.ts';
import type { ProblemFields } from '../../core/problem/fields.ts';
import { FIELD_ENTRIES, FIELDS, fieldsOf } from '../../core/problem/fields.ts';
import { type Formalization, SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { Flag, Problem } from '../../core/problem/problem.ts';
import { distinctValues, selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';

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

interface ProblemRow extends Record<string, unknown> {
  dataset: number;
  shapes: string;
  goals: string;
  flags: string;
  image: string | null;
  image_width: number;
  image_height: number;
}

/** Each field's column in `problems`. A list is stored as JSON. */
export const FIELD_COLUMNS = FIELD_ENTRIES.map(([name, { schema }]) => ({
  name,
  column: name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  isList: schema.type === 'array',
}));

/** The split and the id that a problem `p` was imported with, which name it in every workspace. */
export const SOURCE_SPLIT = `coalesce(p.source_fields ->> 'split', p.split)`;
export const SOURCE_ID = `coalesce(p.source_fields ->> 'id', p.id)`;

/** In the order of `FIELD_COLUMNS`. */
export function columnValues(fields: ProblemFields): unknown[] {
  return FIELD_COLUMNS.map(({ name, isList }) => (isList ? JSON.stringify(fields[name]) : (fields[name] ?? null)));
}

export function findDataset(workspace: Workspace, name: string): Dataset | undefined {
  return workspace.get<Dataset>('SELECT key, name, format FROM whole_datasets WHERE name = ?', name);
}

export function listDatasets(workspace: Workspace): Dataset[] {
  return workspace.all<Dataset>('SELECT key, name, format FROM whole_datasets ORDER BY name');
}

/** Its name, and then those that it had before. */
export function datasetNames(workspace: Workspace, { key, name }: Dataset): string[] {
  const former = workspace.all<{ name: string }>(
    'SELECT name FROM former_names WHERE dataset = ? AND name <> ?',
    key,
    name,
  );
  return [name, ...former.map((row) => row.name)];
}

export function requireDataset(workspace: Workspace, name: string): Dataset {
  const dataset = findDataset(workspace, name);
  if (dataset) return dataset;
  const names = listDatasets(workspace).map((row) => row.name);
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
  const fields = FIELD_COLUMNS.map(({ name, column, isList }) => [
    name,
    isList
      ? JSON.parse(row[column] as string)
      : (row[column] ?? (FIELDS[name].schema.type === 'optional' ? undefined : null)),
  ]);
  return {
    key,
    dataset: row.dataset,
    ...fieldsOf(Object.fromEntries(fields)),
    shapes: JSON.parse(row.shapes),
    goals: JSON.parse(row.goals),
    image: row.image === null ? null : { hash: row.image, width: row.image_width, height: row.image_height },
    flags: JSON.parse(row.flags),
  };
}

/** Two files that show the same picture have the same one. */
export function pixelHashOf(workspace: Workspace, problem: number): string | undefined {
  return (
    workspace.get<{ hash: string | null }>('SELECT pixel_hash AS hash FROM problems WHERE key = ?', problem)?.hash ??
    undefined
  );
}

/** The fields as the source has them. */
export function sourceFields(workspace: Workspace, problem: number): ProblemFields {
  const kept = workspace.get<{ kept: string | null }>(
    'SELECT source_fields AS kept FROM problems WHERE key = ?',
    problem,
  )?.kept;
  return kept ? JSON.parse(kept) : fieldsOf(readProblem(workspace, problem));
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

/** Windows and runs know problems by their keys, so the key of a removed one is never given out again. */
export function nextProblemKey(workspace: Workspace): number {
  const sql = `SELECT 1 + max((SELECT coalesce(max(key), 0) FROM problems),
    coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE name = 'last problem key'), 0)) AS key`;
  return workspace.get<{ key: number }>(sql)?.key as number;
}

/** Call it before removing problems. */
export function retireProblemKeys(workspace: Workspace): void {
  workspace.run(
    "INSERT OR REPLACE INTO settings VALUES ('last problem key', ?)",
    String(nextProblemKey(workspace) - 1),
  );
}

/** By the split and the id that it was imported with. */
export function findBySource(
  workspace: Workspace,
  dataset: number,
  { split, id }: Pick<ProblemFields, 'split' | 'id'>,
): number | undefined {
  const sql = `SELECT key FROM problems p WHERE dataset = ? AND ${SOURCE_ID} = ? AND ${SOURCE_SPLIT} = ?`;
  return workspace.get<{ key: number }>(sql, dataset, id, split)?.key;
}

/** What a problem of the source is known by once it is removed. One that was added has a name of its own. */
export function sourceName({ split, id }: Pick<ProblemFields, 'split' | 'id'>): string {
  return JSON.stringify([split, id]);
}

export function wasRemoved(workspace: Workspace, dataset: number, name: string): boolean {
  return workspace.get('SELECT 1 FROM removed_problems WHERE dataset = ? AND name = ?', dataset, name) !== undefined;
}
