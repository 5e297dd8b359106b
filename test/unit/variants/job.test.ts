import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { interval95 } from '../../../src/core/grading/statistics.ts';
import { choiceIndex, letteredChoices } from '../../../src/core/problem/fields.ts';
import { WORKING } from '../../../src/core/problem/formalization.ts';
import { describeChanges } from '../../../src/core/problem/variant.ts';
import type { VaryReport } from '../../../src/core/review/varying.ts';
import { evidenceFor } from '../../../src/engine/curation/accounts.ts';
import { filteredProblems } from '../../../src/engine/curation/filtered.ts';
import { saveProfile } from '../../../src/engine/models/profiles.ts';
import { readOrigins } from '../../../src/engine/problems/credits.ts';
import { findDataset, requireDataset } from '../../../src/engine/problems/datasets.ts';
import { drawingOf } from '../../../src/engine/problems/drawings.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { problemKeys, readProblem } from '../../../src/engine/problems/problems.ts';
import { sourceLine } from '../../../src/engine/problems/source-records.ts';
import { originalOf } from '../../../src/engine/problems/variants.ts';
import { commandOf } from '../../../src/engine/runs/experiments/config-file.ts';
import { startExperiment } from '../../../src/engine/runs/experiments/control.ts';
import { planExperiment } from '../../../src/engine/runs/experiments/plan.ts';
import { readExperiment } from '../../../src/engine/runs/experiments/records.ts';
import { reportRuns } from '../../../src/engine/runs/experiments/report.ts';
import { recipeSchema, varySchema } from '../../../src/engine/variants/config.ts';
import { VARY_JOB } from '../../../src/engine/variants/job.ts';
import { previewAmong } from '../../../src/engine/variants/preview.ts';
import { startVarying } from '../../../src/engine/variants/start.ts';
import { storedReading } from '../../../src/engine/vision/readings.ts';
import { geoform } from '../../support/cli.ts';
import { openEngine, scratchFolder } from '../../support/engine.ts';
import { profileFor, serverFor } from '../../support/model-runs.ts';

const COUNT = 2;
const REQUEST = { originals: 'sample', filter: { split: 'val' }, count: COUNT, seed: 5 };

let made: string;
let report: VaryReport;

/** The command makes the variants once, and each test has a copy of that workspace. */
beforeAll(() => {
  made = mkdtempSync(join(tmpdir(), 'geoform-variants-'));
  geoform('import', '--sample', '-w', made);
  const line = `vary sample --as new --split val --count ${COUNT} --seed 5 --jobs 2 --json`;
  const result = geoform(...line.split(' '), '-w', made);
  expect(result.status, result.stderr).toBe(0);
  expect(result.stderr).toContain('Not varied: val/angle-sum: It is not verified');
  [report] = result.lines;
  return () => rmSync(made, { recursive: true, force: true });
}, 120_000);

function opened() {
  const folder = scratchFolder();
  cpSync(made, folder, { recursive: true });
  const engine = openEngine(folder);
  const { workspace } = engine;
  const keysOf = (name: string) => problemKeys(workspace, requireDataset(workspace, name));
  return { engine, workspace, keysOf, context: { workspace, pool: engine.batchPool } };
}

test('every problem gets its variants or a reason, and the preview shows the first of them', async () => {
  const { workspace, keysOf, context } = opened();
  expect(report.varied).toBeGreaterThan(3);
  expect(report.varied + report.unvaried.length).toBe(report.problems);
  const variants = keysOf('new').map((key) => readProblem(workspace, key));
  expect(variants).toHaveLength(report.variants);
  const original = readProblem(workspace, originalOf(workspace, variants[0].key));
  expect(variants[0]).toMatchObject({ id: `${original.id}-v1`, split: 'val', variant: { of: original.id } });
  const preview = await previewAmong(context, [original.key], {
    ...varySchema.parse({ ...REQUEST, dataset: 'x' }),
    count: 1,
  });
  expect(variants[0]).toMatchObject({ text: preview.variants[0].text, choices: preview.variants[0].key.choices });
});

test('separately, the changes take turns', async () => {
  const { keysOf, context } = opened();
  const recipe = recipeSchema.parse({ count: 3, changes: ['names', 'numbers'], separately: true });
  const { variants } = await previewAmong(context, [keysOf('sample')[0]], recipe);
  expect(variants.map(({ changes }) => changes)).toEqual([['numbers'], ['names'], ['numbers']]);
});

test('one worker and a stop in the middle give the same bytes', async () => {
  const { engine, workspace, keysOf } = opened();
  const request = { ...REQUEST, dataset: 'again' };
  const stopping = {
    ...VARY_JOB,
    run: (config, context) =>
      VARY_JOB.run(config, {
        ...context,
        progress: () => findDataset(workspace, 'again') && context.pause('For the test.'),
      }),
  };
  await expect(engine.jobs.start(stopping, varySchema.parse(request)).finished).rejects.toThrow('the same options');
  expect(keysOf('again')).toHaveLength(COUNT);
  expect(() => startVarying(engine, { ...request, seed: 6 })).toThrow(
    'begun with other options (from sample; count 2; seed 5;',
  );
  expect(await startVarying(engine, request).finished).toEqual({ ...report, dataset: 'again' });
  const [first, second] = ['new', 'again'].map((name) => keysOf(name).map((key) => sourceLine(workspace, key)));
  expect(second).toEqual(first);
  expect(() => startVarying(engine, request)).toThrow('There is a data set named "again"');
  const ofVariants = await startVarying(engine, { originals: 'new', dataset: 'none' }).finished;
  expect([ofVariants.unvaried[0].message, findDataset(workspace, 'none')]).toEqual([
    expect.stringContaining('a variant itself'),
    undefined,
  ]);
});

test('a variant is verified without a reading, until its question, labels or picture change', async () => {
  const { engine, workspace, keysOf, context } = opened();
  expect(await filteredProblems(engine, { dataset: 'new', state: 'verified' })).toEqual(keysOf('new'));
  const [problem, other] = keysOf('new').map((key) => readProblem(workspace, key));
  expect(storedReading(workspace, problem.image.hash)).toBeUndefined();
  expect(new Set(Object.values(readOrigins(workspace, problem.key)).map(({ maker }) => maker))).toEqual(
    new Set(['generated']),
  );
  const labels = readPart(workspace, problem.key, WORKING);
  expect(drawingOf(workspace, { ...problem, text: `${problem.text} x = 2` }, labels)).toBeUndefined();
  expect(drawingOf(workspace, { ...problem, image: other.image }, labels)).toBeUndefined();

  const edit = (...args: string[]) => geoform('edit', 'new', problem.id, ...args, '-w', workspace.folder);
  edit('--add', 'Equals(q, 77)');
  expect((await evidenceFor(context, problem.key)).standing).toBe('proved');
  expect(await filteredProblems(engine, { dataset: 'new', state: 'verified' })).not.toContain(problem.key);
  edit('--undo');
  expect(await filteredProblems(engine, { dataset: 'new', state: 'verified' })).toContain(problem.key);
});

test("against a server that knows only the originals' keys, the experiment shows the planted drop", async () => {
  const { engine, workspace, keysOf } = opened();
  const variants = keysOf('new').map((key) => readProblem(workspace, key));
  const originals = [...new Set(variants.map(({ key }) => originalOf(workspace, key)))].map((key) =>
    readProblem(workspace, key),
  );
  const pictures = new Map();
  for (const problem of [...originals, ...variants])
    pictures.set((await workspace.blobs.read(problem.image.hash)).toString('base64'), problem);
  // It can do every variant of the first original and one of the second, and is thrown by the third's new picture.
  const solvable = variants.slice(0, COUNT + 1);
  const server = await serverFor(({ text, images: [image] }) => {
    const isAsked = (each) => text.includes(each.text) && text.includes(letteredChoices(each.choices).join('\n'));
    const pictured = pictures.get(image.split(',')[1]);
    const problem = pictured ?? originals.find(isAsked);
    const isRight = problem.variant ? solvable.includes(problem) : pictured || problem !== originals[2];
    return `<answer>${isRight ? problem.answer : 'BCDA'[choiceIndex(problem.answer)]}</answer>`;
  });
  saveProfile(workspace, profileFor(server));
  const options = { dataset: 'new', withOriginals: true, diagnose: false };
  const started = startExperiment(engine, planExperiment(workspace, { command: 'evaluate', options }));
  await Promise.all(started.map(({ finished }) => finished));
  const experiment = readExperiment(workspace, started[0].id);
  const { matrix, sections } = reportRuns(
    workspace,
    started.map(({ id }) => id),
  );

  const units = originals.length;
  expect(report.short).toEqual([]);
  expect(matrix.heads).toEqual(['Originals', 'Only redrawn', 'Variants']);
  const cells = matrix.rows[0].cells;
  expect(cells.map(({ accuracy }) => accuracy)).toEqual([1, (units - 1) / units, 1.5 / units]);
  expect(cells[2].interval).toEqual(interval95(1.5, units));
  expect(experiment.runs[2].interval.map((end) => end.toFixed(6))).toEqual(
    interval95(1.5, units).map((end) => end.toFixed(6)),
  );
  const rowsOf = (name: string) => sections.find((section) => section.name === name).table.rows;
  const points = (amount: number) => ((100 * amount) / units).toFixed(1);
  expect(
    rowsOf('variants')[0]
      .slice(1)
      .map((cell) => cell.split(' ')[0]),
  ).toEqual([units - 1.5, 1, units - 2.5, 1].map(points));
  const ofKinds = Map.groupBy(variants, ({ variant }) => `lab, Choice: ${describeChanges(variant.changes)}`);
  expect(new Map(rowsOf('changes').map(([name, amount]) => [name, amount]))).toEqual(
    new Map([...ofKinds].map(([name, own]) => [name, own.length])),
  );
  expect(commandOf(workspace, experiment).options).toMatchObject({ ...options, given: ['nothing'] });
});

test('an original that cannot be drawn anew leaves that run, which still ends complete', async () => {
  const { engine, workspace, keysOf } = opened();
  const { id } = readProblem(workspace, originalOf(workspace, keysOf('new')[0]));
  geoform('edit', 'sample', id, '--add', 'Equals(q, 77)', '-w', workspace.folder);
  saveProfile(workspace, profileFor(await serverFor(() => '<answer>A</answer>')));
  const options = { dataset: 'new', withOriginals: true, diagnose: false };
  const started = startExperiment(engine, planExperiment(workspace, { command: 'evaluate', options }));
  await Promise.all(started.map(({ finished }) => finished));
  expect(readExperiment(workspace, started[0].id).runs).toMatchObject(
    [report.varied, report.varied - 1, report.variants].map((total) => ({ total, done: total, complete: true })),
  );
  const { sections } = reportRuns(
    workspace,
    started.map(({ id }) => id),
  );
  expect(sections.find(({ name }) => name === 'variants').table.note).toContain('lacks 1 original that could not');
});
