import { isRecord, type Row } from '../../../../core/tables/columns.ts';
import { isRecordOf, isUsualName } from '../../../../core/tables/heads.ts';
import type { Parts } from '../../../../core/tables/mapping.ts';
import { SPLIT } from '../../source/source.ts';
import { isObject, type JsonObject, jsonLines, parseJson, parseObject } from '../json.ts';
import type { Table, TableEntry } from './rows.ts';

/** Where a JSON file keeps its rows beside other things. */
const LISTS = ['data', 'rows', 'examples', 'problems', 'questions', 'samples', 'instances', 'results'];

const isListOfRows = (value: unknown): value is Row[] =>
  Array.isArray(value) && value.length > 0 && value.every(isObject);

/** A record a line, a list of records, records by id, lists by split, or any of the layouts that pandas writes. */
export function readJsonTables(path: string, text: string, parts: Parts): Table[] {
  const lines = jsonLines(text);
  const listed = (rows: Row[], name?: string): Table => ({
    name,
    entries: rows.map((row, index) => ({ file: `${path}${name ? `[${name}]` : ''}:${index + 1}`, load: () => row })),
  });
  const first = lines[0]?.text ?? '';
  const list = /^\s*\[\s*\[/.test(text) ? (parseJson(text) as unknown[][]) : undefined;
  if (list?.[0]) {
    const [heads, ...body] = isRecordOf(list[0], parts)
      ? [list[0].map((_, column) => `column ${column + 1}`), ...list]
      : list;
    return [listed(rowsUnder(heads, body) ?? [])];
  }
  // One value over many lines that is broken has one fault, which no single line shows.
  if (/^(?:\[|\{$)/.test(first) || (/\.json$/i.test(path) && !first.startsWith('{'))) parseJson(text);
  const whole =
    lines.length === 1 && first.startsWith('{') && !/\.(?:jsonl|ndjson)$/i.test(path) ? parseObject(first) : {};
  const members = Object.entries(whole);
  const hasHeads = members.some(([name]) => isUsualName(name, parts, true));
  const rows =
    LISTS.map((name) => whole[name]).find(isListOfRows) ??
    rowsUnder(whole.columns, whole.data) ??
    transposed(whole, parts);
  if (rows) return [listed(rows)];
  const lists = members.filter((member): member is [string, Row[]] => isListOfRows(member[1]));
  if (!hasHeads && lists.length > 0)
    return lists.map(([name, each]) => listed(each, lists.length > 1 || SPLIT.test(name) ? name : undefined));
  const entries: TableEntry[] =
    members.length > 0 && members.every(([, row]) => isObject(row))
      ? members.map(([key, row]) => ({ file: path, id: key, key, load: () => row as Row }))
      : lines.map(({ line, text: record }) => ({ file: `${path}:${line}`, load: () => parseObject(record) }));
  return [{ entries }];
}

function rowsUnder(heads: unknown, rows: unknown): Row[] | undefined {
  if (!Array.isArray(heads) || !Array.isArray(rows) || !rows.every(Array.isArray)) return undefined;
  return rows.map((cells) => Object.fromEntries(heads.map((head, index) => [head, cells[index]])));
}

/** The rows of an object of columns, each a list or a record by row. */
function transposed(whole: JsonObject, parts: Parts): Row[] | undefined {
  const columns = Object.entries(whole);
  const [, first] = columns[0] ?? [];
  if (!Array.isArray(first) && !isRecord(first)) return undefined;
  const keys = Object.keys(first);
  const isAligned = ([, cells]: [string, unknown]): boolean =>
    typeof cells === 'object' &&
    cells !== null &&
    Object.keys(cells).length === keys.length &&
    keys.every((key) => Object.hasOwn(cells, key));
  const isNumbered = keys.every((key) => /^\d+$/.test(key));
  const isNamed =
    columns.some(([name]) => isUsualName(name, parts, true)) && !keys.some((key) => isUsualName(key, parts));
  const holdsRows = columns.every(([, cells]) => isListOfRows(cells));
  if (holdsRows || !(isNumbered || isNamed) || !columns.every(isAligned)) return undefined;
  // An index that is not a count holds the ids.
  const id = (key: string): Row => (isNumbered ? {} : { index: key });
  return keys.map((key) => ({
    ...id(key),
    ...Object.fromEntries(columns.map(([name, cells]) => [name, (cells as Row)[key]])),
  }));
}
