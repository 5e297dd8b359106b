import { InputError, messageOf } from '../../../../core/common/errors.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import type { Source } from '../../source/source.ts';
import type { JsonObject } from '../json.ts';
import { LIMITS, requireWithin } from '../limits.ts';
import type { Entry } from '../reader.ts';
import { classNamesIn, withClassNames } from './class-labels.ts';
import type { ParquetContent, ParquetRequest } from './task.ts';

const TIMEOUT_MS = 20_000;
const BYTES_PER_FURTHER_MS = 1000;

/** The rows of a Parquet file. Only its footer is read until they are loaded. */
export async function parquetRows(source: Source, path: string, pool: WorkerPool): Promise<Entry<JsonObject>[]> {
  const file = await locate(source, path);
  const decode = (metadata?: ParquetRequest['metadata'], bytes = 0): Promise<ParquetContent> => {
    const timeoutMs = TIMEOUT_MS + Math.round(bytes / BYTES_PER_FURTHER_MS);
    return pool.run('readParquet', { file, metadata }, { timeoutMs }).catch((error) => {
      throw new InputError(`It is damaged, cut short or not a Parquet file (${messageOf(error)}).`);
    });
  };
  const { metadata } = await decode();
  const groups = metadata.row_groups.map(({ num_rows }) => Math.max(0, Number(num_rows) || 0));
  if (groups.reduce((sum, rows) => sum + rows, 0) > LIMITS.rows) {
    throw new InputError(`It has over ${LIMITS.rows.toLocaleString('en')} rows.`);
  }
  const classes = classNamesIn(metadata.key_value_metadata?.find(({ key }) => key === 'huggingface')?.value);

  async function readGroup(index: number): Promise<JsonObject[]> {
    const row_groups = metadata.row_groups.slice(index, index + 1);
    const sizes = row_groups[0]?.columns.map(({ meta_data }) => Number(meta_data?.total_uncompressed_size) || 0);
    const bytes = (sizes ?? []).reduce((sum, size) => sum + Math.abs(size), 0);
    requireWithin(bytes, LIMITS.fileBytes, 'Its row group');
    const { rows } = await decode({ ...metadata, row_groups, num_rows: row_groups[0]?.num_rows ?? 0n }, bytes);
    return classes.length > 0 ? rows.map((row) => withClassNames(row, classes)) : rows;
  }

  // Entries are loaded in order, so one row group at a time is enough.
  let current: { group: number; rows: Promise<JsonObject[]> } | undefined;
  async function load(group: number, index: number): Promise<JsonObject> {
    if (current?.group !== group) current = { group, rows: readGroup(group) };
    const { rows } = current;
    if (group === groups.length - 1 && index === (groups[group] ?? 0) - 1) current = undefined;
    const row = (await rows)[index];
    if (!row) throw new InputError('The file has fewer rows than it says.');
    return row;
  }

  let number = 0;
  return groups.flatMap((size, group) =>
    Array.from({ length: size }, (_, index) => ({ file: `${path}:${++number}`, load: () => load(group, index) })),
  );
}

/** A file on disk is read in place, whatever its size. One in an archive is unpacked into memory that workers share. */
async function locate(source: Source, path: string): Promise<ParquetRequest['file']> {
  const onDisk = await source.pathOnDisk?.(path);
  if (onDisk) return onDisk;
  const bytes = await source.read(path, LIMITS.fileBytes);
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}
