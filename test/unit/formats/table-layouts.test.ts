import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { triangle } from './fixtures.ts';
import { type Files, Studio } from './studio.ts';

const studio = new Studio();
const image = expect.objectContaining({ hash: expect.any(String) });
const ROW = { question: 'Find x, the side.', choices: ['3', '40'], answer: 'B' };
const PROBLEM = { text: ROW.question, choices: ROW.choices, answer: 'B' };
const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 5000\n`;

const importFiles = (files: Files, map?: Record<string, string>) => studio.import(studio.write('in', files), { map });

test.each<[string, string | object]>([
  ['a.csv', 'Bank, 2026\n\nQuestion;A;B;Answer\n"Find x, the side.";3;40;B\n'],
  ['a.csv', 'sep=;\nQuestion;A;B;Answer\nFind x, the side.;3;40;B\n'],
  ['a.csv', 'Question,Options,,Answer\n,A,B,\n"Find x, the side.",3,40,B\n'],
  ['a.csv', 'Problem,,,Answer\nText,A,B,\n"Find x, the side.",3,40,B\n'],
  ['a.csv', 'Id,Question,A,B,Answer\n,,cm,cm,\n1,"Find x, the side.",3,40,B\nTotal,,3,40,\n'],
  ['a.csv', 'Question, A, B, Answer, Notes, Notes\n"Find x, the side.", 3, 40, B, "so, so", \n'],
  ['a.tsv', '```tsv\nQuestion\t(A)\t(B)\tCorrect\nFind x, the side.\t3\t40\tB\n```\n'],
  ['a.json', { columns: Object.keys(ROW), index: [0], data: [Object.values(ROW)] }],
  ['a.json', { question: [ROW.question], choices: [ROW.choices], answer: ['B'] }],
  ['a.json', { question: { p7: ROW.question }, choices: { p7: ROW.choices }, answer: { p7: 'B' } }],
  ['a.json', [Object.keys(ROW), Object.values(ROW)]],
  ['a.csv', ',question,options,options,answer\n,,A,B,\n0,"Find x, the side.",3,40,B\n'],
  ['a.jsonl', { id: 1, text: `${ROW.question} Choices: (A) 3 (B) 40`, answer: 'B' }],
  ['a.jsonl', { id: 1, text: ROW.question, choices: 'A. 3; B. 40', answer: 'Ｂ' }],
  ['a.json', { version: 2, items: [ROW] }],
])('%s with %j reads like the clean table', async (name, content) => {
  const { reports } = await importFiles({ [name]: content });
  expect(reports.filter(({ severity }) => severity !== 'note')).toEqual([]);
  expect(studio.problems()).toMatchObject([PROBLEM]);
});

test('a long indented list with ids is a table, and its one fault is named', async () => {
  const list = JSON.stringify(
    Array.from({ length: 100 }, (_, id) => ({ id, ...ROW, note: 'x'.repeat(1000) })),
    null,
    1,
  );
  await expect(importFiles({ 'a.json': list.replace(/\n]$/, ',\n]') })).rejects.toThrow("Unexpected token ']'");
  expect(await importFiles({ 'a.json': list })).toMatchObject({ added: 100, reports: [] });
});

test.each([
  ['a.csv', 'Find the side of the square.,15\nFind the side of the cube.,16\n'],
  ['a.json', '[["Find the side of the square.", 15], ["Find the side of the cube.", 16]]'],
])('%s without heads keeps its first row', async (name, content) => {
  await expect(importFiles({ [name]: content })).rejects.toThrow('text=column 1');
  await importFiles({}, { text: 'column 1', answer: 'column 2' });
  expect(studio.problems()).toMatchObject([{ value: 15 }, { value: 16 }]);
});

describe('splits', () => {
  const splits = (): string[] => studio.problems().map(({ split }) => split);
  const row = (split: string) => ({ ...ROW, split });

  test('files that divide the rows anew go before the column', async () => {
    await importFiles({ 'test.jsonl': row('train'), 'train.jsonl': row('train') });
    expect(splits()).toEqual(['test', 'train']);
  });

  test('one file whose name and column differ is asked about', async () => {
    await expect(importFiles({ 'test.jsonl': row('train') })).rejects.toThrow('named for the split test');
    await importFiles({}, { split: '' });
    expect(splits()).toEqual(['test']);
  });

  test('lists that are named for splits are all read', async () => {
    await importFiles({ 'a.json': { train: [ROW], val: [ROW] } });
    expect(splits()).toEqual(['train', 'val']);
  });

  test('subsets are asked about, and the pieces of a split are not', async () => {
    const files = {
      'test_en-00000-of-00002.jsonl': { id: 1, ...ROW },
      'test_en-00001-of-00002.jsonl': { id: 2, ...ROW },
    };
    expect(await importFiles(files)).toMatchObject({ added: 2 });
    await expect(importFiles({ 'test_zh.jsonl': { id: 3, ...ROW } })).rejects.toThrow('table=en');
    await expect(importFiles({}, { table: 'fr' })).rejects.toThrow('The tables are en, zh');
    expect(await importFiles({}, { table: 'en+zh' })).toMatchObject({ added: 1, unchanged: 2 });
  });
});

describe('images', () => {
  test.each([
    'figs/p.png',
    'p.png',
    'p',
    'C:\\Users\\me\\set\\figs\\p.png',
    'file:///elsewhere/figs/p.png',
    'ROOT/figs/p.png',
  ])('%s is found in the imported folder', async (path) => {
    await importFiles({
      'data/a.jsonl': { ...ROW, image: path.replace('ROOT', studio.path('in')) },
      'figs/p.png': await triangle(),
    });
    expect(studio.problems()).toMatchObject([{ image }]);
  });

  test.each([
    ['p.png', ['one/p.png', 'two/p.png']],
    ['one/p.png', ['two/p.png']],
    ['p.png', ['images/train/p.png']],
    ['../p.png', ['../p.png', 'p.png']],
    ['ROOT/../p.png', ['../p.png']],
  ])('%s is not taken from %j', async (path, others) => {
    const pictures = await Promise.all(others.map(async (other) => [other, await triangle()]));
    const row = { ...ROW, image: path.replace('ROOT', studio.path('in')) };
    const { reports } = await importFiles({ 'test.jsonl': row, ...Object.fromEntries(pictures) });
    expect([studio.problems(), reports]).toMatchObject([[{ image: null }], [{ kind: 'missing-image' }]]);
  });

  test("a snapshot's links lead into its own blobs, and nowhere else", async () => {
    const rows = ['own', 'other', 'relayed'].map((id) => JSON.stringify({ id, ...ROW, image: `${id}.png` })).join('\n');
    studio.write('hub', {
      'datasets--a--b/blobs/1': rows,
      'datasets--a--b/blobs/2': await triangle(),
      'datasets--c--d/blobs/3': await triangle(),
    });
    const snapshot = studio.path('hub/datasets--a--b/snapshots/rev');
    mkdirSync(snapshot, { recursive: true });
    const links = {
      'test.jsonl': '../../blobs/1',
      'own.png': '../../blobs/2',
      'other.png': '../../../datasets--c--d/blobs/3',
      '../../blobs/4': '../../datasets--c--d/blobs/3',
      'relayed.png': '../../blobs/4',
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, studio.path(snapshot, link));
    await studio.import(snapshot, { name: undefined });
    expect(studio.problems('b')).toMatchObject([{ id: 'own', image }, { image: null }, { image: null }]);
  });

  test('an image that is a Git LFS pointer is called so', async () => {
    const { reports } = await importFiles({ 'a.jsonl': { ...ROW, image: 'p.png' }, 'p.png': LFS_POINTER });
    expect(reports).toMatchObject([{ message: expect.stringContaining('git lfs pull') }]);
  });
});

test.each<[string, string, string]>([
  ['data/train.parquet', LFS_POINTER, 'git lfs pull'],
  ['a.jsonl', LFS_POINTER, 'git lfs pull'],
  ['a.xlsx', LFS_POINTER, 'git lfs pull'],
  ['images.zip', LFS_POINTER, 'git lfs pull'],
  ['train/data-00000-of-00001.arrow', 'ARROW', 'to_parquet'],
  ['a.ods', 'PK', 'Save it as xlsx'],
])('%s is refused with the way on', async (name, content, advice) => {
  const beside = { 'README.md': 'A set.', 'dataset_dict.json': { splits: ['train'] } };
  await expect(importFiles({ [name]: content, ...beside })).rejects.toThrow(advice);
  await expect(studio.import(studio.path('in', name))).rejects.toThrow(advice);
});

test("LabelMe's strokes end in the points that they were drawn to, and other shapes are reported", async () => {
  const shape = (shape_type: string, label: string, ...points: number[][]) => ({ shape_type, label, points });
  const shapes = [
    shape('line', 'AB', [100, 12], [11, 9]),
    shape('point', 'A', [10, 10]),
    shape('point', 'point', [50, 90]),
    shape('polygon', 'triangle', [10, 10], [100, 12], [51, 90]),
    shape('circle', 'circle O', [60, 40], [60, 70]),
    shape('rectangle', 'text', [0, 0], [9, 9]),
  ];
  const imageData = Buffer.from(await triangle()).toString('base64');
  const { reports } = await importFiles({ 'p.json': { shapes, imagePath: '..\\gone\\p.png', imageData } });
  expect(reports).toMatchObject([{ message: expect.stringContaining('the rectangle "text"') }]);
  expect(studio.problem('p').image).toEqual(image);
  expect(studio.forms('p')).toMatchObject({
    points: [{ name: 'A' }, { name: 'C', x: 50 }, { name: 'B', x: 100 }, { name: 'O' }],
    lines: [
      ['B', 'A'],
      ['C', 'A'],
      ['B', 'C'],
    ],
    circles: [{ center: 'O', radius: 30 }],
  });
});

test.each([undefined, { text: 'question' }])(
  "a table's rows get the LabelMe shapes of their images (%j)",
  async (map) => {
    const shapes = [{ shape_type: 'point', label: 'A', points: [[10, 12]] }];
    const files = {
      'a.jsonl': { id: 'q', ...ROW, image: 'p.png' },
      'p.png': await triangle(),
      'p.json': { shapes, imagePath: 'p.png' },
    };
    expect(await importFiles(files, map)).toMatchObject({ added: 1, reports: [] });
    expect(studio.forms('q').points).toEqual([{ name: 'A', x: 10, y: 12 }]);
  },
);
