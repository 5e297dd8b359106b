import { SOURCE } from '../../../core/model/formalization.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { insertFormalization } from './formalizations.ts';
import type { PreparedProblem } from './prepare.ts';

export interface Origin {
  format: string;
  /** The imported file or folder's name. */
  originName: string;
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
  const { lastInsertRowid } = workspace.run(
    `INSERT INTO problems (dataset, position, id, split, text, answer, value, value_text, choices, choice_values, shapes, goals)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[
      dataset,
      position,
      problem.id,
      problem.split,
      problem.text,
      problem.answer,
      problem.value,
      problem.valueText ?? null,
    ],
    ...[problem.choices, problem.choiceValues, problem.shapes, problem.goals].map((list) => JSON.stringify(list)),
  );
  attachSource(workspace, Number(lastInsertRowid), prepared, origin);
  return Number(lastInsertRowid);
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
