import { isDeepStrictEqual } from 'node:util';
import type { SourceRecord } from '../../problems/source-records.ts';
import { isObject, parseJson } from '../formats/json.ts';

/** A part, a column or a file that the new record lacks stays as it was. */
export function withEarlierParts(
  earlier: SourceRecord | undefined,
  record: SourceRecord,
  hasNewKey = false,
): SourceRecord {
  if (!earlier) return record;
  const json = { ...earlier.json };
  for (const [part, text] of Object.entries(record.json))
    json[part] = withEarlierMembers(earlier.json[part], text, hasNewKey);
  return { json, files: { ...earlier.files, ...record.files } };
}

function withEarlierMembers(earlier: string | undefined, text: string, hasNewKey: boolean): string {
  if (earlier === undefined || earlier === text) return text;
  const [before, now] = [parseJson(earlier), parseJson(text)];
  // The only list is of the columns that were mapped.
  if (Array.isArray(before) && Array.isArray(now)) return JSON.stringify([...new Set([...before, ...now])]);
  if (!isObject(before) || !isObject(now)) return text;
  const isBlank = (name: string): boolean =>
    name === 'images' ? isDeepStrictEqual(now[name], []) : name === 'answer' && now[name] === '';
  // Geometry3K's frame holds only for the positions beside it, and a new key may stand in another column.
  const isOutdated = (name: string): boolean =>
    (name === 'point_frame' && 'point_positions' in now) || (name === 'answer' && hasNewKey);
  const kept = Object.entries(before).filter(([name]) => (!(name in now) || isBlank(name)) && !isOutdated(name));
  return kept.length === 0 ? text : JSON.stringify({ ...now, ...Object.fromEntries(kept) });
}

/** White space and the order of keys do not count, so that a data set's own export is recognised. */
export function isSameRecord(a: SourceRecord, b: SourceRecord): boolean {
  const values = ({ json }: SourceRecord): unknown =>
    Object.fromEntries(Object.entries(json).map(([part, text]) => [part, parseJson(text)]));
  return isDeepStrictEqual(a.json, b.json) || isDeepStrictEqual(values(a), values(b));
}
