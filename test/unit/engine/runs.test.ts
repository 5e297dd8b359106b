import { once } from 'node:events';
import { expect, test } from 'vitest';
import { TaskTimeout } from '../../../src/engine/jobs/pool.ts';
import { readJob } from '../../../src/engine/jobs/records.ts';
import { requireProblemKey } from '../../../src/engine/problems/problems.ts';
import { editFields, writePart } from '../../../src/engine/problems/revisions.ts';
import { findProblems } from '../../../src/engine/problems/search.ts';
import { compareRuns, listRuns } from '../../../src/engine/runs/results.ts';
import { SOLVE_RUN, solveConfigSchema } from '../../../src/engine/runs/solve-run.ts';
import { engineWithSample, openEngine } from '../../support/engine.ts';
import { figureOf } from '../../support/figures.ts';
import { reportWithRows } from '../../support/run-report.ts';

const config = (more = {}) => solveConfigSchema.parse({ dataset: 'sample', ...more });
const outcomes = (report) => Object.fromEntries(report.rows.map(({ id, outcome }) => [id, outcome]));

async function solved(engine, more) {
  const { id, finished } = engine.jobs.start(SOLVE_RUN, config(more));
  await finished;
  return reportWithRows(engine.workspace, id);
}

test("a run finds the sample's planted errors", async () => {
  const engine = await engineWithSample();
  const report = await solved(engine);
  expect(outcomes(report)).toMatchObject({
    'angle-sum': 'wrong',
    // Its misspelt predicate has one obvious mending.
    parallelogram: 'right',
    'rectangle-diagonal': 'inconsistent',
  });
  expect(report).toMatchObject({ status: 'done', total: 20, counts: { right: 18 }, accuracy: 0.9 });
  expect(report.byGoal.reduce((total, goal) => total + goal.total, 0)).toBe(20);
  expect(findProblems(engine.workspace, { dataset: 'sample', state: 'wrong' })).toEqual([
    requireProblemKey(engine.workspace, 'sample', 'angle-sum'),
  ]);
});

test('a cancelled run resumes on the inputs it began with', async () => {
  const engine = await engineWithSample();
  const { workspace, jobs } = engine;
  const { id, finished } = jobs.start(SOLVE_RUN, config());
  jobs.stop(id, 'cancelled');
  await expect(finished).rejects.toThrow(/cancelled/);
  expect(await reportWithRows(workspace, id)).toMatchObject({ status: 'cancelled', done: 0 });

  const problem = requireProblemKey(workspace, 'sample', 'chord');
  writePart(workspace, { problem, part: 'working', label: '', content: figureOf(['Find(x)']) }, 'tester');
  editFields(workspace, problem, { answer: 'A' }, 'tester');
  await openEngine(workspace.folder).jobs.resume(SOLVE_RUN, id).finished;
  expect(outcomes(await reportWithRows(workspace, id)).chord).toBe('right');
  expect(compareRuns(workspace, id, (await solved(engine)).id)).toMatchObject({
    shared: 20,
    fixed: [],
    broke: [{ id: 'chord' }],
  });
});

test('resuming does only the rows that are missing', async () => {
  const engine = await engineWithSample();
  const { id, rows } = await solved(engine, { split: 'val' });
  engine.workspace.run('UPDATE run_rows SET ms = -1');
  engine.workspace.run('UPDATE run_rows SET outcome = NULL WHERE problem = ?', rows[0].key);
  await engine.jobs.resume(SOLVE_RUN, id).finished;
  expect((await reportWithRows(engine.workspace, id)).rows.filter(({ ms }) => ms >= 0)).toMatchObject([
    { key: rows[0].key },
  ]);
});

test('an ablation reaches the solver', async () => {
  const report = await solved(await engineWithSample(), { without: ['deduction'] });
  expect(report.counts.right).toBeLessThan(8);
});

test('a problem that cannot be read fails its own row, and resuming does it once it is mended', async () => {
  const engine = await engineWithSample();
  const setChoices = (json) => engine.workspace.run("UPDATE problems SET choices = ? WHERE id = 'chord'", json);
  const choices = engine.workspace.value("SELECT choices FROM problems WHERE id = 'chord'");
  setChoices('[cut off');
  const report = await solved(engine);
  expect(report).toMatchObject({ status: 'done', done: 20, complete: false, counts: { failed: 1 } });
  expect(report.rows.find(({ id }) => id === 'chord')).toMatchObject({
    outcome: 'failed',
    message: expect.stringMatching(/JSON/),
  });
  setChoices(choices);
  await engine.jobs.resume(SOLVE_RUN, report.id).finished;
  expect(outcomes(await reportWithRows(engine.workspace, report.id)).chord).toBe('right');
});

test('a run that cannot start says why and leaves no record', async () => {
  const { workspace, jobs } = await engineWithSample();
  expect(() => jobs.start(SOLVE_RUN, config({ split: 'test' }))).toThrow(/no split "test"/);
  expect(() => jobs.start(SOLVE_RUN, config({ forms: 'gpt' }))).toThrow(/no formalizations named "gpt"/);
  expect(listRuns(workspace)).toEqual([]);
});

test('a job has one owner, and another process can cancel it', async () => {
  const owner = openEngine();
  const other = openEngine(owner.workspace.folder);
  const waiting = { name: 'wait', run: (_, { signal }) => once(signal, 'abort').then(() => signal.throwIfAborted()) };
  const { id, finished } = owner.jobs.start(waiting, {});
  expect(() => other.jobs.resume(waiting, id)).toThrow(/still running/);
  other.jobs.stop(id, 'cancelled');
  await expect(finished).rejects.toThrow(/cancelled/);
  other.workspace.run("UPDATE jobs SET status = 'running', heartbeat = 0");
  expect(readJob(other.workspace, id).status).toBe('interrupted');
});

test('a worker that does not answer in time costs only its own task', async () => {
  const { batchPool } = openEngine();
  const task = { pairs: [], mode: 'raw' };
  await expect(batchPool.run('similarity', task, { timeoutMs: 1 })).rejects.toThrow(TaskTimeout);
  expect(await batchPool.run('similarity', task)).toEqual([]);
});
