import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { count, firstFew } from '../../core/common/numbers.ts';
import { reading } from '../store/backup-files.ts';
import { BlobStore } from '../store/blobs.ts';

/** A problem whose image is not in the workspace's folder. */
export interface MissingImage {
  /** Its data set and its id. */
  problem: string;
  hash: string;
}

/** For a database of any schema. */
export function missingImagesOf(db: Database.Database, folder: string): MissingImage[] {
  const blobs = new BlobStore(join(folder, 'images'));
  const sql = `SELECT d.name || '/' || p.id AS problem, p.image AS hash FROM problems p JOIN datasets d ON d.key = p.dataset
    WHERE p.image IS NOT NULL ORDER BY p.key`;
  return db
    .prepare<[], MissingImage>(sql)
    .all()
    .filter(({ hash }) => !existsSync(blobs.pathOf(hash)));
}

export function describeMissing(missing: readonly MissingImage[]): string {
  const names = firstFew(missing.map(({ problem }) => problem));
  return `The workspace lacks the image of ${count(missing.length, 'problem')} of this backup: ${names}.`;
}

/** What to know before restoring the backup in `file`. Null if all its images are there. */
export function warnOfMissingImages({ folder, file }: { folder: string; file: string }): string | null {
  const missing = reading(file, (db) => missingImagesOf(db, folder));
  return missing.length > 0 ? describeMissing(missing) : null;
}
