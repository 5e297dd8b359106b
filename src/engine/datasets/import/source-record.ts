import { isDeepStrictEqual } from 'node:util';
import type { Workspace } from '../../store/workspace.ts';
import { parseJson } from '../formats/json.ts';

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

/** White space and the order of keys do not count, so that a data set's own export is recognised. */
export function isSameRecord(a: SourceRecord, b: SourceRecord): boolean {
  const values = ({ json }: SourceRecord): unknown =>
    Object.fromEntries(Object.entries(json).map(([part, text]) => [part, parseJson(text)]));
  return isDeepStrictEqual(a.json, b.json) || isDeepStrictEqual(values(a), values(b));
}
