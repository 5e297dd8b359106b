import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WorkClock } from '../../../src/core/runs/evolution/budget.ts';
import { fitsFilter, troublesOf } from '../../../src/core/runs/experiments.ts';
import { planRemoval } from '../../../src/engine/housekeeping/removal-plan.ts';
import { REMOVE_JOB } from '../../../src/engine/housekeeping/remove.ts';
import { rename } from '../../../src/engine/housekeeping/rename.ts';
import { saveProfile } from '../../../src/engine/models/profiles.ts';
import { readEvolution } from '../../../src/engine/runs/evolution/lineage.ts';
import { winnerOptions } from '../../../src/engine/runs/evolution/winner.ts';
import { commandOf } from '../../../src/engine/runs/experiments/config-file.ts';
import { startExperiment, stopExperiment } from '../../../src/engine/runs/experiments/control.ts';
import { planExperiment } from '../../../src/engine/runs/experiments/plan.ts';
import { readExperiment } from '../../../src/engine/runs/experiments/records.ts';
import { reportRuns } from '../../../src/engine/runs/experiments/report.ts';
import { reportRun } from '../../../src/engine/runs/report.ts';
import { listRuns } from '../../../src/engine/runs/results.ts';
import { readRows } from '../../../src/engine/runs/run-rows.ts';
import { runTables } from '../../../src/engine/runs/tables.ts';
import { lab, profileFor } from '../../support/model-runs.ts';
import { fail } from '../../support/model-server.ts';

const ANSWER = '<answer>B</answer>';
const SHORT_SEARCH = { iterations: 1, minibatch: 2, validationSize: 2, holdOut: 3 };
const reportOf = (workspace, id) =>
  reportRuns(
    workspace,
    readExperiment(workspace, id).runs.map((run) => run.id),
  );
const remove = ({ jobs }, ...runs) => jobs.start(REMOVE_JOB, { removal: { runs } }).finished;
const repeated = (workspace, id) => planExperiment(workspace, commandOf(workspace, readExperiment(workspace, id)));

test('every table and chart of an incomplete experiment says so', async () => {
  let refused = 0;
  const { workspace, experiment } = await lab(({ text }) =>
    text.includes('Facts of') && refused++ === 0 ? fail(400, { message: 'Not this one.' }) : ANSWER,
  );
  const { id, runs, status } = await experiment('evaluate', { sample: 3, given: ['nothing', 'source'] });
  expect(status).toBe('incomplete');
  const { sections } = reportOf(workspace, id);
  for (const { table, chart } of sections) {
    expect(table.caption).toMatch(/\(incomplete\)$/);
    for (const text of [table.note, ...(chart ? [chart.warning] : [])])
      expect(text).toMatch(/^Incomplete: 1 of 2 runs/);
  }
  const shapes = sections.find(({ name }) => name === 'shapes');
  expect(shapes.table.rows.map(([head]) => head)).toEqual(['Model alone', "Data set's literals (incomplete)"]);
  expect(shapes.chart.series).toEqual(['Model alone', "Data set's literals"]);
  expect(runTables(workspace, await reportRun(workspace, runs[1].id))[1].note).toMatch(/^Incomplete.* 2 of 3 problems/);
});

describe("removing a grid's first run", () => {
  test('leaves the columns in order, and no gain over another column', async () => {
    const { engine, workspace, server, experiment } = await lab(() => ANSWER);
    saveProfile(workspace, profileFor(server, { name: 'other' }));
    const given = ['nothing', 'source', 'working'];
    const { id, runs } = await experiment('evaluate', {
      sample: 2,
      reasoner: ['lab', 'other'],
      given,
      diagnose: false,
    });
    await remove(engine, id);
    const { columns, rows, note } = reportOf(workspace, id).matrix;
    expect([columns, commandOf(workspace, readExperiment(workspace, id)).options.given]).toEqual([given, given]);
    expect(rows.map(({ cells }) => cells.map((cell) => cell && cell.gain !== null))).toEqual([
      [null, false, false],
      [false, true, true],
    ]);
    expect(note).toContain('over the first column (Model alone)');
    await remove(engine, runs[3].id);
    expect(reportOf(workspace, id).matrix.note).toContain("over the first column (Data set's literals)");
  });

  test('keeps the order where a repeat is left', async () => {
    const { engine, workspace, experiment } = await lab(() => ANSWER);
    const { id } = await experiment('evaluate', {
      sample: 2,
      given: ['nothing', 'source'],
      repeats: 2,
      diagnose: false,
    });
    await remove(engine, id);
    expect(reportOf(workspace, id).matrix.columns).toEqual(['nothing', 'source']);
  });
});

describe('removing an evolution', () => {
  test('names the runs on its test problems, which can still be repeated on them', async () => {
    const { engine, workspace, experiment } = await lab(() => ANSWER);
    const evolution = await experiment('evolve', SHORT_SEARCH);
    const { id } = await experiment('evaluate', { ...winnerOptions(workspace, evolution.id), diagnose: false });
    expect(planRemoval(workspace, { runs: [evolution.id] }).stays.join()).toContain(`Run ${id}, with its results`);
    await remove(engine, evolution.id);
    expect(repeated(workspace, id).runs[0].config.problems).toEqual(readRows(workspace, id).map(({ key }) => key));
  });

  test('announces and takes along the runs that wait for its winner', async () => {
    const { engine, workspace } = await lab(() => sleep(20, ANSWER));
    const options = { dataset: 'sample', result: 'georeform-table-1', ...SHORT_SEARCH };
    const started = startExperiment(engine, planExperiment(workspace, { command: 'paper', options }));
    const [evolution, ...cells] = started.map(({ id }) => id);
    stopExperiment(engine, evolution, 'cancelled');
    await Promise.allSettled(started.map(({ finished }) => finished));
    const { goes } = await remove(engine, evolution);
    expect(goes.filter((line) => line.includes('has not begun'))).toHaveLength(2);
    expect(listRuns(workspace).map(({ config }) => config.after)).toEqual(cells.slice(2).map(() => undefined));
  });
});

test("a paper's table follows a formalization's new name", async () => {
  const { engine, workspace, experiment } = await lab(() => ANSWER);
  await experiment('formalize', { as: 'old', without: ['alignment'] });
  const table = await experiment('paper', { result: 'autogps-table-4', given: 'old', sample: 1 });
  const figure = await experiment('paper', { result: 'autogps-figure-9', diagram: 'old', sample: 1 });
  await rename({ workspace, pool: engine.batchPool }, { dataset: 'sample', forms: 'old', to: 'new' });
  expect(reportOf(workspace, table.id).matrix.rows[0].label).toBe('new, without algebra, Completion');
  expect(repeated(workspace, table.id).runs[0].config.given).toBe('new');
  expect(repeated(workspace, figure.id).runs[0].config.diagram).toBe('new');
});

test("each run's trouble is told, and the same trouble once", () => {
  const run = (id, status, message, more = {}) => ({ id, status, message, counts: { failed: 0 }, ...more });
  const troubles = troublesOf([
    run(1, 'done', '', { complete: true }),
    run(2, 'paused', 'The key is wrong.'),
    run(3, 'done', '', { counts: { failed: 2 } }),
    run(4, 'paused', 'The key is wrong.'),
    run(5, 'running', 'Waiting: no answer.', { isWaiting: true }),
    run(6, 'running', ''),
  ]);
  expect(troubles.map(({ text }) => text)).toEqual([
    'Runs 2, 4 are paused. The key is wrong.',
    'Run 3 is incomplete: 2 problems failed, and the figures leave them out.',
    'Run 5 will go on when the server answers. Waiting: no answer.',
  ]);
});

describe("an evolution's minutes", () => {
  test('stand still for as long as any server is away', () => {
    const now = vi.spyOn(performance, 'now').mockReturnValue(0);
    onTestFinished(() => now.mockRestore());
    const clock = new WorkClock();
    for (const [minute, cause, isWaiting] of [
      [1, 'a', true],
      [5, 'b', true],
      [9, 'a', false],
      [60, 'b', false],
      [62, 'a', false],
    ]) {
      now.mockReturnValue(minute * 60_000);
      clock.setWaiting(cause, isWaiting);
    }
    expect(clock.minutes).toBe(3);
  });

  test('leave out an outage, so that it does not end the search', async () => {
    let isAway = false;
    const { engine, workspace } = await lab((_, count) => {
      isAway ||= count === 2;
      return isAway ? fail(503, 'Away') : ANSWER;
    });
    const options = { dataset: 'sample', ...SHORT_SEARCH, validationSize: 1, budget: { minutes: 30 } };
    const [{ id, finished }] = startExperiment(engine, planExperiment(workspace, { command: 'evolve', options }));
    await vi.waitUntil(() => listRuns(workspace)[0].isWaiting, 20_000);
    const real = performance.now.bind(performance);
    const now = vi.spyOn(performance, 'now').mockImplementation(() => real() + 3_600_000);
    onTestFinished(() => now.mockRestore());
    isAway = false;
    expect(await finished).toMatchObject({ stoppedBy: null });
    expect(readEvolution(workspace, id).steps.at(-1).spent.minutes).toBeLessThan(30);
  });
});

test.each([
  ['evolve', true],
  ['paused', true],
  ['7', true],
  ['8', true],
  ['12', false],
  ['1', false],
  ['2026', true],
  ['2026-12', true],
  ['12-15 qwen', true],
  ['formalize', false],
])('a search for %s finds the evolution: %s', (search, isFound) => {
  const title = 'sample: Choice accuracy, with qwen-8b, seed 142';
  const runs = [{ id: 7, kind: 'evolve', title, served: {} }];
  const listed = { id: 7, kind: 'evolve', status: 'paused', title, setting: title, notes: '', runs };
  expect(fitsFilter({ ...listed, createdAt: '2026-12-15T12:00:00' }, { search })).toBe(isFound);
});
