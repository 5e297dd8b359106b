import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { randomStream } from '../../../src/core/common/random.ts';
import { SHARED_PARTS } from '../../../src/core/problem/parts.ts';
import { addProblem } from '../../../src/engine/datasets/import/add-problem.ts';
import { IMPORT_JOB, SAMPLE } from '../../../src/engine/datasets/jobs.ts';
import { conflictKeys } from '../../../src/engine/problems/conflicts.ts';
import { readPart, readStanding } from '../../../src/engine/problems/parts.ts';
import { readProblem } from '../../../src/engine/problems/problems.ts';
import { editFields, markProblem, undoOrRedo, writePart } from '../../../src/engine/problems/revisions.ts';
import { annotator } from '../../support/annotators.ts';
import { scratchFolder } from '../../support/engine.ts';
import { figureOf } from '../../support/figures.ts';

const team = (size) => Promise.all(['one', 'two', 'three', 'four'].slice(0, size).map((name) => annotator(name)));
const keysOf = ({ workspace }) => workspace.all('SELECT key FROM problems ORDER BY split, id').map(({ key }) => key);
const stateOf = (person) =>
  keysOf(person).map((key) => [
    ...SHARED_PARTS.map((part) => readPart(person.workspace, key, part)),
    readStanding(person.workspace, key).state,
    readProblem(person.workspace, key).image,
  ]);

test('an edit that came through a third person goes when its author takes it back', async () => {
  const [one, two, three] = await team(3);
  one.retype('12', '21');
  await two.receive(one.send());
  two.retype('Find(x)', 'Find(y)');
  await three.receive(two.send());
  expect(three.literals()).toContain('21');
  undoOrRedo(one.workspace, one.problem, SHARED_PARTS, 'undo', 'one');
  await three.receive(one.send());
  expect(three.literals()).toMatch(/12\).*Find\(y\)/s);
});

/** People act at random, and any file, however old, may reach anyone. */
async function work(people, random, act) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const files = [];
  for (let step = 0; step < 60; step++) {
    const [person, chance] = [pick(people), random()];
    if (chance < 0.4) act(person, pick, step);
    else if (chance < 0.65 || files.length === 0) files.push(person.send());
    else expect((await person.receive(pick(files.slice(-6)))).skipped).toEqual([]);
  }
}

test.each([1, 2, 3, 4])(
  'people who edit apart all end with what each last wanted, by any route (seed %i)',
  async (seed) => {
    const people = await team(3 + (seed % 2));
    const wanted = new Map();
    await work(people, randomStream(seed), (person, pick) => {
      const own = `Equals(${person.author}, `;
      const added = pick([[], [`${own}1)`], [`${own}2)`]]);
      wanted.set(person.author, added);
      const kept = person.figure().literals.filter(({ text }) => !text.startsWith(own));
      person.write({ ...person.figure(), literals: [...kept, ...added.map((text) => ({ text, origin: 'text' }))] });
    });
    for (const [index, person] of [...people, ...people].entries())
      await people[(index + 1) % people.length].receive(person.send());
    for (const person of people) {
      expect(
        person
          .literals()
          .match(/Equals\((one|two|three|four), .*/g)
          ?.sort() ?? [],
      ).toEqual([...wanted.values()].flat().sort());
      expect([stateOf(person), conflictKeys(person.workspace, 'sample')]).toEqual([stateOf(people[0]), []]);
    }
  },
);

test.each([5, 6, 7, 8])(
  'people who edit the same things agree once the conflicts are settled (seed %i)',
  async (seed) => {
    const people = await team(3 + (seed % 2));
    await work(people, randomStream(seed), (person, pick, step) => {
      const { workspace, problem, author } = person;
      pick([
        () => person.retype(/(?<=, )\d+(?=\)$)/, String(pick([3, 4, 5]))),
        () => person.retype(/Find\(.*/, `Find(${pick([...'xyz'])})`),
        () => editFields(workspace, problem, pick([{ answer: pick([...'ABC']) }, { text: `Text ${step}` }]), author),
        () => markProblem(workspace, problem, { state: pick(['fixed', 'discuss', 'unchecked']), reason: '' }, author),
        () => person.settleAll(pick(['ours', 'theirs'])),
      ])();
    });
    const [first, ...others] = people;
    for (const person of others) await first.receive(person.send());
    first.settleAll('theirs');
    for (const person of others) {
      await person.receive(first.send());
      expect([stateOf(person), conflictKeys(person.workspace, 'sample')]).toEqual([stateOf(first), []]);
      expect(await first.receive(person.send())).toMatchObject({ merged: 0, conflicts: 0 });
    }
  },
);

test('new problems travel with their images and edits, also two of one id', async () => {
  const people = await team(3);
  const [one, two, three] = people;
  const records = readFileSync(SAMPLE.path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const [index, { workspace, engine, author }] of [one, two].entries()) {
    const image = readFileSync(join(SAMPLE.path, '..', records[index].image));
    const problem = await addProblem(
      { dataset: 'sample', id: 'new', split: 'val', image, text: author },
      { workspace, pool: engine.batchPool },
    );
    writePart(workspace, { problem, part: 'working', label: 'Edit', content: figureOf([`Find(${author})`]) }, author);
  }
  const path = join(scratchFolder(), 'more.jsonl');
  writeFileSync(path, JSON.stringify({ ...records[2], id: 'imported', image: null }));
  await three.engine.jobs.start(IMPORT_JOB, { path, name: 'sample' }).finished;
  for (let round = 0; round < 3; round++) {
    const files = people.map((person) => person.send());
    for (const person of people)
      for (const file of files) expect(await person.receive(file)).toMatchObject({ conflicts: 0, skipped: [] });
  }
  expect(keysOf(three)).toHaveLength(23);
  expect([stateOf(two), stateOf(three)]).toEqual([stateOf(one), stateOf(one)]);
  expect(JSON.stringify(stateOf(three))).toMatch(/Find\(one\)/);
});

test('a file of version 1 merges, with its approval', async () => {
  const one = await annotator('one');
  const report = await one.receive(join(import.meta.dirname, '../../fixtures/changes-1.jsonl'));
  expect(report).toMatchObject({ merged: 1, conflicts: 0, skipped: [] });
  expect(one.literals()).toContain('Equals(y,1)');
  expect(readProblem(one.workspace, one.problem)).toMatchObject({ id: 'right-triangle', answer: 'C' });
  expect(readStanding(one.workspace, one.problem).state).toBe('fixed');
  one.retype('12', '21');
  expect(readStanding(one.workspace, one.problem).state).toBe('unchecked');
});
