import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { InputError } from '../../core/common/errors.ts';
import { backupsFolder, reading, writeSnapshot } from '../store/backup-files.ts';
import { databaseFile, requireNotLost, schemaOf } from '../store/database.ts';
import { troubleOf } from '../store/trouble.ts';
import { requireWorkspace } from './backups.ts';

/** Copies all but the backups into a new or empty folder, which holds a workspace only once the copy is whole. */
export function copyWorkspace({ folder, to }: { folder: string; to: string }): void {
  requireWorkspace(folder);
  requireNotLost(folder);
  if (`${to}${sep}`.startsWith(`${folder}${sep}`)) throw new InputError('Choose a folder outside the workspace.');
  let isOurs = false;
  try {
    mkdirSync(to, { recursive: true });
    isOurs = readdirSync(to).length === 0;
    if (!isOurs) throw new InputError(`${to} is not empty. Choose a new or empty folder.`);
    // The database goes first: an image is always stored before the row that names it.
    const waiting = join(to, 'copying.sqlite');
    copyDatabase(databaseFile(folder), waiting);
    copyFiles(folder, to, (path) => !path.startsWith(databaseFile(folder)) && path !== backupsFolder(folder));
    if (existsSync(`${waiting}-wal`)) renameSync(`${waiting}-wal`, `${databaseFile(to)}-wal`);
    renameSync(waiting, databaseFile(to));
  } catch (error) {
    if (isOurs) for (const name of readdirSync(to)) rmSync(join(to, name), { recursive: true });
    if (error instanceof InputError || troubleOf(error)?.kind === 'damaged') throw error;
    throw new InputError(`Cannot copy the workspace to ${to}: ${(error as Error).message}. Choose another folder.`);
  }
}

function copyDatabase(file: string, to: string): void {
  if (isReadable(file)) reading(file, (db) => writeSnapshot(db, to));
  else for (const suffix of ['', '-wal']) if (existsSync(file + suffix)) copyWritable(file + suffix, to + suffix);
}

/** To read, SQLite must make a file beside the database. Where it cannot, nobody is writing either. */
function isReadable(file: string): boolean {
  try {
    reading(file, schemaOf);
    return true;
  } catch (error) {
    if (troubleOf(error)?.kind === 'damaged') throw error;
    return false;
  }
}

function copyFiles(from: string, to: string, isWanted: (path: string) => boolean): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const path = join(from, entry.name);
    if (!isWanted(path) || entry.name.startsWith('.') || entry.name.endsWith('.partial')) continue;
    if (entry.isDirectory()) copyFiles(path, join(to, entry.name), isWanted);
    else copyWritable(path, join(to, entry.name));
  }
}

function copyWritable(from: string, to: string): void {
  copyFileSync(from, to);
  chmodSync(to, 0o644);
}
