import { InputError, messageOf } from '../../../../core/common/errors.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import type { Source } from '../../source/source.ts';
import type { JsonObject } from '../json.ts';
import { LIMITS, requireWithin } from '../limits.ts';
import { classNamesIn, withClassNames } from './class-labels.ts';
import type { ParquetContent, ParquetRequest } from './task.ts';

const TIMEOUT_MS = 20_000;
const BYTES_PER_FURTHER_MS = 1000;

export interface ParquetFile {
  columns: string[];
  /** How many rows each row group has. */
  groups: number[];
  readGroup(index: number): Promise<JsonObject[]>;
}

/** Opens the Parquet files of a source, reading only their footers. */
export function parquetOpener(source: Source, pool: WorkerPool): (path: string) => Promise<ParquetFile> {
  let last: { path: string; file: Promise<ParquetRequest['file']> } | undefined;

  async function decode(path: string, metadata?: ParquetRequest['metadata'], bytes = 0): Promise<ParquetContent> {
    if (last?.path !== path) last = { path, file: locate(source, path) };
    const file = await last.file;
    const timeoutMs = TIMEOUT_MS + Math.round(bytes / BYTES_PER_FURTHER_MS);
    try {
      return await pool.run('readParquet', { file, metadata }, { timeoutMs });
    } catch (error) {
      throw new InputError(`It is damaged, cut short or not a Parquet file (${messageOf(error)}).`);
    }
  }

  return async (path) => {
    const { metadata, columns } = await decode(path);
    const groups = metadata.row_groups.map(({ num_rows }) => Math.max(0, Number(num_rows) || 0));
    if (groups.reduce((sum, rows) => sum + rows, 0) > LIMITS.rows) {
      throw new InputError(`It has over ${LIMITS.rows.toLocaleString('en')} rows.`);
    }
    const classes = classNamesIn(metadata.key_value_metadata?.find(({ key }) => key === 'huggingface')?.value);
    const readGroup = async (index: number): Promise<JsonObject[]> => {
      const row_groups = metadata.row_groups.slice(index, index + 1);
      const sizes = row_groups[0]?.columns.map(({ meta_data }) => Number(meta_data?.total_uncompressed_size) || 0);
      const bytes = (sizes ?? []).reduce((sum, size) => sum + Math.abs(size), 0);
      requireWithin(bytes, LIMITS.fileBytes, 'Its row group');
      const { rows } = await decode(path, { ...metadata, row_groups, num_rows: row_groups[0]?.num_rows ?? 0n }, bytes);
      return classes.length > 0 ? rows.map((row) => withClassNames(row, classes)) : rows;
    };
    return { columns, groups, readGroup };
  };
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
