import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CURRENT_SCHEMA, printSchema } from '../../../scripts/schema.ts';
import { rotate } from '../../../src/engine/backups/backups.ts';
import { freeImages } from '../../../src/engine/backups/unused-images.ts';
import { dismissFinding, readFindings } from '../../../src/engine/curation/findings.ts';
import { AUDIT_JOB } from '../../../src/engine/curation/job.ts';
import { IMPORT_JOB, SAMPLE } from '../../../src/engine/datasets/jobs.ts';
import { listDatasets } from '../../../src/engine/datasets/overview.ts';
import { REMOVE_JOB } from '../../../src/engine/housekeeping/remove.ts';
import { rename } from '../../../src/engine/housekeeping/rename.ts';
import { conflictKeys } from '../../../src/engine/problems/conflicts.ts';
import { readPart, readStanding } from '../../../src/engine/problems/parts.ts';
import { readProblem, requireProblemKey } from '../../../src/engine/problems/problems.ts';
import { editFields, markProblem } from '../../../src/engine/problems/revisions.ts';
import { inspectRow } from '../../../src/engine/runs/inspect.ts';
import { listRuns } from '../../../src/engine/runs/results.ts';
import { SOLVE_RUN, solveConfigSchema } from '../../../src/engine/runs/solve-run.ts';
import { backupFiles } from '../../../src/engine/store/backup-files.ts';
import { annotator } from '../../support/annotators.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';

const dataset = 'sample';

async function studio() {
  const person = await annotator('one');
  const { engine, workspace } = person;
  const job = (kind, config) => engine.jobs.start(kind, config).finished;
  return {
    ...person,
    job,
    key: (id) => requireProblemKey(workspace, dataset, id),
    solve: (config = {}) => job(SOLVE_RUN, solveConfigSchema.parse({ dataset, split: 'val', ...config })),
    remove: (removal) => job(REMOVE_JOB, { removal }),
    cli: (...args) => geoform(...args, '-w', workspace.folder, '--json'),
  };
}

/** A copy of the sample whose records `change` has altered. */
function newVersion(change) {
  const folder = scratchFolder();
  cpSync(dirname(SAMPLE.path), folder, { recursive: true });
  const path = join(folder, 'problems.jsonl');
  const records = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const byId = Object.fromEntries(records.map((record) => [record.id, record]));
  change(byId);
  writeFileSync(
    path,
    Object.values(byId)
      .map((record) => JSON.stringify(record))
      .join('\n'),
  );
  return path;
}
const retyped = (record, from, to) => JSON.parse(JSON.stringify(record).replace(from, to));

test('current.sql is what the migrations add up to', () => {
  expect(readFileSync(CURRENT_SCHEMA, 'utf8')).toBe(printSchema());
});

test('removing a data set says what goes, clears its twins, and is undone by its backup', async () => {
  const { workspace, problem, job, solve, cli } = await studio();
  await job(IMPORT_JOB, { ...SAMPLE, name: 'copy' });
  for (const name of [dataset, 'copy']) await job(AUDIT_JOB, { dataset: name });
  await solve({ dataset: 'copy' });
  const kinds = () => readFindings(workspace, problem).map(({ kind }) => kind);
  expect(kinds()).toContain('same-problem');
  expect(cli('datasets', 'remove', 'copy')).toMatchObject({
    status: 2,
    lines: [{ goes: expect.arrayContaining(['20 problems', expect.stringMatching(/^Run \d+/)]) }],
  });
  expect(listDatasets(workspace)).toHaveLength(2);
  const [{ backup }] = cli('datasets', 'remove', 'copy', '--yes').lines;
  expect([listDatasets(workspace).length, listRuns(workspace), kinds().includes('same-problem')]).toEqual([
    1,
    [],
    false,
  ]);
  await job(IMPORT_JOB, { ...SAMPLE, name: 'copy' });
  expect(requireProblemKey(workspace, 'copy', 'chord')).toBeGreaterThan(40);
  cli('backups', 'restore', backup);
  expect([listRuns(workspace).length, kinds().includes('same-problem')]).toEqual([1, true]);
});

test('images go once no backup needs them', async () => {
  const { workspace, key, job, remove, cli } = await studio();
  await job(AUDIT_JOB, { dataset });
  const images = () => workspace.blobs.hashes().length;
  const all = images();
  const { backup } = await remove({ dataset, problem: key('chord') });
  expect(images()).toBe(all);
  expect(cli('backups', 'remove', backup).lines).toEqual([{ name: backup, images: 1 }]);
  await remove({ dataset });
  for (const { path, kind, takenAt } of backupFiles(workspace.folder))
    renameSync(path, join(dirname(path), `${kind}-${takenAt - 31 * 86_400_000}-1.sqlite`));
  rotate(workspace.folder);
  await freeImages({ folder: workspace.folder });
  expect([images(), workspace.all('SELECT 1 FROM picture_prints')]).toEqual([0, []]);
});

test('an import frees what a killed one left, but nothing while another runs', async () => {
  const { workspace, job } = await studio();
  const stray = await workspace.blobs.put(Buffer.from('stray'));
  workspace.run("UPDATE jobs SET status = 'running', heartbeat = ?", Date.now());
  expect(await freeImages({ folder: workspace.folder })).toBe(0);
  workspace.run(`UPDATE jobs SET kind = 'evaluate', config = json_set(config, '$.side', 'redrawn')`);
  expect(await freeImages({ folder: workspace.folder })).toBe(0);
  workspace.run("UPDATE jobs SET kind = 'import', heartbeat = 0");
  await job(IMPORT_JOB, SAMPLE);
  expect([workspace.blobs.hashes().includes(stray), workspace.blobs.hashes().length]).toEqual([false, 20]);
});

test('a removed problem leaves its runs whole, and neither an update nor a file of changes brings it back', async () => {
  const [{ workspace, problem, job, solve, remove, receive }, other] = await Promise.all([studio(), annotator('two')]);
  await solve();
  const [{ total }] = listRuns(workspace);
  await remove({ dataset, problem });
  expect(listRuns(workspace)).toMatchObject([{ total: total - 1, complete: true }]);
  expect(await job(IMPORT_JOB, { ...SAMPLE, update: true })).toMatchObject({ added: 0, unchanged: 19 });
  other.retype('12', '21');
  expect((await receive(other.send())).skipped).toMatchObject([
    { message: 'Problem right-triangle was removed here.' },
  ]);
});

test('runs and dismissals follow a new name, and a run goes with the formalizations that it read', async () => {
  const { engine, workspace, problem, job, solve, cli } = await studio();
  await job(IMPORT_JOB, { ...SAMPLE, name: 'copy' });
  for (const name of [dataset, 'copy']) await job(AUDIT_JOB, { dataset: name });
  dismissFinding(
    workspace,
    problem,
    readFindings(workspace, problem).find(({ kind }) => kind === 'same-problem').code,
    'Known',
    'one',
  );
  await rename({ workspace, pool: engine.batchPool }, { dataset: 'copy', to: 'spare' });
  expect(readFindings(workspace, problem).find(({ kind }) => kind === 'same-problem')).toMatchObject({
    message: expect.stringContaining('spare/'),
    dismissed: { reason: 'Known' },
  });

  await job(IMPORT_JOB, { path: SAMPLE.path, into: dataset, as: 'theirs' });
  await solve({ forms: 'theirs' });
  await solve();
  const [plain, { id }] = listRuns(workspace);
  expect(cli('datasets', 'rename', dataset, 'spare').status).toBe(2);
  cli('datasets', 'rename', dataset, 'other', '--forms', 'theirs');
  cli('datasets', 'rename', dataset, 'first', '--problem', 'right-triangle');
  cli('datasets', 'rename', dataset, 'mine');
  cli('runs', 'rename', String(plain.id), 'Baseline');
  expect(listRuns(workspace).map(({ title }) => title)).toEqual(['Baseline', 'mine / val / other']);
  expect(await inspectRow(engine, id, requireProblemKey(workspace, 'mine', 'first'))).toMatchObject({
    verdict: { value: 13 },
  });
  expect(cli('datasets', 'remove', 'mine', '--forms', 'source', '--yes').status).toBe(2);
  cli('datasets', 'remove', 'mine', '--forms', 'other', '--yes');
  expect([listDatasets(workspace)[0].formalizations, listRuns(workspace).length]).toEqual([['working', 'source'], 1]);
  cli('runs', 'remove', String(plain.id), '--yes');
  expect(workspace.all('SELECT 1 FROM run_rows')).toEqual([]);
});

test('an update: untouched problems follow, edited ones merge, and a preview changes nothing', async () => {
  const { engine, workspace, problem, key, job, solve, retype, literals, cli } = await studio();
  await solve();
  retype('Find(x)', 'Find(y)');
  markProblem(workspace, problem, { state: 'fixed', reason: '' }, 'one');
  editFields(workspace, key('chord'), { text: 'Ours' }, 'one');
  const path = newVersion((records) => {
    records['right-triangle'] = retyped(records['right-triangle'], ', 12)', ', 21)');
    Object.assign(records.chord, { text: 'Theirs', split: 'extra' });
    records.tangent.text = 'Reworded';
    records.added = { ...records.rhombus, id: 'added' };
    delete records.diameter;
  });
  const counts = { updated: 1, merged: 1, conflicts: 1, added: 1, gone: 1, unchanged: 16 };
  const dump = () =>
    ['problems', 'revisions', 'formalizations', 'conflicts'].map((table) => workspace.all(`SELECT * FROM ${table}`));
  const before = dump();
  const [preview] = cli('import', path, '--name', dataset, '--update', '--preview').lines;
  expect(preview).toMatchObject(counts);
  expect(preview.reports.find(({ id }) => id === 'tangent').differences).toContain('+ text: Reworded');
  expect(dump()).toEqual(before);

  expect(await job(IMPORT_JOB, { path, name: dataset, update: true })).toMatchObject(counts);
  expect(literals()).toMatch(/21\).*Find\(y\)/s);
  expect(readStanding(workspace, problem)).toMatchObject({
    state: 'unchecked',
    reason: expect.stringContaining('the source'),
  });
  expect([readProblem(workspace, key('tangent')).text, listDatasets(workspace)[0].edited]).toEqual(['Reworded', 2]);
  expect(readStanding(workspace, key('diameter')).state).toBe('excluded');
  expect(await inspectRow(engine, listRuns(workspace)[0].id, problem)).toMatchObject({ verdict: { value: 13 } });
  expect(readProblem(workspace, key('chord'))).toMatchObject({ text: 'Ours', split: 'extra' });
  cli('changes', 'resolve', String(conflictKeys(workspace, dataset)[0]), 'theirs');
  expect([readPart(workspace, key('chord'), 'fields').text, listDatasets(workspace)[0].edited]).toEqual(['Theirs', 1]);
  expect(await job(IMPORT_JOB, { path, name: dataset, update: true })).toMatchObject({ unchanged: 20, gone: 0 });
  await job(IMPORT_JOB, { ...SAMPLE, update: true });
  expect(readStanding(workspace, key('diameter')).state).toBe('unchecked');
});

test('an update with a few problems and no images leaves the other problems and the images', async () => {
  const { workspace, key, job } = await studio();
  const { image } = readProblem(workspace, key('chord'));
  const path = newVersion((records) => {
    for (const id of Object.keys(records)) if (id !== 'chord') delete records[id];
    Object.assign(records.chord, { text: 'Reworded', image: null });
  });
  expect(await job(IMPORT_JOB, { path, name: dataset, update: true })).toMatchObject({ updated: 1, gone: 0 });
  expect(readProblem(workspace, key('chord'))).toMatchObject({ text: 'Reworded', image });
});

test('a withdrawn problem is excluded if only a machine changed it, and stays if a person did', async () => {
  const { workspace, key, job } = await studio();
  const reword = (id: string, ...credit) => editFields(workspace, key(id), { text: 'Reworded' }, 'one', ...credit);
  reword('chord', { machine: 'cleaning', reason: 'A slip' });
  reword('tangent');
  const path = newVersion((records) => {
    delete records.chord;
    delete records.tangent;
  });
  expect(await job(IMPORT_JOB, { path, name: dataset, update: true })).toMatchObject({ gone: 2 });
  expect(['chord', 'tangent'].map((id) => readStanding(workspace, key(id)).state)).toEqual(['excluded', 'unchecked']);
});

test.each([
  ['content', 'id'],
  ['number', "split || '-' || position"],
])('a removed row that was named by its %s stays removed when its table is reordered', async (_how, id) => {
  const { workspace, job, remove } = await studio();
  const path = join(scratchFolder(), 'bank.csv');
  const rows = ['Find x.,1', 'Find y.,2', 'Find z.,3', 'Find z.,3'];
  writeFileSync(path, ['question,answer', ...rows].join('\n'));
  await job(IMPORT_JOB, { path, name: 'bank' });
  workspace.run(`UPDATE problems SET id = ${id} WHERE key > 20`);
  for (const problem of [22, 24]) await remove({ dataset: 'bank', problem });
  writeFileSync(path, ['question,answer', ...rows.toReversed(), 'Find w.,4'].join('\n'));
  expect(await job(IMPORT_JOB, { path, name: 'bank', update: true })).toMatchObject({ unchanged: 2, added: 1 });
});

test('splits that differ only in spelling are reported', async () => {
  const { job } = await studio();
  const path = newVersion((records) => Object.assign(records.chord, { split: 'VAL.' }));
  expect((await job(IMPORT_JOB, { path, name: 'other' })).notes.join()).toMatch(/"val" and "VAL\."/);
});

test('an export warns of a renamed point that the text still names', async () => {
  const { cli } = await studio();
  cli('review', 'edit', dataset, 'right-triangle', '--text', 'Find $AC$.');
  cli('edit', dataset, 'right-triangle', '--rename', 'C=W');
  const [{ reports }] = cli('export', dataset, '--format', 'pgps9k', '--out', join(scratchFolder(), 'out')).lines;
  expect(reports).toMatchObject([
    { id: 'right-triangle', kind: 'point-only-in-text', message: expect.stringContaining('names C') },
  ]);
});
