import { existsSync, rmSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { InputError } from '../../core/common/errors.ts';
import { chunks } from '../../core/common/lists.ts';
import { count } from '../../core/common/numbers.ts';
import type { JobStatus } from '../jobs/records.ts';
import { hasOwner } from '../jobs/records.ts';
import { nextProblemKey } from '../problems/problems.ts';
import { backupFiles, backupFolderNames, reading } from '../store/backup-files.ts';
import { schemaOf } from '../store/database.ts';
import { inShortTransactions } from '../store/short-transactions.ts';
import { troubleOf } from '../store/trouble.ts';
import { Workspace } from '../store/workspace.ts';
import { isIntact, partialBackups, requireBackup } from './backups.ts';

const FILES_AT_ONCE = 100;

/** Every column that can name a stored file, and the first schema that has it. The cheapest to read come first. */
const MENTIONS: [sql: string, since: number][] = [
  ['SELECT image FROM problems WHERE image IS NOT NULL', 1],
  ['SELECT blob FROM dataset_files', 1],
  ["SELECT record -> 'files' FROM source_records", 1],
  ['SELECT step FROM evolution_steps', 2],
  ["SELECT record -> 'request' FROM calls", 2],
];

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
        workspace.run('DELETE FROM readings WHERE image = ?', hash);
        workspace.run('DELETE FROM plain_images WHERE hash = ?', hash);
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
  const jobs = workspace.all<{ key: number; status: JobStatus; heartbeat: number; owner_pid: number }>(
    "SELECT key, status, heartbeat, owner_pid FROM jobs WHERE kind IN ('import', 'merge') AND key <> ? ORDER BY key DESC",
    own,
  );
  const { folder } = workspace;
  if (jobs.some((job) => job.status === 'running' && hasOwner(job))) return undefined;
  if (partialBackups(folder).some(({ isUnderWay }) => isUnderWay)) return undefined;
  const restores = backupFolderNames(folder).filter((name) => /^(?:before-restore|damaged)-/.test(name));
  return `${jobs[0]?.key} ${nextProblemKey(workspace)} ${restores}`;
}

function dropMentioned(db: Database.Database, unused: Set<string>): void {
  for (const [sql, since] of MENTIONS) {
    if (unused.size === 0 || schemaOf(db) < since) continue;
    for (const text of db.prepare<[], string | null>(sql).pluck().iterate())
      for (const [hash] of text?.matchAll(/[0-9a-f]{64}/g) ?? []) unused.delete(hash);
  }
}

/** New pictures are compared with a family's first. If that one is gone, another member stands in for it. */
async function replacePrintImages(workspace: Workspace, unused: Set<string>): Promise<void> {
  const prints = workspace
    .all<{ pixels: string; image: string; family: string }>(
      'SELECT pixel_hash AS pixels, image, family FROM picture_prints',
    )
    .filter(({ image }) => unused.has(image));
  if (prints.length === 0) return;
  const members = workspace.all<{ family: string; image: string }>(
    'SELECT family, p.image FROM picture_prints JOIN problems p USING (pixel_hash)',
  );
  const standIns = new Map(members.map(({ family, image }) => [family, image]));
  await inShortTransactions(workspace, prints, ({ pixels, family }) => {
    if (standIns.has(family))
      workspace.run('UPDATE picture_prints SET image = ? WHERE pixel_hash = ?', standIns.get(family), pixels);
    else workspace.run('DELETE FROM picture_prints WHERE pixel_hash = ?', pixels);
  });
}
