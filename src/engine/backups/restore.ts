import { chmodSync, copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { InputError } from '../../core/common/errors.ts';
import { hasOwner } from '../jobs/records.ts';
import { freshBackupPath, requireIntact, writeSnapshot } from '../store/backup-files.ts';
import {
  bringUpToDate,
  databaseFile,
  LOCK_TIMEOUT_MS,
  makeDurable,
  refuseNewerSchema,
  requireNotLost,
  schemaOf,
} from '../store/database.ts';
import { troubleOf, WorkspaceError } from '../store/trouble.ts';
import { describeMissing, missingImagesOf, warnOfMissingImages } from './missing-images.ts';

const ALL_PAGES = 0x7fffffff;
const IMPORT_AGAIN = 'Importing the data set again brings images back.';

export interface Restored {
  /** The backup of the state that was replaced: restoring it undoes this. */
  undo: string | null;
  /** Where a damaged database was put, since it cannot be backed up. */
  damaged: string | null;
  /** Names the problems that are now without their images, if there are any. */
  note?: string;
}

export interface RestoreRequest {
  folder: string;
  file: string;
  /** Go on, though problems would lose their images. */
  withoutImages?: boolean;
}

/** Gives the workspace the contents of the backup in `file`, all at once or not at all. */
export async function restoreBackup({ folder, file, withoutImages }: RestoreRequest): Promise<Restored> {
  const staged = freshBackupPath(folder, 'restoring', '.sqlite.partial');
  try {
    stage(file, staged);
    const warning = warnOfMissingImages({ folder, file: staged });
    const note = warning ? `${warning} ${IMPORT_AGAIN}` : undefined;
    try {
      requireNotLost(folder);
      if (!existsSync(databaseFile(folder))) throw new WorkspaceError('damaged');
      return { undo: await overwrite(folder, staged, withoutImages), damaged: null, note };
    } catch (error) {
      if (troubleOf(error)?.kind !== 'damaged') throw error;
      return { undo: null, damaged: replaceDamaged(folder, staged), note };
    }
  } finally {
    rmSync(staged, { force: true });
  }
}

/** A checked copy at today's schema, which is what processes that have the workspace open expect. */
function stage(file: string, staged: string): void {
  copyFileSync(file, staged);
  chmodSync(staged, 0o644);
  const db = new Database(staged);
  try {
    requireIntact(db, 'integrity_check');
    if (schemaOf(db) === 0) throw new WorkspaceError('damaged');
    bringUpToDate(db);
    db.exec("UPDATE jobs SET status = 'interrupted', ms_left = NULL WHERE status = 'running'");
  } catch (error) {
    if (troubleOf(error)?.kind !== 'damaged') throw error;
    throw new InputError(`${basename(file)} is damaged, or is no backup. Nothing was changed. Choose another.`);
  } finally {
    db.close();
  }
}

/** Through SQLite's own locks and log, so that other processes see it as one transaction. Returns the undo's name. */
async function overwrite(folder: string, staged: string, withoutImages = false): Promise<string> {
  const live = new Database(databaseFile(folder), { timeout: LOCK_TIMEOUT_MS });
  makeDurable(live);
  const source = new Database(staged);
  try {
    refuseNewerSchema(live);
    let undo: string | undefined;
    // First called with the write lock held and no page copied, so that no edit can fall between the two.
    const progress = (): number => {
      if (undo === undefined) {
        refuseRunningJobs(live);
        if (!withoutImages) requireImages(folder, live, source);
        keepCounters(live, source);
        undo = basename(writeSnapshot(live, freshBackupPath(folder, 'before-restore')));
      }
      return ALL_PAGES;
    };
    for (const deadline = Date.now() + LOCK_TIMEOUT_MS; Date.now() < deadline; await sleep(20)) {
      // While another process writes, this returns at once with nothing done.
      await source.backup(live.name, { progress });
      if (undo !== undefined) return undo;
    }
    throw new WorkspaceError('busy');
  } finally {
    source.close();
    live.close();
  }
}

/** Images are deleted only under the write lock, which is held here. One that is lost already is no reason to refuse. */
function requireImages(folder: string, live: Database.Database, restored: Database.Database): void {
  const lost = new Set(missingImagesOf(live, folder).map(({ hash }) => hash));
  const missing = missingImagesOf(restored, folder).filter(({ hash }) => !lost.has(hash));
  if (missing.length === 0) return;
  throw new InputError(
    `${describeMissing(missing)} Nothing was changed. Copy the images into the folder "images", or restore it with --without-images. ${IMPORT_AGAIN}`,
  );
}

/** An open window knows revisions and runs by their numbers, which must never come to mean others. */
function keepCounters(live: Database.Database, restored: Database.Database): void {
  if (schemaOf(live) === 0) return;
  for (const counter of live.prepare('SELECT name, seq FROM sqlite_sequence').all()) {
    const { changes } = restored
      .prepare('UPDATE sqlite_sequence SET seq = max(seq, @seq) WHERE name = @name')
      .run(counter);
    if (changes === 0) restored.prepare('INSERT INTO sqlite_sequence VALUES (@name, @seq)').run(counter);
  }
}

function refuseRunningJobs(live: Database.Database): void {
  if (schemaOf(live) === 0) return;
  const job = live
    .prepare<[], { key: number; kind: string; heartbeat: number; owner_pid: number }>(
      "SELECT key, kind, heartbeat, owner_pid FROM jobs WHERE status = 'running'",
    )
    .all()
    .find(hasOwner);
  if (job) throw new InputError(`Job ${job.key} (${job.kind}) is running. Let it end or cancel it, then restore.`);
}

/** A process that still has the old file open finds it gone, and stops writing. */
function replaceDamaged(folder: string, staged: string): string | null {
  const files = ['', '-wal', '-shm'].map((suffix) => databaseFile(folder) + suffix).filter(existsSync);
  const aside = files.length > 0 ? freshBackupPath(folder, 'damaged', '') : null;
  if (aside) {
    mkdirSync(aside);
    for (const file of files) renameSync(file, join(aside, basename(file)));
  }
  renameSync(staged, databaseFile(folder));
  return aside;
}
