import { existsSync, readdirSync, rmSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { InputError } from '../../core/common/errors.ts';
import { chunks } from '../../core/common/lists.ts';
import type { JobStatus } from '../jobs/records.ts';
import { hasOwner } from '../jobs/records.ts';
import { nextProblemKey } from '../problems/problems.ts';
import { backupFiles, backupsFolder, reading } from '../store/backup-files.ts';
import { schemaOf } from '../store/database.ts';
import { inShortTransactions } from '../store/short-transactions.ts';
import { Workspace } from '../store/workspace.ts';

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
 * if it has one. It does nothing while another job may be storing files, since those come before the rows that name them.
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
    if (
      existsSync(backupsFolder(folder)) &&
      readdirSync(backupsFolder(folder)).some((name) => name.startsWith('damaged-'))
    )
      return 0;
    for (const { path } of backupFiles(folder)) if (unused.size > 0) reading(path, (db) => dropMentioned(db, unused));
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

/** Returns how many images that freed. */
export async function removeBackup({ folder, name }: { folder: string; name: string }): Promise<number> {
  const backup = backupFiles(folder).find((file) => file.name === name);
  if (!backup) throw new InputError(`The workspace has no backup named ${name}.`);
  // A workspace that cannot be opened needs every backup that it has.
  new Workspace(folder).close();
  rmSync(backup.path);
  return freeImages({ folder });
}

/** Changes whenever files may have been added. Undefined while that goes on. */
function additions(workspace: Workspace, own: number): string | undefined {
  const jobs = workspace.all<{ key: number; status: JobStatus; heartbeat: number; owner_pid: number }>(
    "SELECT key, status, heartbeat, owner_pid FROM jobs WHERE kind IN ('import', 'merge') AND key <> ? ORDER BY key DESC",
    own,
  );
  return jobs.some((job) => job.status === 'running' && hasOwner(job))
    ? undefined
    : `${jobs[0]?.key} ${nextProblemKey(workspace)}`;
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
