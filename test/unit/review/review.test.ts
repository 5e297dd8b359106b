import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ConflictError } from '../../../src/core/common/errors.ts';
import { renamePoint } from '../../../src/core/editing/figure-edits.ts';
import { filteredProblems } from '../../../src/engine/curation/filtered.ts';
import { AUDIT_JOB } from '../../../src/engine/curation/job.ts';
import { compareSplit, comparisonSchema } from '../../../src/engine/datasets/comparison/split.ts';
import { IMPORT_JOB, SAMPLE } from '../../../src/engine/datasets/jobs.ts';
import { groundTruth } from '../../../src/engine/problems/as-of.ts';
import { addComment, readComments } from '../../../src/engine/problems/comments.ts';
import { readProblem, sourceFields } from '../../../src/engine/problems/problems.ts';
import { editFields, markProblem, writePart } from '../../../src/engine/problems/revisions.ts';
import { findProblems, problemRows } from '../../../src/engine/problems/search.ts';
import { measureAgreement, pickAnnotation } from '../../../src/engine/review/agreement.ts';
import { blindRows, findBlind } from '../../../src/engine/review/blind-list.ts';
import { openBlind } from '../../../src/engine/review/open-problem.ts';
import { reviewOverview } from '../../../src/engine/review/overview.ts';
import { annotator } from '../../support/annotators.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';

const dataset = 'sample';

test('the queue is in order of suspicion, and a fix or a state takes a problem off its top', async () => {
  const { engine, workspace, problem, retype } = await annotator('one', 'angle-sum');
  await engine.jobs.start(AUDIT_JOB, { dataset }).finished;
  const queue = async (more = {}) =>
    problemRows(workspace, await filteredProblems(engine, { dataset, order: 'queue', review: ['unchecked'], ...more }));
  const suspicions = (await queue()).map(({ suspicion }) => suspicion);
  expect(suspicions).toEqual(suspicions.toSorted((a, b) => b - a));
  const errors = await queue({ severity: 'error' });
  expect(errors.map(({ key }) => key)).toContain(problem);
  const { kind } = errors[0].finding;
  const counted = reviewOverview(workspace, dataset).findings.find((each) => each.kind === kind);
  expect(await queue({ finding: kind, severity: 'error' })).toHaveLength(counted.problems);

  retype('84', '48');
  const left = await queue({ severity: 'error' });
  expect(left).toEqual(errors.filter(({ key }) => key !== problem));
  markProblem(workspace, left[0].key, { state: 'discuss', reason: '' }, 'one');
  expect(await queue({ severity: 'error' })).toEqual(left.slice(1));
  expect(reviewOverview(workspace, dataset).states).toMatchObject({ unchecked: 19, discuss: 1 });
});

test('edited fields keep their source, and a stale or senseless edit is refused', async () => {
  const { workspace, problem } = await annotator('one');
  const edit = (change) => editFields(workspace, problem, change, 'one');
  const edited = () => findProblems(workspace, { dataset, state: 'edited' });
  edit({ answer: 'C' });
  edit({ split: 'test' });
  expect(readProblem(workspace, problem)).toMatchObject({ answer: 'C', value: 15, split: 'test' });
  expect(sourceFields(workspace, problem)).toMatchObject({ answer: 'B', value: 13, split: 'val' });
  expect(edited()).toEqual([problem]);
  const before = sourceFields(workspace, problem);
  expect(() =>
    writePart(
      workspace,
      { problem, part: 'fields', label: 'Late', before, content: { ...before, text: 'Late' } },
      'two',
    ),
  ).toThrow(ConflictError);
  expect(() => edit({ answer: 'E' })).toThrow(/choices are A to D/);
  expect(() => edit({ split: '' })).toThrow(/needs a name/);
  edit({ answer: 'B', split: 'val' });
  expect(edited()).toEqual([]);
});

test('the ground truth is the working formalization only while review approves it', async () => {
  const { engine, workspace, problem, figure, retype } = await annotator('one');
  const source = figure();
  retype('12', '21');
  const worst = async (config) =>
    (await compareSplit({ workspace, pool: engine.batchPool }, comparisonSchema.parse({ dataset, ...config })))
      .problems[0].jaccard;
  for (const [state, isApproved] of [
    ['discuss', false],
    ['accepted', true],
    ['excluded', false],
    ['fixed', true],
  ]) {
    markProblem(workspace, problem, { state, reason: 'because' }, 'one');
    expect(groundTruth(workspace, problem)).toEqual(isApproved ? figure() : source);
    expect((await worst({ forms: 'source' })) < 1).toBe(isApproved);
  }
  expect(await worst({ forms: 'working' })).toBeLessThan(1);
  await engine.jobs.start(IMPORT_JOB, { path: SAMPLE.path, into: dataset, as: 'ground-truth' }).finished;
  expect(await worst({ forms: 'source', against: 'ground-truth' })).toBe(1);
  expect(await worst({ forms: 'source' })).toBeLessThan(1);
});

test("a comment's pin follows a keypoint's new name, there and back", async () => {
  const { workspace, problem, figure, write } = await annotator('one');
  const source = figure();
  const literal = source.literals.find(({ text }) => text.includes('12')).text;
  for (const [kind, target] of [
    ['point', 'A'],
    ['point', 'C'],
    ['literal', literal],
  ]) {
    addComment(workspace, problem, { id: target, text: 'Why?', pin: { kind, target } }, 'one');
  }
  const targets = () => readComments(workspace, problem).map(({ pin }) => pin.target);
  write(renamePoint(source, 'A', 'P'));
  expect(targets()).toEqual(['P', 'C', literal.replace('A', 'P')]);
  write(source);
  expect(targets()).toEqual(['A', 'C', literal]);
});

test('a blind annotator gets nothing of the ground truth, and a pick does not count as agreement', async () => {
  const { engine, workspace, problem, figure, write, literals } = await annotator('two');
  markProblem(workspace, problem, { state: 'excluded', reason: 'secret' }, 'one');
  write(figure(), 'blind:one');
  const shown = JSON.stringify([openBlind(workspace, problem, 'two'), blindRows(workspace, [problem], 'two')]);
  expect(shown).not.toMatch(/secret|excluded|LengthOf|"answer":"|"value":\d|272\.7|"edited":true/);
  expect(findBlind(workspace, { dataset, search: 'Perpendicular' }, 'two')).toEqual([]);
  expect(findBlind(workspace, { dataset, review: ['excluded'] }, 'two')).toHaveLength(20);

  const first = literals();
  const renamed = renamePoint(figure(), 'A', 'P');
  write({ ...renamed, literals: renamed.literals.slice(1) }, 'blind:two');
  expect(literals()).toBe(first);
  const agreement = async () =>
    (await measureAgreement(workspace, engine.batchPool, dataset)).pairs.map(({ jaccard }) => jaccard);
  expect(await agreement()).toEqual([0.8, 0.8, 1]);
  expect(pickAnnotation(workspace, problem, 'two', 'three')).toBe('fixed');
  expect(groundTruth(workspace, problem)).toEqual(figure('blind:two'));
  expect((await measureAgreement(workspace, engine.batchPool, dataset)).pairs.at(-1).second).toBe('blind:one');
  expect(await agreement()).toEqual([0.8, 0.8, 1]);
});

test('the command line reviews, assigns, and settles a conflict', async () => {
  const [one, two] = await Promise.all([annotator('one'), annotator('two')]);
  const run = (...args) => geoform(...args, '-w', one.workspace.folder, '--json');
  const on = [dataset, 'right-triangle'];
  expect(run('review', 'mark', ...on, 'excluded')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('reason'),
  });
  expect(run('review', 'edit', ...on, '--choice', 'b=14').lines).toMatchObject([{ answer: 'B', value: 14 }]);
  expect(run('review', 'comment', ...on, 'Why?', '--literal', 'Find( x )').lines).toMatchObject([
    { pin: { target: 'Find(x)' } },
  ]);
  expect(run('review', 'assign', dataset, 'two', '--split', 'val', '--range', '2-3').lines[0].changed).toBe(2);
  expect(run('review', 'queue', dataset, '--assignee', 'two').lines.map(({ id }) => id)).toEqual([
    'angle-sum',
    'transversal',
  ]);

  one.retype('12', '21');
  two.retype('12', '22');
  expect(run('changes', 'import', two.send()).lines).toMatchObject([{ conflicts: 1 }]);
  const [{ conflict }] = run('changes', 'conflicts', dataset).lines;
  run('changes', 'resolve', String(conflict), 'theirs');
  const file = two.send();
  run('changes', 'export', dataset, '--out', file);
  expect(await two.receive(file)).toMatchObject({ merged: 3, conflicts: 0 });
  expect([one.literals(), readProblem(two.workspace, two.problem).value]).toEqual([two.literals(), 14]);
});

test("a file of changes replaces no other file, and another's text reaches the terminal without its controls", async () => {
  const { workspace, problem } = await annotator('one');
  const run = (...args) => geoform(...args, '-w', workspace.folder);
  const out = join(scratchFolder(), 'problems.jsonl');
  writeFileSync(out, '{"id":"mine"}');
  expect(run('changes', 'export', dataset, '--out', out).status).toBe(2);
  expect(readFileSync(out, 'utf8')).toBe('{"id":"mine"}');
  workspace.run('UPDATE problems SET split = ? WHERE key = ?', 'red\x1b[31m', problem);
  expect(run('solve', '--dataset', dataset, '--split', 'none').stderr).toContain('red [31m');
});
