import { cpSync, mkdirSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FIXTURES } from '../../scripts/fixture-steps.ts';
import { type Serving, startServing } from '../../scripts/serving.ts';
import { backupsFolder, reading } from '../../src/engine/store/backup-files.ts';
import { databaseFile, schemaOf } from '../../src/engine/store/database.ts';
import { MIGRATIONS } from '../../src/engine/store/migrations.ts';
import { lostRows } from './lost-rows.ts';
import { workspaceFaults } from './verify.ts';

const OLD = join(FIXTURES, 'schema-2');

/** Starts an engine on a copy of an old workspace, and returns when its migration begins, which is with a backup. */
async function beginMigration(folder: string, env: object): Promise<Serving> {
  rmSync(folder, { recursive: true, force: true });
  cpSync(OLD, folder, { recursive: true });
  mkdirSync(backupsFolder(folder));
  const watcher = watch(backupsFolder(folder));
  const serving = startServing(folder, { env });
  await Promise.race([new Promise((begun) => watcher.once('change', begun)), serving.ready]);
  watcher.close();
  return serving;
}

/** From the migration's start until the engine serves. */
export async function timeMigration(folder: string, env: object): Promise<number> {
  const serving = await beginMigration(folder, env);
  const started = performance.now();
  await serving.ready;
  const ms = performance.now() - started;
  await serving.stop('SIGKILL');
  return ms;
}

export async function killMigration(
  folder: string,
  env: object,
  afterMs: number,
): Promise<{ wasCutShort: boolean; faults: string[] }> {
  const serving = await beginMigration(folder, env);
  await sleep(afterMs);
  await serving.stop('SIGKILL');
  const wasCutShort = reading(databaseFile(folder), schemaOf) < MIGRATIONS.length;
  return { wasCutShort, faults: workspaceFaults(folder, ({ db }) => lostRows(OLD, db)) };
}
