import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { InputError } from '../../core/common/errors.ts';
import { backupFiles, freshBackupPath, writeSnapshot } from './backup-files.ts';
import { MIGRATIONS } from './migrations.ts';
import { explained, troubleOf, WorkspaceError } from './trouble.ts';

export const LOCK_TIMEOUT_MS = 10_000;

export function databaseFile(folder: string): string {
  return join(folder, 'workspace.sqlite');
}

/** Also true when only the backups are left. */
export function holdsWorkspace(folder: string): boolean {
  return existsSync(databaseFile(folder)) || backupFiles(folder).length > 0;
}

export function openDatabase(folder: string, migrations: readonly string[]): Database.Database {
  let db: Database.Database | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    requireWritable(folder);
    requireNotLost(folder);
    db = new Database(databaseFile(folder), { timeout: LOCK_TIMEOUT_MS });
    refuseNewerSchema(db, migrations);
    switchToWal(db);
    makeDurable(db);
    const found = schemaOf(db);
    if (found > 0 && found < migrations.length) writeSnapshot(db, freshBackupPath(folder, `schema-${found}`));
    bringUpToDate(db, migrations);
    return db;
  } catch (error) {
    db?.close();
    const cause = explained(error) as Error;
    throw new InputError(`Cannot open the workspace ${folder}: ${cause.message}`, { cause });
  }
}

/** An acknowledged write must survive a power cut. On macOS a plain sync leaves it in the drive's cache. */
export function makeDurable(db: Database.Database): void {
  for (const pragma of ['synchronous = FULL', 'fullfsync = ON', 'checkpoint_fullfsync = ON']) db.pragma(pragma);
}

/** SQLite would open it all the same, and fail at the first edit. */
export function requireWritable(folder: string): void {
  for (const path of [folder, databaseFile(folder)]) if (existsSync(path)) accessSync(path, constants.W_OK);
}

/** SQLite would take a missing or empty file for a new database, and its backups would push the real ones out. */
export function requireNotLost(folder: string): void {
  const size = statSync(databaseFile(folder), { throwIfNoEntry: false })?.size;
  if (size || backupFiles(folder).length === 0) return;
  throw new WorkspaceError('damaged', `workspace.sqlite is ${size === 0 ? 'empty' : 'missing'}`);
}

export function schemaOf(db: Database.Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

export function refuseNewerSchema(db: Database.Database, migrations = MIGRATIONS): void {
  if (schemaOf(db) <= migrations.length) return;
  throw new WorkspaceError('newer', `schema ${schemaOf(db)}; this one reads up to ${migrations.length}`);
}

/** Gives the connection what the schema relies on, and migrates in one transaction. */
export function bringUpToDate(db: Database.Database, migrations = MIGRATIONS): void {
  db.pragma('foreign_keys = ON');

  if (schemaOf(db) === migrations.length) return;
  db.transaction(() => {
    // Read again under the lock: another process may have migrated meanwhile.
    refuseNewerSchema(db, migrations);
    for (const sql of migrations.slice(schemaOf(db))) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

/** When two processes create a workspace at once, SQLite refuses one of them here without waiting. */
function switchToWal(db: Database.Database): void {
  const deadline = Date.now() + LOCK_TIMEOUT_MS;
  for (;;) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (troubleOf(error)?.kind !== 'busy' || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}
