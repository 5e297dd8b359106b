import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../scripts/programs.ts';
import { BIN, geoform } from '../support/cli.ts';
import { scratchFolder } from '../support/engine.ts';

const TRIANGLE = {
  id: 'p1',
  points: { A: [20, 140], B: [180, 140], C: [20, 20] },
  lines: [
    ['A', 'B'],
    ['B', 'C'],
    ['A', 'C'],
  ],
  literals: ['Perpendicular(Line(A,B),Line(A,C))', 'Equals(Line(A,B),4)', 'Equals(Line(A,C),3)', 'Find(Line(B,C))'],
};

function fileOf(...records) {
  const path = join(scratchFolder(), 'problems.jsonl');
  writeFileSync(
    path,
    records.map((record) => (typeof record === 'string' ? record : JSON.stringify(record))).join('\n'),
  );
  return path;
}

function workspaceWith(...importArgs) {
  const folder = scratchFolder();
  const run = (...args) => geoform(...args, '-w', folder, '--json');
  expect(run('import', ...importArgs).status).toBe(0);
  return { folder, run };
}

test('solve prints a line for each line, in order, and goes on after a bad one', () => {
  const clashing = { ...TRIANGLE, id: 'p2', literals: [...TRIANGLE.literals, 'Equals(Line(B,A),9)'] };
  const { status, lines } = geoform(
    'solve',
    fileOf(TRIANGLE, '{"id": ', clashing, { id: 'p3' }),
    '--jobs',
    '2',
    '--proof',
  );
  expect(status).toBe(0);
  expect(lines).toMatchObject([
    { id: 'p1', status: 'solved', value: 5, exact: '5', checked: true, steps: lines[0].proof.length },
    { status: 'invalid', value: null, message: expect.stringMatching(/line 2/i) },
    { id: 'p2', status: 'inconsistent', clash: ['Equals(Line(A,B),4)', 'Equals(Line(B,A),9)'] },
    { id: 'p3', status: 'invalid' },
  ]);
});

test('similarity joins records by id', () => {
  const ours = fileOf({ id: 1, literals: ['Find(x)', 'Circle(O)'] }, { id: 'lonely' });
  const theirs = fileOf({ id: 'other' }, { id: '1', literals: ['Determine(x)', 'Circle(P)'] });
  expect(geoform('similarity', ours, theirs).lines).toMatchObject([
    { id: '1', jaccard: 1 / 3, missing: ['Circle(P)'], extra: ['Circle(O)'] },
    { id: 'lonely', jaccard: null, message: expect.stringContaining('no record') },
  ]);
  expect(geoform('similarity', ours, theirs, '--mode', 'raw').lines[0].jaccard).toBe(0);
});

test('check reads literals out and offers fixes', () => {
  const [{ literals }] = geoform('check', fileOf({ id: 'a', literals: [TRIANGLE.literals[0], 'Cirle(O)'] })).lines;
  expect(literals).toMatchObject([
    { math: 'AB ⊥ AC', messages: [] },
    { math: null, messages: [{ fix: 'Circle(O)' }] },
  ]);
});

test.each([
  [['solve', 'no-such-file.jsonl'], /no-such-file/],
  [['solve'], /either a file or --dataset/],
  [['solve', 'x', '--jobs', '0'], /whole number/],
  [['similarity', 'a', 'b', '--mode', 'fuzzy'], /raw, canonical, aligned/],
  [['evaluate', '--mode', 'guess'], /--dataset is required; --mode: expected one of/],
  [['frobnicate'], /unknown command/],
])('%j is wrong usage', (args, message) => {
  expect(geoform(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('import, correct, compare, solve and export', () => {
  const { folder, run } = workspaceWith('--sample');
  expect(run('solve', '--dataset', 'sample', '--split', 'val').lines).toMatchObject([{ id: 2, counts: { wrong: 1 } }]);
  expect(run('problems', 'sample', '--state', 'wrong').lines).toMatchObject([{ id: 'angle-sum' }]);

  const angle = (degrees) => `Equals(MeasureOf(Angle(A, B, C)), ${degrees})`;
  run('edit', 'sample', 'angle-sum', '--remove', angle(84), '--add', angle(48), '--place', 'A=12.5,7');
  expect(run('similarity', '--dataset', 'sample').lines[0].problems[0]).toMatchObject({
    id: 'angle-sum',
    jaccard: 0.5,
  });
  expect(run('proof', 'sample', 'angle-sum').stdout).toContain('"value": 70');
  run('solve', '--dataset', 'sample', '--split', 'val');
  expect(run('runs', 'compare', '2', '3').lines[0].fixed).toMatchObject([{ id: 'angle-sum' }]);

  run('edit', 'sample', 'angle-sum', '--undo');
  run('edit', 'sample', 'angle-sum', '--redo');
  expect(run('history', 'sample', 'angle-sum').lines.map(({ kind }) => kind)).toEqual(['redo', 'undo', 'edit']);
  run('export', 'sample', '--format', 'jsonl', '--out', join(folder, 'out'));
  const records = readFileSync(join(folder, 'out/val.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(records.find(({ id }) => id === 'angle-sum')).toMatchObject({
    points: { A: [12.5, 7] },
    literals: expect.arrayContaining([angle(48)]),
  });

  expect(run('edit', 'sample', 'angle-sum', '--place', 'A=1,')).toMatchObject({ status: 2 });
  expect(run('export', 'nothing', '--format', 'jsonl', '--out', folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has: sample'),
  });
});

test('a run whose process is killed is resumed by another', async () => {
  const many = Array.from({ length: 400 }, (_, index) => ({ ...TRIANGLE, id: `p${index}`, value: 5 }));
  const { folder, run } = workspaceWith(fileOf(...many), '--name', 'many');
  const child = spawn(process.execPath, [BIN, 'solve', '--dataset', 'many', '-w', folder]);
  await once(child.stderr, 'data');
  child.kill('SIGKILL');
  await once(child, 'exit');
  const [{ id, status }] = run('runs', 'list').lines;
  expect(status).toBe('interrupted');
  expect(run('runs', 'resume', String(id)).lines).toMatchObject([{ status: 'done', counts: { right: 400 } }]);
});

test('npm start without a display says so and serves the studio', async ({ skip }) => {
  skip(process.platform !== 'linux', 'other systems always have a display');
  const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', GEOFORM_WORKSPACE: scratchFolder() };
  const child = spawn(process.execPath, ['bin/launch.js', 'scripts/start.ts'], { cwd: ROOT, env });
  onTestFinished(async () => {
    child.kill();
    await once(child, 'exit');
  });
  const address = String(await once(child.stdout, 'data')).trim();
  expect(String(child.stderr.read())).toContain('There is no display, so the studio is served to a browser');
  expect((await fetch(address, { redirect: 'manual' })).status).toBe(302);
});
