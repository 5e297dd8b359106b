import Papa from 'papaparse';
import { InputError } from '../../../../core/common/errors.ts';
import { leastBy } from '../../../../core/common/lists.ts';
import { count } from '../../../../core/common/numbers.ts';
import type { Row } from '../../../../core/tables/columns.ts';
import { isFilled } from '../../../../core/tables/columns.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import { headText, readText, type Source } from '../../source/source.ts';
import { isObject, type JsonObject, jsonLines, parseObject } from '../json.ts';
import { LIMITS } from '../limits.ts';
import { parquetOpener } from '../parquet/file.ts';
import type { Entry } from '../reader.ts';
import { messageOf } from '../report.ts';

export const TABLE_FILE = /\.(?:jsonl?|ndjson|[ct]sv|xlsx|parquet)$/i;
const SAMPLE_ROWS = 50;
/** Where a JSON file keeps its rows beside other things. */
const LISTS = ['data', 'rows', 'examples', 'problems', 'questions', 'samples', 'instances', 'results'];

/** A row, with its key where the file is one object keyed by id. */
export type TableEntry = Entry<Row> & { key?: string };

/** The rows of a table in any format. Each is parsed when it is loaded, so that a broken one fails alone. */
export async function openTable(source: Source, path: string, pool: WorkerPool): Promise<TableEntry[]> {
  if (await isParquet(source, path)) return parquetRows(source, path, pool);
  if (/\.xlsx$/i.test(path)) return gridRows(path, await sheetOf(await source.read(path, LIMITS.fileBytes)));
  const text = await readText(source, path);
  return /\.[ct]sv$/i.test(path) ? gridRows(path, cellsOf(text, path)) : jsonRows(path, text);
}

export async function isParquet(source: Source, path: string): Promise<boolean> {
  return /\.parquet$/i.test(path) || (await headText(source, path)).startsWith('PAR1');
}

/** The first rows that can be read, to tell the columns by. If there is none, the first fault is thrown. */
export async function sampleRows(entries: readonly TableEntry[]): Promise<Row[]> {
  const loaded = await Promise.allSettled(entries.slice(0, SAMPLE_ROWS).map(async ({ load }) => load()));
  const rows = loaded.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  if (rows.length === 0) throw loaded[0]?.status === 'rejected' ? loaded[0].reason : new InputError('It has no rows.');
  return rows;
}

async function parquetRows(source: Source, path: string, pool: WorkerPool): Promise<TableEntry[]> {
  const { groups, readGroup } = await parquetOpener(source, pool)(path);
  // Entries are loaded in order, so one row group at a time is enough.
  let current: { group: number; rows: Promise<JsonObject[]> } | undefined;
  const load = async (group: number, index: number): Promise<Row> => {
    if (current?.group !== group) current = { group, rows: readGroup(group) };
    const { rows } = current;
    if (group === groups.length - 1 && index === (groups[group] ?? 0) - 1) current = undefined;
    const row = (await rows)[index];
    if (!row) throw new InputError('The file has fewer rows than it says.');
    return row;
  };
  let number = 0;
  return groups.flatMap((size, group) =>
    Array.from({ length: size }, (_, index) => ({ file: `${path}:${++number}`, load: () => load(group, index) })),
  );
}

function jsonRows(path: string, text: string): TableEntry[] {
  const lines = jsonLines(text);
  const whole =
    lines.length === 1 && lines[0]?.text.startsWith('{') && !/\.(?:jsonl|ndjson)$/i.test(path)
      ? parseObject(lines[0].text)
      : {};
  const list = LISTS.map((name) => whole[name]).find((each) => Array.isArray(each) && each.every(isObject)) as
    | Row[]
    | undefined;
  if (list) return list.map((row, index) => ({ file: `${path}:${index + 1}`, load: () => row }));
  const members = Object.entries(whole);
  if (members.length > 0 && members.every(([, row]) => isObject(row)))
    return members.map(([key, row]) => ({ file: path, id: key, key, load: () => row as Row }));
  return lines.map(({ line, text: record }) => ({ file: `${path}:${line}`, load: () => parseObject(record) }));
}

function cellsOf(text: string, path: string): string[][] {
  // The heads tell the delimiter better than the rows, whose questions are full of commas.
  const heads = text.trimStart().split(/[\r\n]/, 1)[0] ?? '';
  const delimiter = leastBy([...(/\.tsv$/i.test(path) ? '\t,;' : ',;\t')], (sign) => -heads.split(sign).length);
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), { delimiter, newline: '\n' });
  if (errors[0])
    throw new InputError(`Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is not closed or not doubled.`);
  return data;
}

/** Numbers keep the digits that the sheet has. */
async function sheetOf(bytes: Buffer): Promise<unknown[][]> {
  const { default: readWorkbook } = await import('read-excel-file/node');
  const sheets = await readWorkbook(bytes, {
    trim: false,
    parseNumber: (digits) => (/\.\d{12,}|e/i.test(digits) ? Number(Number(digits).toPrecision(15)) : digits),
  }).catch((error) => {
    throw new InputError(`It is damaged, or not an xlsx file (${messageOf(error)}).`);
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (filled.length > 1)
    throw new InputError(
      `It has several sheets: ${filled.map(({ sheet }) => sheet).join(', ')}. Save each as a file of its own.`,
    );
  return filled[0]?.data ?? [];
}

function gridRows(path: string, grid: unknown[][]): TableEntry[] {
  const [top, ...rows] = grid
    .map((cells, index) => ({ cells, file: `${path}:${index + 1}` }))
    .filter(({ cells }) => cells.some(isFilled));
  const heads = top?.cells.map((head, index) => String(head ?? '').trim() || `column ${index + 1}`) ?? [];
  const twice = heads.find((head, index) => heads.indexOf(head) !== index);
  if (twice) throw new InputError(`Two columns are called "${twice}".`);
  return rows.map(({ cells, file }) => ({
    file,
    load() {
      if (cells.length < heads.length || cells.slice(heads.length).some(isFilled))
        throw new InputError(
          `It has ${count(cells.length, 'cell')} under ${count(heads.length, 'head')}. A delimiter in a cell needs quotation marks around the cell.`,
        );
      const date = heads.find((_, index) => cells[index] instanceof Date);
      if (date)
        throw new InputError(
          `"${date}" holds a date. A spreadsheet turns 1/2 or 3:4 into one unless the cell is formatted as text.`,
        );
      return Object.fromEntries(heads.map((head, index) => [head, cells[index]]));
    },
  }));
}
