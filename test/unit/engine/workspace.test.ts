import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../../src/engine/store/migrations.ts';
import { Workspace } from '../../../src/engine/store/workspace.ts';
import { scratchFolder } from '../../support/engine.ts';

function storedWorkspace() {
  const folder = scratchFolder();
  const workspace = new Workspace(folder);
  workspace.run("INSERT INTO settings VALUES ('kept', 'yes')");
  workspace.close();
  return folder;
}

test('a migration keeps the data, leaves a backup, and shuts older versions out', () => {
  const folder = storedWorkspace();
  const migrated = new Workspace(folder, [...MIGRATIONS, 'ALTER TABLE settings ADD COLUMN note TEXT']);
  expect(migrated.all('SELECT * FROM settings')).toEqual([{ name: 'kept', value: 'yes', note: null }]);
  migrated.close();
  expect(readdirSync(join(folder, 'backups'))).toHaveLength(1);
  expect(() => new Workspace(folder)).toThrow(/newer Geoform Studio/);
});

test('a migration that fails changes nothing', () => {
  const folder = storedWorkspace();
  expect(() => new Workspace(folder, [...MIGRATIONS, 'DELETE FROM settings; SELECT * FROM nowhere'])).toThrow(
    /nowhere/,
  );
  const workspace = new Workspace(folder);
  expect(workspace.all('SELECT name FROM settings')).toEqual([{ name: 'kept' }]);
  workspace.close();
});

test('a damaged database is named in the message', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'workspace.sqlite'), 'not a database '.repeat(100));
  expect(() => new Workspace(folder)).toThrow(`Cannot open the workspace ${folder}`);
});

test('a write reaches the disk itself, on macOS too', () => {
  const { db } = new Workspace(scratchFolder());
  expect(['synchronous', 'fullfsync', 'checkpoint_fullfsync'].map((name) => db.pragma(name, { simple: true }))).toEqual(
    [2, 1, 1],
  );
  db.close();
});
