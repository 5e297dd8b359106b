import { parquetReadObjects } from 'hyparquet';
import { expect, test, vi } from 'vitest';
import { KEEP_ALL } from '../../../src/core/release/selection.ts';
import { summaryOf } from '../../../src/core/solver/proof/summary.ts';
import { SAMPLE } from '../../../src/engine/datasets/jobs.ts';
import { markProblem } from '../../../src/engine/problems/revisions.ts';
import { writeRelease } from '../../../src/engine/release/release.ts';
import { jsonl } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();
const release = (format, more = {}) =>
  writeRelease({ dataset: 'set', format, out: studio.path(format), ...more }, studio.context());
const lines = (path: string) =>
  studio
    .read(path)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const rowsOf = (path: string) => parquetReadObjects({ file: new Uint8Array(studio.read(path)).buffer });

test('every format says of each row whether it is verified, and a conversation takes only those that are', async () => {
  await studio.import(SAMPLE.path);
  const { split } = studio.problem('chord');
  const [faithful, withGap, approved] = studio
    .problems()
    .filter(
      (each) =>
        each.split === split &&
        ['chord', 'diameter', 'tangent', 'rhombus', 'isosceles', 'right-triangle', 'linear-pair'].includes(each.id),
    )
    .map(({ id }) => id);
  // The page gives no such length, and the proof does not need it.
  for (const id of [withGap, approved])
    studio.edit(id, ({ literals }) => ({ literals: [...literals, { text: 'Equals(t, 77)', origin: 'diagram' }] }));
  markProblem(studio.workspace, studio.problem(approved).key, { state: 'fixed', reason: '' }, 'test');
  await release('jsonl', { selection: { ...KEEP_ALL, filter: { split } }, proofs: true });
  const { theorems, steps } = summaryOf(lines('jsonl/proofs.jsonl').find(({ id }) => id === faithful).steps);
  expect(theorems).not.toEqual([]);
  const expected = {
    [faithful]: { verified: true, review: 'unchecked', warnings: [], theorems, proof_steps: steps },
    [withGap]: { verified: false, review: 'unchecked' },
    [approved]: { verified: true, review: 'fixed' },
  };
  const byId = (rows) => Object.fromEntries(rows.map((row) => [row.id, row]));
  const readers = {
    jsonl: () => byId(lines(`jsonl/${split}.jsonl`)),
    parquet: async () => byId(await rowsOf(`parquet/${split}.parquet`)),
    verl: async () => byId(await rowsOf(`verl/${split}.parquet`)),
    chat: () => byId(lines(`chat/${split}.jsonl`)),
    pgps9k: () => studio.json(`pgps9k/PGPS9K/${split}.json`),
    geometry3k: () => byId(Object.keys(expected).map((id) => studio.json(`geometry3k/${split}/${id}/data.json`))),
  };
  for (const [format, read] of Object.entries(readers)) {
    await release(format, { selection: { ...KEEP_ALL, filter: { split } } });
    expect(await read(), format).toMatchObject(expected);
  }

  const { counts } = await release('chat', { selection: { filter: { split } } });
  expect(Object.keys(readers.chat())).toEqual(expect.arrayContaining([faithful, approved]));
  expect(readers.chat()).not.toHaveProperty(withGap);
  const declared = studio
    .read('chat/README.md')
    .toString()
    .match(/(?<=^ {2}- \{"name":")\w+/gm);
  expect(declared.sort()).toEqual(Object.keys(readers.chat()[faithful]).sort());
  expect(counts.verified).toBe(counts.released);
  expect(studio.read('chat/changes.csv').toString()).toMatch(new RegExp(`${withGap},.*Not verified`));
}, 120_000);

test("a row names its open findings, and a source's column of the same name neither passes for one nor is lost", async () => {
  const record = { id: 'a', split: 'val', text: 'If x + 1 = 3, find x.', literals: ['Equals(x+1,3)', 'Find(x)'] };
  await studio.import(
    studio.write('in', { 'a.jsonl': jsonl({ ...record, value: 50, verified: true, review: 'Fine' }) }),
  );
  await release('jsonl', { selection: KEEP_ALL, keepColumns: ['review'] });
  const [row] = lines('jsonl/val.jsonl');
  expect(row).toMatchObject({
    verified: false,
    review: 'unchecked',
    warnings: ['wrong-value'],
    theorems: [],
    proof_steps: null,
  });
  expect(row.other_columns).toEqual({ review: 'Fine' });
  await studio.export('jsonl');
  expect(lines('out/val.jsonl')[0]).not.toHaveProperty('warnings');
});

test('a release does not search again for a proof that was not found', async () => {
  const record = (id: string, given: string) => ({ id, text: id, value: 2, literals: [given, 'Find(x)'] });
  await studio.import(
    studio.write('in', { 'a.jsonl': jsonl(record('proved', 'Equals(x+1,3)'), record('open', 'Equals(x+y,3)')) }),
  );
  await release('jsonl', { selection: KEEP_ALL });
  const run = vi.spyOn(studio.context().pool, 'run');
  await release('jsonl', { selection: KEEP_ALL });
  expect(run.mock.calls.filter(([task]) => task === 'solve')).toHaveLength(1);
  run.mockRestore();
});
