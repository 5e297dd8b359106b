import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { WorkspaceError } from './trouble.ts';

const BACKUP_NAME = /^(auto|manual|before-(?:restore|removal|update)|schema-\d+)-(\d+)-\d+\.sqlite$/;

/** `schema-N` was taken before a migration from that schema. */
export type BackupKind = 'auto' | 'manual' | `before-${'restore' | 'removal' | 'update'}` | `schema-${number}`;

export interface BackupFile {
  name: string;
  path: string;
  kind: BackupKind;
  /** Milliseconds since 1970. */
  takenAt: number;
}

export function backupsFolder(folder: string): string {
  return join(folder, 'backups');
}

/** A path in `backups` that no other process takes. */
export function freshBackupPath(folder: string, kind: string, extension = '.sqlite'): string {
  mkdirSync(backupsFolder(folder), { recursive: true });
  return join(backupsFolder(folder), `${kind}-${Date.now()}-${process.pid}${extension}`);
}

export function backupFolderNames(folder: string): string[] {
  return existsSync(backupsFolder(folder)) ? readdirSync(backupsFolder(folder)) : [];
}

/** The newest first. */
export function backupFiles(folder: string): BackupFile[] {
  return backupFolderNames(folder)
    .flatMap((name) => {
      const [, kind, time] = BACKUP_NAME.exec(name) ?? [];
      const path = join(backupsFolder(folder), name);
      return kind ? { name, path, kind: kind as BackupKind, takenAt: Number(time) } : [];
    })
    .sort((a, b) => b.takenAt - a.takenAt);
}

export function reading<Result>(file: string, body: (db: Database.Database) => Result): Result {
  const db = new Database(file, { readonly: true, fileMustExist: true });
  try {
    return body(db);
  } finally {
    db.close();
  }
}

export function requireIntact(db: Database.Database, check: 'quick_check' | 'integrity_check'): void {
  const finding = String(db.pragma(`${check}(1)`, { simple: true }));
  if (finding !== 'ok') throw new WorkspaceError('damaged', finding.split('\n').at(-1));
}

/** One consistent state of the database. It gets its name only once it is whole, on disk and checked. */
export function writeSnapshot(db: Database.Database, path: string): string {
  const partial = `${path}.partial`;
  try {
    db.pragma('synchronous = FULL');
    db.prepare('VACUUM INTO ?').run(partial);
    reading(partial, (copy) => requireIntact(copy, 'quick_check'));
    renameSync(partial, path);
    return path;
  } finally {
    rmSync(partial, { force: true });
  }
}
