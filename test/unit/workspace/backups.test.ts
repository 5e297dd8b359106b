import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isBackupDue, listBackups, outdated, takeBackup } from '../../../src/engine/backups/backups.ts';
import { backUpIfDue } from '../../../src/engine/backups/in-thread.ts';
import { restoreBackup } from '../../../src/engine/backups/restore.ts';
import { backupFiles } from '../../../src/engine/store/backup-files.ts';
import { Workspace } from '../../../src/engine/store/workspace.ts';
import { geoform, startGeoform } from '../../support/cli.ts';
import { damage } from '../../support/damage.ts';
import { openEngine } from '../../support/engine.ts';
import { editIn, labelsIn, storedWorkspace } from '../../support/stored-workspace.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];

const kindsIn = (folder) => backupFiles(folder).map(({ kind }) => kind);

function skipAhead(ms) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
  onTestFinished(() => vi.useRealTimers());
}

test('two months of backups thin out to the last hour, the last days and the last weeks', () => {
  let kept = [];
  for (let takenAt = 0; takenAt <= 60.5 * DAY; takenAt += 15 * MINUTE) {
    kept.unshift({ takenAt });
    const gone = outdated(kept);
    kept = kept.filter((backup) => !gone.includes(backup));
  }
  expect(kept.map(({ takenAt }) => Math.floor(takenAt / DAY))).toEqual([
    60, 60, 60, 60, 59, 58, 57, 56, 55, 54, 48, 41,
  ]);
});

test('a backup is due after a change, and not sooner than a quarter of an hour after the last', async () => {
  const { workspace } = openEngine(storedWorkspace());
  editIn(workspace, 'first');
  expect(isBackupDue(workspace.folder)).toBe(false);
  skipAhead(16 * MINUTE);
  expect(await backUpIfDue(workspace)).toBeUndefined();
  expect(listBackups(workspace.folder)[0]).toMatchObject({ kind: 'auto', contents: { problems: 20, edits: 5 } });
  expect(isBackupDue(workspace.folder)).toBe(false);
});

test('the command line backs up what it changes, and rotation spares backups taken by hand', () => {
  const folder = storedWorkspace();
  new Workspace(folder).close();
  rmSync(join(folder, 'backups'), { recursive: true });
  geoform('datasets', '-w', folder);
  expect(kindsIn(folder)).toEqual([]);
  geoform('edit', 'sample', 'chord', '--add', 'Circle(A)', '-w', folder);
  expect(kindsIn(folder)).toEqual(['auto']);
  takeBackup({ folder, kind: 'manual' });
  for (let day = 0; day < 40; day++) {
    skipAhead(DAY);
    takeBackup({ folder, kind: 'auto' });
  }
  expect(kindsIn(folder).length).toBeLessThan(13);
  expect(kindsIn(folder).at(-1)).toBe('manual');
});

test('a damaged database is noticed by its backup, and replaces none', async () => {
  const folder = storedWorkspace();
  new Workspace(folder).close();
  damage(folder, 'calls');
  const { workspace } = openEngine(folder);
  skipAhead(DAY);
  expect(await backUpIfDue(workspace)).toContain('The database is damaged');
  expect(workspace.trouble.kind).toBe('damaged');
  expect(readdirSync(join(folder, 'backups'))).toEqual([expect.stringMatching(/^schema-2-/)]);
});

test('a restore under a process that goes on editing loses no edit, and can be undone', async () => {
  const { workspace } = openEngine(storedWorkspace());
  const { folder } = workspace;
  const [old] = backupFiles(folder);
  const saved = new Map([[editIn(workspace, 'edit 0'), 'edit 0']]);
  const editing = setInterval(() => {
    const label = `edit ${saved.size}`;
    saved.set(
      workspace.transaction(() => editIn(workspace, label)),
      label,
    );
  }, 2);
  const { lines, stderr } = await startGeoform('backups', 'restore', old.name, '-w', folder, '--json').finished;
  clearInterval(editing);
  expect(stderr).toBe('');
  const since = labelsIn(workspace);
  expect(since).not.toContain('edit 0');

  expect(geoform('backups', 'restore', lines[0].undo, '-w', folder).status).toBe(0);
  expect([...labelsIn(workspace), ...since]).toEqual([...saved.values()]);
  expect(editIn(workspace, 'later')).toBeGreaterThan(Math.max(...saved.keys()));
  expect(workspace.db.pragma('integrity_check', { simple: true })).toBe('ok');
});

test('a restore is refused under a running job, or from a file that is no backup', async () => {
  const { workspace, jobs } = openEngine(storedWorkspace());
  const { folder } = workspace;
  editIn(workspace, 'kept');
  const { promise, resolve } = Promise.withResolvers();
  const { finished } = jobs.start({ name: 'import', run: () => promise }, {});
  await expect(restoreBackup({ folder, file: backupFiles(folder)[0].path })).rejects.toThrow(/\(import\) is running/);
  resolve();
  await finished;
  for (const content of ['', 'not a database '.repeat(100)]) {
    const file = join(folder, 'other.sqlite');
    writeFileSync(file, content);
    await expect(restoreBackup({ folder, file })).rejects.toThrow('is damaged, or is no backup');
  }
  expect(labelsIn(workspace)).toEqual(['kept']);
  expect(readdirSync(join(folder, 'backups'))).toHaveLength(1);
});

test.each([
  ['table', (folder) => damage(folder, 'problems'), true],
  ['deleted file', (folder) => rmSync(join(folder, 'workspace.sqlite')), false],
])('the command line names the damage of a %s, and restores from it', (_, harm, isKept) => {
  const folder = storedWorkspace();
  new Workspace(folder).close();
  harm(folder);
  expect(geoform('problems', 'sample', '-w', folder).stderr).toMatch(
    /The database is damaged.*geoform backups restore/s,
  );
  const [{ damaged }] = geoform('backups', 'restore', 'latest', '-w', folder, '--json').lines;
  expect(damaged !== null && existsSync(join(damaged, 'workspace.sqlite'))).toBe(isKept);
  expect(geoform('problems', 'sample', '-w', folder, '--json').lines).toHaveLength(20);
});
