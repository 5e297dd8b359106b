import { SOURCE } from '../../../core/problem/formalization.ts';
import { columnValues, FIELD_COLUMNS, nextProblemKey } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { insertFormalization } from './formalizations.ts';
import type { PreparedProblem } from './prepare.ts';

export interface Origin {
  format: string;
  /** The imported file or folder's name. */
  originName: string;
  /** For a problem that other workspaces lack: the name by which files of changes carry it. */
  addedAs?: string;
}

export function createDataset(workspace: Workspace, name: string, format: string): number {
  const sql = 'INSERT INTO datasets (name, format, created_at) VALUES (?, ?, ?)';
  return Number(workspace.run(sql, name, format, new Date().toISOString()).lastInsertRowid);
}

export function nextPosition(workspace: Workspace, dataset: number): number {
  const sql = 'SELECT max(position) AS position FROM problems WHERE dataset = ?';
  return (workspace.get<{ position: number | null }>(sql, dataset)?.position ?? -1) + 1;
}

export function insertProblem(
  workspace: Workspace,
  dataset: number,
  position: number,
  prepared: PreparedProblem,
  origin: Origin,
): number {
  const { problem } = prepared;
  const key = nextProblemKey(workspace);
  const columns = [
    'key',
    'dataset',
    'position',
    'added_as',
    'shapes',
    'goals',
    ...FIELD_COLUMNS.map(({ column }) => column),
  ];
  workspace.run(
    `INSERT INTO problems (${columns}) VALUES (${columns.map(() => '?')})`,
    ...[
      key,
      dataset,
      position,
      origin.addedAs ?? null,
      JSON.stringify(problem.shapes),
      JSON.stringify(problem.goals),
      ...columnValues(problem),
    ],
  );
  attachSource(workspace, key, prepared, origin);
  return key;
}

/** Everything that depends on the image, which may turn up only in a later import. */
export function attachSource(workspace: Workspace, key: number, prepared: PreparedProblem, origin: Origin): void {
  const { image, flags, record, formalization } = prepared;
  if (image?.isPlain) workspace.run('INSERT OR IGNORE INTO plain_images VALUES (?)', image.hash);
  workspace.run(
    'UPDATE problems SET image = ?, image_width = ?, image_height = ?, pixel_hash = ?, flags = ? WHERE key = ?',
    ...[image?.hash, image?.width, image?.height, image?.pixelHash].map((value) => value ?? null),
    JSON.stringify(flags),
    key,
  );
  const sql = 'INSERT OR REPLACE INTO source_records (problem, format, record) VALUES (?, ?, ?)';
  workspace.run(sql, key, origin.format, JSON.stringify(record));
  insertFormalization(workspace, key, { name: SOURCE, content: formalization, flags: [] }, origin.originName);
}
