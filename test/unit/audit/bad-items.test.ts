import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Piscina } from 'piscina';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BULK_FIX_JOB } from '../../../src/engine/curation/bulk-fix.ts';
import { FILL_JOB } from '../../../src/engine/curation/detect.ts';
import { readFindings } from '../../../src/engine/curation/findings.ts';
import { AUDIT_JOB } from '../../../src/engine/curation/job.ts';
import { compareSplit } from '../../../src/engine/datasets/comparison/split.ts';
import { openImage } from '../../../src/engine/images/sharp.ts';
import { Batch } from '../../../src/engine/problems/batch.ts';
import { readProblem } from '../../../src/engine/problems/problems.ts';
import { packagePath } from '../../../src/engine/store/paths.ts';
import { WorkspaceError } from '../../../src/engine/store/trouble.ts';
import { named, setWithTypos } from '../../support/cleaning.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';

const IMAGES = packagePath('resources', 'sample', 'images');
const ids = (items) => items.map(({ id }) => id);

async function setWithImages(names: string[], others: object[] = []) {
  const folder = scratchFolder();
  const files = readdirSync(IMAGES).sort();
  for (const [index, id] of names.entries()) copyFileSync(join(IMAGES, files[index]), join(folder, `${id}.png`));
  const blank = await openImage(
    Buffer.from('<svg width="200" height="200"><rect width="200" height="200" fill="#fff"/></svg>'),
  );
  await blank.png().toFile(join(folder, 'blank.png'));
  const set = await setWithTypos([...names.map((id) => ({ id, image: `${id}.png` })), ...others], folder);
  const fileOf = (id: string) => set.workspace.blobs.pathOf(readProblem(set.workspace, set.key(id)).image.hash);
  return { ...set, fileOf };
}

test('detect, clean and audit name a lost or damaged image, fail, do the rest, and try again', async () => {
  const others = [
    { id: 'blank', image: 'blank.png' },
    { id: 'absent', image: 'absent.png' },
  ];
  const { workspace, fileOf, content, isMended } = await setWithImages(['gone', 'damaged', 'sound'], others);
  const saved = ['gone', 'damaged'].map((id) => [fileOf(id), readFileSync(fileOf(id))] as const);
  rmSync(fileOf('gone'));
  writeFileSync(fileOf('damaged'), saved[1][1].subarray(0, 200));
  const run = (...args: string[]) => geoform(...args, '-w', workspace.folder);
  const commands = [
    ['detect', 'set'],
    ['audit', 'set', '--read-diagrams'],
    ['clean', 'set'],
  ];
  for (const command of commands) {
    const { status, stderr } = run(...command);
    expect([command, status]).toEqual([command, 1]);
    expect(stderr).toMatch(/default\/gone: .*gone from the workspace.*\n.*default\/damaged: .*is damaged/);
    expect(stderr).toMatch(/default\/blank: .+\n.*default\/absent: No image from absent.png/);
    expect(stderr).not.toContain('sound');
  }
  expect([content('gone').points.length > 0, isMended('gone')]).toEqual([false, false]);

  for (const [path, bytes] of saved) writeFileSync(path, bytes);
  for (const command of commands) expect(run(...command).status).toBe(0);
  expect(run('findings', 'set', 'damaged').stdout).not.toContain('unchecked');
});

test('a diagram that times out is a failure of clean, and gets no proposal until it is read', async () => {
  const { engine, clean, fileOf, isMended } = await setWithImages(['slow']);
  const [run, slow] = [engine.batchPool.run.bind(engine.batchPool), readFileSync(fileOf('slow'))];
  const spy = vi
    .spyOn(engine.batchPool, 'run')
    .mockImplementation((task, input, options) =>
      run(task, input, task === 'readDiagram' && slow.equals(input.bytes) ? { timeoutMs: 1 } : options),
    );
  expect(named((await clean({ apply: 'likely' })).failed)).toEqual(['slow: It timed out after 0.001 s.']);
  expect(isMended('slow')).toBe(false);
  spy.mockRestore();
  expect((await clean()).failed).toEqual([]);
});

test('a worker that crashes costs one problem, and is replaced', async () => {
  const { clean, isMended } = await setWithTypos(['crash', 'next']);
  const { run } = Piscina.prototype;
  const spy = vi.spyOn(Piscina.prototype, 'run').mockImplementationOnce(function (this: Piscina, ...args) {
    const result = run.apply(this, args);
    for (const thread of this.threads) void thread.terminate();
    return result;
  });
  onTestFinished(() => spy.mockRestore());
  expect(await clean({ apply: 'likely' })).toMatchObject({ applied: 1, failed: [{ id: 'crash' }] });
  expect(['crash', 'next'].map(isMended)).toEqual([false, true]);
});

test('a problem that makes the code throw costs only itself, in every kind of batch', async () => {
  const { workspace, engine, jobs, dataset, key, clean, undo, addLiteral, isMended } = await setWithImages(
    ['bad'],
    [{ id: 'a' }, { id: 'b' }],
  );
  addLiteral('bad', 'ann');
  const sql = `UPDATE formalizations SET content = json_set(content, '$.literals[0]', NULL) WHERE problem = ? AND name = 'working'`;
  workspace.run(sql, key('bad'));
  const author = 'ann';

  expect(await jobs.start(FILL_JOB, { dataset, author }).finished).toMatchObject({
    withoutImage: 2,
    failed: [{ id: 'bad' }],
  });
  for (const checked of [3, 1])
    expect(await jobs.start(AUDIT_JOB, { dataset }).finished).toMatchObject({ checked, failed: [{ id: 'bad' }] });
  expect(readFindings(workspace, key('bad'))).toMatchObject([{ kind: 'unchecked' }]);
  const fixed = await jobs.start(BULK_FIX_JOB, { dataset, fixes: ['syntax'], author }).finished;
  expect(fixed).toMatchObject({ applied: 2, failed: [{ id: 'bad' }] });
  const compared = await compareSplit({ workspace, pool: engine.batchPool }, { dataset, forms: 'working' });
  expect([ids(compared.problems), ids(compared.failed), compared.skipped]).toEqual([['a', 'b'], ['bad'], 0]);
  await undo();
  expect(await clean({ apply: 'likely' })).toMatchObject({ applied: 2, failed: [{ id: 'bad' }] });
  expect(['a', 'b'].every(isMended)).toBe(true);

  for (const command of [['similarity', '--dataset'], ['bulk-fix'], ['solve', '--dataset']]) {
    const { status, stderr } = geoform(...command, dataset, '-w', workspace.folder);
    expect([command, status, stderr]).toEqual([command, 1, expect.stringMatching(/default\/bad: \w/)]);
  }
});

test("a stop, or trouble with the whole workspace, is no problem's fault", async () => {
  const { context, key } = await setWithTypos(['a']);
  const stop = new AbortController();
  const batch = new Batch({ ...context, signal: stop.signal });
  await expect(batch.forEach([key('a')], '', () => Promise.reject(new WorkspaceError('full')))).rejects.toThrow(/full/);
  const stopping = async () => {
    stop.abort(new Error('Stopped.'));
    throw new Error('Cut off.');
  };
  await expect(batch.attemptTogether([key('a')], stopping)).rejects.toThrow('Stopped.');
  expect(batch.failed).toEqual([]);
});
