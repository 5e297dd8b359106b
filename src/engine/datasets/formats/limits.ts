import { InputError } from '../../../core/common/errors.ts';

const MEGABYTE = 2 ** 20;

export const LIMITS = {
  fileBytes: 256 * MEGABYTE,
  imageBytes: 64 * MEGABYTE,
  recordBytes: MEGABYTE,
  archiveBytes: 32 * 1024 * MEGABYTE,
  files: 1_000_000,
  rows: 1_000_000,
  folderDepth: 8,
  jsonDepth: 64,
  questionLength: 40_000,
  points: 2000,
  clauses: 300,
};

export function requireWithin(bytes: number, limit: number, what: string): void {
  if (bytes <= limit) return;
  throw new InputError(`${what} is ${Math.ceil(bytes / MEGABYTE)} MB; the limit is ${limit / MEGABYTE} MB.`);
}

export function requireFewFiles(count: number, where: string): void {
  if (count <= LIMITS.files) return;
  throw new InputError(`${where} holds over ${LIMITS.files.toLocaleString('en')} files. Choose the data set alone.`);
}
