import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SHARED_PARTS } from '../../../src/core/problem/parts.ts';
import { addProblem } from '../../../src/engine/datasets/import/add-problem.ts';
import { IMPORT_JOB, SAMPLE } from '../../../src/engine/datasets/jobs.ts';
import { listDatasets } from '../../../src/engine/datasets/overview.ts';
import { rename } from '../../../src/engine/housekeeping/rename.ts';
import { conflictKeys } from '../../../src/engine/problems/conflicts.ts';
import { readProblem } from '../../../src/engine/problems/problems.ts';
import { editFields, undoOrRedo } from '../../../src/engine/problems/revisions.ts';
import { changesPage } from '../../../src/engine/review/changes/export-changes.ts';
import { annotator, newVersion } from '../../support/annotators.ts';

// Files of changes between workspaces whose source, or whose data set's name, changes.

const team = (...names) => Promise.all(names.map((name) => annotator(name)));
const revised = (change) => newVersion((records) => change(records['right-triangle'], records));
const withKey = (value) => revised((record) => Object.assign(record, { value }));
const fields = ({ workspace, problem }) => readProblem(workspace, problem);
const edit = ({ workspace, problem, author }, change) => editFields(workspace, problem, change, author);
const conflicts = ({ workspace }) => conflictKeys(workspace, 'sample').length;
const renamed = ({ workspace, engine }, dataset, to) => rename({ workspace, pool: engine.batchPool }, { dataset, to });

test.each([
  ['key', (record) => Object.assign(record, { value: 13.5 })],
  ['formalization', (record) => Object.assign(record.points, { A: [60, 270] })],
  ['image', (record, records) => Object.assign(record, { image: records.chord.image })],
])(
  'changes made on a source with another %s wait until both have the update, and then leave it',
  async (part, change) => {
    const [one, two] = await team('one', 'two');
    const path = revised(change);
    await one.update(path);
    const updated = [fields(one).value, fields(one).image, one.figure().points];
    edit(two, { text: 'Reworded' });
    two.retype('Find(x)', 'Find(y)');
    expect((await one.receive(two.send())).skipped).toEqual([
      { line: 2, message: expect.stringContaining(`another ${part}`) },
    ]);
    await two.update(path);
    expect(await one.receive(two.send())).toMatchObject({ merged: 1, conflicts: 0, skipped: [] });
    expect([fields(one).value, fields(one).image, one.figure().points]).toEqual(updated);
    expect([fields(one).text, one.literals()]).toEqual(['Reworded', two.literals()]);
  },
);

test('a version that waited in a conflict during an update does not take the update back', async () => {
  const [one, two] = await team('one', 'two');
  edit(one, { text: 'Mine' });
  edit(two, { text: 'Theirs' });
  await one.receive(two.send());
  await one.update(withKey(13.5));
  one.settleAll('theirs');
  expect(fields(one)).toMatchObject({ text: 'Theirs', value: 13.5 });
});

test('a file of version 2 merges, except into a problem that was updated here', async () => {
  const [one, two] = await team('one', 'two');
  const file = join(import.meta.dirname, '../../fixtures/changes-2.jsonl');
  expect(await one.receive(file)).toMatchObject({ merged: 1, skipped: [] });
  expect([fields(one).text, one.literals()]).toEqual(['Reworded', expect.stringContaining('Circle(A)')]);
  await two.update(withKey(13.5));
  expect((await two.receive(file)).skipped).toEqual([{ line: 2, message: expect.stringContaining('exported again') }]);
  expect(fields(two).value).toBe(13.5);
});

test('a conflict with the source travels open, and settling it settles it for everyone', async () => {
  const people = await team('one', 'two', 'three');
  const [one, two, three] = people;
  edit(one, { value: 12.5 });
  await two.receive(one.send());
  const path = withKey(13.5);
  for (const person of people) await person.update(path);
  expect(await three.receive(one.send())).toMatchObject({ conflicts: 1 });
  edit(two, { text: 'Reworded' });
  await three.receive(two.send());
  expect(people.map(conflicts)).toEqual([1, 1, 1]);
  one.settleAll('ours');
  for (const person of [two, three]) expect(await person.receive(one.send())).toMatchObject({ merged: 1 });
  await one.receive(three.send());
  expect(people.map((person) => [conflicts(person), fields(person).value, fields(person).text])).toEqual(
    Array(3).fill([0, 12.5, 'Reworded']),
  );
});

test('two people who settle a conflict with the source each their own way meet it again', async () => {
  const [one, two] = await team('one', 'two');
  edit(one, { value: 12.5 });
  await two.receive(one.send());
  const path = withKey(13.5);
  for (const person of [one, two]) await person.update(path);
  one.settleAll('ours');
  two.settleAll('theirs');
  expect(await one.receive(two.send())).toMatchObject({ conflicts: 1 });
  expect(fields(one).value).toBe(12.5);
});

test('undo after "Keep mine" takes back that decision, and neither side\'s other changes', async () => {
  const [one] = await team('one');
  one.retype('12', '21');
  one.retype('Find(x)', 'Find(y)');
  await one.update(
    revised((record) => {
      record.literals = record.literals.map((text) => text.replace('12', '22').replace(', 5)', ', 6)'));
    }),
  );
  one.settleAll('ours');
  expect(one.literals()).toMatch(/21\).*6\).*Find\(y\)/s);
  undoOrRedo(one.workspace, one.problem, SHARED_PARTS, 'undo', 'one');
  expect(one.literals()).toMatch(/22\).*6\).*Find\(y\)/s);
});

test('a file finds its data set after either side has renamed it', async () => {
  const [one, two] = await team('one', 'two');
  const image = readFileSync(join(SAMPLE.path, '../images/chord.png'));
  await addProblem({ dataset: 'sample', id: 'new', image, text: '' }, { ...one, pool: one.engine.batchPool });
  await renamed(two, 'sample', 'ours');
  expect(await two.receive(one.send())).toMatchObject({ dataset: 'ours', merged: 1 });

  one.retype('12', '21');
  const beforeRename = one.send();
  await renamed(one, 'sample', 'mine');
  const other = newVersion((records) => Object.assign(records['right-triangle'], { text: 'Another' }));
  await two.engine.jobs.start(IMPORT_JOB, { path: other, name: 'sample' }).finished;
  expect(await two.receive(one.send(undefined, 'mine'))).toMatchObject({ dataset: 'ours', merged: 1, skipped: [] });
  expect(listDatasets(two.workspace).map(({ name }) => name)).toEqual(['ours', 'sample']);
  expect(await one.receive(beforeRename)).toMatchObject({ dataset: 'mine', merged: 0 });
});

test('where two data sets fit a file alike, the merge asks which', async () => {
  const [one, two] = await team('one', 'two');
  one.retype('12', '21');
  await renamed(two, 'sample', 'first');
  await two.engine.jobs.start(IMPORT_JOB, SAMPLE).finished;
  await expect(two.receive(one.send())).rejects.toThrow(/"first" and "sample" alike. Name one with --into/);
  expect(['first', 'sample'].map((name) => changesPage(two.workspace, name).problems)).toEqual([0, 0]);
});
