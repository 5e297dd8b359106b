import { describe, expect, test } from 'vitest';
import { choiceIndex, choiceLetter } from '../../../src/core/problem/fields.ts';
import { usualSplits } from '../../../src/core/runs/papers.ts';
import { requireDataset } from '../../../src/engine/problems/datasets.ts';
import { storeImported } from '../../../src/engine/problems/formalizations.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { problemKeys, readProblem } from '../../../src/engine/problems/problems.ts';
import { writePart } from '../../../src/engine/problems/revisions.ts';
import { originOfForms } from '../../../src/engine/runs/diagram-origin.ts';
import { regrade } from '../../../src/engine/runs/evaluation/regrade.ts';
import { commandOf } from '../../../src/engine/runs/experiments/config-file.ts';
import { planExperiment } from '../../../src/engine/runs/experiments/plan.ts';
import { readExperiment } from '../../../src/engine/runs/experiments/records.ts';
import { reportRuns } from '../../../src/engine/runs/experiments/report.ts';
import { headlineFigures } from '../../../src/engine/runs/tables.ts';
import { lab } from '../../support/model-runs.ts';
import { reportWithRows } from '../../support/run-report.ts';

const reportOf = (workspace, { runs }) =>
  reportRuns(
    workspace,
    runs.map(({ id }) => id),
  );
const keysOf = (workspace) => problemKeys(workspace, requireDataset(workspace, 'sample'));
const planned = (workspace, options) =>
  planExperiment(workspace, { command: 'paper', options: { dataset: 'sample', ...options } });

describe("AutoGPS's measure", () => {
  test('one right sample of three is enough, and a vote needs two', async () => {
    const { engine, workspace, server, experiment } = await lab(() => '');
    const [key] = planExperiment(workspace, { command: 'evaluate', options: { dataset: 'sample', sample: 1 } }).runs[0]
      .config.problems;
    const { answer } = readProblem(workspace, key);
    const wrong = choiceLetter((choiceIndex(answer) + 1) % 4);
    server.script = (_, count) => `<answer>${count === 2 ? answer : wrong}</answer>`;
    const run = await experiment('evaluate', { sample: 1, preset: 'autogps' });
    expect(headlineFigures(await reportWithRows(workspace, run.id))[0]).toMatchObject({
      name: 'pass@3',
      value: '100.0%',
    });
    const { matrix, sections } = reportOf(workspace, run);
    expect(matrix.rows[0].cells[0].accuracy).toBe(1);
    for (const text of [matrix.note, sections[1].table.note, sections[1].chart.caption])
      expect(text).toContain('pass@3');

    expect(await regrade({ workspace, pool: engine.batchPool }, run.id, { measure: 'vote' })).toBe(1);
    expect(reportOf(workspace, run).matrix).toMatchObject({ note: expect.stringContaining('majority of 3') });
    expect([(await reportWithRows(workspace, run.id)).accuracy, server.requests.length]).toEqual([0, 3]);
  });

  test("the solver's open Choice problems are guessed, and counted apart from the proved", async () => {
    const { workspace, experiment } = await lab(() => '');
    const table = await experiment('paper', { result: 'autogps-table-2' });
    const report = await reportWithRows(workspace, table.id);
    const open = report.rows.filter(({ answer }) => answer === null).length;
    const [proved, guessed] = [report.counts.right / report.total, open / 4 / report.total];
    expect(open).toBeGreaterThan(0);
    expect(report.accuracy).toBe(proved);
    expect(headlineFigures(report).map(({ name }) => name)).toEqual(
      expect.arrayContaining(['Right with guesses', 'Right by proof']),
    );
    const { matrix, sections } = reportOf(workspace, table);
    expect(matrix.rows[0].cells[0]).toMatchObject({
      accuracy: expect.closeTo(proved + guessed),
      guessed: expect.closeTo(guessed),
      marks: [expect.stringMatching(/proved \+ .* guessed/)],
    });
    expect(sections[0].table.rows[1].at(-1)).toBe((100 * guessed).toFixed(1));
    expect(sections[0].table.note).toMatch(/Choice.*blind guess/);

    // A run from before there was a choice keeps its figure.
    workspace.run("UPDATE jobs SET config = json_remove(config, '$.method.measure', '$.method.unsolved')");
    expect(reportOf(workspace, table).matrix.rows[0].cells[0]).toMatchObject({ accuracy: proved, marks: [] });
  });

  test('a paper that was graded again is repeated with its new scoring', async () => {
    const { engine, workspace, experiment } = await lab(() => '');
    const { id } = await experiment('paper', { result: 'autogps-table-2', sample: 2 });
    await regrade({ workspace, pool: engine.batchPool }, id, { rule: 'standard', unsolved: 'wrong' });
    const { runs } = planExperiment(workspace, commandOf(workspace, readExperiment(workspace, id)));
    expect(runs[0].config.method).toMatchObject({ rule: 'standard', unsolved: 'wrong' });
  });
});

describe('what a result was given', () => {
  test('every table and chart says whether the diagram literals were annotated', async () => {
    const { workspace, experiment } = await lab(() => '<answer>B</answer>');
    await experiment('formalize', { as: 'drafted', without: ['alignment'] });
    await experiment('formalize', { as: 'stated', without: ['alignment'], diagramOrigin: 'predicted' });
    for (const key of keysOf(workspace))
      storeImported(workspace, key, { name: 'theirs', content: readPart(workspace, key, 'source'), flags: [] }, 'a');
    const grid = await experiment('evaluate', {
      sample: 2,
      given: ['nothing', 'source', 'drafted', 'stated', 'theirs'],
    });
    const { sections, provenance } = reportOf(workspace, grid);
    const note = `“Data set's literals” and “drafted”: annotated diagram literals. “stated”: predicted diagram literals. “theirs”: diagram literals of unknown origin.`;
    for (const { table, chart } of sections)
      for (const text of [table.note, chart?.caption ?? note]) expect(text).toContain(note);
    expect(provenance.rows).toContainEqual(['Given', expect.stringContaining('stated: predicted')]);

    const { id } = await experiment('solve', { forms: 'theirs', split: 'val', diagramOrigin: 'annotated' });
    expect((await reportWithRows(workspace, id)).diagramOrigin).toBe('annotated');
  });

  test("the parser's draft in the working formalization is predicted", async () => {
    const { workspace } = await lab(() => '');
    const [problem] = keysOf(workspace);
    const content = readPart(workspace, problem, 'source');
    const bare = { ...content, literals: [] };
    storeImported(workspace, problem, { name: 'source', content: bare, flags: [] }, 'a');
    const origin = () => originOfForms(workspace, [problem], 'working');
    expect(origin()).toBe('none');
    const change = { problem, part: 'working', label: 'Edit' };
    writePart(workspace, { ...change, before: bare, content, machine: 'diagram parser' }, 'ada');
    expect(origin()).toBe('predicted');
    writePart(
      workspace,
      { ...change, before: content, content: { ...content, literals: content.literals.slice(1) } },
      'ada',
    );
    expect(origin()).toBe('mixed');
  });

  test.each(['georeform-table-2', 'georeform-figure-3', 'georeform-figure-4'])(
    "%s compares the parsers' output, unless other formalizations are given",
    async (result) => {
      const { workspace } = await lab(() => '');
      const { runs } = planned(workspace, { result });
      const writers = runs.filter(({ kind }) => kind === 'formalize').map(({ config }) => config);
      expect(writers).toHaveLength(result === 'georeform-figure-4' ? 1 : 2);
      for (const writer of writers)
        expect(writer).toMatchObject({
          parsesDiagrams: true,
          diagramOrigin: 'predicted',
          problems: runs[0].config.test,
        });
      const givens = (plan) => plan.runs.map(({ config }) => config.given);
      expect(givens({ runs })).not.toContain('source');
      expect(givens(planned(workspace, { result, given: 'source' }))).toContain('source');
    },
  );
});

describe("a paper's splits", () => {
  test.each([
    [['test', 'train', 'val'], undefined, 'train', 'val'],
    [['test', 'train', 'val'], 'val', 'train', 'train'],
    [['train', 'val'], 'train', 'val', 'val'],
    [['dev', 'part-1', 'Test'], undefined, 'part-1', 'dev'],
    [['test'], undefined, undefined, undefined],
  ])('of %j, testing on %s, train on %s and validate on %s', (splits, split, trainSplit, validationSplit) => {
    expect(usualSplits(splits, { split })).toEqual({ trainSplit, validationSplit });
  });

  test('a small split that has to serve for training and validation is halved', async () => {
    const { workspace } = await lab(() => '');
    const { training, validation } = planned(workspace, { result: 'georeform-table-1', split: 'val' }).runs[0].config;
    expect([0, 1]).toContain(training.length - validation.length);
  });

  test('problems can be held out of training beside a test split, and an error names its field', async () => {
    const { workspace } = await lab(() => '');
    workspace.run("UPDATE problems SET split = 'test' WHERE key = ?", keysOf(workspace)[0]);
    expect(planned(workspace, { result: 'georeform-table-2', holdOut: 3 }).problems).toBe(3);
    expect(() => planned(workspace, { result: 'georeform-table-1', reasoner: [] })).toThrow(
      'Reasoners: expected at least one',
    );
  });
});
