import { parquetReadObjects } from 'hyparquet';
import { type ColumnSource, parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { layoutOf } from '../../../src/engine/datasets/formats/parquet/columns.ts';
import { geometry3k, jsonl, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

const rowsOf = (path: string) => parquetReadObjects({ file: new Uint8Array(studio.read(path)).buffer, utf8: false });

function table(rows: Record<string, unknown>[]): Uint8Array {
  const names = Object.keys(rows[0] ?? {}) as Parameters<typeof layoutOf>[0];
  const columnData: ColumnSource[] = names.map((name) => ({ name, data: rows.map((row) => row[name]) }));
  return new Uint8Array(parquetWriteBuffer({ columnData, schema: layoutOf(names).schema, rowGroupSize: 2 }));
}

test('rows have the columns that trainers read', async () => {
  await studio.import(studio.write('in', await geometry3k()));
  await studio.export('parquet');
  expect(await rowsOf('out/val.parquet')).toMatchObject([
    {
      images: [{ bytes: new Uint8Array(await triangle(20)), path: '20.png' }],
      problem: '<image>Find x.',
      answer: '5',
      id: '20',
      choices: ['3', '4', '5', '5 \\sqrt { 2 }'],
      literals: expect.arrayContaining(['Find(x)']),
    },
  ]);
});

test.each(['folder', 'zip'])(
  'three columns import from a %s, and their answers go back out as written',
  async (kind) => {
    const images = [{ bytes: await triangle(), path: null }];
    const answers = ['2 \\sqrt { 9 }', '48', 'yes'];
    const rows = answers.map((answer) => ({ images, problem: '<image>\nFind x.', answer }));
    const files = {
      'data/validation-00000-of-00002.parquet': table(rows.slice(0, 1)),
      'data/validation-00001-of-00002.parquet': table(rows.slice(1)),
    };
    const report = await studio.import(kind === 'zip' ? await studio.zip('in.zip', files) : studio.write('in', files));
    expect(report.reports).toMatchObject([{ kind: 'unread-answer', file: 'data/validation-00001-of-00002.parquet:2' }]);
    expect(studio.problems()).toMatchObject(
      [6, 48, null].map((value) => ({
        id: expect.stringMatching(/^q-\w{9}$/),
        split: 'validation',
        text: 'Find x.',
        value,
        image: { width: 240 },
      })),
    );
    await studio.export('parquet');
    expect((await rowsOf('out/validation.parquet')).map(({ answer }) => answer)).toEqual(answers);
  },
);

test('rows keep their order over many row groups', async () => {
  const records = Array.from({ length: 200 }, (_, index) => ({ id: `p${index}`, text: ` ${index}`, value: index }));
  await studio.import(studio.write('in', { 'a.jsonl': jsonl(...records) }));
  await studio.export('parquet');
  await studio.import(studio.path('out'), { name: 'again' });
  expect(studio.problems('again')).toMatchObject(records);
});

test('a column that someone changed counts over the details', async () => {
  await studio.import(studio.write('in', await geometry3k()));
  await studio.export('parquet');
  const changed = (await rowsOf('out/val.parquet')).map((row) => ({ ...row, answer: '4' }));
  await studio.import(studio.write('changed', { 'test.parquet': table(changed) }), { name: 'again' });
  expect(studio.problem('20', 'again')).toMatchObject({ answer: 'B', split: 'test' });
});

test("an image's path cannot leave the folder", async () => {
  studio.write('.', { 'secret.png': await triangle() });
  const rows = ['p.png', '../secret.png', studio.path('secret.png')].map((path) => ({
    images: [{ bytes: null, path }],
    problem: '',
  }));
  await studio.import(studio.write('in', { 'a.parquet': table(rows), 'p.png': await triangle() }));
  expect(studio.problems().map(({ image }) => image !== null)).toEqual([true, false, false]);
});

test.each<[string, Uint8Array, RegExp]>([
  ['cut short', table([{ problem: 'x' }]).slice(0, -9), /a\.parquet: It is damaged, cut short/],
  ['empty', new Uint8Array(), /a\.parquet: It is damaged/],
  ['of other columns', table([{ id: 'x' }]), /No column is named as the question.*The columns are id/],
])('a file that is %s is refused with the cause', async (_, bytes, cause) => {
  await expect(studio.import(studio.write('in', { 'a.parquet': bytes }))).rejects.toThrow(cause);
});
