import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { IMPORT_JOB, SAMPLE } from '../../../src/engine/datasets/jobs.ts';
import { removeProfile, saveProfile } from '../../../src/engine/models/profiles.ts';
import { examine } from '../../../src/engine/server/doctor.ts';
import { geoform } from '../../support/cli.ts';
import { damage } from '../../support/damage.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';
import { profileFor, serverFor } from '../../support/model-runs.ts';
import { fail } from '../../support/model-server.ts';
import { storedWorkspace } from '../../support/stored-workspace.ts';

const results = (checks) => Object.fromEntries(checks.map(({ name, status }) => [name, status]));

test('the doctor tells a working endpoint from a broken one, and finds missing images, which an import brings back', async () => {
  const { workspace, jobs } = openEngine(storedWorkspace());
  removeProfile(workspace, 'lab');
  saveProfile(workspace, profileFor(await serverFor(() => 'Triangle'), { name: 'good' }));
  saveProfile(workspace, profileFor(await serverFor(() => fail(404, 'No such model')), { name: 'bad' }));
  await jobs.start(IMPORT_JOB, { ...SAMPLE, name: 'first' }).finished;
  rmSync(workspace.blobs.pathOf(workspace.get('SELECT image FROM problems ORDER BY key DESC').image));
  expect(results(await examine(workspace.folder))).toMatchObject({
    'Diagram models': 'ok',
    Workspace: 'ok',
    Images: 'failed',
    Backups: 'ok',
    'Endpoint good': 'ok',
    'Endpoint bad': 'failed',
  });
  await jobs.start(IMPORT_JOB, SAMPLE).finished;
  const later = results(await examine(workspace.folder, { offline: true }));
  expect(later).toMatchObject({ Images: 'ok', 'Endpoint bad': 'skipped' });
});

test('geoform doctor creates no workspace, and fails on a damaged one', () => {
  const none = join(scratchFolder(), 'none');
  expect([geoform('doctor', '-w', none).status, existsSync(none)]).toEqual([0, false]);
  const folder = storedWorkspace();
  damage(folder, 'calls');
  const { status, lines } = geoform('doctor', '--offline', '-w', folder, '--json');
  expect(status).toBe(1);
  expect(lines.find(({ name }) => name === 'Workspace').message).toContain('The database is damaged');
});
