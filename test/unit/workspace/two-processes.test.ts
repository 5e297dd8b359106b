import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resumeRun } from '../../../src/engine/runs/resume.ts';
import { backupFiles } from '../../../src/engine/store/backup-files.ts';
import { startGeoform } from '../../support/cli.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';
import { storedWorkspace } from '../../support/stored-workspace.ts';

const ENDLESS = {
  name: 'solve',
  run: (_, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))),
};

const inProcesses = (lines) => Promise.all(lines.map((args) => startGeoform(...args).finished));

test('processes that create, migrate and edit one workspace at once all succeed', async () => {
  const [fresh, old] = [join(scratchFolder(), 'new'), storedWorkspace()];
  const outcomes = await inProcesses([
    ['datasets', '-w', fresh],
    ['datasets', '-w', fresh],
    ...['rhombus', 'tangent'].map((id) => ['edit', 'sample', id, '--add', 'Circle(A)', '-w', old]),
  ]);
  expect(outcomes.map(({ status, stderr }) => [status, stderr])).toEqual(Array(4).fill([0, '']));
  expect(openEngine(old).workspace.all("SELECT 1 FROM revisions WHERE label = 'add Circle(A)'")).toHaveLength(2);
  expect(backupFiles(old)[0].kind).toBe('schema-2');
});

test('another process cannot resume a job that has its owner, but can cancel it', async () => {
  const { jobs, workspace } = openEngine(storedWorkspace());
  const { id, finished } = jobs.start(ENDLESS, { dataset: 'sample', forms: 'working', without: [] });
  const runs = (verb) => startGeoform('runs', verb, String(id), '-w', workspace.folder).finished;
  expect((await runs('resume')).stderr).toContain('still running');
  await runs('cancel');
  await expect(finished).rejects.toThrow('cancelled');
});

test('an owner that was silent keeps its job until another takes it, and then stops without touching the record', async () => {
  const engine = openEngine(storedWorkspace());
  const { jobs, workspace } = engine;
  const { id, finished } = jobs.start(ENDLESS, { dataset: 'sample', forms: 'working', without: [] });
  workspace.run('UPDATE jobs SET heartbeat = 0 WHERE key = ?', id);
  expect(() => resumeRun(engine, id)).toThrow('still running');
  workspace.run('UPDATE jobs SET owner_pid = ?, heartbeat = ? WHERE key = ?', process.ppid, Date.now(), id);
  await expect(finished).rejects.toThrow('took the job over');
  expect(jobs.read(id).status).toBe('running');
});
