import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SHARED_PARTS } from '../../../src/core/problem/parts.ts';
import { BULK_FIX_JOB } from '../../../src/engine/curation/bulk-fix.ts';
import { filteredProblems } from '../../../src/engine/curation/filtered.ts';
import { AUDIT_JOB } from '../../../src/engine/curation/job.ts';
import { groundTruth } from '../../../src/engine/problems/as-of.ts';
import { readStanding } from '../../../src/engine/problems/parts.ts';
import { readProblem } from '../../../src/engine/problems/problems.ts';
import { editFields, markProblem, undoOrRedo } from '../../../src/engine/problems/revisions.ts';
import { findProblems, problemRows } from '../../../src/engine/problems/search.ts';
import { reviewOverview } from '../../../src/engine/review/overview.ts';
import { readRun } from '../../../src/engine/runs/results.ts';
import { SOLVE_RUN, solveConfigSchema } from '../../../src/engine/runs/solve-run.ts';
import { builtVersions, hashFiles } from '../../../src/engine/store/code-versions.ts';
import { packagePath } from '../../../src/engine/store/paths.ts';
import { annotator } from '../../support/annotators.ts';
import { scratchFolder } from '../../support/engine.ts';

const dataset = 'sample';
const FIXED = { state: 'fixed', reason: '' };

test('undo takes back my last change, whichever part it touched', async () => {
  const { workspace, problem, retype, literals } = await annotator('one');
  const step = (kind) => undoOrRedo(workspace, problem, SHARED_PARTS, kind, 'one').part;
  retype('12', '21');
  editFields(workspace, problem, { text: 'Reworded' }, 'one');
  editFields(workspace, problem, { answer: 'C' }, 'one');
  markProblem(workspace, problem, FIXED, 'one');
  expect([step('undo'), step('undo')]).toEqual(['review', 'fields']);
  expect(readProblem(workspace, problem)).toMatchObject({ text: 'Reworded', answer: 'B', value: 13 });
  expect([step('undo'), literals().includes('21')]).toEqual(['fields', true]);
  expect([step('undo'), literals().includes('21')]).toEqual(['working', false]);
  expect(() => step('undo')).toThrow(/nothing to undo/);
  expect([1, 2, 3, 4].map(() => step('redo'))).toEqual(['working', 'fields', 'fields', 'review']);
  expect(readStanding(workspace, problem)).toEqual(FIXED);
});

test("undo leaves another person's edit, and refuses where they changed the same thing", async () => {
  const { workspace, problem, retype, literals } = await annotator('one');
  const undo = () => undoOrRedo(workspace, problem, SHARED_PARTS, 'undo', 'one');
  retype('12', '21');
  retype('Find(x)', 'Find(y)', 'two');
  undo();
  expect(literals()).toMatch(/12\).*Find\(y\)/s);
  expect(undo).toThrow(/nothing to undo/);
  retype('12', '21');
  retype('21', '22', 'two');
  expect(undo).toThrow(/someone has changed the same thing/);
  expect(literals()).toContain('22');
});

test("an approval covers its reviewer's own edits, lapses with anyone else's, and holds again if that is undone", async () => {
  const { workspace, problem, retype, figure } = await annotator('one');
  const source = figure();
  retype('12', '21');
  markProblem(workspace, problem, FIXED, 'one');
  retype('21', '22');
  expect(groundTruth(workspace, problem)).toEqual(figure());
  editFields(workspace, problem, { answer: 'A' }, 'two');
  expect(readStanding(workspace, problem)).toEqual({
    state: 'unchecked',
    reason: 'one marked it fixed, but it was changed by two (Edit the answer, value)',
  });
  expect(findProblems(workspace, { dataset, review: ['unchecked'] })).toContain(problem);
  expect(groundTruth(workspace, problem)).toEqual(source);
  undoOrRedo(workspace, problem, SHARED_PARTS, 'undo', 'two');
  expect([readStanding(workspace, problem), groundTruth(workspace, problem)]).toEqual([FIXED, figure()]);
});

test('an approval lapses with a bulk fix or a merge, even by its reviewer', async () => {
  const [one, two] = await Promise.all([annotator('one'), annotator('one')]);
  const { workspace, problem, engine } = one;
  one.retype('Line(A, B)', 'Line(a, b)');
  markProblem(workspace, problem, FIXED, 'one');
  await engine.jobs.start(BULK_FIX_JOB, { dataset, fixes: ['syntax', 'capitals'], author: 'one' }).finished;
  expect(readStanding(workspace, problem)).toMatchObject({
    state: 'unchecked',
    reason: expect.stringContaining('Mechanical fixes'),
  });
  markProblem(workspace, problem, FIXED, 'one');
  two.retype('Find(x)', 'Find(y)');
  await one.receive(two.send());
  expect(readStanding(workspace, problem)).toMatchObject({
    state: 'unchecked',
    reason: expect.stringContaining('Merge'),
  });
});

test('a change to any file that a result rests on changes its version, and no other does', () => {
  const root = scratchFolder();
  for (const folder of ['src', 'resources/models'])
    cpSync(packagePath(folder), join(root, folder), { recursive: true });
  const changedBy = (file) => {
    const hashes = () => Object.values(builtVersions().files).map((files) => hashFiles(root, files));
    const before = hashes();
    appendFileSync(join(root, file), '\n');
    const after = hashes();
    return Object.keys(builtVersions().files).filter((_, index) => after[index] !== before[index]);
  };
  expect(changedBy('src/core/solver/theorems/triangles.ts')).toEqual(['verdict', 'findings', 'proposals']);
  expect(changedBy('src/core/audit/twins.ts')).toEqual(['findings']);
  expect(changedBy('resources/models/reader.onnx')).toEqual(['reading']);
  expect(changedBy('src/cli/edit.ts')).toEqual([]);
});

test("another version's verdicts, findings and runs show as stale, and are computed again when asked for", async () => {
  const { engine, workspace, problem } = await annotator('one');
  const run = engine.jobs.start(SOLVE_RUN, solveConfigSchema.parse({ dataset }));
  await run.finished;
  await engine.jobs.start(AUDIT_JOB, { dataset }).finished;
  const staleness = () => [
    problemRows(workspace, [problem])[0].isOutcomeStale,
    reviewOverview(workspace, dataset).stale,
    readRun(workspace, run.id).isStale,
  ];
  expect(staleness()).toEqual([false, 0, false]);
  workspace.db.exec(`UPDATE problems SET outcome_code = 'old', last_outcome = 'wrong';
    UPDATE audits SET code = 'old', inputs = 'old'; UPDATE jobs SET code = 'old'`);
  expect(staleness()).toEqual([true, 20, true]);
  expect(await filteredProblems(engine, { dataset, state: 'proved' })).toContain(problem);
  expect(await engine.jobs.start(AUDIT_JOB, { dataset }).finished).toMatchObject({ checked: 20 });
  expect(staleness()).toEqual([false, 0, true]);
});
