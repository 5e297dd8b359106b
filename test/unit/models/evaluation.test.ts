import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { drawSample, randomStream } from '../../../src/core/common/random.ts';
import { asLatexTable, asMarkdownTable, csvLine } from '../../../src/core/common/table.ts';
import { majority, passAt } from '../../../src/core/runs/evaluation/vote.ts';
import { evaluationSchema } from '../../../src/core/runs/options.ts';
import { copyPrompts } from '../../../src/engine/models/prompt-files.ts';
import { importReplies } from '../../../src/engine/runs/evaluation/import-replies.ts';
import { planEvaluation } from '../../../src/engine/runs/evaluation/plan.ts';
import { regrade } from '../../../src/engine/runs/evaluation/regrade.ts';
import { exportResults } from '../../../src/engine/runs/export.ts';
import { inspectRow } from '../../../src/engine/runs/inspect.ts';
import { rate } from '../../../src/engine/runs/ratings.ts';
import { reportRun } from '../../../src/engine/runs/report.ts';
import { resumeRun } from '../../../src/engine/runs/resume.ts';
import { readRows } from '../../../src/engine/runs/run-rows.ts';
import { startGeoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';
import { lab } from '../../support/model-runs.ts';

const identity = ({ text, images }) => text + images[0];

test('a vote goes to the commonest answer, and a tie to the first', () => {
  const samples = (...answers) => answers.map((answer) => ({ answer, value: answer && Number(answer) }));
  expect(majority(samples(null, null, '3', '4', '4.001')).answer).toBe('4');
  expect(majority(samples('3', '4')).answer).toBe('3');
  expect(majority(samples('1231', '1232', '1232')).answer).toBe('1232');
  const options = [
    ['A', 3],
    ['A', 3],
    ['C', 4.9],
    ['C', 5.1],
    ['C', 5],
  ].map(([answer, value]) => ({ answer, value }));
  expect(majority(options).answer).toBe('C');
  expect([passAt(1, 4, 1), passAt(2, 4, 1), passAt(4, 4, 1), passAt(3, 3, 0)]).toEqual([0.25, 0.5, 1, 0]);
});

test('a sample depends only on its seed, and grows by adding to it', () => {
  const draw = (size, seed) => drawSample([...Array(100).keys()], size, randomStream(seed));
  expect(draw(20, 42).slice(0, 5)).toEqual(draw(5, 42));
  expect(draw(5, 43)).not.toEqual(draw(5, 42));
  expect(new Set(draw(500, 1)).size).toBe(100);
});

test('a grid makes a run for each cell, with the calls that it announced', async () => {
  const { engine, workspace, server, experiment } = await lab(({ text }) =>
    text.startsWith('Describe') ? 'Some prose.' : '<answer>B</answer>',
  );
  const request = {
    split: 'val',
    given: ['nothing', 'source', 'policy:initial'],
    mode: ['choice', 'completion'],
    cache: false,
  };
  const { calls } = planEvaluation(workspace, evaluationSchema.parse({ dataset: 'sample', ...request }));
  const { runs: reports } = await experiment('evaluate', request);
  expect(server.requests).toHaveLength(calls);
  const mentioning = (words) => server.requests.filter(({ text }) => text.includes(words)).length / reports[0].total;
  expect([mentioning('Options:'), mentioning('Facts of the problem:'), mentioning('Some prose.')]).toEqual([3, 4, 2]);
  expect(server.requests.filter(({ text }) => text.startsWith('Describe') && text.includes('Options:'))).toEqual([]);
  const table = await exportResults(
    engine,
    reports.map(({ id }) => id),
    'markdown',
  );
  expect(table).toMatch(
    /\| Model alone \| Data set's literals \| Initial policy \|\n.*\n\| lab, Choice \| 50\.0 .*\n\| lab, Completion \| 0\.0 /,
  );
});

test('the solver answers first, and the model only what it cannot prove', async () => {
  const { engine, server, evaluate } = await lab(() => '<answer>B</answer>');
  const alone = await evaluate({ sample: 20, given: 'source', answerer: 'solver' });
  expect([alone.accuracy, alone.withGuessing, server.requests.length]).toEqual([0.9, 0.9125, 0]);
  const helped = await evaluate({ sample: 20, given: 'source', answerer: 'hybrid' });
  expect([helped.accuracy, server.requests.length]).toEqual([0.95, 1]);
  expect((await inspectRow(engine, helped.id, helped.rows[0].key)).verdict.proof.length).toBeGreaterThan(0);
});

test("a preset sets the sampling, and the workspace's own prompt is used", async () => {
  const { workspace, server, evaluate } = await lab((_, count) => `<answer>${'ABC'[count - 1]}</answer>`);
  copyPrompts(workspace);
  writeFileSync(join(workspace.folder, 'prompts/reason-choice.md'), '\uFEFFMy own words.\r\n');
  const { passAt: passes, rows } = await evaluate({ preset: 'autogps', seed: 1, split: 'val' });
  expect(server.requests).toMatchObject(
    Array(3).fill({
      text: expect.stringMatching(/^My own words.\n\nQuestion/),
      body: { temperature: 0.1, top_p: 1, max_completion_tokens: 3096 },
    }),
  );
  expect([rows[0].samples.length, passes]).toEqual([3, [1 / 3, 2 / 3, 1].map((share) => expect.closeTo(share))]);
});

test('imported replies are graded, graded again by another rule, and rated', async () => {
  const { engine, workspace } = await lab(() => '');
  const path = join(scratchFolder(), 'replies.jsonl');
  const lines = [
    { id: 'right-triangle', reply: 'So x = 13.' },
    { id: 'chord', reply: '\\boxed{16.9}' },
    { id: 'tangent', reply: '=HYPERLINK("x")' },
    { id: 'rhombus', reply: 'Each side is 10, so', finish_reason: 'length' },
    { id: 'nowhere', reply: '1' },
  ];
  writeFileSync(path, lines.map((line) => JSON.stringify(line)).join('\n'));
  const { id, skipped } = await importReplies(engine, {
    path,
    dataset: 'sample',
    mode: 'completion',
    rule: 'standard',
  });
  expect(skipped).toEqual([expect.stringMatching(/^replies.jsonl:5: .*no problem nowhere/)]);
  expect((await reportRun(workspace, id)).counts).toMatchObject({ right: 1, wrong: 1, unanswered: 1, truncated: 1 });
  expect(await exportResults(engine, [id], 'csv')).toContain(`"'=HYPERLINK(""x"")"`);
  expect(await regrade({ workspace, pool: engine.batchPool }, id, { rule: 'autogps' })).toBe(1);

  const keyOf = (name) => readRows(workspace, id).find((row) => row.id === name).key;
  for (const [name, author, failed] of [
    ['right-triangle', 'a', []],
    ['chord', 'a', []],
    ['chord', 'b', ['algebra']],
    ['tangent', 'a', []],
  ]) {
    rate(workspace, { run: id, problem: keyOf(name), author }, failed);
  }
  expect(await reportRun(workspace, id)).toMatchObject({ accuracy: 0.5, stepwise: { rated: 3, accuracy: 1 / 3 } });
});

test('text stays text in every table', () => {
  const table = { caption: '50%', heads: ['a', 'b'], rows: [['-3', '@sum|\n\\input{x}']] };
  expect([table.heads, ...table.rows].map(csvLine).join('')).toBe('a,b\r\n-3,"\'@sum|\n\\input{x}"\r\n');
  expect(asMarkdownTable(table)).toContain('| -3 | @sum\\| \\\\input{x} |');
  expect(asLatexTable(table)).toContain('\\textbackslash{}input\\{x\\}');
});

test('a pause keeps the calls that are under way', async () => {
  const { engine, server, start, ended } = await lab((_, count) => {
    if (count === 6) engine.jobs.stop(job.id, 'paused');
    return sleep(30, '<answer>B</answer>');
  });
  const [job] = start({});
  expect(await ended(job)).toMatchObject({ status: 'paused', usage: { calls: server.requests.length } });
  expect((await ended(resumeRun(engine, job.id))).complete).toBe(true);
  expect(server.requests).toHaveLength(20);
});

test('a killed run, resumed, repeats no finished call, though the cache is off', async () => {
  const { workspace, server } = await lab((_, count) => (count <= 9 ? 'No idea.' : () => {}));
  const config = join(scratchFolder(), 'run.json');
  writeFileSync(config, JSON.stringify({ dataset: 'sample', mode: 'completion', cache: false }));
  const { child, finished } = startGeoform('evaluate', '--config', config, '--mode', 'choice', '-w', workspace.folder);
  await expect.poll(() => server.requests.length, { timeout: 30_000 }).toBe(13);
  await expect.poll(() => workspace.all('SELECT 1 FROM calls').length).toBe(9);
  child.kill('SIGKILL');
  await finished;
  const answered = server.requests.splice(0).slice(0, 9).map(identity);
  server.script = () => '<answer>B</answer>';
  const resumed = await startGeoform('runs', 'resume', '2', '-w', workspace.folder, '--json').finished;
  expect(resumed).toMatchObject({
    status: 0,
    lines: [{ complete: true, counts: { unanswered: 9 }, config: { method: { mode: 'choice' } } }],
  });
  expect(server.requests.map(identity).filter((request) => !answered.includes(request))).toHaveLength(11);
  expect(server.requests).toHaveLength(11);
});
