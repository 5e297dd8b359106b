import { expect, test } from 'vitest';
import { merge } from '../../../src/core/problem/merge.ts';
import { SHARED_PARTS } from '../../../src/core/problem/parts.ts';
import { dismissFinding, readFindings, restoreFinding } from '../../../src/engine/curation/findings.ts';
import { refreshProblems } from '../../../src/engine/curation/refresh.ts';
import { activitySince } from '../../../src/engine/problems/activity.ts';
import { assign, assigneesOf } from '../../../src/engine/problems/assignments.ts';
import { addComment } from '../../../src/engine/problems/comments.ts';
import { conflictKeys } from '../../../src/engine/problems/conflicts.ts';
import { readHistory } from '../../../src/engine/problems/history.ts';
import { editFields, markProblem } from '../../../src/engine/problems/revisions.ts';
import { readConflict, resolveConflict } from '../../../src/engine/review/changes/settle.ts';
import { openProblem } from '../../../src/engine/review/open-problem.ts';
import { annotator } from '../../support/annotators.ts';

const pair = () => Promise.all([annotator('one'), annotator('two')]);
const history = ({ workspace, problem }) => readHistory(workspace, problem, SHARED_PARTS);
const conflicts = ({ workspace }) => conflictKeys(workspace, 'sample').map((key) => readConflict(workspace, key));

const settle = (person, side) => person.settleAll(side);

async function swap(one, two) {
  const [first, second] = [one.send(), two.send()];
  return [await one.receive(second), await two.receive(first)];
}

test('every kind of change travels under its author, and importing twice changes nothing', async () => {
  const [one, two] = await pair();
  const { workspace, problem } = one;
  const audit = ({ engine }) => refreshProblems({ workspace: engine.workspace, pool: engine.batchPool }, [problem]);
  one.retype('12', '21');
  one.write(one.figure(), 'blind:one');
  editFields(workspace, problem, { answer: 'A', split: 'train' }, 'one');
  markProblem(workspace, problem, { state: 'excluded', reason: 'blurred' }, 'one');
  addComment(workspace, problem, { id: 'c', text: 'Why?', pin: { kind: 'point', target: 'A' } }, 'one');
  assign(workspace, [problem], 'two');
  await audit(one);
  dismissFinding(workspace, problem, readFindings(workspace, problem)[0].code, 'known', 'one');
  const file = one.send();
  expect(await two.receive(file)).toMatchObject({ merged: 1, conflicts: 0, skipped: [] });
  const seen = (person) => {
    const { problem, formalization, others, review, comments, assignees } = openProblem(
      person.workspace,
      person.problem,
      'one',
    );
    return [problem, formalization, others.map(({ content }) => content), review, comments, assignees];
  };
  expect(seen(two)).toEqual(seen(one));
  expect(history(two).map(({ author }) => author)).toEqual(['one', 'one', 'one']);
  await audit(two);
  expect(readFindings(two.workspace, problem)).toEqual(readFindings(workspace, problem));

  two.retype('21', '12');
  const before = history(two);
  expect(await two.receive(file)).toMatchObject({ merged: 0, unchanged: 1 });
  expect(history(two)).toEqual(before);
});

test('after files were swapped, taking back a change reaches the other side, and an old file does not undo that', async () => {
  const [one, two] = await pair();
  one.retype('12', '21');
  const old = one.send();
  one.retype('Find(x)', 'Find(y)');
  two.retype(', 5)', ', 6)');
  await swap(one, two);
  expect(one.literals()).toMatch(/21\).*6\).*Find\(y\)/s);
  expect(two.literals()).toBe(one.literals());
  one.retype('21', '12');
  two.retype(', 6)', ', 5)');
  await swap(one, two);
  await two.receive(old);
  expect(two.literals()).toMatch(/12\).*5\).*Find\(y\)/s);
  expect(one.literals()).toBe(two.literals());
  expect((await swap(one, two)).map(({ merged }) => merged)).toEqual([0, 0]);
});

test('three people who all swap files with each other keep what any of them takes back', async () => {
  const people = await Promise.all(['one', 'two', 'three'].map((name) => annotator(name)));
  const edits = [
    ['12', '21'],
    [', 5)', ', 6)'],
    ['Find(x)', 'Find(y)'],
  ];
  const source = people[0].literals();
  const round = async () => {
    const files = people.map((person) => person.send());
    for (const [own, person] of people.entries()) {
      for (const file of files.toSpliced(own, 1)) expect((await person.receive(file)).conflicts).toBe(0);
    }
    return people.map((person) => person.literals());
  };
  for (let times = 0; times < 2; times++) {
    for (const [index, [from, to]] of edits.entries()) people[index].retype(from, to);
    expect(await round()).toEqual(Array(3).fill(expect.stringMatching(/21\).*6\).*Find\(y\)/s)));
    for (const [index, [from, to]] of edits.entries()) people[index].retype(to, from);
    expect(await round()).toEqual(Array(3).fill(source));
  }
});

test('taking back a dismissal or an assignment travels, and so does making it again', async () => {
  const [one, two] = await Promise.all([annotator('one', 'angle-sum'), annotator('two', 'angle-sum')]);
  const { engine, workspace, problem } = one;
  await refreshProblems({ workspace, pool: engine.batchPool }, [problem]);
  const [{ code }] = readFindings(workspace, problem);
  const mark = () => {
    dismissFinding(workspace, problem, code, 'known', 'one');
    assign(workspace, [problem], 'two');
  };
  const marks = () =>
    [one, two].map((each) => [each.workspace.all('SELECT code FROM dismissals'), assigneesOf(each.workspace, problem)]);
  for (let times = 0; times < 2; times++) {
    const { serial } = activitySince(workspace);
    mark();
    expect(activitySince(workspace, serial).problems).toEqual([problem]);
    await swap(one, two);
    expect(marks()).toEqual(Array(2).fill([[{ code }], ['two']]));
    restoreFinding(workspace, problem, code);
    assign(workspace, [problem], 'two', true);
    expect((await swap(one, two)).map(({ merged }) => merged)).toEqual([0, 1]);
    expect(marks()).toEqual(Array(2).fill([[], []]));
  }
});

test('a conflict changes nothing until it is settled, and then travels back settled', async () => {
  const [one, two] = await pair();
  one.retype('12', '21');
  two.retype('12', '22');
  await swap(one, two);
  await one.receive(two.send());
  expect(one.literals()).toContain('21');
  expect(conflicts(one).map((conflict) => merge(conflict).differences)).toMatchObject([
    [
      {
        base: expect.stringContaining('12'),
        ours: expect.stringContaining('21'),
        theirs: expect.stringContaining('22'),
      },
    ],
  ]);
  const [shown] = conflicts(one);
  expect(() => resolveConflict(one.workspace, { ...shown, picks: {} }, 'one')).toThrow(/Pick a side/);
  one.retype('Find(x)', 'Find(y)');
  expect(() => resolveConflict(one.workspace, { ...shown, picks: {} }, 'one')).toThrow(/changed meanwhile/);
  settle(one, 'ours');
  expect(history(one).map(({ author }) => author)).toContain('two');
  expect(await two.receive(one.send())).toMatchObject({ merged: 1, conflicts: 0 });
  expect([two.literals(), conflicts(two)]).toEqual([one.literals(), []]);
});

test('two people who settle one conflict each their own way meet it again', async () => {
  const [one, two] = await pair();
  one.retype('12', '21');
  two.retype('12', '22');
  await swap(one, two);
  for (const person of [one, two]) settle(person, 'ours');
  expect((await swap(one, two)).map((report) => report.conflicts)).toEqual([1, 1]);
});

test('a bad line is reported and changes nothing; a file of another kind is refused', async () => {
  const [one, two] = await pair();
  one.retype('12', '21');
  editFields(one.workspace, one.problem, { answer: 'A' }, 'one');
  const skippedFor = async (alter) => (await two.receive(one.send(alter))).skipped;
  for (const [from, to, message] of [
    ['"right-triangle"', '"other"', /has no problem other/],
    [/"key":"\w+"/, '"key":"0"', /another source there, which has another key/],
    ['"points":[', '"points":[1,', /"working": points/],
    ['"answer":"A"', '"answer":"Q"', /not the letter of a choice/],
    [/}\n$/, '', /Not valid JSON/],
  ]) {
    expect(await skippedFor((text) => text.replace(from, to))).toEqual([
      { line: 2, message: expect.stringMatching(message) },
    ]);
  }
  expect(history(two)).toEqual([]);
  await expect(skippedFor(() => '{"id":"p1"}')).rejects.toThrow(/not a file of changes/);
  await expect(skippedFor((text) => text.replace(':3,', ':4,'))).rejects.toThrow(/newer/);
  expect(await skippedFor((text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n\r\n')}`, 'utf16le'))).toEqual([]);
  expect(two.literals()).toBe(one.literals());
});
