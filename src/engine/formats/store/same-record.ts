import { isDeepStrictEqual } from 'node:util';
import { parseJson } from '../json.ts';
import type { SourceRecord } from './source-record.ts';

/** White space and the order of keys do not count, so that a data set's own export is recognised. */
export function isSameRecord(a: SourceRecord, b: SourceRecord): boolean {
  const values = ({ json }: SourceRecord): unknown =>
    Object.fromEntries(Object.entries(json).map(([part, text]) => [part, parseJson(text)]));
  return isDeepStrictEqual(a.json, b.json) || isDeepStrictEqual(values(a), values(b));
}
