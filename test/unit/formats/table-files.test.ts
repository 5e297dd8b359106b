import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/programs.ts';
import { parseMapping } from '../../../src/core/tables/mapping.ts';
import { detectFormat } from '../../../src/engine/datasets/import/detect.ts';
import { Studio } from './studio.ts';

const studio = new Studio();
const fixture = (name: string): string => join(ROOT, 'test/fixtures/tables', name);
const image = expect.objectContaining({ hash: expect.any(String) });

const CLEAN = [
  { id: 'p0', text: 'Find x, the side of the square.', choices: ['3', '4', '5', '6'], answer: 'B' },
  { id: 'p1', choices: ['30°', '45°', '60°', '90°'], answer: 'C' },
  { id: 'p2', choices: ['\\frac{1}{2}', '2\\pi', '\\sqrt{3}', '9'], answer: 'A' },
];
const BANK = [
  { id: 'G-0', choices: ['40', '60', '120', '140'], answer: 'D', image },
  { answer: 'C', image },
  { answer: 'A', image },
  { answer: 'D', image },
];
const PICTURED = [9.7, 36.3, 0.25].map((value) => ({ value, image }));

test.each<[string, object[]]>([
  ['ds.csv', CLEAN],
  ['title.csv', CLEAN],
  ['sep.csv', CLEAN],
  ['hidden.xlsx', CLEAN],
  ['pd-default.json', CLEAN],
  ['date-column', BANK],
  ['title-row', BANK],
  ['answer-columns', BANK],
  ['split-column', ['train', 'train', 'val', 'test'].map((split) => ({ split }))],
  ['pictures.xlsx', PICTURED],
  ['incell.xlsx', PICTURED],
  ['class-labels.parquet', [{ value: 30 }, { value: 45 }, { value: 60 }]],
  ['f32choices.parquet', Array(3).fill({ choices: ['9.7', '10.2', '10.5', '11.1'] })],
  [
    'formatted-numbers',
    [
      { choices: ['25%', '50%', '60%', '75%'] },
      { choices: ['1/3', '2/3', '1/4', '1 1/2'], choiceValues: [1 / 3, 2 / 3, 0.25, 1.5] },
      { choices: ['5.0 cm', '5.5 cm', '6.0 cm', '6.5 cm'] },
      { choices: ['36', '54', '60', '27'] },
    ],
  ],
  ['sentences-abc.csv', [{ text: expect.stringMatching(/^Line PA .* the radius\.$/), choices: [], value: 3 }, {}]],
  ['solution-beside-answer', [{ choices: ['13', '15', '18', '21'], answer: 'B', image }]],
  ['solution-beside-answer/test.json', [{ answer: 'B', image }]],
  ['options-in-one-string', [{ choices: ['13', '15', '18', '21', 'No correct answer'], answer: 'B', image }]],
  [
    'inline-choices',
    [
      { choices: ['13', '15'], answer: 'B' },
      { text: 'Is angle B a right angle?', choices: ['yes', 'no'], answer: 'A' },
    ],
  ],
  ['worded-key', [{ value: 49 }]],
  ['images-beside-data', [{ split: 'test', value: 15, image }]],
  ['stray-right.xlsx', Array(50).fill({ value: 5 })],
])('%s imports as it looks', async (name, problems) => {
  expect((await detectFormat(fixture(name), studio.context().pool)).table?.doubts).toEqual({});
  const { reports } = await studio.import(fixture(name));
  expect(reports.filter(({ severity }) => severity !== 'note')).toEqual([]);
  expect(studio.problems()).toMatchObject(problems);
});

test.each<[string, string, object[]]>([
  [
    'superscript.xlsx',
    '"#DIV/0!" is a spreadsheet\'s error',
    [{ text: 'Find the area in cm² of the square.' }, { text: 'The side is x² and the area is 3⁴.' }, { value: null }],
  ],
  ['formula.xlsx', '"=1/4" is a formula that was never calculated', [{ value: 9.7 }, { value: 36.3 }, { value: null }]],
  ['stray-corner.xlsx', 'cells outside the table, in row 1048576', [{ id: 'p2', value: 5 }]],
])('%s imports with a report', async (name, message, problems) => {
  expect((await studio.import(fixture(name))).reports).toMatchObject([{ message: expect.stringContaining(message) }]);
  expect(studio.problems()).toMatchObject(problems);
});

test.each<[string, string | undefined, object[]]>([
  [
    'index-label',
    undefined,
    [
      { choices: ['50', '60', '70', '110'], answer: 'C' },
      { choices: ['28', '14', '21', '49'], answer: 'A' },
    ],
  ],
  ['key-as-place', undefined, BANK],
  ['key-as-place', 'answer=Right one', BANK],
  ['doubtful-key', 'image=Picture', BANK],
  ['option-columns', undefined, BANK],
  ['two-configurations', undefined, [{ answer: 'B' }, { answer: 'C' }, { answer: 'A' }]],
])('%s with the mapping %s asks, and the flag that it suggests reads it', async (name, map, problems) => {
  const refusal = await studio.import(fixture(name), { map: map && parseMapping(map) }).catch((error) => error);
  const suggested = /--map '?(.*?)'?\. The columns/.exec(refusal.message)[1];
  await studio.import(fixture(name), { map: parseMapping(suggested) });
  expect(studio.problems()).toMatchObject(problems);
});

test.each([undefined, { level: 'difficulty' }])('levels in words are kept, with the mapping %j', async (map) => {
  await studio.import(fixture('levels.csv'), { map });
  await studio.export('jsonl');
  expect(studio.read('out/default.jsonl').toString()).toMatch(/"difficulty":"easy".*\n.*"difficulty":"hard"/);
});

test.each(['labelme', 'labelme/t1.json'])("%s gives LabelMe's keypoints and lines", async (name) => {
  expect(await studio.import(fixture(name))).toMatchObject({ added: 1, reports: [] });
  expect(studio.problem('t1').image).toEqual(image);
  expect(studio.forms('t1')).toMatchObject({
    points: [
      { name: 'A', x: 50, y: 40 },
      { name: 'B', x: 50, y: 220 },
      { name: 'C', x: 290, y: 220 },
    ],
    lines: [
      ['A', 'B'],
      ['B', 'C'],
      ['A', 'C'],
    ],
  });
});

test('a workbook with notes, merged heads, fonts, a hidden row and floating pictures reads as it looks', async () => {
  const { reports } = await studio.import(fixture('dressed.xlsx'));
  expect(studio.problems()).toMatchObject([
    { id: '007', split: 'val', text: 'Find α if P₁ is 2^{x+1} and 15.', choices: ['-2.50', '30°'], answer: 'B', image },
    { id: '8', split: 'val', value: null, image: null },
    { id: '9', split: 'default', value: 12, image },
  ]);
  expect(reports.filter(({ severity }) => severity === 'warning').map(({ message }) => message)).toEqual([
    'Not read: what the sheet hides or filters out, in row 5.',
    expect.stringContaining('"2-Jan" is a date'),
  ]);
});

test('several sheets of problems are asked about', async () => {
  await expect(studio.import(fixture('two-sheets.xlsx'))).rejects.toThrow('Week 1, Week 2');
  await studio.import(fixture('two-sheets.xlsx'), { map: { table: 'Week 2' } });
  expect(studio.problems()).toMatchObject([{ value: 20 }]);
});
