import { readFile } from 'node:fs/promises';
import type { Profile } from '../../core/chat/profile.ts';
import { count } from '../../core/common/numbers.ts';
import { fileSize, localTime } from '../../core/common/wording.ts';
import { freeBytes, lastWrittenAt } from '../backups/backups.ts';
import { runBackupTask } from '../backups/in-thread.ts';
import type { Inspection } from '../backups/inspect.ts';
import { openImage } from '../images/sharp.ts';
import { WorkerPool } from '../jobs/pool.ts';
import { testConnection } from '../models/connection-test.ts';
import { backupFiles } from '../store/backup-files.ts';
import { holdsWorkspace } from '../store/database.ts';
import { MIGRATIONS } from '../store/migrations.ts';
import { packagePath } from '../store/paths.ts';
import { checkDiagramParser } from '../vision/self-check.ts';

const LITTLE_ROOM_BYTES = 1e9;
const STALE_BACKUP_MS = 86_400_000;

export interface InstallationCheck {
  name: string;
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  message: string;
}

type Result = Omit<InstallationCheck, 'name'>;

const ok = (message: string): Result => ({ status: 'ok', message });
const warning = (message: string): Result => ({ status: 'warning', message });

async function check(name: string, look: () => Result | Promise<Result>): Promise<InstallationCheck> {
  try {
    return { name, ...(await look()) };
  } catch (error) {
    return { name, status: 'failed', message: (error as Error).message };
  }
}

/** Checks the installation and a workspace, which it neither creates nor migrates. */
export async function examine(folder: string, { offline = false } = {}): Promise<InstallationCheck[]> {
  const checks = [
    await check('Node', checkNode),
    await check('Image library', checkImageLibrary),
    await check('Diagram models', checkModels),
  ];
  if (!holdsWorkspace(folder))
    return [...checks, { name: 'Workspace', ...warning(`There is none in ${folder}. It is created on first use.`) }];
  let found: Inspection | undefined;
  checks.push(
    await check('Workspace', async () => {
      found = await runBackupTask('inspectWorkspace', folder);
      const migration = found.schema < MIGRATIONS.length ? ', which is migrated when it is next opened' : '';
      return ok(`${folder} is intact: ${count(found.problems, 'problem')} at schema ${found.schema}${migration}.`);
    }),
    await check('Images', () => checkImages(found)),
    await check('Disk', () => checkDisk(folder)),
    await check('Backups', () => checkBackups(folder)),
  );
  if (!found?.endpoints.length) {
    const message = found ? 'None is set up. Only model runs need one.' : 'The workspace cannot be read.';
    return [...checks, { name: 'Endpoints', status: 'skipped', message }];
  }
  const endpoints = found.endpoints.map((profile) =>
    check(`Endpoint ${profile.name}`, () =>
      offline ? { status: 'skipped', message: 'Not contacted.' } : checkEndpoint(profile),
    ),
  );
  return [...checks, ...(await Promise.all(endpoints))];
}

/** The launcher has refused an older Node before this runs. */
function checkNode(): Result {
  const { node, electron } = process.versions;
  return ok(`${node}${electron ? ` in Electron ${electron}` : ''}, on ${process.platform} ${process.arch}.`);
}

async function checkImageLibrary(): Promise<Result> {
  await (await openImage(await readFile(packagePath('resources/probe.png')))).png().toBuffer();
  return ok('It decodes and encodes a picture.');
}

async function checkModels(): Promise<Result> {
  const pool = new WorkerPool({ threads: 1 });
  return ok(await checkDiagramParser(pool).finally(() => pool.close()));
}

function checkImages(found: Inspection | undefined): Result {
  if (!found) return { status: 'skipped', message: 'The workspace cannot be read.' };
  if (found.missingImages === 0) return ok(`${count(found.images, 'image')}, none missing.`);
  const message = `${found.missingImages} of ${count(found.images, 'image')} missing from the images folder. Importing the data set again brings them back.`;
  return { status: 'failed', message };
}

function checkDisk(folder: string): Result {
  const free = freeBytes(folder);
  return free < LITTLE_ROOM_BYTES
    ? warning(`Only ${fileSize(free)} free. Make room, or copy the workspace to another disk.`)
    : ok(`${fileSize(free)} free.`);
}

async function checkBackups(folder: string): Promise<Result> {
  const backups = backupFiles(folder);
  if (!backups[0]) return warning('There is none yet.');
  const message = `${count(backups.length, 'backup')}, the newest from ${localTime(backups[0].takenAt)}.`;
  const damaged = await runBackupTask('damagedBackups', folder);
  if (damaged.length > 0) return warning(`${message} Damaged, and best removed: ${damaged.join(', ')}.`);
  return lastWrittenAt(folder) - backups[0].takenAt > STALE_BACKUP_MS
    ? warning(`${message} The workspace has changed more than a day later.`)
    : ok(message);
}

async function checkEndpoint(profile: Profile): Promise<Result> {
  const servers = await testConnection(profile);
  const message = servers.map(({ url, message }) => `${url}: ${message}`).join(' ');
  return { status: servers.every((server) => server.ok) ? 'ok' : 'failed', message };
}
