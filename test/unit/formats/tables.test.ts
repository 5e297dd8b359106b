import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/programs.ts';
import { goldValue } from '../../../src/core/grading/value.ts';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { importReplies } from '../../../src/engine/runs/evaluation/import-replies.ts';
import { reportRun } from '../../../src/engine/runs/report.ts';
import { openEngine } from '../../support/engine.ts';
import { jsonl, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

const QUESTION = 'In triangle ABC, angle A = 50 and angle B = 60. Find angle C.';

test.each([
  ['easyr1-jsonl', 0],
  ['llava-conversations', 0],
  ['mathvision-like', 4],
  ['mathvista-like', 4],
  ['numeric-answer', 0],
  ['r1v-parquet', 0],
  ['verl-parquet', 0],
  ['vlmevalkit-tsv', 4],
])('%s imports whole', async (name, choices) => {
  expect(await studio.import(join(ROOT, 'test/fixtures/imports', name))).toMatchObject({ added: 3, reports: [] });
  const problems = studio.problems();
  expect(problems.map(goldValue)).toEqual([70, 36, 14]);
  expect([problems[0].text, problems[0].choices.length]).toEqual([QUESTION, choices]);
  expect(problems.every(({ image }) => (image === null) === (name === 'numeric-answer'))).toBe(true);
});

test.each<[string, string | object, object]>([
  [
    'a.csv',
    '\ufeffID;Question;Options;Answer\r\n7;"Find x, please.";"[\'3\', \'\\\\frac{1}{2}\']";b\r\n',
    { id: '7', text: 'Find x, please.', choices: ['3', '\\frac{1}{2}'], answer: 'B' },
  ],
  [
    'a.json',
    { data: [{ query: 'Find x.\nA. 3\nB. 4\nC. 5', label: '(C)' }] },
    { text: 'Find x.', choices: ['3', '4', '5'], answer: 'C' },
  ],
  [
    'a.jsonl',
    { question: 'Find x.', options: { A: '1', B: '2' }, solution: 'Halve it. So \\boxed{2}' },
    { answer: 'B' },
  ],
  [
    'a.jsonl',
    {
      messages: [
        { role: 'user', content: [{ type: 'text', text: 'Find x.' }] },
        { role: 'assistant', content: 'Answer: 2.50' },
      ],
    },
    { text: 'Find x.', value: 2.5, valueText: '2.50' },
  ],
])('%s with %j', async (name, content, problem) => {
  await studio.import(studio.write('in', { [name]: content }));
  expect(studio.problems()).toMatchObject([problem]);
});

test('an image folder with a metadata.jsonl keeps its split, and its unknown columns go out again', async () => {
  await studio.import(
    studio.write('in', {
      'val/metadata.jsonl': { file_name: 'p.png', question: 'Find x.', answer: 3, book: { page: 7 } },
      'val/p.png': await triangle(),
    }),
  );
  await studio.export('jsonl');
  const record = studio.json('out/val.jsonl');
  expect(record).toMatchObject({ text: 'Find x.', value: 3, book: { page: 7 }, image: expect.any(String) });
  expect(record).not.toHaveProperty('question');
});

test.each<[object, string, Record<string, string>, object]>([
  [
    { question: 'Find x.', choices: ['5', '7', '9'], answer: 1 },
    'its place among the choices',
    { answer_from_0: 'answer' },
    { answer: 'B' },
  ],
  [
    { stem: 'Find the length of AB.', answer: 4 },
    '--map text=stem',
    { text: 'stem' },
    { text: 'Find the length of AB.', value: 4 },
  ],
  [
    { question: 'Find x.', problem: 'Find y.' },
    'Either "question" or "problem"',
    { text: 'problem' },
    { text: 'Find y.' },
  ],
  [{ question: 'Find x.', true_result: 4 }, '"true_result" may hold the key', { answer: 'true_result' }, { value: 4 }],
])('%j is asked about, and then read as told', async (row, doubt, map, problem) => {
  const path = studio.write('in', { 'a.jsonl': row });
  await expect(studio.import(path)).rejects.toThrow(doubt);
  await studio.import(path, { map });
  expect(studio.problems()).toMatchObject([problem]);
});

test('a row with a stray delimiter is refused, and not read with its cells shifted', async () => {
  const { added, reports } = await studio.import(
    studio.write('in', { 'a.csv': 'question,answer\nFind x.,3\nIf a, b are 2, find x.,4\n' }),
  );
  expect([added, reports]).toMatchObject([
    1,
    [{ file: 'a.csv:3', message: expect.stringContaining('4 cells under 2 heads') }],
  ]);
});

test("other harnesses' replies import as runs, but not under another problem's id", async () => {
  const engine = openEngine();
  const file = (name) => join(ROOT, 'test/fixtures/replies', name);
  await engine.jobs.start(IMPORT_JOB, { path: file('problems.jsonl'), name: 'set' }).finished;
  const replies = (path) => importReplies(engine, { path, dataset: 'set', mode: 'choice', rule: 'standard' });
  for (const name of [
    'gllava-like.jsonl',
    'lmms-eval-samples.jsonl',
    'vllm-batch.jsonl',
    'vlmevalkit.csv',
    'vlmevalkit.xlsx',
  ]) {
    const { id, skipped } = await replies(file(name));
    expect([name, skipped, (await reportRun(engine.workspace, id)).counts.right]).toEqual([name, [], 3]);
  }
  studio.write('in', { 'r.jsonl': jsonl({ index: 1, question: QUESTION, prediction: 'B' }) });
  await expect(replies(studio.path('in/r.jsonl'))).rejects.toThrow('not that of problem 1');
});

test('a further key loses nothing where the problem has its parts', async () => {
  const records = [
    { id: 'whole', text: 'Find x.', value: 3, solution: 'Halve the side.' },
    { id: 'bare', seed: 7, source: 'book' },
    { id: 'prose', stem: 'Find the length of AB.' },
    { id: 'keyless', text: 'Find x.', ground_truth: '3' },
  ];
  const { reports } = await studio.import(studio.write('in', { 'a.jsonl': jsonl(...records) }));
  expect(studio.problems().map(({ id }) => id)).toEqual(['whole', 'bare']);
  expect(reports.map(({ message }) => /in "(\w+)"/.exec(message)[1])).toEqual(['stem', 'ground_truth']);
});

test('a YOLO label file is no question', async () => {
  const files = { '1.png': await triangle(), '1.txt': '13 0.5 0.25 0.1 0.1\n0 0.1 0.1 0.2 0.2 0.3 1e-05\n' };
  await studio.import(studio.write('in', files));
  expect(studio.problem('1').text).toBe('');
});

test('beside a decimal comma, 1.200 is not taken for 1.2, and the id 7.0 is 7', async () => {
  const table = (key) => studio.write('in', { 'a.csv': `id;question;answer\n7.0;Find x.;${key}\n8.0;Find y.;1.200\n` });
  await expect(studio.import(table('3,5'))).rejects.toThrow('"1.200" in a.csv:3 can be read in two ways');
  await studio.import(table('3.5'));
  expect(studio.problems()).toMatchObject([
    { id: '7', value: 3.5 },
    { id: '8', value: 1.2 },
  ]);
});
