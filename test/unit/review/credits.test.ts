import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { SHARED_PARTS } from '../../../src/core/problem/parts.ts';
import { acceptProposal, refreshProposal } from '../../../src/engine/curation/proposals.ts';
import { acceptRepair, offerRepairs } from '../../../src/engine/curation/repairs.ts';
import { machineMadeLines } from '../../../src/engine/problems/credits.ts';
import { readStanding } from '../../../src/engine/problems/parts.ts';
import { markProblem, undoOrRedo, writePart } from '../../../src/engine/problems/revisions.ts';
import { annotator } from '../../support/annotators.ts';
import { geoform } from '../../support/cli.ts';
import { scratchFolder } from '../../support/engine.ts';

const step = ({ workspace, problem, author }, kind, by = author) =>
  undoOrRedo(workspace, problem, SHARED_PARTS, kind, by);
const contextOf = ({ workspace, engine }) => ({ workspace, pool: engine.batchPool });
const adding = (person, text, by) =>
  person.write(
    { ...person.figure(), literals: [...person.figure().literals, { text, origin: 'text' }] },
    'working',
    by,
  );

test("a repair is the machine's, with its evidence, through undo, redo, a file of changes and a release", async () => {
  const [one, two] = await Promise.all(['one', 'two'].map((name) => annotator(name, 'angle-sum')));
  const [{ code, edits }] = await offerRepairs(contextOf(one), one.problem);
  await acceptRepair(contextOf(one), one.problem, code, 'one');
  const made = machineMadeLines(one.workspace, one.problem);
  expect([...made]).toContainEqual([expect.stringMatching(/^\+ .*48/), edits[0].support]);
  expect(() => step(one, 'undo', 'two')).toThrow(/nothing to undo/);
  step(one, 'undo');
  expect(machineMadeLines(one.workspace, one.problem).size).toBe(0);
  step(one, 'redo');
  adding(one, 'Triangle(A, B, C)');
  await two.receive(one.send());
  expect([one, two].map(({ workspace, problem }) => machineMadeLines(workspace, problem))).toEqual([made, made]);

  const out = join(scratchFolder(), 'out');
  geoform('release', 'sample', '--format', 'jsonl', '--out', out, '-w', two.workspace.folder);
  const rows = Papa.parse(readFileSync(join(out, 'changes.csv'), 'utf8'), { header: true }).data;
  expect(rows.filter(({ id, after }) => id === 'angle-sum' && after)).toMatchObject([
    { after: expect.stringContaining('48'), made_by: 'machine', reason: edits[0].support },
    { after: 'Triangle(A, B, C) (question)', made_by: '' },
  ]);
});

test("what a person types in place of a machine's change is theirs, until they undo it", async () => {
  const one = await annotator('one');
  const { workspace, problem } = one;
  adding(one, 'Triangle(A, B, C');
  await refreshProposal(contextOf(one), problem);
  acceptProposal(workspace, problem, 'one');
  const made = () => [...machineMadeLines(workspace, problem).keys()];
  expect(made()).toEqual(['+ Triangle(A, B, C) (question)']);
  one.retype('Triangle(A, B, C)', 'Circle(A)');
  one.retype('Circle(A)', 'Triangle(A, B, C)');
  expect(made()).toEqual([]);
  for (let times = 0; times < 2; times++) step(one, 'undo');
  expect(made()).toEqual(['+ Triangle(A, B, C) (question)']);
});

test("a machine's reason does not name the person who asked for the change", async () => {
  const { workspace, problem, figure } = await annotator('one');
  const content = { ...figure(), points: [] };
  writePart(
    workspace,
    { problem, part: 'working', label: 'Detect (sure)', content, machine: 'diagram parser' },
    'A (lab)',
  );
  expect(new Set(machineMadeLines(workspace, problem).values())).toEqual(new Set(['Detect (sure)']));
});

test('a merge is no undo step, even for a person of the same name', async () => {
  const [one, two] = await Promise.all([annotator('one'), annotator('one')]);
  one.retype('12', '21');
  two.retype('Find(x)', 'Find(y)');
  await one.receive(two.send());
  step(one, 'undo');
  expect(one.literals()).toMatch(/12\).*Find\(y\)/s);
  expect(() => step(one, 'undo')).toThrow(/nothing to undo/);
});

test.each(['ours', 'theirs'])("undo after a conflict was settled for %s leaves the other's edits", async (side) => {
  const [one, two] = await Promise.all([annotator('one'), annotator('two')]);
  one.retype('12', '21');
  adding(one, 'Circle(A)');
  two.retype('12', '22');
  adding(two, 'Triangle(A, B, C)');
  await one.receive(two.send());
  one.settleAll(side);
  step(one, 'undo');
  expect(one.literals()).toMatch(/22\).*Triangle/s);
  expect(one.literals().includes('Circle(A)')).toBe(side === 'ours');
});

test('undo leaves what another person has made again since, and their approval', async () => {
  const one = await annotator('one');
  adding(one, 'Circle(A)');
  one.retype('Circle(A)', 'Circle(B)', 'two');
  one.retype('Circle(B)', 'Circle(A)', 'two');
  expect(() => step(one, 'undo')).toThrow(/someone has changed/);
  for (let times = 0; times < 2; times++) step(one, 'undo', 'two');
  step(one, 'undo');
  expect(one.literals()).not.toContain('Circle');

  for (const by of ['one', 'two']) markProblem(one.workspace, one.problem, { state: 'accepted', reason: '' }, by);
  expect(() => step(one, 'undo')).toThrow(/someone has changed/);
  expect(readStanding(one.workspace, one.problem).state).toBe('accepted');
});
