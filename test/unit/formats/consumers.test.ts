import { parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { truthOf } from '../../../src/core/grading/truth.ts';
import { answerKey } from '../../../src/core/grading/value.ts';
import { formalizeClauses } from '../../../src/core/parsers/clauses/formalize.ts';
import { writeClauses } from '../../../src/core/parsers/clauses/write.ts';
import { operandsOf } from '../../../src/core/programs/loading.ts';
import { acceptRepair, offerRepairs } from '../../../src/engine/curation/repairs.ts';
import { writeRelease } from '../../../src/engine/release/release.ts';
import { readDiagram } from '../../../src/engine/vision/task.ts';
import { CORNERS, geometry3k, jsonl, PGPS9K_RECORD, pgps9k, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();
const release = (format, more = {}) =>
  writeRelease({ dataset: 'set', format, out: studio.path('out'), ...more }, studio.context());

/** The picture prints no name. `words` has a key that is no number. */
async function importProblems() {
  const figure = {
    image: 't.png',
    points: CORNERS,
    lines: [
      ['A', 'B'],
      ['A', 'C'],
      ['B', 'C'],
    ],
  };
  const records = [
    {
      id: 'side',
      ...figure,
      text: 'If $A B = 4$ and A C = 3,  find B C.',
      choices: ['5 cm', '7 cm'],
      answer: 'A',
      literals: ['Perpendicular(AB, AC)', 'AB = 4', 'AC = 3', 'Find(BC)'],
      text_literals: ['AB = 4', 'AC = 3', 'Find(BC)'],
    },
    { id: 'words', ...figure, text: 'What kind of triangle is it?', choices: ['right', 'acute'], answer: 'A' },
  ];
  await studio.import(
    studio.write('in', {
      'train.jsonl': jsonl(...records.map((record) => ({ ...record, split: 'train' }))),
      't.png': await triangle(),
    }),
  );
}

async function importsAgain(ids) {
  await studio.import(studio.path('out'), { name: 'again' });
  expect(studio.problems('again').map(({ id, image }) => image && id)).toEqual(ids);
  expect(studio.problem('side', 'again')).toMatchObject({ text: studio.problem('side').text, answer: 'A' });
}

test.each([
  ['140°', '140'],
  ['9米', '9'],
  ['x = 2 \\sqrt { 3 }', '2\\sqrt{3}'],
  ['\\frac { 1 } { 2 }', '\\frac{1}{2}'],
  ['2.50', '2.5'],
])('the truth of %s is %s', (choice, truth) => {
  expect(truthOf(answerKey({ choices: [choice], answer: 'A' }))).toBe(truth);
});

test('verl gets its columns and a bare truth, and what it cannot take is listed', async () => {
  await importProblems();
  await release('verl');
  const rows = await parquetReadObjects({ file: new Uint8Array(studio.read('out/train.parquet')).buffer });
  expect(rows).toMatchObject([
    {
      data_source: 'hiyouga/geometry3k',
      prompt: [{ role: 'user', content: expect.stringMatching(/^<image>.*<think>.*\\boxed/) }],
      images: [{}],
      reward_model: { style: 'rule', ground_truth: '5' },
      extra_info: { index: 0 },
      answer: '5',
    },
  ]);
  expect(studio.read('out/left-out.csv').toString()).toContain('train,words,"The key is no number');
  expect(studio.read('out/README.md').toString()).toContain(`data.train_files="$PWD"/'train.parquet'`);
  await importsAgain(['side']);
});

test("a conversation says which points it means, and keeps the picture's bytes", async () => {
  await importProblems();
  await release('chat', { selection: { dropUnverified: false } });
  const { messages, images } = studio.json('out/train.jsonl');
  expect(messages[0].content).toBe('<image>If $AB = 4$ and $AC = 3$, find $BC$.');
  // Only the choices have a unit, and a conversation does not show them.
  expect(messages[1].content).toMatch(/^Let \$A\$ be the .*Pythagorean theorem.*is \$\\boxed\{5\}\$\.$/s);
  expect(studio.read(`out/${images[0]}`).equals(await triangle())).toBe(true);
  await importsAgain(['side']);
  await release('chat', { selection: { dropUnverified: false }, target: 'formalization' });
  expect(studio.json('out/train.jsonl').messages[1].content).toBe('Perpendicular(AB, AC)\nAB = 4\nAC = 3\nFind(BC)');
  // Literals cannot introduce their points, so those are drawn.
  const { points } = await readDiagram({ bytes: studio.read(`out/${images[0]}`) });
  expect(points.map(({ printed }) => printed?.name)).toEqual(['A', 'B', 'C']);
});

test('PGPSNet gets numeric choices, single spaces and a program, and the rest is still imported again', async () => {
  await importProblems();
  await studio.export('pgps9k');
  expect(studio.json('out/PGPS9K/train.json')).toEqual({
    side: expect.objectContaining({
      text: 'If AB = 4 and AC = 3, find BC.',
      choices: [5, 7],
      expression: expect.stringMatching(/^Gougu N[01] N[01] V0 Get V0$/),
    }),
  });
  expect(studio.read('out/left-out.csv').toString()).toContain('train,words');
  await importsAgain(['side', 'words']);
});

test("Inter-GPS's combined files have the corrected labels", async () => {
  await studio.import(studio.write('in', await geometry3k()));
  studio.retype('2', '4', '44');
  await studio.export('geometry3k');
  const { 2: diagram } = studio.json('out/logic_forms/diagram_logic_forms_annot.json');
  expect(Object.keys(diagram)).toEqual([
    'point_instances',
    'line_instances',
    'circle_instances',
    'diagram_logic_forms',
    'point_positions',
  ]);
  expect(diagram.diagram_logic_forms).toContain('Equals(LengthOf(Line(A, B)), 44)');
  for (const name of ['annot', 'annot_dissolved'])
    expect(studio.json(`out/logic_forms/text_logic_forms_${name}.json`)[2].text_logic_forms.at(-1)).toMatch(/^Find/);
});

test('a program that does not give the key is an error, is left out, and is mended from the proof', async () => {
  const records = {
    prob_1: PGPS9K_RECORD,
    prob_2: { ...PGPS9K_RECORD, diagram: 'img_2.png', expression: 'Sum N0 N7 V0 Get V0' },
  };
  await studio.import(studio.write('in', { ...(await pgps9k()), 'PGPS9K/test.json': records }));
  const selection = { dropDuplicates: false };
  await release('pgps9k', { selection });
  expect(Object.keys(studio.json('out/PGPS9K/test.json'))).toEqual(['prob_1']);
  const { key } = studio.problem('prob_2');
  const repair = (await offerRepairs(studio.context(), key)).find(({ edits }) => edits[0].program);
  await acceptRepair(studio.context(), key, repair.code, 'test');
  await release('pgps9k', { selection });
  expect(studio.json('out/PGPS9K/test.json').prob_2.expression).toBe(repair.edits[0].program);
});

test("PGPS9K's diameter clause is read, written and counted as a number", () => {
  const clauses = { structure: ['\\odot O lieson A'], semantics: ['\\Phi O = 10'] };
  const { formalization } = formalizeClauses(clauses);
  expect(formalization.literals[0].text).toBe('Equals(DiameterOf(Circle(O)), 10)');
  expect([writeClauses(formalization).semantics, operandsOf('Find x.', clauses).numbers]).toEqual([
    clauses.semantics,
    ['10'],
  ]);
});
