import { chmodSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { IS_ROOT } from '../../../scripts/programs.ts';
import { Keeper } from '../../../src/engine/upkeep/keeper.ts';
import { backupFiles } from '../../../src/engine/workspace/backup-files.ts';
import { Workspace } from '../../../src/engine/workspace/workspace.ts';
import { damage } from '../../support/damage.ts';
import { engineWithSample, scratchFolder } from '../../support/engine.ts';
import { editIn, labelsIn, storedWorkspace } from '../../support/stored-workspace.ts';

const LARGE = ['x'.repeat(200_000)];

function keeperOf(folder, options) {
  const keeper = new Keeper(folder, options);
  onTestFinished(() => keeper.close());
  return keeper;
}

test('a full disk refuses the edit, says so, and passes when there is room', () => {
  const keeper = keeperOf(storedWorkspace());
  const { workspace } = keeper.engine;
  workspace.db.pragma('max_page_count = 1');
  expect(() => editIn(workspace, 'large', LARGE)).toThrow(/The disk is full.*Free some space/);
  expect(keeper.status.trouble.kind).toBe('full');
  workspace.db.pragma('max_page_count = 1000000');
  editIn(workspace, 'large', LARGE);
  expect([keeper.status.trouble, labelsIn(workspace)]).toEqual([null, ['large']]);
});

test('work goes on in a copy when the workspace can no longer be written, and a job there says why it ended', async () => {
  const keeper = keeperOf(storedWorkspace());
  const { workspace, jobs } = keeper.engine;
  editIn(workspace, 'before');
  const run = async () => {
    workspace.db.pragma('query_only = ON');
    editIn(workspace, 'refused');
  };
  const { id, finished } = jobs.start({ name: 'import', run }, {});
  await expect(finished).rejects.toThrow('The workspace is read-only');
  expect(jobs.read(id)).toMatchObject({ status: 'failed', message: expect.stringContaining('read-only') });

  await expect(keeper.moveTo(join(workspace.folder, 'inside'))).rejects.toThrow('outside the workspace');
  await expect(keeper.moveTo(storedWorkspace())).rejects.toThrow('is not empty');
  const to = scratchFolder();
  editIn(workspace, 'room again');
  const moving = keeper.moveTo(to);
  await setImmediate();
  expect(() => editIn(workspace, 'left behind')).toThrow('read-only');
  await moving;
  editIn(keeper.engine.workspace, 'after');
  expect(keeper.status).toMatchObject({ folder: to, trouble: null });
  expect(labelsIn(keeper.engine.workspace)).toEqual(['before', 'room again', 'after']);
  const imagesOf = (folder) => readdirSync(join(folder, 'images'), { recursive: true }).sort();
  expect(imagesOf(to)).toEqual(imagesOf(workspace.folder));
});

test('a folder that is read-only from the start is copied', async ({ skip }) => {
  skip(IS_ROOT, 'root may write to any folder');
  const folder = storedWorkspace();
  chmodSync(folder, 0o555);
  onTestFinished(() => chmodSync(folder, 0o755));
  const keeper = keeperOf(folder);
  expect(keeper.status).toMatchObject({ isOpen: false, trouble: { kind: 'read-only' } });
  await keeper.moveTo(scratchFolder());
  expect(editIn(keeper.engine.workspace, 'after')).toBeGreaterThan(0);
});

test('a workspace that is moved in mid-work takes no edit until it is found again', async () => {
  const folder = storedWorkspace();
  const keeper = keeperOf(folder);
  editIn(keeper.engine.workspace, 'before');
  renameSync(folder, `${folder} moved`);
  expect(keeper.status.trouble.kind).toBe('missing');
  expect(() => editIn(keeper.engine.workspace, 'refused')).toThrow('was moved');
  await expect(keeper.reopen()).rejects.toThrow('was moved');
  await expect(keeper.reopen((await engineWithSample()).workspace.folder)).rejects.toThrow('another workspace');

  await keeper.reopen(`${folder} moved`);
  editIn(keeper.engine.workspace, 'after');
  await keeper.close();
  expect(labelsIn(keeperOf(`${folder} moved`).engine.workspace)).toEqual(['before', 'after']);
  expect(existsSync(folder)).toBe(false);
});

test('a remembered workspace that is gone is not made anew unasked', async () => {
  const folder = storedWorkspace();
  rmSync(folder, { recursive: true });
  const keeper = keeperOf(folder, { mustExist: true });
  expect([keeper.status.trouble.kind, existsSync(folder)]).toEqual(['missing', false]);
  await keeper.reopen(folder, { mustExist: false });
  expect(keeper.status).toMatchObject({ isOpen: true, trouble: null });
});

test('damage that shows in mid-work is mended by a restore', async () => {
  const folder = storedWorkspace();
  new Workspace(folder).close();
  damage(folder, 'revisions');
  const keeper = keeperOf(folder);
  expect(() => editIn(keeper.engine.workspace, 'refused')).toThrow('The database is damaged');
  await keeper.restore(backupFiles(folder)[0].name);
  editIn(keeper.engine.workspace, 'after');
  expect([keeper.status.trouble, labelsIn(keeper.engine.workspace)]).toEqual([null, ['after']]);
});
