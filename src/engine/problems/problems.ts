import { InputError } from '../../core/common/errors.ts';
import type { ProblemFields } from '../../core/problem/fields.ts';
import { FIELD_ENTRIES, FIELDS, fieldsOf } from '../../core/problem/fields.ts';
import type { Flag, Problem } from '../../core/problem/problem.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { splitNames } from './counts.ts';
import { type Dataset, listOrNone, requireDataset } from './datasets.ts';

export interface StoredProblem extends Problem {
  key: number;
  dataset: number;
  /** The size is that of the upright image. */
  image: { hash: string; width: number; height: number } | null;
  flags: Flag[];
}

interface ProblemRow extends Record<string, unknown> {
  dataset: number;
  shapes: string;
  goals: string;
  flags: string;
  variant: string | null;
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
const SOURCE_ID = `coalesce(p.source_fields ->> 'id', p.id)`;

/** In the order of `FIELD_COLUMNS`. */
export function columnValues(fields: ProblemFields): unknown[] {
  return FIELD_COLUMNS.map(({ name, isList }) => (isList ? JSON.stringify(fields[name]) : (fields[name] ?? null)));
}

/** The keys of a data set's problems in the source's order, for one split or all. */
export function problemKeys(workspace: Workspace, dataset: Dataset, split?: string): number[] {
  const inSplit = split === undefined ? '' : 'AND split = @split';
  const sql = `SELECT key FROM problems WHERE dataset = @key ${inSplit} ORDER BY position`;
  const keys = selectKeys(workspace, sql, { key: dataset.key, split });
  if (split !== undefined && keys.length === 0) {
    const known = splitNames(workspace, dataset.key);
    throw new InputError(`"${dataset.name}" has no split "${split}". ${listOrNone('It has', known)}`);
  }
  return keys;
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
    ...(row.variant !== null && { variant: JSON.parse(row.variant) }),
    image: row.image === null ? null : { hash: row.image, width: row.image_width, height: row.image_height },
    flags: JSON.parse(row.flags),
  };
}

/** Two files that show the same picture have the same `pixelHash`. Undefined without an image. */
export function pictureOf(workspace: Workspace, problem: number): { image: string; pixelHash: string } | undefined {
  const sql = 'SELECT image, pixel_hash AS pixelHash FROM problems WHERE key = ? AND image IS NOT NULL';
  return workspace.get(sql, problem);
}

/** Where a problem is, without its content. */
export interface ProblemPlace extends Pick<StoredProblem, 'key' | 'dataset' | 'split' | 'id'> {
  /** 1 if it differs from its source. */
  edited: number;
}

/** In the order of `keys`, without the problems that were removed. */
export function placesOf(workspace: Workspace, keys: readonly number[]): ProblemPlace[] {
  const sql = `SELECT p.key, dataset, split, p.id, differs AS edited
    FROM json_each(?) wanted CROSS JOIN problems p ON p.key = wanted.value`;
  return workspace.all(sql, JSON.stringify(keys));
}

/** For a problem that other workspaces lack: the name by which files of changes carry it. */
export function addedName(workspace: Workspace, problem: number): string | undefined {
  return workspace.value('SELECT added_as FROM problems WHERE key = ?', problem);
}

/** Why the image that the problem's source names was not imported, if it was not. */
export function missingImageOf({ image, flags }: Pick<StoredProblem, 'image' | 'flags'>): string | undefined {
  return image ? undefined : flags.find(({ kind }) => kind === 'missing-image')?.message;
}

/** The fields as the source has them. */
export function sourceFields(workspace: Workspace, problem: number): ProblemFields {
  const kept = workspace.value<string>('SELECT source_fields FROM problems WHERE key = ?', problem);
  return kept ? JSON.parse(kept) : fieldsOf(readProblem(workspace, problem));
}

type SplitAndId = Pick<ProblemFields, 'split' | 'id'>;

/** By the split and the id that it was imported with. */
export function findBySource(workspace: Workspace, dataset: number, { split, id }: SplitAndId): number | undefined {
  const sql = `SELECT key FROM problems p WHERE dataset = ? AND ${SOURCE_ID} = ? AND ${SOURCE_SPLIT} = ?`;
  return workspace.value(sql, dataset, id, split);
}

/** By the split and the id that it has now. */
export function findProblemKey(workspace: Workspace, dataset: number, { split, id }: SplitAndId): number | undefined {
  return workspace.value('SELECT key FROM problems WHERE dataset = ? AND split = ? AND id = ?', dataset, split, id);
}

export function findAdded(workspace: Workspace, dataset: number, name: string): number | undefined {
  return workspace.value('SELECT key FROM problems WHERE dataset = ? AND added_as = ?', dataset, name);
}

/** An id may repeat between splits. */
export function problemsWithId(workspace: Workspace, dataset: number, id: string): { key: number; split: string }[] {
  const sql = 'SELECT key, split FROM problems INDEXED BY problems_by_id WHERE dataset = ? AND id = ?';
  return workspace.all(sql, dataset, id);
}

export function keysWithSourceId(workspace: Workspace, dataset: number, id: string): number[] {
  return workspace.column(`SELECT key FROM problems p WHERE dataset = ? AND ${SOURCE_ID} = ?`, dataset, id);
}

export function requireProblemKey(workspace: Workspace, datasetName: string, id: string, split?: string): number {
  const dataset = requireDataset(workspace, datasetName);
  const found = problemsWithId(workspace, dataset.key, id).filter((row) => split === undefined || row.split === split);
  if (found.length > 1) {
    throw new InputError(
      `Several splits have a problem ${id}. Choose one with --split: ${found.map((row) => row.split).join(', ')}.`,
    );
  }
  // An unknown split has a message of its own.
  if (!found[0] && split !== undefined) problemKeys(workspace, dataset, split);
  if (!found[0])
    throw new InputError(`"${datasetName}" has no problem ${id}${split === undefined ? '' : ` in ${split}`}.`);
  return found[0].key;
}
