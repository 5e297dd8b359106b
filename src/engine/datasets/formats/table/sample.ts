import { InputError } from '../../../../core/common/errors.ts';
import { cellAt, type Row } from '../../../../core/tables/columns.ts';
import { isUsualName } from '../../../../core/tables/heads.ts';
import { type Mapping, type Parts, splitColumns, TABLE_PART } from '../../../../core/tables/mapping.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import type { Source } from '../../source/source.ts';
import { notRead, openTables, type Table, type TableEntry } from './rows.ts';

const SAMPLE_ROWS = 50;

export interface SampledTable extends Table {
  path: string;
  /** Its first rows, to tell the columns by. */
  sample: Row[];
}

/** The tables of a file, without the sheets of notes and lists that stand beside them. */
export async function sampleTables(
  source: Source,
  path: string,
  pool: WorkerPool,
  parts: Parts,
  map: Mapping = {},
): Promise<SampledTable[]> {
  const tables = await openTables(source, path, pool, parts);
  const results = await Promise.allSettled(
    tables.map(async (table): Promise<SampledTable> => ({ ...table, path, sample: await sampleRows(table.entries) })),
  );
  const sampled = fulfilledOf(results);
  const required = Object.keys(parts).flatMap((part) => (parts[part]?.isRequired && map[part]) || []);
  const isWanted = ({ name = '', sample }: SampledTable): boolean =>
    splitColumns(map[TABLE_PART] ?? '', [name]).includes(name) ||
    sample.some(
      (row) =>
        required.some((column) => cellAt(row, column) !== undefined) ||
        Object.keys(row).some((head) => isUsualName(head, parts, true)),
    );
  const kept = sampled.some(isWanted) ? sampled.filter(isWanted) : sampled;
  const others = tables
    .filter(({ entries }) => !kept.some((table) => table.entries === entries))
    .map(({ name }) =>
      notRead(path, `"${name}", whose heads are not those of such a table. --map ${TABLE_PART}=NAME reads it.`),
    );
  return kept.map((table, index) => (index > 0 ? table : { ...table, reports: [...others, ...(table.reports ?? [])] }));
}

async function sampleRows(entries: readonly TableEntry[]): Promise<Row[]> {
  return fulfilledOf(await Promise.allSettled(entries.slice(0, SAMPLE_ROWS).map(async ({ load }) => load())));
}

/** If nothing could be read, the first fault is thrown. */
function fulfilledOf<Value>(results: PromiseSettledResult<Value>[]): Value[] {
  const values = results.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  if (values.length > 0) return values;
  throw results[0]?.status === 'rejected' ? results[0].reason : new InputError('It has no rows.');
}
