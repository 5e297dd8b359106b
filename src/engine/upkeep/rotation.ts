import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive } from '../jobs/records.ts';
import { type BackupFile, backupFiles, backupsFolder } from '../workspace/backup-files.ts';

const DAY_MS = 86_400_000;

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

/** Removes outdated automatic backups, and the unfinished files of processes that have ended. */
export function rotate(folder: string): void {
  for (const { path } of outdated(backupFiles(folder).filter(({ kind }) => kind === 'auto')))
    rmSync(path, { force: true });
  for (const name of readdirSync(backupsFolder(folder))) {
    const owner = /-(\d+)\.sqlite\.partial/.exec(name)?.[1];
    if (owner && !isAlive(Number(owner))) rmSync(join(backupsFolder(folder), name), { force: true });
  }
}
