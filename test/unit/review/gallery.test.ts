import { expect, test } from 'vitest';
import { boxAround, overlap } from '../../../src/core/geometry/boxes.ts';
import { drawingOf } from '../../../src/core/geometry/drawing.ts';
import { withNames } from '../../../src/core/overlay/names.ts';
import { LABEL_SIZE } from '../../../src/core/overlay/pen.ts';
import { tileLiterals } from '../../../src/core/overlay/tile.ts';
import { emptyFormalization } from '../../../src/core/problem/formalization.ts';
import { unseenIn } from '../../../src/core/problem/origins.ts';
import { lastBatch, problemsOfBatch, UNDO_BATCH_JOB } from '../../../src/engine/curation/change-batches.ts';
import { ADOPT_JOB } from '../../../src/engine/curation/cleaning.ts';
import { readStanding } from '../../../src/engine/problems/parts.ts';
import { requireProblemKey } from '../../../src/engine/problems/problems.ts';
import { markProblem } from '../../../src/engine/problems/revisions.ts';
import { SAMPLE_JOB } from '../../../src/engine/release/routes.ts';
import { checkTiles, readTiles } from '../../../src/engine/review/gallery.ts';
import { markProblems, undoMarks } from '../../../src/engine/review/marking.ts';
import { openProblem } from '../../../src/engine/review/open-problem.ts';
import { annotator } from '../../support/annotators.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';

const ACCEPTED = { state: 'accepted', reason: '' } as const;

async function curator() {
  const person = await annotator('first');
  const { workspace, engine } = person;
  const context = { workspace, pool: engine.batchPool };
  const keys = ['right-triangle', 'chord', 'tangent'].map((id) => requireProblemKey(workspace, 'sample', id));
  const mark = (problems, review = ACCEPTED) =>
    markProblems({ dataset: 'sample', problems, review, author: 'first' }, context);
  return { ...person, context, keys, mark, states: () => keys.map((key) => readStanding(workspace, key).state) };
}

test.each([0.3, 1, 4])('at zoom %d, our names cover neither the printed ones nor each other', (zoom) => {
  const points = [
    { name: 'A', x: 40, y: 40 },
    { name: 'B', x: 200, y: 40 },
    { name: "C'", x: 206, y: 52 },
  ];
  // Each is printed where our name would stand if nothing were there.
  const printed = points.map(({ x, y }) => boxAround({ x: x + 10, y: y - 12 }, 9, 11));
  const { offsets } = withNames(drawingOf({ ...emptyFormalization(), points }), { zoom, printed });
  const ours = points.map(({ name, x, y }) => {
    const offset = offsets.get(name);
    return boxAround(
      { x: x + offset.x / zoom, y: y + offset.y / zoom },
      (0.35 * LABEL_SIZE * name.length) / zoom,
      (0.4 * LABEL_SIZE) / zoom,
    );
  });
  for (const box of ours)
    for (const other of [...printed, ...ours]) if (other !== box) expect(overlap(box, other)).toBe(0);
});

test('a tile has its standing, its gaps and its changes once it is checked', async () => {
  const { workspace, context, problem, figure, write } = await curator();
  const shown = () => readTiles(workspace, [problem, -1]);
  expect(shown()).toMatchObject([{ standing: null, gaps: null, printed: null, before: null }]);
  await checkTiles(context, [problem]);
  expect(shown()).toMatchObject([{ standing: 'verified', gaps: [] }]);

  write({ ...figure(), literals: [...figure().literals, { text: 'Equals(t, 77)', origin: 'diagram' }] });
  expect(tileLiterals(shown()[0])[0]).toMatchObject({ math: 't = 77', state: 'added' });
  await checkTiles(context, [problem]);
  expect(shown()[0].standing).toBe('proved');
  expect(tileLiterals(shown()[0])[0]).toMatchObject({ math: 't = 77', state: 'unsupported' });
});

test('a batch shows its own changes, which stay marked until approved, and is taken back in one problem', async () => {
  const { workspace, engine, keys, problem, figure, write } = await curator();
  const [dropped, ...rest] = figure().literals;
  const typed = { text: 'Equals(s, 1)', origin: 'diagram' };
  write({ ...figure(), literals: [dropped, ...rest, typed] });
  const adopted = JSON.stringify({
    ...figure(),
    literals: [...rest, typed, { text: 'Equals(t, 2)', origin: 'diagram' }],
  });
  for (const key of keys.slice(0, 2))
    workspace.run(
      "INSERT INTO formalizations (problem, name, origin, origin_name, content) VALUES (?, 'other', 'file', '', ?)",
      key,
      adopted,
    );
  await engine.jobs.start(ADOPT_JOB, { dataset: 'sample', forms: 'other', keys, author: 'first' }).finished;
  const { job } = lastBatch(workspace, 'sample');
  expect(problemsOfBatch(workspace, job).toSorted()).toEqual(keys.slice(0, 2).toSorted());
  const changes = (batch) =>
    tileLiterals(readTiles(workspace, [problem], batch)[0])
      .filter(({ state }) => state === 'added' || state === 'removed')
      .map(({ text }) => text);
  expect(changes(job)).toEqual([dropped.text, 'Equals(t, 2)']);
  expect(changes(undefined)).toContain(typed.text);

  const unseen = () => {
    const { formalization, origins, removedUnseen } = openProblem(workspace, problem, 'first');
    return [...removedUnseen, ...unseenIn(formalization, origins).literals.map(({ text }) => text)];
  };
  expect(unseen()).toEqual([dropped.text, 'Equals(t, 2)']);
  markProblem(workspace, problem, ACCEPTED, 'first');
  expect(unseen()).toEqual([]);

  const undone = await engine.jobs.start(UNDO_BATCH_JOB, { dataset: 'sample', author: 'first', only: keys.slice(1) })
    .finished;
  expect(undone).toMatchObject({ undone: 1, kept: [{ id: 'tangent' }] });
  expect(problemsOfBatch(workspace, job)).toEqual([problem]);
});

test('marking many skips what changed off screen, and undoing it leaves what others have marked since', async () => {
  const { workspace, context, keys, mark, states, retype } = await curator();
  const onScreen = readTiles(workspace, keys);
  retype('Find', 'Find ', 'second');
  const { marks, failed } = await mark(onScreen);
  expect(failed).toMatchObject([{ id: 'right-triangle', message: expect.stringContaining('changed meanwhile') }]);
  expect(states()).toEqual(['unchecked', 'accepted', 'accepted']);
  markProblem(workspace, keys[2], { state: 'discuss', reason: '' }, 'second');
  expect((await undoMarks(context, marks, 'first')).failed).toMatchObject([{ id: 'tangent' }]);
  expect(states()).toEqual(['unchecked', 'unchecked', 'discuss']);
  await expect(mark(onScreen, { state: 'excluded', reason: ' ' })).rejects.toThrow('Give a reason');
});

test('a mark that was given to many at once judges none of a sample', async () => {
  const { engine, mark } = await curator();
  const sample = () =>
    engine.jobs.start(SAMPLE_JOB, { dataset: 'sample', size: 2, selection: { filter: { split: 'val' } } }).finished;
  const { problems } = await sample();
  await mark(problems);
  expect((await sample()).judged).toBe(0);
  await mark(problems.slice(0, 1));
  expect((await sample()).judged).toBe(1);
});

test('the command line lists tiles, draws them, and marks many', () => {
  const workspace = scratchFolder();
  const run = (...args: string[]) => geoform(...args, '-w', workspace);
  const chosen = ['sample', '--ids', 'chord,tangent'];
  run('import', '--sample');
  run('edit', 'sample', 'chord', '--add', 'Equals(t, 1<2)');
  expect(run('review', 'mark-all', ...chosen, 'discuss').stdout).toContain('Marked 2 problems needs discussion');
  const rows = run('review', 'gallery', ...chosen, '--json').lines;
  expect(rows.find(({ id }) => id === 'tangent')).toMatchObject({ standing: 'verified', review: 'discuss', gaps: [] });
  const { stdout } = run('review', 'gallery', ...chosen, '--format', 'svg');
  expect(stdout.match(/<image /g)).toHaveLength(2);
  expect(stdout).toContain('1&lt;2');
  expect(run('review', 'gallery', ...chosen, '--page', '2').stderr).toContain('The last page is 1.');
});
