import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { count, firstFew } from '../../core/common/numbers.ts';
import { reading } from '../store/backup-files.ts';
import { BlobStore } from '../store/blobs.ts';
import { type ProblemImage, problemImages } from './any-schema.ts';

/** The problems whose image is not in the workspace's folder. */
export function missingImagesOf(db: Database.Database, folder: string): ProblemImage[] {
  const blobs = new BlobStore(join(folder, 'images'));
  return problemImages(db).filter(({ hash }) => !existsSync(blobs.pathOf(hash)));
}

export function describeMissing(missing: readonly ProblemImage[]): string {
  const names = firstFew(missing.map(({ problem }) => problem));
  return `The workspace lacks the image of ${count(missing.length, 'problem')} of this backup: ${names}.`;
}

/** What to know before restoring the backup in `file`. Null if all its images are there. */
export function warnOfMissingImages({ folder, file }: { folder: string; file: string }): string | null {
  const missing = reading(file, (db) => missingImagesOf(db, folder));
  return missing.length > 0 ? describeMissing(missing) : null;
}
