import { expect, test } from 'vitest';
import { effectiveSize, pairedInterval95 } from '../../../src/core/grading/statistics.ts';
import { readFindings } from '../../../src/engine/curation/findings.ts';
import { refreshAudit } from '../../../src/engine/curation/refresh.ts';
import { EXPORT_FORMATS } from '../../../src/engine/datasets/formats/export-formats.ts';
import { rename } from '../../../src/engine/housekeeping/rename.ts';
import { requireDataset } from '../../../src/engine/problems/datasets.ts';
import { readProblem } from '../../../src/engine/problems/problems.ts';
import { originalOf, unitOf } from '../../../src/engine/problems/variants.ts';
import { writeRelease } from '../../../src/engine/release/release.ts';
import { partition } from '../../../src/engine/runs/evolution/partition.ts';
import { jsonl } from '../formats/fixtures.ts';
import { Studio } from '../formats/studio.ts';

const studio = new Studio();

const sum = (id: string, split: string, total: number, more = {}) => ({
  ...{ id, split, text: `If x + 1 = ${total}, find x.`, value: total - 1 },
  literals: [`Equals(x+1,${total})`, 'Find(x)'],
  ...more,
});
const add = (name: string, ...records: object[]) =>
  studio.import(studio.write(name, { 'a.jsonl': jsonl(...records) }), { name });

/** `copy` is the test problem `t` over again. `moved-1` has left its original's split. */
async function importFamilies(): Promise<void> {
  const originals = [
    ...['a', 'b', 'c'].map((id, index) => sum(id, 'train', 10 + index)),
    sum('copy', 'train', 30),
    sum('v', 'val', 20),
    sum('t', 'test', 30),
  ];
  let total = 100;
  const variant = (id: string, split: string, { id: of, split: from }) =>
    sum(id, split, total++, {
      variant_of: of,
      variant_changes: ['numbers'],
      variant_origin: { dataset: 'set', split: from, credit: 'By *the* lab, CC0.' },
    });
  const [validating, testing] = originals.slice(-2);
  // The variants come first, so that no link can have been made on import.
  await add(
    'variants',
    ...originals.flatMap((each) => [1, 2].map((number) => variant(`${each.id}-${number}`, each.split, each))),
    variant('moved-1', 'train', testing),
    variant('moved-2', 'train', validating),
  );
  await add('set', ...originals);
}

const released = async (dataset: string, selection = {}) => {
  await writeRelease({ dataset, format: 'jsonl', out: studio.path('out'), selection }, studio.context());
  return Object.entries(studio.tree('out'))
    .filter(([path]) => path.endsWith('.jsonl'))
    .flatMap(([, text]) => text.trim().split('\n'))
    .map((line) => JSON.parse(line));
};

test.each(EXPORT_FORMATS)('what a variant records of its original goes through %s', async (format) => {
  const origin = { dataset: 'elsewhere', split: 'val', pixels: 'abc', credit: 'A lab.' };
  await add('set', sum('a', 'val', 3, { variant_of: 7, variant_changes: ['names', 'goal'], variant_origin: origin }));
  await studio.export(format);
  await studio.import(studio.path('out'), { name: 'again' });
  expect(studio.problem('a', 'again').variant).toEqual({ of: '7', changes: ['names', 'goal'], origin });
});

test('an update keeps what it leaves out, and an unknown kind of change is named', async () => {
  await add('set', sum('a', 'val', 3, { variant_of: 'b' }));
  await studio.import(studio.write('new', { 'a.jsonl': jsonl(sum('a', 'val', 4)) }), { update: true });
  expect(studio.problem('a')).toMatchObject({ value: 3, variant: { of: 'b' } });
  const { reports } = await add(
    'other',
    sum('a', 'val', 3),
    sum('b', 'val', 4, { variant_of: 'a', variant_changes: ['colour'] }),
  );
  expect(reports[0].message).toMatch(/variant_changes.*numbers, names, layout, goal.*colour/);
});

test('the blanks that data tools write make no variant, and spoil none', async () => {
  await add(
    'set',
    sum('a', 'val', 3, { variant_of: 'None', variant_changes: null, variant_origin: null }),
    sum('b', 'val', 4, { variant_of: 'a', variant_origin: { split: 'val', credit: null } }),
  );
  expect(studio.problems().map(({ variant }) => variant)).toEqual([
    undefined,
    { of: 'a', changes: [], origin: { split: 'val' } },
  ]);
});

test('a variant finds its original in its own file, in its own split first, and chains and cycles end', async () => {
  await add(
    'set',
    sum('1', 'train', 2),
    sum('1', 'test', 3),
    sum('a', 'test', 4, { variant_of: '1' }),
    sum('b', 'test', 5, { variant_of: 'a' }),
    sum('c', 'test', 6, { variant_of: 'd' }),
    sum('d', 'test', 7, { variant_of: 'c' }),
  );
  const [, original, a, b, c, d] = studio.problems().map(({ key }) => key);
  expect(originalOf(studio.workspace, b)).toBe(a);
  expect([a, b, c, d].map((key) => unitOf(studio.workspace, key))).toEqual([original, original, c, c]);
});

test("a variant is its original's twin for the audit, for leaks and for new splits", async () => {
  await importFamilies();
  await rename(studio.context(), { dataset: 'set', to: 'renamed' });
  await refreshAudit(studio.context(), requireDataset(studio.workspace, 'variants'));
  const leaksOf = (id: string) =>
    readFindings(studio.workspace, studio.problem(id, 'variants').key).filter(({ kind }) => kind === 'leaked-problem');
  expect(leaksOf('copy-1')[0].message).toBe('It is a variant of a problem in another split: renamed/test/t.');
  expect([leaksOf('moved-1').length, leaksOf('a-1').length]).toEqual([1, 0]);

  const ids = (await released('variants')).map(({ id }) => id).sort();
  expect(ids).toEqual(['a', 'b', 'c', 't', 'v'].flatMap((id) => [`${id}-1`, `${id}-2`]));
  expect(studio.read('out/README.md').toString()).toMatch(
    /Every problem here is generated.*\n\n- 10 variants of 5 problems of set, with new numbers\. By \\\*the\\\* lab, CC0\./,
  );
  for (const seed of [1, 2, 3]) {
    const rows = await released('variants', { resplit: { shares: 'one=50,two=50', seed } });
    const families = Map.groupBy(rows, ({ variant_of: of }) => (of === 'copy' ? 't' : of));
    expect([...families.values()].map((own) => new Set(own.map(({ split }) => split)).size)).toEqual([1, 1, 1, 1, 1]);
  }
  await expect(released('variants', { apartFrom: ['renamed'] })).rejects.toThrow('leak: 14');
  await expect(released('renamed', { apartFrom: ['variants'] })).rejects.toThrow('leak: 6');
});

test('a release finds the leak where only the training split was varied, and nothing was audited', async () => {
  await add('set', sum('a', 'train', 10), sum('copy', 'train', 30), sum('t', 'test', 30));
  const variant = (of: string, total: number) =>
    sum(`${of}-1`, 'train', total, { variant_of: of, variant_origin: { dataset: 'set' } });
  await add('variants', variant('a', 40), variant('copy', 50));
  expect((await released('variants')).map(({ id }) => id)).toEqual(['a-1']);
});

test('an evolution trains on variants, but on none of a test or validation problem', async () => {
  await importFamilies();
  const parts = (request: object) => {
    const usual = { dataset: 'set', trainSplit: 'train', validationSplit: 'val', validationSize: 5, seed: 0 };
    const found = partition(studio.workspace, { ...usual, ...request }, () => true);
    const ids = (keys: number[]) => keys.map((key) => readProblem(studio.workspace, key).id);
    return { training: ids(found.training), validation: ids(found.validation), test: ids(found.test) };
  };
  const variants = ['a-1', 'a-2', 'b-1', 'b-2', 'c-1', 'c-2'];
  expect(parts({ variants: 'variants' })).toEqual({
    training: ['a', 'b', 'c', ...variants],
    validation: ['v'],
    test: ['t'],
  });
  expect(parts({ dataset: 'variants' }).training).toEqual(variants);
  for (const request of [{ variants: 'variants' }, { dataset: 'variants' }]) {
    const drawn = parts({ ...request, holdOut: 1, validationSplit: 'train', validationSize: 1 });
    const originals = Object.values(drawn).flatMap((ids) => [...new Set(ids.map((id) => id.split('-')[0]))]);
    expect(originals).toEqual([...new Set(originals)]);
  }
});

test('units of equal weight give the plain intervals, and unequal ones count for fewer', () => {
  expect([effectiveSize([10, 10, 10]), effectiveSize([3, 1])]).toEqual([3, 1.6]);
  expect(pairedInterval95([1, 0, 0, -0.5], [7, 7, 7, 7])).toEqual(pairedInterval95([1, 0, 0, -0.5]));
  expect(pairedInterval95([1, 1, 0, 0], [9, 1, 9, 1])[0]).toBeLessThan(pairedInterval95([1, 1, 0, 0])[0]);
});
