import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { WORKING } from '../../../src/core/problem/formalization.ts';
import type { ReviewState } from '../../../src/core/problem/review.ts';
import { resplit } from '../../../src/core/release/resplit.ts';
import type { Candidate } from '../../../src/core/release/selection.ts';
import { EXPORT_FORMATS } from '../../../src/engine/datasets/formats/export-formats.ts';
import { markProblem } from '../../../src/engine/problems/revisions.ts';
import type { PreviewConfig, ReleaseConfig } from '../../../src/engine/release/config.ts';
import { previewAfterAudit } from '../../../src/engine/release/preview.ts';
import { writeRelease } from '../../../src/engine/release/release.ts';
import { annotator } from '../../support/annotators.ts';
import { CORNERS, geometry3k, jsonl, picture, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

const release = (config: Partial<ReleaseConfig> = {}, context = studio.context()) =>
  writeRelease({ dataset: 'set', format: 'jsonl', out: studio.path('out'), ...config }, context);
const EVERYTHING = { dropFindings: null, dropDuplicates: false, dropLeaks: null };
const mark = (id: string, state: ReviewState, reason = '') =>
  markProblem(studio.workspace, studio.problem(id).key, { state, reason }, 'test');

/** `a`, `copy` and `leaked` are one problem; `other` asks something else about their diagram; `wrong` has a wrong key. */
async function importTwins(): Promise<void> {
  const sum = (total: number) => ({
    text: `If x + 1 = ${total}, find x.`,
    literals: [`Equals(x+1,${total})`, 'Find(x)'],
    value: total - 1,
  });
  const records = [
    { id: 'a', split: 'train', image: 't.png', ...sum(3) },
    { id: 'copy', split: 'train', image: 't.png', ...sum(3) },
    { id: 'other', split: 'train', image: 't.png', ...sum(70) },
    { id: 'wrong', split: 'train', image: 'c.png', ...sum(9), value: 50 },
    { id: 'leaked', split: 'test', image: 't.png', ...sum(3) },
  ];
  const images = { 't.png': await triangle(), 'c.png': await picture('<circle cx="90" cy="90" r="60"/>') };
  await studio.import(studio.write('in', { 'a.jsonl': jsonl(...records), ...images }));
}

test.each<[PreviewConfig['selection'], string[]]>([
  [{}, ['a', 'copy', 'wrong']],
  [EVERYTHING, []],
  [{ dropLeaks: null }, ['a', 'wrong']],
  [{ dropFindings: null, filter: { state: 'proved' } }, ['a', 'copy', 'wrong']],
  [{ ...EVERYTHING, states: ['accepted'] }, ['a', 'other', 'wrong', 'leaked']],
  [{ filter: { search: '70' } }, ['a', 'copy', 'wrong', 'leaked']],
  [{ ...EVERYTHING, dropFindings: 'error' }, ['wrong']],
  [{ ...EVERYTHING, dropKinds: ['wrong-value'] }, ['wrong']],
  [{ ...EVERYTHING, dropDuplicates: true }, ['a']],
  [{ ...EVERYTHING, dropDuplicates: true, filter: { split: 'train' } }, ['a', 'leaked']],
  [{ ...EVERYTHING, dropLeaks: 'problem' }, ['a', 'copy']],
  [{ ...EVERYTHING, dropLeaks: 'diagram', filter: { split: 'train' } }, ['a', 'copy', 'other', 'leaked']],
  [{ ...EVERYTHING, apartFrom: ['held-out'] }, ['wrong']],
])('%j leaves out %j', async (selection, ids) => {
  await importTwins();
  await studio.import(studio.path('in/c.png'), { name: 'held-out' });
  mark('copy', 'accepted');
  const { counts, changes } = await previewAfterAudit({ dataset: 'set', selection }, studio.context());
  expect(changes.map(({ id }) => id).sort()).toEqual(ids.toSorted());
  expect((await release({ selection })).counts).toEqual(counts);
  await studio.import(studio.path('out'), { name: 'again' });
  expect(studio.problems('again')).toHaveLength(5 - ids.length);
});

test.each(EXPORT_FORMATS)(
  'a %s release has the same bytes each time, a true manifest, and imports again',
  async (format) => {
    await studio.import(studio.write('in', await geometry3k()));
    // PGPS9K takes only what has a program.
    const given = { text: 'Equals(LengthOf(Line(A, C)), 3)', origin: 'diagram' } as const;
    for (const id of ['2', '20']) studio.edit(id, ({ literals }) => ({ literals: [given, ...literals] }));
    studio.retype('2', '4', '4.0');
    mark('10', 'excluded', 'blurred');
    const config = { format, proofs: true, selection: { resplit: { shares: 'dev=1', seed: 1 } } };
    await release({ format });
    await release(config);
    await release({ ...config, out: studio.path('second') });
    const { 'manifest.json': _, ...files } = studio.tree('out');
    expect(studio.tree('second')).toEqual(studio.tree('out'));
    const hashes = Object.entries(files).map(([path, bytes]) => [
      path,
      createHash('sha256').update(bytes, 'latin1').digest('hex'),
    ]);
    expect(studio.json('out/manifest.json').files).toEqual(Object.fromEntries(hashes));
    expect(studio.read('out/changes.csv').toString()).toContain('10,train,left out,,,Marked excluded: blurred');
    expect(studio.read('out/changes.csv').toString()).toContain(
      '2,train,formalization,,"Equals(LengthOf(Line(A, B)), 4.0)"',
    );

    expect((await studio.import(studio.path('out'), { name: 'again' })).reports).toEqual([]);
    expect(studio.problems('again').map(({ split, id }) => `${split}/${id}`)).toEqual(['dev/2', 'dev/20']);
    const { points, literals } = studio.forms('2', WORKING, 'again');
    expect({ points, literals }).toEqual({
      points: studio.forms('2').points,
      literals: studio.forms('2', WORKING).literals,
    });
    expect(Math.abs((points[0]?.x ?? 0) - (CORNERS.A[0] ?? 0))).toBeLessThan(2);
  },
);

test('the manifest and the card count what was left out and what remains', async () => {
  await importTwins();
  await release();
  expect(studio.json('out/manifest.json').counts).toMatchObject({
    leftOut: { finding: 1, leak: 2 },
    leftOutByKind: { 'wrong-value': 1 },
    sharedDiagrams: 2,
    openFindings: [{ kind: 'leaked-problem', severity: 'warning', problems: 1 }],
  });
  expect(studio.read('out/README.md').toString()).toMatch(
    /\| Open finding: .* \| 1 \|.*Diagram also in another split \| 2/s,
  );
  await release({ selection: EVERYTHING });
  expect(studio.read('out/README.md').toString()).toMatch(/open error in the audit are kept.*\| Error: .* \| 1 \|/s);
});

test('an export does not touch a release', async () => {
  await importTwins();
  await release();
  const before = studio.tree('out');
  await expect(studio.export('parquet')).rejects.toThrow('holds a release');
  expect(studio.tree('out')).toEqual(before);
});

test('a problem with an unsettled conflict stays out', async () => {
  const [one, two] = await Promise.all([annotator('one'), annotator('two')]);
  one.retype('12', '12.0');
  two.retype('12', '12.00');
  await one.receive(two.send());
  const counts = async (selection) =>
    (
      await previewAfterAudit(
        { dataset: 'sample', selection },
        { workspace: one.workspace, pool: one.engine.batchPool },
      )
    ).counts;
  expect(await counts({})).toMatchObject({ leftOut: { conflict: 1 }, conflicts: 0 });
  expect(await counts({ dropConflicts: false })).toMatchObject({ leftOut: { conflict: 0 }, conflicts: 1 });
});

test('a proof against the key is not released', async () => {
  await importTwins();
  expect((await release({ proofs: true, selection: EVERYTHING })).counts.proofs).toBe(4);
  const proofs = studio
    .read('out/proofs.jsonl')
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(proofs.map(({ id, value }) => [id, value])).toEqual([
    ['a', 2],
    ['copy', 2],
    ['other', 69],
    ['leaked', 2],
  ]);
});

test('new splits follow the seed and the shares, keep a diagram together, and keep ids apart', () => {
  const deal = (seed: number): Candidate[] => {
    const candidates = Array.from(
      { length: 1000 },
      (_, key): Candidate => ({
        key,
        id: String(key % 500),
        split: key < 500 ? 'a' : 'b',
        state: 'unchecked',
        families: { problem: null, diagram: String(Math.floor(key / 3)) },
      }),
    );
    resplit(
      candidates,
      [
        { split: 'train', share: 80 },
        { split: 'test', share: 20 },
      ],
      seed,
    );
    return candidates;
  };
  const dealt = deal(1);
  expect(deal(1)).toEqual(dealt);
  expect(deal(2)).not.toEqual(dealt);
  expect(Math.abs(dealt.filter(({ split }) => split === 'test').length - 200)).toBeLessThanOrEqual(3);
  expect(new Set(dealt.map(({ split, families }) => `${split} ${families.diagram}`)).size).toBe(334);
  expect(new Set(dealt.map(({ split, id }) => `${split} ${id}`)).size).toBe(1000);
});

test("users' text stays text in the list of changes and the data card", async () => {
  const name = '<script>x</script>\n---\nlicense: evil';
  const records = [
    { id: '=1+1', split: 'a|b' },
    { id: 'kept', split: 'README.md' },
  ];
  await studio.import(studio.write('in', { 'a.jsonl': jsonl(...records) }));
  mark('=1+1', 'discuss');
  studio.workspace.run('UPDATE datasets SET name = ?', name);
  await release({ dataset: name, format: 'geometry3k', description: '# ![x](y)\n\n- <b>', license: 'mit"\nx: y' });
  expect(studio.read('out/changes.csv').toString()).toContain(`\r\n"'=1+1",a|b,left out`);
  const [, front = '', body] = studio.read('out/README.md').toString().split(/^---$/m);
  expect(front.match(/^\w+(?=:)/gm)).toEqual(['pretty_name', 'license', 'tags']);
  expect(body).not.toMatch(/(?<!\\)[<[]/);
  expect(body).toContain('\\# !\\[x\\](y)\n\n\\- \\<b\\>');
  expect(body).toContain('| a\\|b | 1 | 0 |');
});

test('an empty or impossible selection, or a cancel, writes nothing', async () => {
  await importTwins();
  await expect(release({ selection: { states: ['fixed'] } })).rejects.toThrow(
    'no problem to release (review state: 5)',
  );
  await expect(release({ selection: { resplit: { shares: '80,20', seed: 0 } } })).rejects.toThrow('found "80"');
  const stop = new AbortController();
  await expect(
    release({}, studio.context({ signal: stop.signal, progress: (done) => done === 4 && stop.abort() })),
  ).rejects.toThrow(/abort/);
  expect(existsSync(studio.path('out'))).toBe(false);
});
