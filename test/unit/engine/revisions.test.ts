import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ConflictError } from '../../../src/core/common/errors.ts';
import { stepChange, withChange } from '../../../src/core/problem/undo.ts';
import { readFormalization } from '../../../src/engine/problems/formalizations.ts';
import { readHistory } from '../../../src/engine/problems/history.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { requireProblemKey } from '../../../src/engine/problems/problems.ts';
import { editFields, undoOrRedo, writePart } from '../../../src/engine/problems/revisions.ts';
import { findProblems } from '../../../src/engine/problems/search.ts';
import { openProblem } from '../../../src/engine/review/open-problem.ts';
import { engineWithSample, openEngine } from '../../support/engine.ts';
import { figureOf } from '../../support/figures.ts';

async function editing() {
  const { workspace } = await engineWithSample();
  const problem = requireProblemKey(workspace, 'sample', 'chord');
  const save = (change, more = {}) => writePart(workspace, { problem, ...change, ...more }, 'tester');
  return { workspace, problem, save };
}

const typed = (kind, text) => ({ part: 'working', kind, label: text, content: figureOf([text]) });

test('after any edits, undos and redos, a restart finds the undo history that the window had', async () => {
  const { workspace, problem, save } = await editing();
  let { undo, formalization } = openProblem(workspace, problem, 'tester');
  const kinds = await fc.sample(fc.constantFrom('edit', 'edit', 'amend', 'amend', 'undo', 'undo', 'redo', 'restore'), {
    seed: 3,
    numRuns: 150,
  });
  for (const [index, kind] of kinds.entries()) {
    const change =
      kind === 'undo' || kind === 'redo'
        ? stepChange(undo, kind, () => formalization)
        : { ...typed(kind, `Find(${index})`), before: formalization };
    if (!change || (kind === 'amend' && !['edit', 'amend'].includes(kinds[index - 1]))) continue;
    save(change);
    [undo, formalization] = [withChange(undo, change), change.content];
  }
  const reopened = openEngine(workspace.folder).workspace;
  expect(undo.past.length).toBeGreaterThan(3);
  expect(openProblem(reopened, problem, 'tester')).toMatchObject({ undo, formalization });
});

test('a burst of typing is one undo step and one entry in the history', async () => {
  const { workspace, problem, save } = await editing();
  const source = readPart(workspace, problem, 'source');
  const last = [typed('edit', 'F'), typed('amend', 'Fi'), typed('amend', 'Fin')].map((change) => save(change)).at(-1);
  expect(readHistory(workspace, problem)).toMatchObject([{ revision: last, label: 'Fin', author: 'tester' }]);
  expect(undoOrRedo(workspace, problem, ['working'], 'undo', 'tester').content).toEqual(source);
  expect(readFormalization(workspace, problem, 'source').content).toEqual(source);
});

test('an edit that is sent twice is stored once, and a stale one is refused', async () => {
  const { workspace, problem, save } = await editing();
  const before = readPart(workspace, problem, 'working');
  const first = save(typed('edit', 'A'), { editId: 'one', before });
  expect(save(typed('edit', 'A'), { editId: 'one', before })).toBe(first);
  expect(() => save(typed('edit', 'B'), { before })).toThrow(ConflictError);
  expect(readHistory(workspace, problem)).toHaveLength(1);
});

test('filters see the working formalization, and search text is only text', async () => {
  const { workspace, problem, save } = await editing();
  const find = (filter) => findProblems(workspace, { dataset: 'sample', ...filter });
  save(typed('edit', 'Equals(q, 7\\sqrt{13})'));
  expect([find({ state: 'edited' }), find({ search: 'Q,7\\sqrt' })]).toEqual([[problem], [problem]]);
  expect([find({ search: '%' }), find({ search: "' OR 1=1 --" }), find({ search: 'origin' })]).toEqual([[], [], []]);
  editFields(workspace, 1, { text: 'Find $m \\angle Q$.' }, 'other');
  expect([find({ search: 'Find m∠Q' }), find({ search: '\\angle Q' })]).toEqual([[1], [1]]);
  undoOrRedo(workspace, 1, ['fields'], 'undo', 'other');
  expect(find({ shape: 'Circle', goal: 'Angle', split: 'val' })).toHaveLength(2);
  undoOrRedo(workspace, problem, ['working'], 'undo', 'tester');
  expect(find({ state: 'edited' })).toEqual([]);
});
