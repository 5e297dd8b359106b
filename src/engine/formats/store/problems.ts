import { SOURCE } from '../../../core/model/formalization.ts';
import type { Flag } from '../../../core/model/problem.ts';
import { count } from '../../../core/text/numbers.ts';
import { findDataset } from '../../workspace/problems.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Log, Report } from '../report.ts';
import { insertFormalization, type Tally } from './formalizations.ts';
import type { PreparedProblem } from './prepare.ts';
import { isSameRecord } from './same-record.ts';
import { flagSharedImages } from './shared-images.ts';

const SEVERITIES: Partial<Record<Flag['kind'], Report['severity']>> = { 'doubtful-offset': 'note' };

export interface NewProblems {
  name: string;
  format: string;
  /** The imported file or folder's name. */
  originName: string;
  problems: Iterable<PreparedProblem>;
  /** Content hashes by their path in an export. */
  files: Record<string, string>;
}

interface KnownProblem {
  key: number;
  image: string | null;
  record: string;
}

/** In one transaction. A problem that is there already keeps its source, and with it every edit. */
export function storeProblems(workspace: Workspace, batch: NewProblems, log: Log): Tally {
  return workspace.transaction(() => {
    const dataset = findDataset(workspace, batch.name)?.key ?? createDataset(workspace, batch);
    const last = workspace.get<{ position: number | null }>(
      'SELECT max(position) AS position FROM problems WHERE dataset = ?',
      dataset,
    );
    const firstPosition = (last?.position ?? -1) + 1;
    const tally = { added: 0, unchanged: 0 };
    let foundImages = 0;
    for (const prepared of batch.problems) {
      const { file, problem, image } = prepared;
      const known = findProblem(workspace, dataset, prepared);
      if (!known) {
        const key = insertProblem(workspace, dataset, firstPosition + tally.added++, prepared);
        attachSource(workspace, key, prepared, batch);
      } else if (!isSameRecord(JSON.parse(known.record), prepared.record) || isOtherImage(known, prepared)) {
        const message = 'It differs from the problem imported before, which is kept. Import it under another name.';
        log.reports.push({ severity: 'warning', file, id: problem.id, kind: 'changed-source', message });
        continue;
      } else if (known.image === null && image) {
        attachSource(workspace, known.key, prepared, batch);
        foundImages++;
        tally.unchanged++;
      } else {
        tally.unchanged++;
        continue;
      }
      for (const { kind, message } of prepared.flags) {
        log.reports.push({ severity: SEVERITIES[kind] ?? 'warning', file, id: problem.id, kind, message });
      }
    }
    for (const [path, blob] of Object.entries(batch.files)) {
      workspace.run('INSERT OR IGNORE INTO dataset_files (dataset, path, blob) VALUES (?, ?, ?)', dataset, path, blob);
    }
    if (foundImages > 0) log.notes.push(`Added ${count(foundImages, 'image')} that had been missing.`);
    if (tally.added + foundImages > 0) flagSharedImages(workspace, dataset, log);
    return tally;
  });
}

function isOtherImage(known: KnownProblem, { image }: PreparedProblem): boolean {
  return known.image !== null && image !== null && known.image !== image.hash;
}

function createDataset(workspace: Workspace, { name, format }: NewProblems): number {
  const sql = 'INSERT INTO datasets (name, format, created_at) VALUES (?, ?, ?)';
  return Number(workspace.run(sql, name, format, new Date().toISOString()).lastInsertRowid);
}

function findProblem(workspace: Workspace, dataset: number, { problem }: PreparedProblem): KnownProblem | undefined {
  return workspace.get<KnownProblem>(
    `SELECT key, image, record FROM problems JOIN source_records ON problem = key
     WHERE dataset = ? AND split = ? AND id = ?`,
    dataset,
    problem.split,
    problem.id,
  );
}

function insertProblem(workspace: Workspace, dataset: number, position: number, { problem }: PreparedProblem): number {
  const { lastInsertRowid } = workspace.run(
    `INSERT INTO problems (dataset, position, id, split, text, answer, value, choices, choice_values, shapes, goals)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[dataset, position, problem.id, problem.split, problem.text, problem.answer, problem.value],
    ...[problem.choices, problem.choiceValues, problem.shapes, problem.goals].map((list) => JSON.stringify(list)),
  );
  return Number(lastInsertRowid);
}

/** Everything that depends on the image, which may turn up only in a later import. */
function attachSource(workspace: Workspace, key: number, prepared: PreparedProblem, batch: NewProblems): void {
  const { image, flags, record, formalization } = prepared;
  if (image?.isPlain) workspace.run('INSERT OR IGNORE INTO plain_images VALUES (?)', image.hash);
  workspace.run(
    'UPDATE problems SET image = ?, image_width = ?, image_height = ?, pixel_hash = ?, flags = ? WHERE key = ?',
    ...[image?.hash, image?.width, image?.height, image?.pixelHash].map((value) => value ?? null),
    JSON.stringify(flags),
    key,
  );
  const sql = 'INSERT OR REPLACE INTO source_records (problem, format, record) VALUES (?, ?, ?)';
  workspace.run(sql, key, batch.format, JSON.stringify(record));
  insertFormalization(workspace, key, { name: SOURCE, content: formalization, flags: [] }, batch.originName);
}
