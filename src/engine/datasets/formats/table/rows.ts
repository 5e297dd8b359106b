import { InputError, messageOf } from '../../../../core/common/errors.ts';
import type { Row } from '../../../../core/tables/columns.ts';
import { type Grid, readGrid } from '../../../../core/tables/grid.ts';
import type { Parts } from '../../../../core/tables/mapping.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import { headText, readText, type Source } from '../../source/source.ts';
import { LIMITS } from '../limits.ts';
import { parquetRows } from '../parquet/file.ts';
import type { Entry } from '../reader.ts';
import type { Report } from '../report.ts';
import { readDelimited } from './delimited.ts';
import { readJsonTables } from './json-tables.ts';

export const TABLE_FILE = /\.(?:jsonl?|ndjson|[ct]sv|xls[xm]|parquet)$/i;
export const WORKBOOK_FILE = /\.xls[xm]$/i;
/** Text that was copied from a chat or a README may have brought its fence along. */
const CODE_FENCE = /^```\w*(?=\s)|```\s*$/g;

/** A row, with its key where the file is one object keyed by id. Each is parsed when it is loaded, and fails alone. */
export type TableEntry = Entry<Row> & { key?: string };

export interface Table {
  /** A sheet's name, or that of one of several lists in a file. */
  name?: string;
  entries: TableEntry[];
  /** What lies in or around it, and is not read. */
  reports?: Report[];
}

/** The tables in a file of any format. `parts` say what their heads may be called. */
export async function openTables(source: Source, path: string, pool: WorkerPool, parts: Parts): Promise<Table[]> {
  if (await isParquet(source, path)) return [{ entries: await parquetRows(source, path, pool) }];
  if (WORKBOOK_FILE.test(path)) return sheetTables(path, await source.read(path, LIMITS.fileBytes), pool, parts);
  const written = await readText(source, path);
  const text = written.startsWith('```') ? written.replace(CODE_FENCE, '') : written;
  if (/\.[ct]sv$/i.test(path)) return [gridTable(path, readDelimited(text, path, parts), parts)];
  return readJsonTables(path, text, parts);
}

export async function isParquet(source: Source, path: string): Promise<boolean> {
  return /\.parquet$/i.test(path) || (await headText(source, path)).startsWith('PAR1');
}

async function sheetTables(path: string, bytes: Buffer, pool: WorkerPool, parts: Parts): Promise<Table[]> {
  if (bytes.length === 0) throw new InputError('The file is empty.');
  if (bytes.toString('hex', 0, 4) === 'd0cf11e0')
    throw new InputError('It has a password, or is in the old format xls. Save it as xlsx without a password.');
  const sheets = await pool.run('readWorkbook', bytes).catch((error) => {
    throw new InputError(`It is damaged, or not an xlsx file (${messageOf(error)}).`);
  });
  const shown = sheets.filter(({ isHidden }) => !isHidden);
  const hidden = sheets
    .filter(({ isHidden }) => isHidden)
    .map(({ name }) => notRead(path, `the hidden sheet "${name}".`));
  return shown.map((sheet, index) => {
    const { entries, reports = [] } = gridTable(shown.length > 1 ? `${path}[${sheet.name}]` : path, sheet, parts);
    return { name: sheet.name, entries, reports: index === 0 ? [...hidden, ...reports] : reports };
  });
}

function gridTable(file: string, grid: Grid, parts: Parts): Table {
  const { records, leftOut } = readGrid(grid, parts);
  return {
    entries: records.map(({ number, load }) => ({ file: `${file}:${number}`, load })),
    reports: leftOut.map((each) => ({ ...each, file, kind: 'left-out' })),
  };
}

/** A note on a sheet or a list that is passed over. */
export function notRead(file: string, what: string): Report {
  return { severity: 'note', file, kind: 'left-out', message: `Not read: ${what}` };
}
