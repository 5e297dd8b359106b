import { existsSync, rmSync } from 'node:fs';
import { InputError } from '../../core/common/errors.ts';
import { chunks } from '../../core/common/lists.ts';
import { count } from '../../core/common/numbers.ts';
import { isRedrawing, jobStatuses } from '../jobs/records.ts';
import { replacePrintImages } from '../problems/picture-prints.ts';
import { nextProblemKey } from '../problems/storing.ts';
import { backupFiles, backupFolderNames, reading } from '../store/backup-files.ts';
import { forgetPlainImage } from '../store/plain-images.ts';
import { inShortTransactions } from '../store/short-transactions.ts';
import { troubleOf } from '../store/trouble.ts';
import { Workspace } from '../store/workspace.ts';
import { forgetReading } from '../vision/readings.ts';
import { dropMentioned } from './any-schema.ts';
import { isIntact, partialBackups, requireBackup } from './backups.ts';

const FILES_AT_ONCE = 100;

/**
 * Deletes the stored files that neither the workspace nor any backup names, and returns how many. `job` is the caller's,
 * if it has one. It does nothing while another job may be storing files, since those come before the rows that name them,
 * nor during a restore. It throws an InputError that names any backup that cannot be read.
 */
export async function freeImages({ folder, job = 0 }: { folder: string; job?: number }): Promise<number> {
  const workspace = new Workspace(folder);
  try {
    const before = additions(workspace, job);
    const unused = new Set(workspace.blobs.hashes());
    dropMentioned(workspace.db, unused);
    if (unused.size === 0 || before === undefined) return 0;
    await replacePrintImages(workspace, unused);
    // What was edited after the last backup can still be read out of a damaged database.
    if (backupFolderNames(folder).some((name) => name.startsWith('damaged-'))) return 0;
    dropNeededByBackups(folder, unused);
    let freed = 0;
    await inShortTransactions(workspace, chunks([...unused], FILES_AT_ONCE), (hashes) => {
      if (additions(workspace, job) !== before) return;
      for (const hash of hashes) {
        forgetReading(workspace, hash);
        forgetPlainImage(workspace, hash);
        rmSync(workspace.blobs.pathOf(hash), { force: true });
      }
      freed += hashes.length;
    });
    return freed;
  } finally {
    workspace.close();
  }
}

/** A backup that cannot be read may need any image, so none is deleted until someone removes that backup. */
function dropNeededByBackups(folder: string, unused: Set<string>): void {
  const unreadable: string[] = [];
  for (const { name, path } of backupFiles(folder)) {
    try {
      if (unused.size > 0) reading(path, (db) => dropMentioned(db, unused));
    } catch (error) {
      // Another process may just have removed it.
      if (existsSync(path)) unreadable.push(`${name} (${(error as Error).message})`);
    }
  }
  if (unused.size === 0 || unreadable.length === 0) return;
  throw new InputError(
    `The workspace is intact, but this backup cannot be read: ${unreadable.join(', ')}. Removing it frees the ${count(unused.size, 'image')} that only it may need.`,
  );
}

export interface RemovedBackup {
  /** How many that freed. */
  images: number;
  /** Why unused images stay. */
  note?: string;
}

export async function removeBackup({ folder, name }: { folder: string; name: string }): Promise<RemovedBackup> {
  const backup = requireBackup(folder, name);
  try {
    new Workspace(folder).close();
  } catch (error) {
    // A workspace that cannot be opened needs every sound backup that it has, unless all it lacks is room.
    const kind = troubleOf(error)?.kind;
    if (kind !== 'full' && kind !== 'failing' && isIntact(backup.path)) throw error;
  }
  rmSync(backup.path, { force: true });
  try {
    return { images: await freeImages({ folder }) };
  } catch (error) {
    return { images: 0, note: imagesStay(error) };
  }
}

export function imagesStay(cause: unknown): string {
  return `Unused images stay for now. ${(cause as Error).message}`;
}

/** Changes whenever files may have been added, or come into use by a restore. Undefined while that goes on. */
function additions(workspace: Workspace, own: number): string | undefined {
  const jobs = jobStatuses(workspace, ['import', 'merge', 'vary']).filter(({ id }) => id !== own);
  const { folder } = workspace;
  if (jobs.some((job) => job.status === 'running') || isRedrawing(workspace)) return undefined;
  if (partialBackups(folder).some(({ isUnderWay }) => isUnderWay)) return undefined;
  const restores = backupFolderNames(folder).filter((name) => /^(?:before-restore|damaged)-/.test(name));
  return `${jobs[0]?.id} ${nextProblemKey(workspace)} ${restores}`;
}
