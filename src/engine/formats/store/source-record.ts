import type { Workspace } from '../../workspace/workspace.ts';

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
