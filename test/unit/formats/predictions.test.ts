import { expect, test } from 'vitest';
import { printPoints } from '../../../src/engine/formats/figure-fields.ts';
import { readFormalization } from '../../../src/engine/workspace/problems.ts';
import { CORNERS, geometry3k, jsonl, LOGIC_FORM, pgps9k } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();
const importSet = async () => studio.import(studio.write('in', await geometry3k()));
const add = (content: object | string, as = 'model', file = 'model.json') =>
  studio.import(`${studio.write('.', { [file]: content })}/${file}`, { into: 'set', as });
const flags = (id: string) =>
  readFormalization(studio.workspace, studio.problem(id).key, 'model')?.flags.map(({ kind }) => kind);
const diagram = (points: object) => ({
  diagram_logic_forms: ['Triangle(A,B,C)'],
  line_instances: ['AB'],
  point_positions: points,
});

test('points in true pixels stay, unknown positions go, and unknown ids are reported', async () => {
  await importSet();
  const near = { A: [41.5, 149], B: [199, 151] };
  const file = { 2: diagram({ ...near, C: [-1, -1] }), 10: null, 999: diagram({}) };
  expect(await add(file)).toMatchObject({
    formalizations: 'model',
    added: 1,
    reports: [{ id: '10', severity: 'error' }, { kind: 'unknown-id' }],
  });
  expect([printPoints(studio.forms('2', 'model').points), flags('2')]).toEqual([near, []]);
  expect(await add(file)).toMatchObject({ added: 0, unchanged: 1 });
});

test("points in the cropped frame are moved onto the image, and the ground truth's own are flagged as copied", async () => {
  await importSet();
  await add({ 2: diagram(LOGIC_FORM.point_positions), 10: diagram({ A: [3, 122] }) });
  expect([printPoints(studio.forms('2', 'model').points), flags('2')]).toEqual([CORNERS, ['copied-points']]);
  expect([printPoints(studio.forms('10', 'model').points), flags('10')]).toEqual([{ A: [41, 149] }, []]);
});

test('a prediction exports in the frame of the source', async () => {
  await importSet();
  await add({ 2: diagram({ A: [41, 149] }) });
  expect((await studio.export('geometry3k', { forms: 'model' })).notes).toEqual([
    expect.stringContaining('2 problems went out without'),
  ]);
  expect(studio.json('out/train/2/logic_form.json')).toMatchObject({
    point_positions: { A: [3, 122] },
    text_logic_form: [],
  });
});

const AUTOGPS = {
  parameters: { dataset_name: 'pgps9k' },
  2: { ...diagram(CORNERS), logic_forms_aligned: ['Triangle(A, B, C)', 'Find(x)'], logic_forms_annotated: ['Find(y)'] },
};

test("AutoGPS's key 2 is prob_2, and its corrected ground truth gets a name of its own", async () => {
  await studio.import(studio.write('in', await pgps9k()));
  expect(await add(AUTOGPS)).toMatchObject({ format: 'autogps', added: 1 });
  expect(studio.forms('prob_2', 'model').literals.map(({ origin }) => origin)).toEqual(['diagram', 'text']);
  expect(studio.forms('prob_2', 'model-annotated').literals).toEqual([{ text: 'Find(y)', origin: 'text' }]);
});

test('a file for another data set, a reserved name and a missing data set are refused', async () => {
  await importSet();
  await expect(add(AUTOGPS)).rejects.toThrow(/no problem for 1 id: prob_2/);
  await expect(add({ 2: diagram({}) }, 'working')).rejects.toThrow(/is kept for/);
  await expect(studio.import(studio.path('model.json'))).rejects.toThrow(/which data set/);
});

test('an exchange file adds formalizations, and never replaces stored ones', async () => {
  await importSet();
  await add(jsonl({ id: 20, literals: ['Find(z)'] }), 'model', 'a.jsonl');
  const again = await add(jsonl({ id: 20, literals: ['Find(w)'] }), 'model', 'a.jsonl');
  expect(again).toMatchObject({ added: 0, reports: [{ kind: 'changed-source' }] });
  expect(studio.forms('20', 'model').literals).toEqual([{ text: 'Find(z)', origin: 'text' }]);
});
