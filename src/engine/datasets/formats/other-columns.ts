import { omit } from '../../../core/common/lists.ts';
import type { SourceRecord } from '../../problems/source-records.ts';
import { EXCHANGE_KEYS } from './exchange/record.ts';
import { DATA, LABELLED_DIAGRAM, LOGIC_FORM } from './geometry3k/layout.ts';
import { DATA_KEYS, LOGIC_FORM_KEYS } from './geometry3k/print.ts';
import { asJsonText, type JsonObject, parseVerbatim } from './json.ts';
import { recordSchema } from './pgps9k/layout.ts';
import { keptOf } from './table/kept.ts';

/** For each format whose records go out again as they came: the keys that the studio knows, by the record's part. */
const KNOWN_KEYS: Record<string, Record<string, string[]>> = {
  jsonl: { record: EXCHANGE_KEYS },
  geometry3k: { [DATA]: DATA_KEYS, [LOGIC_FORM]: LOGIC_FORM_KEYS },
  pgps9k: { record: [...Object.keys(recordSchema.shape), 'book', 'page'] },
};

type StoredRecord = SourceRecord & { format: string };

export interface Screened {
  /** Without the columns and files that are withheld. */
  record: StoredRecord;
  /** The named columns that it has. */
  named: JsonObject;
  /** The names of all its columns and files that the studio does not know. */
  others: string[];
}

/** A source may hold anything beside its problems, such as annotators' addresses. A release has only what is known or named. */
export function screened(stored: StoredRecord, names: readonly string[]): Screened {
  const found: JsonObject = { ...keptOf(stored).otherColumns };
  const json = { ...stored.json };
  for (const [part, known] of Object.entries(KNOWN_KEYS[stored.format] ?? {})) {
    const whole = parseVerbatim(json[part] ?? '{}');
    const unknown: JsonObject = omit(whole, known);
    Object.assign(found, unknown);
    const withheld = Object.keys(omit(unknown, names));
    if (withheld.length > 0) json[part] = asJsonText(omit(whole, withheld), stored.format === 'geometry3k' ? 2 : 0);
  }
  const files = Object.keys(stored.files ?? {}).filter((name) => name !== LABELLED_DIAGRAM);
  const withheldFiles = files.filter((name) => !names.includes(name));
  return {
    record: { ...stored, json, files: omit(stored.files ?? {}, withheldFiles) },
    named: Object.fromEntries(Object.entries(found).filter(([name]) => names.includes(name))),
    others: [...Object.keys(found), ...files],
  };
}
