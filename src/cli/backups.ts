import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { backupKindName, fileSize, localTime } from '../core/common/wording.ts';
import type { Backup } from '../engine/backups/backups.ts';
import { runBackupTask } from '../engine/backups/in-thread.ts';
import { workspaceFolder } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions } from './options.ts';
import { printJson, printList, printNote, printResult } from './output.ts';

/** None of these opens an engine: they must work on a workspace that cannot be opened. */
export function addBackupCommands(program: Command): void {
  const backups = program.command('backups').description('list, take, restore and remove backups; copy the workspace');

  inWorkspace(backups.command('list', { isDefault: true }))
    .description('list the backups, newest first')
    .action(async (options: WorkspaceOptions) =>
      printList(await backupsIn(workspaceFolder(options)), options.json, {
        name: (backup) => backup.name,
        taken: (backup) => localTime(backup.takenAt),
        kind: (backup) => backupKindName(backup.kind),
        problems: (backup) => backup.contents?.problems ?? 'damaged',
        edits: (backup) => backup.contents?.edits ?? '',
        size: (backup) => fileSize(backup.bytes),
      }),
    );

  inWorkspace(backups.command('create'))
    .description('take a backup that is never rotated out, and print its name')
    .action(async (options: WorkspaceOptions) => {
      const name = await runBackupTask('takeBackup', { folder: workspaceFolder(options), kind: 'manual' });
      printResult(options.json, { name }, name);
    });

  inWorkspace(backups.command('restore'))
    .description('go back to a backup; the present state is backed up first')
    .argument('<backup>', 'a name from the list, "latest", or a file')
    .option('--without-images', 'go on, though problems would lose their images')
    .action(restoreAction);

  inWorkspace(backups.command('remove'))
    .description('delete backups, and the images that only they needed')
    .argument('<backups...>', 'names from the list')
    .action(removeAction);

  inWorkspace(backups.command('copy'))
    .description('copy the workspace with its images, also while it is in use')
    .argument('<dir>', 'a new or empty folder')
    .action(async (dir: string, options: WorkspaceOptions) => {
      const to = resolve(dir);
      await runBackupTask('copyWorkspace', { folder: workspaceFolder(options), to });
      printResult(options.json, { folder: to }, `Copied to ${to}. To work there, give it as --workspace.`);
    });

  inWorkspace(program.command('doctor'))
    .description('check Node, the diagram models, the workspace and its endpoints')
    .option('--offline', 'do not contact the endpoints')
    .action(async (options: WorkspaceOptions & { offline?: true }) => {
      const { examine } = await import('../engine/server/doctor.ts');
      const checks = await examine(workspaceFolder(options), options);
      printList(checks, options.json, {
        check: (check) => check.name,
        result: (check) => check.status,
        details: (check) => check.message,
      });
      if (checks.some(({ status }) => status === 'failed')) process.exitCode = 1;
    });
}

async function backupsIn(folder: string): Promise<Backup[]> {
  const { listBackups, requireWorkspace } = await import('../engine/backups/backups.ts');
  requireWorkspace(folder);
  return listBackups(folder);
}

/** A backup that cannot be removed does not hold the others up. */
async function removeAction(names: string[], options: WorkspaceOptions): Promise<void> {
  const failures: Error[] = [];
  for (const name of names) {
    try {
      const removed = await runBackupTask('removeBackup', { folder: workspaceFolder(options), name });
      printResult(
        options.json,
        { name, ...removed },
        `Deleted ${name}, which freed ${count(removed.images, 'image')}.`,
      );
      if (removed.note) printNote(removed.note);
    } catch (error) {
      failures.push(error as Error);
    }
  }
  const last = failures.pop();
  for (const { message } of failures) printNote(`geoform: ${message}`);
  if (last) throw last;
}

async function latestIntact(backups: Backup[]): Promise<Backup | undefined> {
  const { isIntact } = await import('../engine/backups/backups.ts');
  for (const backup of backups) {
    if (isIntact(backup.path)) return backup;
    console.error(`The backup ${backup.name} is damaged, and is passed over.`);
  }
  return undefined;
}

async function restoreAction(wanted: string, options: WorkspaceOptions & { withoutImages?: true }): Promise<void> {
  const folder = workspaceFolder(options);
  const backups = await backupsIn(folder);
  const listed = wanted === 'latest' ? await latestIntact(backups) : backups.find(({ name }) => name === wanted);
  const file = listed?.path ?? resolve(wanted);
  if (!existsSync(file)) throw new InputError(`There is no backup "${wanted}". "geoform backups" lists them.`);
  const restored = await runBackupTask('restoreBackup', { folder, file, withoutImages: options.withoutImages });
  if (restored.note) printNote(restored.note);
  if (options.json) return printJson({ restored: file, ...restored });
  console.log(`Restored ${listed ? `the backup of ${localTime(listed.takenAt)}` : file}.`);
  if (restored.undo) console.log(`To undo this, restore ${restored.undo}.`);
  if (restored.damaged) console.log(`The damaged database is in ${restored.damaged}.`);
}
