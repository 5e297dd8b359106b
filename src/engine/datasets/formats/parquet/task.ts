import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import type { JsonObject } from '../json.ts';

export interface ParquetRequest {
  /** A path, or the whole file. */
  file: string | Uint8Array;
  /** The footer, cut down to the row groups that are wanted. Without it, the footer is read. */
  metadata?: FileMetaData;
}

export interface ParquetContent {
  metadata: FileMetaData;
  rows: JsonObject[];
}

/** A worker's task, because a damaged file can send the decoder into an endless loop. */
export async function readParquet(request: ParquetRequest): Promise<ParquetContent> {
  const file = typeof request.file === 'string' ? await asyncBufferFromFile(request.file) : inMemory(request.file);
  const metadata = request.metadata ?? (await parquetMetadataAsync(file));
  return {
    metadata,
    rows: request.metadata ? await parquetReadObjects({ file, metadata, compressors, utf8: false }) : [],
  };
}

function inMemory(bytes: Uint8Array): AsyncBuffer {
  return { byteLength: bytes.length, slice: (start, end) => bytes.slice(start, end).buffer };
}
