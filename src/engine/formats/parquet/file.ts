import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError } from '../../errors.ts';
import type { JsonObject } from '../json.ts';
import { LIMITS, requireWithin } from '../limits.ts';
import { messageOf } from '../report.ts';
import type { Source } from '../source/source.ts';

export interface ParquetFile {
  columns: string[];
  /** How many rows each row group has. */
  groups: number[];
  readGroup(index: number): Promise<JsonObject[]>;
}

/** Only the footer is read here. */
export async function openParquet(path: string, bytesOf: (path: string) => Promise<AsyncBuffer>): Promise<ParquetFile> {
  const metadata = await readable(async () => parquetMetadataAsync(await bytesOf(path)));
  const groups = metadata.row_groups.map(({ num_rows }) => Math.max(0, Number(num_rows)));
  if (groups.reduce((sum, rows) => sum + rows, 0) > LIMITS.rows) {
    throw new InputError(`It has over ${LIMITS.rows.toLocaleString('en')} rows.`);
  }
  return {
    columns: await readable(async () => parquetSchema(metadata).children.map(({ element }) => element.name)),
    groups,
    readGroup: (index) => readable(async () => readGroup(await bytesOf(path), metadata, index)),
  };
}

/** A file on disk is read in place, whatever its size. One in an archive is unpacked, and only the last is kept. */
export function bytesIn(source: Source): (path: string) => Promise<AsyncBuffer> {
  let last: { path: string; bytes: Promise<AsyncBuffer> } | undefined;
  const open = async (path: string): Promise<AsyncBuffer> => {
    const onDisk = await source.pathOnDisk?.(path);
    return onDisk ? asyncBufferFromFile(onDisk) : new Uint8Array(await source.read(path, LIMITS.fileBytes)).buffer;
  };
  return (path) => {
    if (last?.path !== path) last = { path, bytes: open(path) };
    return last.bytes;
  };
}

function readGroup(file: AsyncBuffer, metadata: FileMetaData, index: number): Promise<JsonObject[]> {
  const row_groups = metadata.row_groups.slice(index, index + 1);
  const sizes = row_groups.flatMap(({ columns }) => columns.map(({ meta_data }) => meta_data?.total_uncompressed_size));
  requireWithin(
    sizes.reduce((sum, size) => sum + Number(size ?? 0), 0),
    LIMITS.fileBytes,
    'Its row group',
  );
  const alone = { ...metadata, row_groups, num_rows: row_groups[0]?.num_rows ?? 0n };
  return parquetReadObjects({ file, metadata: alone, compressors, utf8: false });
}

async function readable<Result>(read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`It is damaged, cut short or not a Parquet file (${messageOf(error)}).`);
  }
}
