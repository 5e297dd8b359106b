import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { takeBackup } from '../../../src/engine/backups/backups.ts';
import { restoreBackup } from '../../../src/engine/backups/restore.ts';
import { freeImages, removeBackup } from '../../../src/engine/backups/unused-images.ts';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { listDatasets } from '../../../src/engine/datasets/overview.ts';
import { REMOVE_JOB } from '../../../src/engine/housekeeping/remove.ts';
import { backupFiles, freshBackupPath } from '../../../src/engine/store/backup-files.ts';
import { WorkspaceError } from '../../../src/engine/store/trouble.ts';
import { BIN, geoform } from '../../support/cli.ts';
import { engineWithSample, scratchFolder } from '../../support/engine.ts';
import { storedWorkspace } from '../../support/stored-workspace.ts';

async function studio() {
  const { workspace, jobs } = await engineWithSample();
  const { folder } = workspace;
  workspace.db.function('fail', () => {
    throw new WorkspaceError('full');
  });
  return {
    ...{ workspace, jobs, folder },
    remove: () => jobs.start(REMOVE_JOB, { removal: { dataset: 'sample' } }).finished,
    cli: (...args: string[]) => geoform(...args, '-w', folder),
    pathOf: (name: string) => join(folder, 'backups', name),
    /** The disk is full for the writes that the trigger names. */
    failAt: (when: string, name = 'full') =>
      workspace.db.exec(`CREATE TEMP TRIGGER ${name} BEFORE ${when} BEGIN SELECT fail(); END`),
  };
}

test('a restore names the problems that would lose their images, and goes on only when told to', async () => {
  const { workspace, remove, cli, pathOf } = await studio();
  const { backup } = await remove();
  const file = join(scratchFolder(), 'kept.sqlite');
  copyFileSync(pathOf(backup), file);
  expect(cli('backups', 'remove', backup).stdout).toContain('20 images');
  expect(cli('backups', 'restore', file)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/image of 20 problems.*sample\/.*Nothing was changed/),
  });
  expect(listDatasets(workspace)).toEqual([]);
  expect(cli('backups', 'restore', file, '--without-images').stderr).toContain('image of 20 problems');
  expect(listDatasets(workspace)).toHaveLength(1);
});

test('an image that is lost already does not hold a restore up', async () => {
  const { workspace, folder, pathOf } = await studio();
  const file = pathOf(takeBackup({ folder, kind: 'manual' }));
  rmSync(workspace.blobs.pathOf(workspace.blobs.hashes()[0]));
  expect((await restoreBackup({ folder, file })).note).toContain('image of 1 problem');
});

test('removing a backup while it is being restored deletes none of its images', async () => {
  const { workspace, folder, remove, pathOf } = await studio();
  const { backup } = await remove();
  const restoring = restoreBackup({ folder, file: pathOf(backup) });
  expect(await removeBackup({ folder, name: backup })).toEqual({ images: 0 });
  expect((await restoring).note).toBeUndefined();
  expect([await freeImages({ folder }), workspace.blobs.hashes().length]).toEqual([0, 20]);
});

test('a damaged backup is named, and is not taken for a damaged workspace', async () => {
  const { workspace, folder, remove, cli } = await studio();
  const damaged = freshBackupPath(folder, 'manual');
  writeFileSync(damaged, 'not a database '.repeat(100));
  const [{ name }] = backupFiles(folder);
  await workspace.blobs.put(Buffer.from('stray'));
  const { notes, backup } = await remove();
  expect([notes, workspace.trouble]).toEqual([[expect.stringContaining(name)], undefined]);

  const removal = cli('backups', 'remove', 'no-such', backup);
  expect(removal.stdout).toContain(`Deleted ${backup}`);
  expect(removal.stderr).toMatch(new RegExp(`cannot be read: ${name}.*no backup named no-such`, 's'));
  expect(removal.stderr).not.toContain('restore');
  expect(cli('doctor', '--offline').stdout).toContain(`Damaged, and best removed: ${name}`);
  expect(cli('backups', 'remove', name).stdout).toContain('21 images');
});

test('the latest backup is the latest that is intact', async () => {
  const { folder, cli, pathOf } = await studio();
  const sound = takeBackup({ folder, kind: 'manual' });
  writeFileSync(pathOf(`auto-${Date.now() + 1}-1.sqlite`), '');
  const { lines, stderr } = cli('backups', 'restore', 'latest', '--json');
  expect([lines[0].restored, stderr]).toEqual([pathOf(sound), expect.stringMatching(/auto-.* is damaged/)]);
});

test('a backup is removed when nothing can be written', ({ skip }) => {
  skip(process.platform === 'win32', 'Windows has no limit on the size of files');
  const folder = storedWorkspace();
  const name = geoform('backups', 'create', '-w', folder).stdout.trim();
  const command = [process.execPath, BIN, 'backups', 'remove', name, '-w', folder];
  const { status } = spawnSync('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', ...command]);
  expect([status, existsSync(join(folder, 'backups', name))]).toEqual([0, false]);
});

test('a removal says whether it happened when the disk fills up', async () => {
  const { workspace, jobs, remove, failAt } = await studio();
  failAt('UPDATE ON datasets');
  await expect(remove()).rejects.toThrow(/The disk is full.*Nothing was removed/);
  expect(listDatasets(workspace)).toHaveLength(1);

  workspace.db.exec('DROP TRIGGER full');
  failAt('DELETE ON problems');
  failAt("UPDATE ON jobs WHEN new.status = 'done'", 'unrecorded');
  const { id, finished } = jobs.start(REMOVE_JOB, { removal: { dataset: 'sample' } });
  const report = await finished;
  expect(report.notes).toEqual([expect.stringMatching(/It is removed.*The disk is full/)]);
  expect([listDatasets(workspace), jobs.read(id)]).toMatchObject([[], { status: 'done', result: report }]);
});

test('an update that the disk stops says what it had changed, and how to finish or undo it', async () => {
  const { workspace, jobs, failAt } = await studio();
  const path = join(scratchFolder(), 'new.jsonl');
  writeFileSync(path, '{"id":"chord","text":"Reworded"}\n{"id":"new","text":"New"}');
  const update = () => jobs.start(IMPORT_JOB, { path, name: 'sample', update: true }).finished;
  failAt('INSERT ON revisions');
  await expect(update()).rejects.toThrow(/The disk is full.*Nothing was changed/);
  workspace.db.exec('DROP TRIGGER full');
  failAt('INSERT ON problems');
  await expect(update()).rejects.toThrow(/had changed 1 problem.*restore the backup before-update-/);
  workspace.db.exec('DROP TRIGGER full');
  expect(await update()).toMatchObject({ unchanged: 1, added: 1 });
});
