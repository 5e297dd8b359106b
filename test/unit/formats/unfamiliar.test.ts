import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/programs.ts';
import { jsonl, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

test.each([
  ['easyr1-jsonl', 'images, problem, answer'],
  ['llava-conversations', 'the question in "conversations"'],
  ['mathvision-like', 'the question in "question" and the choices in "options"'],
  ['mathvista-like', 'pid, question, image, choices, answer'],
  ['numeric-answer', '"answer": expected the letter'],
  ['r1v-parquet', 'the answer in "solution"'],
  ['verl-parquet', 'prompt'],
  ['vlmevalkit-tsv', 'index, question, A, B'],
])('%s is refused with its keys, and not imported blank', async (name, keys) => {
  await expect(studio.import(join(ROOT, 'test/fixtures/imports', name))).rejects.toThrow(keys);
  expect(studio.workspace.all('SELECT * FROM problems')).toEqual([]);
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
