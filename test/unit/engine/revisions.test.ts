import { randomUUID } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance, stepChange } from '../../../src/core/editing/timeline.ts';
import { ConflictError } from '../../../src/core/errors.ts';
import { openProblem } from '../../../src/engine/annotation/open-problem.ts';
import { contentAt, readHistory, saveEdit } from '../../../src/engine/annotation/revisions.ts';
import { findProblems, requireProblemKey } from '../../../src/engine/catalog/search.ts';
import { readFormalization } from '../../../src/engine/workspace/problems.ts';
import { engineWithSample, openEngine } from '../../support/engine.ts';
import { figureOf } from '../../support/figures.ts';

async function editing() {
  const { workspace } = await engineWithSample();
  const problem = requireProblemKey(workspace, 'sample', 'chord');
  const save = (change, more = {}) =>
    saveEdit(
      workspace,
      {
        problem,
        editId: randomUUID(),
        base: openProblem(workspace, problem).revision,
        label: 'Type',
        ...change,
        ...more,
      },
      'tester',
    );
  return { workspace, problem, save };
}

const typed = (kind, text) => ({ kind, label: text, content: figureOf([text]) });

test('after any edits, undos and redos, a restart finds the timeline that the window had', async () => {
  const { workspace, problem, save } = await editing();
  let timeline = openProblem(workspace, problem).timeline;
  const kinds = await fc.sample(fc.constantFrom('edit', 'edit', 'amend', 'amend', 'undo', 'undo', 'redo', 'restore'), {
    seed: 3,
    numRuns: 150,
  });
  for (const [index, kind] of kinds.entries()) {
    const change = kind === 'undo' || kind === 'redo' ? stepChange(timeline, kind) : typed(kind, `Find(${index})`);
    if (!change) continue;
    save(change);
    timeline = advance(timeline, change);
  }
  const reopened = openEngine(workspace.folder).workspace;
  expect(timeline.past.length).toBeGreaterThan(3);
  expect(openProblem(reopened, problem).timeline).toEqual(timeline);
  expect(readFormalization(reopened, problem, 'working').content).toEqual(timeline.present);
});

test('a burst of typing is one undo step and one entry in the history', async () => {
  const { workspace, problem, save } = await editing();
  const source = contentAt(workspace, problem, 0);
  const last = [typed('edit', 'F'), typed('amend', 'Fi'), typed('amend', 'Fin')].map((change) => save(change)).at(-1);
  expect(readHistory(workspace, problem)).toMatchObject([{ revision: last, label: 'Fin', author: 'tester' }]);
  expect(stepChange(openProblem(workspace, problem).timeline, 'undo').content).toEqual(source);
  expect(readFormalization(workspace, problem, 'source').content).toEqual(source);
});

test('an edit that is sent twice is stored once, and a stale one is refused', async () => {
  const { workspace, problem, save } = await editing();
  const first = save(typed('edit', 'A'), { editId: 'one', base: 0 });
  expect(save(typed('edit', 'A'), { editId: 'one', base: 0 })).toBe(first);
  expect(() => save(typed('edit', 'B'), { base: 0 })).toThrow(ConflictError);
  expect(readHistory(workspace, problem)).toHaveLength(1);
});

test('filters see the working formalization, and search text is only text', async () => {
  const { workspace, problem, save } = await editing();
  const find = (filter) => findProblems(workspace, { dataset: 'sample', ...filter });
  save(typed('edit', 'Equals(q, 7\\sqrt{13})'));
  expect([find({ state: 'edited' }), find({ search: 'Q,7\\sqrt' })]).toEqual([[problem], [problem]]);
  expect([find({ search: '%' }), find({ search: "' OR 1=1 --" }), find({ search: 'origin' })]).toEqual([[], [], []]);
  expect(find({ shape: 'Circle', goal: 'Angle', split: 'val' })).toHaveLength(2);
  save(stepChange(openProblem(workspace, problem).timeline, 'undo'));
  expect(find({ state: 'edited' })).toEqual([]);
});
