import { InputError } from '../../core/common/errors.ts';
import type { Workspace } from '../store/workspace.ts';

export interface Dataset {
  key: number;
  name: string;
  format: string;
}

export function findDataset(workspace: Workspace, name: string): Dataset | undefined {
  return workspace.get<Dataset>('SELECT key, name, format FROM whole_datasets WHERE name = ?', name);
}

/** In the order of import. */
export function allDatasets(workspace: Workspace): Dataset[] {
  return workspace.all('SELECT key, name, format FROM whole_datasets ORDER BY key');
}

/** The names that it had before this one. */
export function formerNames(workspace: Workspace, { key, name }: Dataset): string[] {
  return workspace.column('SELECT name FROM former_names WHERE dataset = ? AND name <> ?', key, name);
}

export function requireDataset(workspace: Workspace, name: string): Dataset {
  const dataset = findDataset(workspace, name);
  if (dataset) return dataset;
  const names = allDatasets(workspace)
    .map((row) => row.name)
    .sort();
  throw new InputError(`No data set is named "${name}". ${listOrNone('The workspace has', names)}`);
}

export function listOrNone(lead: string, names: string[]): string {
  return names.length > 0 ? `${lead}: ${names.join(', ')}.` : `${lead} none.`;
}

/** When the oldest data set was made, which is the same in a workspace and its copies. Undefined without any. */
export function firstImportTime(workspace: Workspace): string | undefined {
  return workspace.value('SELECT created_at FROM datasets ORDER BY key');
}

export function createDataset(workspace: Workspace, name: string, format: string): number {
  const sql = 'INSERT INTO datasets (name, format, created_at) VALUES (?, ?, ?)';
  return Number(workspace.run(sql, name, format, new Date().toISOString()).lastInsertRowid);
}

export function storeDatasetName(workspace: Workspace, dataset: number, name: string): void {
  workspace.run('UPDATE datasets SET name = ? WHERE key = ?', name, dataset);
}

export function deleteDataset(workspace: Workspace, dataset: number): void {
  workspace.run('DELETE FROM datasets WHERE key = ?', dataset);
}

/** The source's files that belong to no one problem: content hashes by their path in an export. */
export function datasetFiles(workspace: Workspace, dataset: number): Map<string, string> {
  const sql = 'SELECT path, blob FROM dataset_files WHERE dataset = ?';
  return new Map(workspace.all<{ path: string; blob: string }>(sql, dataset).map(({ path, blob }) => [path, blob]));
}

export function storeDatasetFile(workspace: Workspace, dataset: number, path: string, blob: string): void {
  workspace.run('INSERT OR REPLACE INTO dataset_files VALUES (?, ?, ?)', dataset, path, blob);
}

/** A path that `to` has already keeps its file. */
export function moveDatasetFiles(workspace: Workspace, from: number, to: number): void {
  workspace.run('UPDATE OR IGNORE dataset_files SET dataset = ? WHERE dataset = ?', to, from);
}
