import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SHARED_PARTS } from '../../../src/core/problem/parts.ts';
import { REMOVE_JOB } from '../../../src/engine/housekeeping/remove.ts';
import { rename } from '../../../src/engine/housekeeping/rename.ts';
import { readProblem, requireProblemKey } from '../../../src/engine/problems/problems.ts';
import { editFields, markProblem, undoOrRedo } from '../../../src/engine/problems/revisions.ts';
import { PREVIEW_JOB, RELEASE_JOB, SAMPLE_JOB } from '../../../src/engine/release/routes.ts';
import { annotator } from '../../support/annotators.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';

/** A release reads the diagrams, which takes seconds, so later workspaces get the first one's readings. */
let readings: object[] = [];

async function reviewer(name: string) {
  const person = await annotator(name);
  const { engine, workspace } = person;
  if (readings.length === 0) {
    await engine.jobs.start(PREVIEW_JOB, { dataset: 'sample' }).finished;
    readings = workspace.all('SELECT * FROM readings');
  } else for (const row of readings) workspace.run('INSERT INTO readings VALUES (@image, @parser, @reading)', row);
  const keyOf = (id: string) => requireProblemKey(workspace, 'sample', id);
  const sample = (more = {}) =>
    engine.jobs.start(SAMPLE_JOB, { dataset: 'sample', size: 4, seed: 1, ...more }).finished;
  return {
    ...{ ...person, keyOf, sample },
    ids: async (more = {}) => (await sample(more)).problems.map(({ id }) => id),
    verdicts: async (more = {}) => (await sample(more)).problems.map(({ verdict }) => verdict),
    mark: (id: string, state) => markProblem(workspace, keyOf(id), { state, reason: 'Seen' }, name),
    reword(id: string) {
      const { text } = readProblem(workspace, keyOf(id));
      editFields(workspace, keyOf(id), { text: `Refer to the figure. ${text}` }, name);
    },
    undo: (id: string) => undoOrRedo(workspace, keyOf(id), SHARED_PARTS, 'undo', name),
    async card() {
      const out = join(scratchFolder(), 'out');
      await engine.jobs.start(RELEASE_JOB, { dataset: 'sample', format: 'jsonl', out }).finished;
      return readFileSync(join(out, 'README.md'), 'utf8');
    },
  };
}

test('a sample depends only on its seed, and has only what would be released', async () => {
  const first = await reviewer('first');
  const ids = await first.ids();
  expect(await first.ids({ seed: 2 })).not.toEqual(ids);
  expect((await first.ids({ size: 6 })).slice(0, 4)).toEqual(ids);

  first.mark(ids[0], 'excluded');
  const { counts } = await first.engine.jobs.start(PREVIEW_JOB, { dataset: 'sample' }).finished;
  const all = await first.ids({ size: 500 });
  expect(new Set(all).size).toBe(counts.released);
  // The second has an open error.
  for (const id of [ids[0], 'parallelogram']) expect(all).not.toContain(id);
  expect(await first.ids()).toEqual(ids);
  const { problems } = await first.sample({ selection: { filter: { split: 'val' } } });
  expect(new Set(problems.map(({ split }) => split))).toEqual(new Set(['val']));
});

test('the card has the rate as first judged, and says when the release has changed since', async () => {
  const person = await reviewer('first');
  const larger = await person.ids({ size: 5 });
  const [a, b, c, d] = await person.ids();
  expect(await person.card()).toContain('Nobody has judged');

  person.reword(b);
  person.mark(b, 'accepted');
  person.mark(c, 'excluded');
  person.mark(d, 'discuss');
  expect(await person.verdicts()).toEqual([null, 'faulty', 'faulty', null]);
  expect(await person.card()).toContain('no error rate until all are');

  for (const id of [a, c, d]) person.mark(id, 'accepted');
  const rate = '2 of 4 were faulty as first judged: an error rate of 50.0% (95% interval: 15.0% to 85.0%).';
  const card = await person.card();
  expect(card).toContain(rate);
  expect(card).toContain('- Of a random sample of 5');
  expect(card).not.toContain('stale');

  const outside = larger[4];
  person.reword(a);
  person.mark(outside, 'discuss');
  expect(await person.card()).toContain(
    `${rate} This sign-off is stale: the release is no longer the one that was sampled (1 problem changed, 1 problem left out).`,
  );
  for (const id of [a, outside]) person.undo(id);
  expect(await person.sample()).toMatchObject({ errorRate: 0.5, stale: false });
});

test('only marks after the draw count, "fixed" may approve an earlier edit, and undo takes a slip back', async () => {
  const person = await reviewer('first');
  const every = { size: 20, selection: { dropFindings: null } };
  person.reword('chord');
  person.mark('isosceles', 'accepted');
  await person.sample(every);
  for (const id of ['chord', 'tangent']) person.mark(id, 'fixed');
  person.mark('rhombus', 'excluded');
  person.undo('rhombus');
  person.mark('rhombus', 'accepted');
  person.mark('diameter', 'excluded');
  person.mark('diameter', 'accepted');
  person.undo('diameter');
  const judged = (await person.sample(every)).problems.filter(({ verdict }) => verdict);
  const verdicts = Object.fromEntries(judged.map(({ id, verdict }) => [id, verdict]));
  expect(verdicts).toEqual({ chord: 'right', tangent: 'faulty', rhombus: 'right', diameter: 'faulty' });
});

test('teammates share a sign-off through their files, and the first judgement stands for both', async () => {
  const [first, second] = [await reviewer('first'), await reviewer('second')];
  const [a, b, c, d] = await first.ids();
  expect(await second.receive(first.send())).toMatchObject({ signOffs: 1 });
  second.mark(a, 'excluded');
  second.mark(a, 'accepted');
  second.mark(b, 'excluded');
  const early = second.send();
  second.undo(b);
  second.mark(b, 'accepted');
  for (const id of [c, d]) first.mark(id, 'accepted');
  for (const file of [second.send(), early]) await first.receive(file);
  await second.receive(first.send());
  expect(await first.verdicts()).toEqual(['faulty', 'right', 'right', 'right']);
  expect(await second.card()).toBe(await first.card());
  expect((await second.receive(first.send())).signOffs).toBeUndefined();

  const broken = await second.receive(first.send((text) => text.replace('"seed":1', '"seed":"one"')));
  expect(broken.skipped).toEqual([{ line: 1, message: expect.stringContaining('Not a sign-off') }]);
  expect((await second.sample({ seed: 2 })).id).toBe((await first.sample({ seed: 2 })).id);
});

test('a sign-off follows renames, counts a removed problem as faulty, and goes with its data set', async () => {
  const { engine, workspace, ...person } = await reviewer('first');
  const [a, b, c, d] = await person.ids();
  editFields(workspace, person.keyOf(a), { id: 'renamed' }, 'first');
  for (const id of ['renamed', b, c]) person.mark(id, 'accepted');
  await engine.jobs.start(REMOVE_JOB, { removal: { dataset: 'sample', problem: person.keyOf(d) } }).finished;
  await rename({ workspace, pool: engine.batchPool }, { dataset: 'sample', to: 'other' });
  const report = await person.sample({ dataset: 'other' });
  expect(report).toMatchObject({ isNew: false, errorRate: 0.25, stale: false });
  expect(report.problems.map(({ id }) => id)).toEqual(['renamed', b, c, d]);

  const { goes } = await engine.jobs.start(REMOVE_JOB, { removal: { dataset: 'other' } }).finished;
  expect(goes).toContain('1 sign-off');
  expect(workspace.all('SELECT id FROM sign_offs UNION ALL SELECT id FROM judgements')).toEqual([]);
});

test('the command draws a sample, and later prints its result', () => {
  const workspace = scratchFolder();
  const run = (...args: string[]) => geoform(...args, '-w', workspace);
  const draw = ['review', 'sample', 'sample', '--split', 'val', '--size', '2', '--seed', '7'];
  run('import', '--sample');
  expect(run('review', 'sample', 'sample').stderr).toContain('No sample of "sample" has been drawn');
  for (const { id } of run(...draw, '--json').lines[0].problems) run('review', 'mark', 'sample', id, 'accepted');
  const { stdout } = run(...draw);
  expect(stdout).toContain('an error rate of 0.0% (95% interval: 0.0% to 65.8%).');
  expect(run('review', 'sample', 'sample').stdout).toBe(stdout);
});
