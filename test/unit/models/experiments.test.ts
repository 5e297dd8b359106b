import { parseHTML } from 'linkedom';
import { describe, expect, test, vi } from 'vitest';
import { pairedInterval95 } from '../../../src/core/grading/statistics.ts';
import { RESULT_FORMAT_NAMES } from '../../../src/core/runs/evaluation/settings.ts';
import { bestOf } from '../../../src/core/runs/evolution/step.ts';
import { fitsFilter } from '../../../src/core/runs/experiments.ts';
import { PAPER_RESULT_NAMES } from '../../../src/core/runs/papers.ts';
import { REMOVE_JOB } from '../../../src/engine/housekeeping/remove.ts';
import { drawChart } from '../../../src/engine/images/chart.ts';
import { assignRole, saveProfile } from '../../../src/engine/models/profiles.ts';
import { readProblem } from '../../../src/engine/problems/problems.ts';
import { regrade } from '../../../src/engine/runs/evaluation/regrade.ts';
import { readEvolution } from '../../../src/engine/runs/evolution/lineage.ts';
import { winnerOptions } from '../../../src/engine/runs/evolution/winner.ts';
import { commandOf } from '../../../src/engine/runs/experiments/config-file.ts';
import { resumeExperiment, startExperiment, stopExperiment } from '../../../src/engine/runs/experiments/control.ts';
import { planExperiment } from '../../../src/engine/runs/experiments/plan.ts';
import { describeExperiment, listExperiments, readExperiment } from '../../../src/engine/runs/experiments/records.ts';
import { chartToDraw, reportRuns } from '../../../src/engine/runs/experiments/report.ts';
import { exportResults } from '../../../src/engine/runs/export.ts';
import { savePolicy } from '../../../src/engine/runs/policies/library.ts';
import { readRows } from '../../../src/engine/runs/run-rows.ts';
import { packageVersion } from '../../../src/engine/store/paths.ts';
import { lab, profileFor } from '../../support/model-runs.ts';
import { fail, TOO_LONG } from '../../support/model-server.ts';
import { policySensitiveModels } from '../../support/scripted-models.ts';

const ANSWER = '<answer>B</answer>';
const idsOf = ({ runs }) => runs.map(({ id }) => id);
const isDescribing = ({ text }) => !/^Solve|<current>/.test(text) && !text.includes('<current>');
const SHORT_SEARCH = { iterations: 3, minibatch: 6, validationSize: 4 };

describe('a grid', () => {
  test('shares each description, names how it was made, and is regraded, repeated and removed as a whole', async () => {
    const { engine, workspace, server, experiment } = await lab((seen, count) =>
      isDescribing(seen) ? `Description ${count}` : ANSWER,
    );
    server.root = '/weights/one';
    savePolicy(workspace, { name: 'mine', text: 'Describe it.', origin: 'a test' }, false);
    const options = {
      sample: 4,
      given: ['nothing', 'policy:mine'],
      mode: ['choice', 'completion'],
      repeats: 2,
      cache: false,
      title: '50% & <more>',
    };
    expect(planExperiment(workspace, { command: 'evaluate', options: { dataset: 'sample', ...options } }).calls).toBe(
      2 * (4 + 16),
    );
    const grid = await experiment('evaluate', options);
    expect(grid).toMatchObject({ status: 'done', title: '50% & <more>', runs: { length: 8 } });
    expect([server.requests.length, server.requests.filter(isDescribing).length]).toEqual([40, 8]);
    expect(reportRuns(workspace, idsOf(grid)).matrix.rows[0].cells[1]).toMatchObject({
      problems: 4,
      spread: 0,
      gain: { gain: 0 },
      runs: { length: 2 },
    });

    const { chart, provenance } = chartToDraw(reportRuns(workspace, idsOf(grid)), undefined);
    const svg = Buffer.from(drawChart({ chart, provenance, format: 'svg' })).toString();
    expect(svg).toContain('50% &amp; &lt;more&gt;');
    const texts = [
      parseHTML(svg).document.documentElement.textContent,
      ...(await Promise.all(RESULT_FORMAT_NAMES.map((format) => exportResults(engine, idsOf(grid), format)))),
    ];
    for (const text of texts)
      for (const named of [
        /weights\/one/,
        /temperature 0.7/,
        /43/,
        /policy:mine/,
        /Within 1/,
        /revision/,
        packageVersion(),
      ])
        expect(text).toMatch(named);

    await regrade({ workspace, pool: engine.batchPool }, grid.runs[3].id, { rule: 'autogps' });
    expect(new Set(readExperiment(workspace, grid.id).runs.map(({ config }) => config.method.rule))).toEqual(
      new Set(['autogps']),
    );

    savePolicy(workspace, { name: 'mine', text: 'Something else.', origin: 'a test' }, true);
    saveProfile(workspace, profileFor(server, { temperature: 1.5 }));
    const { command, options: saved } = JSON.parse(
      JSON.stringify(commandOf(workspace, readExperiment(workspace, grid.id))),
    );
    const again = await experiment(command, saved);
    const sent = (requests) =>
      requests
        .filter(isDescribing)
        .map(({ body }) => JSON.stringify(body))
        .sort();
    expect(sent(server.requests.slice(40))).toEqual(sent(server.requests.slice(0, 40)));

    describeExperiment(workspace, again.id, { title: '', notes: 'After the holidays' });
    expect(
      listExperiments(workspace).filter((each) => fitsFilter(each, { search: 'HOLIDAYS weights/one' })),
    ).toMatchObject([{ id: again.id, title: again.setting }]);
    await engine.jobs.start(REMOVE_JOB, { removal: { runs: idsOf(grid) } }).finished;
    expect(workspace.all('SELECT key FROM experiments')).toEqual([{ key: again.id }]);
  });

  test('runs under different rules are marked, and get no gain', async () => {
    const { workspace, evaluate } = await lab(() => ANSWER);
    const runs = [await evaluate(), await evaluate({ given: 'source', rule: 'autogps' })];
    expect(
      reportRuns(
        workspace,
        runs.map(({ id }) => id),
      ).matrix.rows[0].cells,
    ).toMatchObject([{ marks: ['within 1%'] }, { marks: [expect.stringContaining('10%')], gain: null }]);
  });
});

test('a paired interval widens with disagreement, and is never a point', () => {
  const differences = (better, worse, same) => [
    ...Array(better).fill(1),
    ...Array(worse).fill(-1),
    ...Array(same).fill(0),
  ];
  // By hand: (20 - 5) / 102 ± 1.96 √((26 - 225 / 102) / 102²).
  expect(pairedInterval95(differences(20, 5, 75)).map((end) => end.toFixed(4))).toEqual(['0.0533', '0.2408']);
  expect(pairedInterval95(differences(0, 0, 10))[1]).toBeGreaterThan(0.1);
});

describe('the papers', () => {
  test('every table and figure can be planned, with all cells on the same problems', async () => {
    const { workspace } = await lab(() => ANSWER);
    for (const result of PAPER_RESULT_NAMES) {
      const { runs, problems } = planExperiment(workspace, {
        command: 'paper',
        options: { result, dataset: 'sample', sample: 3 },
      });
      const cells = runs.filter(({ kind }) => kind === 'evaluate');
      expect([result, problems, runs.length > 0]).toEqual([result, 3, true]);
      expect(new Set(cells.map(({ config }) => config.problems.join())).size).toBe(
        result === 'georeform-table-4' ? 0 : 1,
      );
    }
  });

  test('a table waits for its evolution, through a pause, and is scored on problems that it never saw', async () => {
    const { engine, workspace, server } = await lab(() => ANSWER);
    server.script = policySensitiveModels(workspace.folder);
    const plan = planExperiment(workspace, {
      command: 'paper',
      options: { result: 'georeform-figure-4', dataset: 'sample', ...SHORT_SEARCH },
    });
    const started = startExperiment(engine, plan);
    await vi.waitUntil(() => server.requests.length > 5, 10_000);
    stopExperiment(engine, started[0].id, 'paused');
    await Promise.allSettled(started.map(({ finished }) => finished));
    expect(readExperiment(workspace, started[0].id).status).toBe('paused');
    await Promise.all(resumeExperiment(engine, started[0].id).map(({ finished }) => finished));

    const done = readExperiment(workspace, started[0].id);
    const { steps, config } = readEvolution(workspace, done.id);
    expect(done.runs.at(-1).config.method.given).toEqual({ policy: bestOf(steps).policy });
    expect(
      readRows(workspace, done.runs.at(-1).id)
        .map(({ key }) => key)
        .sort(),
    ).toEqual(config.test.toSorted());
    expect(server.requests.length).toBeLessThanOrEqual(plan.calls);
    expect(reportRuns(workspace, idsOf(done)).sections[0].name).toBe('shapes');
  });
});

test('an evolution ends despite a refused test problem, and its winner is evaluated with its own text and models', async () => {
  const { workspace, server, experiment } = await lab(() => ANSWER);
  const options = { ...SHORT_SEARCH, iterations: 1, holdOut: 3, finalReport: true, objective: 'completion' };
  const [refused] = planExperiment(workspace, { command: 'evolve', options: { dataset: 'sample', ...options } }).runs[0]
    .config.test;
  const { text, id: name } = readProblem(workspace, refused);
  server.script = (seen) =>
    seen.text.includes(text) && seen.text.includes('Facts of') ? fail(400, { message: TOO_LONG[0] }) : ANSWER;
  const { id } = await experiment('evolve', options);
  const { status, result, config } = readEvolution(workspace, id);
  expect([status, result]).toMatchObject(['done', { report: { problems: 2 }, refused: [{ id: name }] }]);

  savePolicy(workspace, { name: result.winner, text: 'An impostor.', origin: 'a test' }, true);
  saveProfile(workspace, profileFor(server, { name: 'other', model: 'other' }));
  assignRole(workspace, 'reasoner', 'other');
  const { runs } = planExperiment(workspace, { command: 'evaluate', options: winnerOptions(workspace, id) });
  expect(runs[1].config).toMatchObject({
    method: { mode: 'completion', given: { policy: config.initialPolicy } },
    reasoner: config.reasoner,
    formalizer: config.formalizer,
  });
});
