import type { Workspace } from '../store/workspace.ts';

/** What a problem was read from, kept so that an export loses nothing. */
export interface SourceRecord {
  /** The source's JSON as written, by part. */
  json: Record<string, string>;
  /** Content hashes of further files, by name. */
  files: Record<string, string>;
}

export function readSourceRecord(
  workspace: Workspace,
  problem: number,
): (SourceRecord & { format: string }) | undefined {
  const row = workspace.get<{ format: string; record: string }>(
    'SELECT format, record FROM source_records WHERE problem = ?',
    problem,
  );
  return row && { format: row.format, ...JSON.parse(row.record) };
}

export function sourceFormat(workspace: Workspace, problem: number): string | undefined {
  return workspace.value('SELECT format FROM source_records WHERE problem = ?', problem);
}

/** Whether the source is a record that `geoform parse` wrote, so that its labels are a draft. */
export function isParsedRecord(workspace: Workspace, problem: number): boolean {
  const sql = `SELECT 1 FROM source_records WHERE problem = ? AND format = 'jsonl' AND instr(record, '\\"doubted_literals\\"')`;
  return workspace.value(sql, problem) !== undefined;
}

export function storeSourceRecord(workspace: Workspace, problem: number, format: string, record: SourceRecord): void {
  const sql = 'INSERT OR REPLACE INTO source_records (problem, format, record) VALUES (?, ?, ?)';
  workspace.run(sql, problem, format, JSON.stringify(record));
}

/** What a release's hash of the source takes from one problem. */
export function sourceLine(workspace: Workspace, key: number): string {
  const sql = 'SELECT id, image, record FROM problems JOIN source_records ON problem = key WHERE key = ?';
  return `${JSON.stringify(workspace.get(sql, key))}\n`;
}
