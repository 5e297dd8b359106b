import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/programs.ts';
import { addGradeCommand } from '../../../src/cli/grade.ts';
import { IMPORT_JOB } from '../../../src/engine/datasets/jobs.ts';
import { importReplies } from '../../../src/engine/runs/evaluation/import-replies.ts';
import { regrade } from '../../../src/engine/runs/evaluation/regrade.ts';
import { readRows } from '../../../src/engine/runs/run-rows.ts';
import { answerKey, gradeReply } from '../../../src/library/index.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';
import { runOnRecords } from '../../support/records.ts';

const grade = (records: unknown[], ...flags: string[]) => runOnRecords(addGradeCommand, records, 'grade', ...flags);

const write = (name: string, records: object[]) => {
  const path = join(scratchFolder(), name);
  writeFileSync(path, records.map((record) => JSON.stringify(record)).join('\n'));
  return path;
};

test('each reply gets a line, in order', async () => {
  expect(
    await grade([
      { id: 'p1', mode: 'choice', reply: '<answer>D</answer>', gold: 'C', choices: [7, 11, 16, 16] },
      { mode: 'Choice', reply: 'B', gold: '(b)' },
      { mode: 'completion', reply: '\\boxed{\\sqrt{11}}', gold: 3.3166 },
      { mode: 'completion', reply: '0.64', gold: '0.60' },
      { mode: 'completion', reply: '12.5', gold: '12,5' },
      { mode: 'completion', reply: '6', gold: 'B', choices: ['5', '6'] },
      { mode: 'completion', reply: null, gold: '6 \\sqrt { 3 }' },
    ]),
  ).toEqual([
    { id: 'p1', answer: 'D', value: 16, correct: true },
    { answer: 'B', value: null, correct: true },
    { answer: '\\sqrt{11}', value: Math.sqrt(11), correct: true },
    { answer: '0.64', value: 0.64, correct: false },
    { answer: '12.5', value: 12.5, correct: true },
    { answer: '6', value: 6, correct: true },
    { answer: null, value: null, correct: false },
  ]);
});

test('--rule autogps accepts 10% error', async () => {
  const records = [{ mode: 'completion', reply: '105', gold: 100 }];
  expect(await grade(records)).toMatchObject([{ correct: false }]);
  expect(await grade(records, '--rule', 'autogps')).toMatchObject([{ correct: true }]);
});

test('a bad record says what is wrong and does not stop the rest', async () => {
  const lines = await grade([
    { mode: 'essay', reply: '5', gold: 5 },
    { mode: 'choice', gold: 'A' },
    { mode: 'choice', reply: 'A', gold: 'E', choices: [1, 2] },
    { mode: 'completion', reply: '5', gold: 'AB and CD' },
    { mode: 'completion', reply: '5', gold: 5 },
  ]);
  expect(lines).toMatchObject([
    { answer: null, correct: false, error: expect.stringMatching(/^Line 1: "mode"/) },
    { error: 'Line 2: "reply": it is required.' },
    { error: 'Line 3: "gold": there is no choice E.' },
    { answer: '5', correct: false, message: expect.stringContaining('not a number') },
    { correct: true },
  ]);
});

test('the command, the library and a stored run agree on every case of the fixture', async () => {
  const cases = readFileSync(join(ROOT, 'test/fixtures/grading.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const expected = cases.map(({ id, expected }) => [id, expected]);
  expect((await grade(cases)).map(({ id, correct }) => [id, correct])).toEqual(expected);

  const fieldsOf = ({ mode, gold, choices }) => (mode === 'choice' ? { choices, answer: gold } : { value: gold });
  expect(cases.map((each) => [each.id, gradeReply({ ...each, key: answerKey(fieldsOf(each)) }).correct])).toEqual(
    expected,
  );

  const engine = openEngine();
  const { workspace, jobs } = engine;
  const problems = cases.map((each) => ({ id: each.id, text: 'Find it.', ...fieldsOf(each) }));
  await jobs.start(IMPORT_JOB, { path: write('cases.jsonl', problems) }).finished;
  for (const mode of ['choice', 'completion'] as const) {
    const own = cases.filter((each) => each.mode === mode);
    const { id } = await importReplies(engine, {
      path: write('replies.jsonl', own),
      dataset: 'cases',
      mode,
      rule: 'standard',
    });
    expect(readRows(workspace, id).map((row) => [row.id, row.outcome === 'right'])).toEqual(
      own.map((each) => [each.id, each.expected]),
    );
  }
});

test("by the rule autogps a value must also be nearest to the gold's choice, in a command and in a run", async () => {
  const choices = ['48', '50', '52', '60'];
  const replies = ['50', '50.9', '51.1', '55', '57'].map((value) => ({ id: value, reply: `\\boxed{${value}}` }));
  const expected = [false, false, true, true, false];
  for (const gold of ['52', 'C']) {
    const records = replies.map((reply) => ({ ...reply, mode: 'completion', gold, choices }));
    expect((await grade(records, '--rule', 'autogps')).map(({ correct }) => correct)).toEqual(expected);
  }

  const engine = openEngine();
  const problems = replies.map(({ id }) => ({ id, text: `Find it, ${id}.`, choices, answer: 'C' }));
  await engine.jobs.start(IMPORT_JOB, { path: write('cases.jsonl', problems) }).finished;
  const path = write('replies.jsonl', replies);
  const rights = (run: number) => readRows(engine.workspace, run).map(({ outcome }) => outcome === 'right');
  const imported = (rule) => importReplies(engine, { path, dataset: 'cases', mode: 'completion', rule });
  expect(rights((await imported('autogps')).id)).toEqual(expected);
  const { id } = await imported('standard');
  await regrade({ workspace: engine.workspace, pool: engine.batchPool }, id, { rule: 'autogps' });
  expect(rights(id)).toEqual(expected);
});
