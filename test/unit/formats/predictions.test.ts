import { expect, test } from 'vitest';
import { compareSplit } from '../../../src/engine/datasets/comparison/split.ts';
import { printPoints } from '../../../src/engine/datasets/formats/figure-fields.ts';
import { readFormalization } from '../../../src/engine/problems/formalizations.ts';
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
  expect([printPoints(studio.forms('2', 'model').points), flags('2')]).toEqual([near, ['diagram-only']]);
  expect(await add(file)).toMatchObject({ added: 0, unchanged: 1 });
});

test("points in the cropped frame are moved onto the image, and the ground truth's own are flagged as copied", async () => {
  await importSet();
  await add({ 2: diagram(LOGIC_FORM.point_positions), 10: diagram({ A: [3, 122] }) });
  expect([printPoints(studio.forms('2', 'model').points), flags('2')]).toEqual([
    CORNERS,
    ['diagram-only', 'copied-points'],
  ]);
  expect([printPoints(studio.forms('10', 'model').points), flags('10')]).toEqual([{ A: [41, 149] }, ['diagram-only']]);
});

test("a diagram's formalization exports in the frame of the source, with the question in its own names", async () => {
  await importSet();
  await add({ 2: { ...diagram({ P: CORNERS.A, Q: CORNERS.B }), diagram_logic_forms: ['Line(P,Q)'] } });
  expect((await studio.export('geometry3k', { forms: 'model' })).notes).toEqual([
    expect.stringContaining('2 problems went out without'),
    expect.stringContaining('The rest of 1 problem is from "working"'),
  ]);
  expect(studio.json('out/train/2/logic_form.json')).toMatchObject({
    point_positions: { P: LOGIC_FORM.point_positions.A, C: LOGIC_FORM.point_positions.C },
    dissolved_text_logic_form: ['Right(Triangle(P,Q,C))', 'Find(x)'],
  });
});

test("a diagram's formalization is compared with the diagram's literals, by position if its names differ", async () => {
  await importSet();
  const swap = (text: string) => text.replace(/\b[AB]\b/g, (name) => (name === 'A' ? 'B' : 'A'));
  const literals = LOGIC_FORM.diagram_logic_form.map(swap);
  await add({ 2: { ...diagram({ ...CORNERS, A: CORNERS.B, B: CORNERS.A }), diagram_logic_forms: literals } });
  const { workspace, pool } = studio.context();
  for (const sides of [{ forms: 'model' }, { forms: 'working', against: 'model' }]) {
    const comparison = await compareSplit({ workspace, pool }, { dataset: 'set', ...sides });
    expect(comparison).toMatchObject({ mean: 1, mode: 'aligned', compared: ['diagram'] });
  }
});

test('a model that missed one goal still loses for it', async () => {
  await importSet();
  const { literals } = studio.forms('2');
  const withoutGoal = literals.filter(({ origin }) => origin === 'diagram').map(({ text }) => text);
  await add(jsonl({ id: 2, literals: withoutGoal }, { id: 10, literals: ['Find(x)'] }), 'model', 'a.jsonl');
  const { workspace, pool } = studio.context();
  const { problems } = await compareSplit({ workspace, pool }, { dataset: 'set', forms: 'model' });
  expect(problems.find(({ id }) => id === '2').missing).toContain('Find(x)');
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
