import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { drawSample, randomStream } from '../../../src/core/common/random.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { filteredProblems } from '../../../src/engine/curation/filtered.ts';
import { listDatasets } from '../../../src/engine/datasets/overview.ts';
import { assign } from '../../../src/engine/problems/assignments.ts';
import { readFormalization } from '../../../src/engine/problems/formalizations.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { readProblem, sourceFields } from '../../../src/engine/problems/problems.ts';
import { editFields, markProblem, writePart } from '../../../src/engine/problems/revisions.ts';
import { findProblems, problemRows } from '../../../src/engine/problems/search.ts';
import { readRun } from '../../../src/engine/runs/results.ts';
import { workRows } from '../../../src/engine/runs/rows.ts';
import { SOLVE_RUN, solveConfigSchema } from '../../../src/engine/runs/solve-run.ts';
import { annotator } from '../../support/annotators.ts';
import { openEngine } from '../../support/engine.ts';
import { reportWithRows } from '../../support/run-report.ts';
import { storedWorkspace } from '../../support/stored-workspace.ts';

const dataset = 'sample';
const author = 'tester';
const config = solveConfigSchema.parse({ dataset });
const squeezed = (text: string) => text.replaceAll(' ', '').toLowerCase();

/** Compares what the triggers keep with what the problems themselves say. */
function expectListingsTrue(workspace) {
  const problems = workspace.all('SELECT key FROM problems WHERE dataset = 1 ORDER BY position').map(({ key }) => {
    const [working, source] = ['working', 'source'].map((name) => readFormalization(workspace, key, name).content);
    const problem = readProblem(workspace, key);
    const { text, split } = sourceFields(workspace, key);
    const edited = !isDeepStrictEqual(working, source);
    return {
      ...problem,
      literals: literalTexts(working),
      edited: edited || text !== problem.text || split !== problem.split,
    };
  });
  const expectFound = (filter, passes) =>
    expect(findProblems(workspace, { dataset, ...filter }), JSON.stringify(filter)).toEqual(
      problems.filter(passes).map(({ key }) => key),
    );
  expectFound({ state: 'edited' }, ({ edited }) => edited);
  expectFound({ shape: 'Circle', split: 'val' }, ({ shapes, split }) => shapes.includes('Circle') && split === 'val');
  for (const search of ['zebra', 'Line(a,  B)', '"%', 'x)find', 'Q', 'é√', 'ÿ'])
    expectFound({ search }, ({ id, text, literals }) =>
      [id, text, ...literals].some((each) => squeezed(each).includes(squeezed(search))),
    );
  expect(listDatasets(workspace)[0]).toMatchObject({
    edited: problems.filter(({ edited }) => edited).length,
    splits: [...Map.groupBy(problems, ({ split }) => split)].map(([name, own]) => ({ name, problems: own.length })),
  });
}

test('lists, searches and counts follow every kind of edit', async () => {
  const { workspace } = await annotator('one');
  const random = randomStream(1);
  const write = (key, content) =>
    writePart(workspace, { problem: key, part: 'working', kind: 'edit', label: 'Edit', content }, author);
  const changes = [
    (key) => editFields(workspace, key, { split: ['val', 'extra'][key % 2] }, author),
    (key) => editFields(workspace, key, { text: 'A ze bra é √' }, author),
    (key) => editFields(workspace, key, sourceFields(workspace, key), author),
    (key) => markProblem(workspace, key, { state: 'accepted', reason: '' }, author),
    (key) => write(key, { ...readPart(workspace, key, 'working'), literals: [{ text: 'Q"%', origin: 'text' }] }),
    // Of the same length as the source, and once with its keys in another order.
    (key) =>
      write(
        key,
        JSON.parse(JSON.stringify(readFormalization(workspace, key, 'source').content).replace('Find', 'Fond')),
      ),
    (key) =>
      write(key, Object.fromEntries(Object.entries(readFormalization(workspace, key, 'source').content).reverse())),
  ];
  for (let step = 0; step < 80; step++) {
    drawSample(changes, 1, random)[0](1 + Math.floor(random() * 4));
    expectListingsTrue(workspace);
  }
  expect(workspace.all('SELECT * FROM problem_counts WHERE problems <= 0')).toEqual([]);
  assign(workspace, [2, 5], 'two');
  assign(workspace, [5], 'one');
  expect(listDatasets(workspace)[0].assignees).toEqual(['one', 'two']);
  expect(findProblems(workspace, { dataset, assignee: 'two' })).toEqual([2, 5]);
});

test('a migration fills the listings and the counts of runs', () => {
  const { workspace } = openEngine(storedWorkspace());
  expectListingsTrue(workspace);
  expect(findProblems(workspace, { dataset, state: 'edited' })).not.toEqual([]);
  expect(findProblems(workspace, { dataset, state: 'right' })).not.toEqual([]);
  for (const { run, right } of workspace.all(
    `SELECT run, sum(outcome = 'right') AS "right" FROM run_rows GROUP BY run`,
  ))
    expect(readRun(workspace, run).counts.right).toBe(right);
});

test("an outcome is forgotten when the problem's formalization or key changes", async () => {
  const { engine, workspace, problem, retype } = await annotator('one');
  await engine.jobs.start(SOLVE_RUN, config).finished;
  const outcomes = () => problemRows(workspace, [problem, 2, 3]).map(({ outcome }) => outcome);
  expect(outcomes()).toEqual(['right', 'wrong', 'right']);
  retype('12', '13');
  editFields(workspace, 2, { value: 1 }, author);
  expect(outcomes()).toEqual([null, null, 'right']);
});

test('a filter by outcome goes by the problems as they now stand, with or without a run', async () => {
  const { engine, workspace, problem, retype } = await annotator('one');
  const unproved = () => filteredProblems(engine, { dataset, state: 'unproved' });
  const before = await unproved();
  expect(before).toContain(2);
  retype('12', '13');
  const content = readPart(workspace, 2, 'working');
  const mended = JSON.parse(JSON.stringify(content).replace(', 84)', ', 48)'));
  writePart(workspace, { problem: 2, part: 'working', kind: 'edit', label: 'Edit', content: mended }, author);
  expect(await unproved()).toEqual([problem, ...before.filter((key) => key !== 2)]);
  expect(await filteredProblems(engine, { dataset, state: 'right' })).toEqual(
    await filteredProblems(engine, { dataset, state: 'proved' }),
  );
});

test('a run that is stopped before it has all its rows gets them when it resumes', async () => {
  const { engine, workspace } = await annotator('one');
  workspace.run(
    `WITH RECURSIVE copies (n) AS (SELECT 20 UNION ALL SELECT n + 1 FROM copies WHERE n < 5099)
     INSERT INTO problems (dataset, position, id, split, text, choices, choice_values, shapes, goals)
     SELECT 1, n, n, 'more', '', '[]', '[]', '["Circle"]', '["Area"]' FROM copies`,
  );
  const byParity = async ({ key }) => ({ outcome: key % 2 ? 'right' : 'unsolved', value: null, ms: key });
  const kind = { ...SOLVE_RUN, run: (_, context) => workRows(context, { forms: 'working', width: 1 }, byParity) };
  const { id, finished } = engine.jobs.start(kind, config);
  engine.jobs.stop(id, 'cancelled');
  await expect(finished).rejects.toThrow();
  expect(workspace.get('SELECT count(*) AS pinned FROM run_rows').pinned).toBeLessThan(5100);
  expect(readRun(workspace, id)).toMatchObject({ total: 5100, done: 0, complete: false });

  await engine.jobs.resume(kind, id).finished;
  const { rows, ...figures } = await reportWithRows(workspace, id);
  expect(figures).toMatchObject({ complete: true, counts: { right: 2550, unsolved: 2550 }, medianMs: 2550.5 });
  expect(figures.groups.flatMap(({ keys }) => keys).sort((a, b) => a - b)).toEqual(rows.map(({ key }) => key));
});
