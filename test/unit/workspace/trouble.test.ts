import { chmodSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { IS_ROOT } from '../../../scripts/programs.ts';
import { WorkspaceHost } from '../../../src/engine/server/workspace-host.ts';
import { backupFiles } from '../../../src/engine/store/backup-files.ts';
import { Workspace } from '../../../src/engine/store/workspace.ts';
import { damage } from '../../support/damage.ts';
import { engineWithSample, scratchFolder } from '../../support/engine.ts';
import { editIn, labelsIn, storedWorkspace } from '../../support/stored-workspace.ts';

const LARGE = ['x'.repeat(200_000)];

function keeperOf(folder, options) {
  const host = new WorkspaceHost(folder, options);
  onTestFinished(() => host.close());
  return host;
}

test('a full disk refuses the edit, says so, and passes when there is room', () => {
  const host = keeperOf(storedWorkspace());
  const { workspace } = host.engine;
  workspace.db.pragma('max_page_count = 1');
  expect(() => editIn(workspace, 'large', LARGE)).toThrow(/The disk is full.*Free some space/);
  expect(host.status.trouble.kind).toBe('full');
  workspace.db.pragma('max_page_count = 1000000');
  editIn(workspace, 'large', LARGE);
  expect([host.status.trouble, labelsIn(workspace)]).toEqual([null, ['large']]);
});

test('work goes on in a copy when the workspace can no longer be written, and a job there says why it ended', async () => {
  const host = keeperOf(storedWorkspace());
  const { workspace, jobs } = host.engine;
  editIn(workspace, 'before');
  const run = async () => {
    workspace.db.pragma('query_only = ON');
    editIn(workspace, 'refused');
  };
  const { id, finished } = jobs.start({ name: 'import', run }, {});
  await expect(finished).rejects.toThrow('The workspace is read-only');
  expect(jobs.read(id)).toMatchObject({ status: 'failed', message: expect.stringContaining('read-only') });

  await expect(host.moveTo(join(workspace.folder, 'inside'))).rejects.toThrow('outside the workspace');
  await expect(host.moveTo(storedWorkspace())).rejects.toThrow('is not empty');
  const to = scratchFolder();
  editIn(workspace, 'room again');
  const moving = host.moveTo(to);
  await setImmediate();
  expect(() => editIn(workspace, 'left behind')).toThrow('read-only');
  await moving;
  editIn(host.engine.workspace, 'after');
  expect(host.status).toMatchObject({ folder: to, trouble: null });
  expect(labelsIn(host.engine.workspace)).toEqual(['before', 'room again', 'after']);
  const imagesOf = (folder) => readdirSync(join(folder, 'images'), { recursive: true }).sort();
  expect(imagesOf(to)).toEqual(imagesOf(workspace.folder));
});

test('a folder that is read-only from the start is copied', async ({ skip }) => {
  skip(IS_ROOT, 'root may write to any folder');
  const folder = storedWorkspace();
  chmodSync(folder, 0o555);
  onTestFinished(() => chmodSync(folder, 0o755));
  const host = keeperOf(folder);
  expect(host.status).toMatchObject({ isOpen: false, trouble: { kind: 'read-only' } });
  await host.moveTo(scratchFolder());
  expect(editIn(host.engine.workspace, 'after')).toBeGreaterThan(0);
});

test('a workspace that is moved in mid-work takes no edit until it is found again', async () => {
  const folder = storedWorkspace();
  const host = keeperOf(folder);
  editIn(host.engine.workspace, 'before');
  renameSync(folder, `${folder} moved`);
  expect(host.status.trouble.kind).toBe('missing');
  expect(() => editIn(host.engine.workspace, 'refused')).toThrow('was moved');
  await expect(host.reopen()).rejects.toThrow('was moved');
  await expect(host.reopen((await engineWithSample()).workspace.folder)).rejects.toThrow('another workspace');

  await host.reopen(`${folder} moved`);
  editIn(host.engine.workspace, 'after');
  await host.close();
  expect(labelsIn(keeperOf(`${folder} moved`).engine.workspace)).toEqual(['before', 'after']);
  expect(existsSync(folder)).toBe(false);
});

test('a remembered workspace that is gone is not made anew unasked', async () => {
  const folder = storedWorkspace();
  rmSync(folder, { recursive: true });
  const host = keeperOf(folder, { mustExist: true });
  expect([host.status.trouble.kind, existsSync(folder)]).toEqual(['missing', false]);
  await host.reopen(folder, { mustExist: false });
  expect(host.status).toMatchObject({ isOpen: true, trouble: null });
});

test('damage that shows in mid-work is mended by a restore', async () => {
  const folder = storedWorkspace();
  new Workspace(folder).close();
  damage(folder, 'revisions');
  const host = keeperOf(folder);
  expect(() => editIn(host.engine.workspace, 'refused')).toThrow('The database is damaged');
  await host.restore(backupFiles(folder)[0].name);
  editIn(host.engine.workspace, 'after');
  expect([host.status.trouble, labelsIn(host.engine.workspace)]).toEqual([null, ['after']]);
});
