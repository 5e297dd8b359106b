import { expect, test } from 'vitest';
import { literalTexts, SOURCE, WORKING } from '../../../src/core/problem/formalization.ts';
import { textsOf } from '../../../src/engine/datasets/formats/figure-fields.ts';
import { PGPS9K_RECORD, pgps9k, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();
const FROM_TEXT = ['Equals(LengthOf(Line(A, C)), 3)', 'Find(x)'];
const importSet = async (more = {}) => studio.import(studio.write('in', { ...(await pgps9k()), ...more }));
const exported = (id: string, file = 'PGPS9K/test.json') => studio.json(`out/${file}`)[id];

function addKeypointAndLiterals(): void {
  studio.edit('prob_1', ({ literals }) => ({
    points: [{ name: 'A', x: 40, y: 150 }],
    literals: [...literals, { text: 'Equals(y, 2)', origin: 'text' }, { text: 'Triangle(A,', origin: 'diagram' }],
  }));
}

test('clauses become literals, and the number finds its choice', async () => {
  expect(await importSet()).toMatchObject({ format: 'pgps9k', added: 2, reports: [] });
  expect(studio.problem('prob_1')).toMatchObject({ split: 'test', answer: 'C', value: 5, shapes: ['Right Triangle'] });
  expect(literalTexts(studio.forms('prob_1'))).toContain('PointLiesOnLine(D, Line(A, B))');
});

test("the text gives the goal and its own facts, and the import's notes say so", async () => {
  expect((await importSet()).notes).toEqual([expect.stringContaining('read from the text')]);
  expect(textsOf('text', studio.forms('prob_1').literals)).toEqual(FROM_TEXT);
});

test.each(['in/PGPS9K', 'in/PGPS9K/test.json'])('%s alone still finds the diagrams', async (path) => {
  studio.write('in', await pgps9k());
  await studio.import(studio.path(path));
  expect(studio.problem('prob_2').image).toMatchObject({ width: 240 });
});

test('an unread clause is flagged and survives an edit; a broken record fails alone', async () => {
  const odd = { ...PGPS9K_RECORD, parsing_sem_seqs: ['AB \\cong ?', 'BC = 7'] };
  const { reports } = await importSet({
    'PGPS9K/train.json': { prob_3: odd, prob_4: { ...odd, answer: 'five-ish!' } },
  });
  expect(reports.filter(({ kind }) => kind !== 'shared-image')).toMatchObject([
    { id: 'prob_4', severity: 'error', file: 'PGPS9K/train.json' },
    { id: 'prob_3', kind: 'unread-clause' },
  ]);
  studio.retype('prob_3', '7', '8');
  await studio.export('pgps9k');
  expect(exported('prob_3', 'PGPS9K/train.json').parsing_sem_seqs).toEqual(['AB \\cong ?', 'BC = 8']);
});

test('an added number renumbers the expression, and a deleted one makes it stale', async () => {
  await importSet();
  studio.edit('prob_1', ({ literals }) => ({
    literals: [{ text: 'Equals(MeasureOf(Angle(B)), 37)', origin: 'diagram' }, ...literals],
  }));
  studio.edit('prob_2', ({ literals }) => ({ literals: literals.filter(({ text }) => !text.endsWith('2)')) }));
  const { reports } = await studio.export('pgps9k');
  expect(exported('prob_1')).toEqual({
    ...PGPS9K_RECORD,
    parsing_sem_seqs: ['m \\angle B = 37', ...PGPS9K_RECORD.parsing_sem_seqs],
    expression: 'Sum N2 N2 V0 Gougu N0 V0 N3 Get x',
  });
  expect(exported('prob_2').expression).toBe(PGPS9K_RECORD.expression);
  expect(reports.map(({ id, kind }) => `${id} ${kind}`)).toEqual([
    'prob_1 renumbered-expression',
    'prob_2 stale-expression',
  ]);
});

test('what clauses cannot say goes beside them, is announced, and reads back', async () => {
  await importSet();
  addKeypointAndLiterals();
  expect((await studio.export('pgps9k')).notes).toEqual([expect.stringContaining('PGPS9K/test.geoform.jsonl')]);
  expect(exported('prob_1')).toEqual(PGPS9K_RECORD);
  expect((await studio.import(studio.path('out'), { name: 'again' })).notes).toEqual([
    expect.stringContaining('test.geoform.jsonl'),
    expect.stringContaining('read from the text'),
  ]);
  expect(studio.forms('prob_1', SOURCE, 'again')).toEqual(studio.forms('prob_1', WORKING));
  await studio.export('pgps9k', { dataset: 'again', out: studio.path('twice') });
  expect(studio.tree('twice')).toEqual(studio.tree('out'));
});

test('exporting again after an undo removes the file beside the split', async () => {
  await importSet();
  addKeypointAndLiterals();
  await studio.export('pgps9k');
  studio.edit('prob_1', () => studio.forms('prob_1'));
  await studio.export('pgps9k');
  expect(studio.tree('out')).toEqual(studio.tree('in'));
});

test('clauses changed after an export win over the file beside them', async () => {
  await importSet();
  addKeypointAndLiterals();
  await studio.export('pgps9k');
  studio.write('out', {
    'PGPS9K/test.json': { prob_1: { ...PGPS9K_RECORD, parsing_stru_seqs: [], parsing_sem_seqs: ['BC = 9'] } },
  });
  expect((await studio.import(studio.path('out'), { name: 'again' })).reports).toMatchObject([
    { kind: 'stale-companion' },
  ]);
  const read = studio.forms('prob_1', SOURCE, 'again');
  expect(literalTexts(read)).toEqual(['Equals(LengthOf(Line(B, C)), 9)', ...FROM_TEXT, 'Equals(y, 2)', 'Triangle(A,']);
  expect(read.points).toHaveLength(1);
});

test('the full release imports each problem once, comes back whole, and takes edits in both divisions', async () => {
  const annotation = {
    geos: {
      points: [
        { id: 'p0', loc: [[40, 150]] },
        { id: 'p1', loc: [[1, 2]] },
      ],
    },
    symbols: [{ id: 's0', text_content: 'A' }],
    relations: { sym2geo: [['s0', ['p0']]] },
  };
  const report = await importSet({
    'Geometry3K/train.json': { prob_2: { ...PGPS9K_RECORD, diagram: 'img_2.png' } },
    'Diagram/unused.png': await triangle(),
    'Diagram_Visual/img_1.png': await triangle(),
    'diagram_annotation.json': { img_1: annotation },
  });
  expect(report).toMatchObject({ added: 2, reports: [] });
  expect(studio.forms('prob_1').points).toEqual([
    { name: 'A', x: 40, y: 150 },
    { name: 'B', x: 1, y: 2 },
  ]);
  await studio.export('pgps9k');
  expect(studio.tree('out')).toEqual(studio.tree('in'));
  studio.retype('prob_2', ', x)', ', y)');
  await studio.export('pgps9k');
  expect(exported('prob_2', 'Geometry3K/train.json')).toEqual(exported('prob_2'));
  expect(exported('prob_2').parsing_sem_seqs).toContain('BC = y');
});

test('an empty split is reported, and numbers written as text read the same', async () => {
  const quoted = { prob_1: { ...PGPS9K_RECORD, choices: ['3.0', '4', '5.0', '7.071'] } };
  const { reports } = await importSet({ 'PGPS9K/train.json': '', 'PGPS9K/test.json': quoted });
  expect(reports).toMatchObject([{ file: 'PGPS9K/train.json', message: 'The file is empty.' }]);
  expect(studio.problem('prob_1').choices).toEqual(['3', '4', '5', '7.071']);
});
