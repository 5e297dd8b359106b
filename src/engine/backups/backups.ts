import { existsSync, rmSync, statfsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../core/common/errors.ts';
import type { BackupKind } from '../store/backup-files.ts';
import {
  type BackupFile,
  backupFiles,
  backupFolderNames,
  backupsFolder,
  freshBackupPath,
  reading,
  requireIntact,
  writeSnapshot,
} from '../store/backup-files.ts';
import { databaseFile, holdsWorkspace, requireNotLost } from '../store/database.ts';
import { isAlive } from '../store/scratch.ts';
import { WorkspaceError } from '../store/trouble.ts';
import { countContents } from './any-schema.ts';

const BACKUP_EVERY_MS = 15 * 60_000;
/** An automatic backup must not take the room that edits need. */
const SPARE_BYTES = 100e6;

export interface Backup extends BackupFile {
  bytes: number;
  /** Null when the file cannot be read. */
  contents: { problems: number; edits: number } | null;
}

export function requireWorkspace(folder: string): void {
  if (!holdsWorkspace(folder)) throw new InputError(`There is no workspace in ${folder}.`);
}

export function requireBackup(folder: string, name: string): BackupFile {
  const backup = backupFiles(folder).find((file) => file.name === name);
  if (!backup) throw new InputError(`The workspace has no backup named ${name}.`);
  return backup;
}

export function listBackups(folder: string): Backup[] {
  return backupFiles(folder).flatMap((file) => {
    const bytes = statSync(file.path, { throwIfNoEntry: false })?.size;
    return bytes === undefined ? [] : { ...file, bytes, contents: contentsOf(file.path) };
  });
}

function contentsOf(file: string): Backup['contents'] {
  try {
    return reading(file, countContents);
  } catch {
    return null;
  }
}

/** Reads every page of it. */
export function isIntact(file: string): boolean {
  try {
    reading(file, (db) => requireIntact(db, 'integrity_check'));
    return contentsOf(file) !== null;
  } catch {
    return false;
  }
}

export function damagedBackups(folder: string): string[] {
  return backupFiles(folder).flatMap(({ name, path }) => (isIntact(path) || !existsSync(path) ? [] : name));
}

/** When any process last wrote to the database. */
export function lastWrittenAt(folder: string): number {
  const files = ['', '-wal'].map((suffix) => statSync(databaseFile(folder) + suffix, { throwIfNoEntry: false }));
  return Math.max(...files.map((file) => (file?.size ? file.mtimeMs : 0)));
}

export function isBackupDue(folder: string): boolean {
  const now = Date.now();
  // One that a wrong clock dated ahead must not hold the others off.
  const last = backupFiles(folder).find(({ takenAt }) => takenAt <= now)?.takenAt ?? 0;
  return now - last >= BACKUP_EVERY_MS && lastWrittenAt(folder) > last;
}

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** Returns the backup's name. Older ones go only after the new one has passed its check. */
export function takeBackup({ folder, kind }: { folder: string; kind: BackupKind }): string {
  requireWorkspace(folder);
  requireNotLost(folder);
  if (kind === 'auto' && freeBytes(folder) < statSync(databaseFile(folder)).size + SPARE_BYTES)
    throw new WorkspaceError('full', 'no room for a backup');
  const path = reading(databaseFile(folder), (db) => writeSnapshot(db, freshBackupPath(folder, kind)));
  rotate(folder);
  return basename(path);
}

const DAY_MS = 86_400_000;
const UNDO_BACKUP_DAYS = 30;

/** Only periods that have a backup count, so a long holiday costs none. */
const KEPT = [
  { periodMs: 1, periods: 4 },
  { periodMs: DAY_MS, periods: 7 },
  { periodMs: 7 * DAY_MS, periods: 4 },
];

/** Of automatic backups, given newest first: all but the last of each of the latest periods. */
export function outdated<Backup extends Pick<BackupFile, 'takenAt'>>(backups: Backup[]): Backup[] {
  const kept = KEPT.flatMap(({ periodMs, periods }) => {
    const periodOf = (backup?: Backup): number | undefined => backup && Math.floor(backup.takenAt / periodMs);
    return backups.filter((backup, index) => periodOf(backup) !== periodOf(backups[index - 1])).slice(0, periods);
  });
  return backups.filter((backup) => !kept.includes(backup));
}

/** Removes outdated backups, and the unfinished files of processes that have ended. */
export function rotate(folder: string): void {
  const backups = backupFiles(folder);
  const isExpired = ({ kind, takenAt }: BackupFile): boolean =>
    (kind === 'before-removal' || kind === 'before-update') && Date.now() - takenAt > UNDO_BACKUP_DAYS * DAY_MS;
  for (const { path } of [...outdated(backups.filter(({ kind }) => kind === 'auto')), ...backups.filter(isExpired)])
    rmSync(path, { force: true });
  for (const { path, isUnderWay } of partialBackups(folder)) if (!isUnderWay) rmSync(path, { force: true });
}

/** The files of backups and restores that have not ended. */
export function partialBackups(folder: string): { path: string; isUnderWay: boolean }[] {
  return backupFolderNames(folder).flatMap((name) => {
    const owner = /-(\d+)\.sqlite\.partial/.exec(name)?.[1];
    return owner ? { path: join(backupsFolder(folder), name), isUnderWay: isAlive(Number(owner)) } : [];
  });
}
