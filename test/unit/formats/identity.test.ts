import { describe, expect, test } from 'vitest';
import { REVIEW_PART } from '../../../src/core/problem/parts.ts';
import { readPart } from '../../../src/engine/problems/parts.ts';
import { markProblem } from '../../../src/engine/problems/revisions.ts';
import { triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

const HEADS = 'Question,A,B,C,D,Answer';
const ROWS = [
  '"In triangle ABC, angle A = 80 and angle B = 60. Find angle C.",40,60,120,140,A',
  '"AB is parallel to CD and angle 1 = 50. Find angle 2.",50,60,65,90,C',
  '"A square has sides of 4 and is cut in 2. Find the area of a half.",4,8,12,16,B',
  '"AB is tangent to circle O at B, angle A = 36. Find angle C.",36,54,60,27,D',
];
const [FIRST, SECOND, THIRD, FOURTH] = ROWS;

const csv = (rows: string[], heads = HEADS, name = 'bank.csv'): string => {
  studio.write('in', { [name]: [heads, ...rows].join('\n') });
  return studio.path('in', name);
};
const update = (rows: string[], heads = HEADS, name?: string) =>
  studio.import(csv(rows, heads, name), { update: true });
const ids = (dataset?: string): string[] => studio.problems(dataset).map(({ id }) => id);
const mark = (place: number): void =>
  markProblem(studio.workspace, studio.problems()[place].key, { state: 'excluded', reason: 'Mine' }, 'one');
const reasons = (): string[] => studio.problems().map(({ key }) => readPart(studio.workspace, key, REVIEW_PART).reason);
const GONE = 'No longer in the source';

/** As the releases that named a row by its number left them. */
const numberRows = () => studio.workspace.run("UPDATE problems SET id = split || '-' || position");

describe.each([
  ['named by their content', () => {}],
  ['named by their numbers', numberRows],
])('rows without ids, %s', (_how, rename) => {
  async function annotated(): Promise<string[]> {
    await studio.import(csv(ROWS));
    rename();
    mark(2);
    return ids();
  }

  test('keep their ids and work when the table is shortened and reordered', async () => {
    const before = await annotated();
    expect(await update([FOURTH, THIRD, SECOND])).toMatchObject({ unchanged: 3, gone: 1, added: 0, updated: 0 });
    expect([ids(), reasons()]).toEqual([before, [GONE, '', 'Mine', '']]);
    expect(await update(ROWS)).toMatchObject({ unchanged: 3, updated: 1, added: 0 });
    expect(reasons()).toEqual(['', '', 'Mine', '']);
  });

  test.each([
    ['key', THIRD.replace(/B$/, 'C'), { answer: 'C' }],
    ['wording', THIRD.replace('Find the', 'What is the'), { text: expect.stringContaining('What is') }],
    ['spelling and key', THIRD.replace('sides', 'side').replace(/B$/, 'C'), { answer: 'C' }],
    ['choice', THIRD.replace(',12,', ',10,'), { choices: ['4', '8', '10', '16'] }],
  ])('follow a corrected %s', async (_what, row, fields) => {
    const before = await annotated();
    expect(await studio.import(csv([row]))).toMatchObject({ added: 0, reports: [{ kind: 'changed-source' }] });
    expect(await update([row, FIRST, SECOND, FOURTH])).toMatchObject({ updated: 1, added: 0, gone: 0 });
    expect([ids(), reasons()]).toEqual([before, ['', '', 'Mine', '']]);
    expect(studio.problems()[2]).toMatchObject(fields);
  });

  test.each([
    ['other numbers', THIRD.replace('of 4', 'of 5')],
    ['another goal', THIRD.replace('area', 'perimeter')],
    ['another key and other words', THIRD.replace('Find the area of', 'What does it cost to tile').replace(/B$/, 'D')],
    ['nothing in common', '"Find x if x + 1 = 9.",1,2,3,8,D'],
  ])('never give their work to a row in their place with %s', async (_what, row) => {
    await annotated();
    expect(await update([FIRST, SECOND, row, FOURTH])).toMatchObject({ updated: 0, added: 1 });
    expect(reasons()).toEqual(['', '', 'Mine', '', '']);
    expect(studio.problems()[2].text).toMatch(/sides of 4 .* area/);
  });

  test('are joined by a second table, once', async () => {
    await studio.import(csv([FIRST, SECOND]));
    rename();
    expect(await studio.import(csv([THIRD, FOURTH]))).toMatchObject({ added: 2, reports: [] });
    expect(await studio.import(csv(ROWS.toReversed()))).toMatchObject({ added: 0, unchanged: 4 });
  });

  test('take the ids that the table is given later', async () => {
    await annotated();
    await update(ROWS.map((row, place) => `${row},p${place}`).toReversed(), `${HEADS},id`);
    expect([ids(), reasons()[2]]).toEqual([['p0', 'p1', 'p2', 'p3'], 'Mine']);
  });
});

test('a question about another segment of the same figure is another problem, though one letter differs', async () => {
  const row = (goal: string, key: number): string => `"If LK = 4, QJ = 6 and RS = 6, find ${goal}.",${key}`;
  await studio.import(csv([row('QK', 6)], 'question,answer'));
  expect(await update([row('QR', 3)], 'question,answer')).toMatchObject({ added: 1, updated: 0 });
});

test('a row that is only like a stored problem is reported, and an id settles it', async () => {
  await studio.import(csv(ROWS));
  const [, , id] = ids();
  const row = THIRD.replace('of 4', 'of 5');
  const { reports } = await studio.import(csv([row]), { update: true, preview: true });
  expect(reports).toMatchObject([{ kind: 'new', severity: 'warning', message: expect.stringContaining(id) }]);
  expect(await update([`${row},${id}`, `${FIRST},`], `${HEADS},id`)).toMatchObject({ added: 0 });
  expect(studio.problem(id).text).toContain('of 5');
});

test('the same rows get the same ids in any order, also copies and rows that differ only in their key', async () => {
  const rows = [...ROWS, FIRST, SECOND.replace(/C$/, 'A')];
  await studio.import(csv(rows));
  await studio.import(csv(rows.toReversed()), { name: 'other' });
  const named = (dataset?: string) => studio.problems(dataset).map(({ id, text, answer }) => [id, text, answer].join());
  expect(named('other').sort()).toEqual(named().sort());
  expect([new Set(ids()).size, ids()[4]]).toEqual([6, `${ids()[0]}-2`]);
  expect(await update(rows.toReversed())).toMatchObject({ unchanged: 6, added: 0 });
  expect(await update(rows.filter((row) => row !== SECOND))).toMatchObject({ unchanged: 5, gone: 1 });
  expect(reasons()).toEqual(['', GONE, '', '', '', '']);
});

test('the picture tells rows of the same words apart, under whatever name', async () => {
  const pictures = await Promise.all([10, 20, 30].map((shift) => triangle(shift)));
  const save = (order: number[]) =>
    studio.write('in', Object.fromEntries(order.map((picture, place) => [`${place}.png`, pictures[picture]])));
  const rows = [0, 1, 2].map((place) => `Find x.,${place}.png,5`);
  save([0, 1, 2]);
  await studio.import(csv(rows, 'question,image,answer'));
  const before = studio.problems().map(({ id, image }) => [id, image]);
  save([2, 1]);
  expect(await update(rows.slice(0, 2), 'question,image,answer')).toMatchObject({ added: 0, gone: 1 });
  expect([studio.problems().map(({ id, image }) => [id, image]), reasons()]).toEqual([before, [GONE, '', '']]);
  const report = update(['Find x.,6'], 'question,answer');
  await expect(report).rejects.toThrow(/may be a new version of/);
});

test('a picture that turns up later joins its problem', async () => {
  const rows = ['Find x.,a.png,5', 'Find x.,b.png,5'];
  await studio.import(csv(rows, 'question,image,answer'));
  studio.write('in', { 'b.png': await triangle() });
  expect(await studio.import(csv(rows, 'question,image,answer'))).toMatchObject({ added: 0, unchanged: 2 });
  expect(studio.problems().map(({ image }) => image !== null)).toEqual([false, true]);
});

describe('an index that counts the rows', () => {
  const counted = (rows: string[]): string[] => rows.map((row, place) => `${place},${row}`);
  const heads = `index,${HEADS}`;

  test('names problems, but does not move work when it is counted anew', async () => {
    await studio.import(csv(counted(ROWS), heads));
    mark(2);
    expect(await update(counted(ROWS.slice(1)), heads)).toMatchObject({ added: 0, gone: 1 });
    expect([ids(), reasons()]).toEqual([
      ['0', '1', '2', '3'],
      [GONE, '', 'Mine', ''],
    ]);
    expect(studio.problem('2').text).toContain('square');
  });

  test('does not keep a second table out', async () => {
    await studio.import(csv(counted([FIRST, SECOND]), heads));
    expect(await studio.import(csv(counted([THIRD, FOURTH]), heads))).toMatchObject({ added: 2 });
  });

  test('vouches for a changed row while it holds for the others', async () => {
    await studio.import(csv(counted(ROWS), heads));
    expect(await update(counted(ROWS.with(2, THIRD.replace('of 4', 'of 5'))), heads)).toMatchObject({
      updated: 1,
      added: 0,
    });
  });

  test('may be the keys of a JSON object', async () => {
    const keyed = (questions: string[]): string => {
      studio.write('in', { 'a.json': { ...questions.map((question) => ({ question, answer: 1 })) } });
      return studio.path('in', 'a.json');
    };
    await studio.import(keyed(['Find x.', 'Find y.', 'Find z.']));
    await studio.import(keyed(['Find y.', 'Find z.']), { update: true });
    expect([studio.problem('1').text, reasons()]).toEqual(['Find y.', [GONE, '', '']]);
  });
});

describe('an update changes only what its file states', () => {
  const WHOLE = {
    ...{ id: 'a', split: 'test', text: 'Find x.', image: 'a.png', choices: ['3', '4', 'r'], choice_values: [3, 4, 5] },
    ...{ answer: 'B', value: 4, level: 2, shapes: ['Circle'], goals: ['Length'], program: 'Get N0', note: 'kept' },
    ...{
      points: { O: [5, 5], A: [9, 5] },
      lines: [['O', 'A']],
      circles: ['O'],
      radii: { O: 4 },
      literals: ['Find(x)'],
    },
  };
  const lines = async (record: object): Promise<string> => {
    studio.write('in', { 'a.jsonl': record, 'a.png': await triangle() });
    return studio.path('in', 'a.jsonl');
  };

  test.each([
    [{ text: 'Find y.' }, { text: 'Find y.' }, {}],
    [{ answer: 'A' }, { answer: 'A', value: null }, {}],
    [{ answer: 'B' }, {}, {}],
    [{ value: 3 }, { answer: 'A', value: 3 }, {}],
    [{ answer: null }, { answer: null, value: null }, {}],
    [{ choices: ['4', '3'] }, { choices: ['4', '3'], choiceValues: [4, 3], answer: 'A' }, {}],
    [{ split: 'default' }, { split: 'default' }, {}],
    [{ literals: [] }, {}, { literals: [] }],
    [{ circles: ['O'], lines: [] }, {}, { lines: [] }],
  ])('%j', async (stated, fields, figure) => {
    await studio.import(await lines(WHOLE));
    const [problem, forms] = [studio.problem('a'), studio.forms('a')];
    const path = await lines({ id: 'a', ...stated });
    await studio.import(path, { update: true });
    expect([studio.problems(), studio.forms('a')]).toEqual([[{ ...problem, ...fields }], { ...forms, ...figure }]);
    expect(await studio.import(path, { update: true })).toMatchObject({ unchanged: 1 });

    await studio.export('jsonl');
    await studio.import(studio.path('out'), { name: 'again' });
    const { key: _key, dataset: _dataset, ...updated } = studio.problem('a');
    expect(studio.problem('a', 'again')).toMatchObject(updated);
    expect(studio.forms('a', 'source', 'again')).toEqual(studio.forms('a'));
    expect(Object.values(studio.tree('out')).join()).toContain('kept');
  });

  test.each([
    ['with ids', (row: string, place: number) => `${row},p${place}`, ',id'],
    ['without ids', (row: string) => row, ''],
  ])('a table %s and with no split column leaves the split', async (_how, withId, idHead) => {
    await studio.import(
      csv(
        ROWS.map(withId).map((row) => `${row},test,3`),
        `${HEADS}${idHead},split,level`,
      ),
    );
    expect(await studio.import(csv(ROWS.map(withId), HEADS + idHead))).toMatchObject({ added: 0, unchanged: 4 });
    const corrected = ROWS.with(0, FIRST.replace('Find', 'Work out')).map(withId);
    expect(await update(corrected, HEADS + idHead)).toMatchObject({ added: 0, updated: 1, unchanged: 3 });
    expect(studio.problems().map(({ split, level }) => [split, level])).toEqual(ROWS.map(() => ['test', 3]));
  });

  test('a key names one of the stored choices, and a blank cell changes nothing', async () => {
    await studio.import(csv([`${FIRST},a`, `${SECOND},b`], `${HEADS},id`));
    await update(['a,Find angle C.,D', 'b,Find angle 2.,'], 'id,question,answer');
    expect(studio.problems()).toMatchObject([
      { choices: ['40', '60', '120', '140'], answer: 'D' },
      { choices: ['50', '60', '65', '90'], answer: 'C' },
    ]);
  });

  test('a table of corrections needs only ids and what changes', async () => {
    await studio.import(csv([`${FIRST},a`, `${SECOND},b`], `${HEADS},id`));
    const { reports } = await update(['a,D,', 'b,,test', 'c,A,'], 'id,answer,split');
    expect(reports.filter(({ id }) => id !== 'c').map(({ kind }) => kind)).toEqual(['updated', 'updated']);
    expect(reports[0]).toMatchObject({ id: 'c', kind: 'unknown-id' });
    expect(studio.problems()).toMatchObject([
      { text: expect.stringContaining('triangle'), answer: 'D', split: 'default' },
      { text: expect.stringContaining('parallel'), answer: 'C', split: 'test' },
    ]);
  });

  test('a correction that may be the place of a stored choice is not taken for a value', async () => {
    await studio.import(csv([`${FIRST},a`], `${HEADS},id`));
    const before = studio.problems();
    await expect(update(['a,2'], 'id,answer')).rejects.toThrow('may be the place of one');
    expect(studio.problems()).toEqual(before);
  });

  test('an id that several splits have needs its split', async () => {
    await studio.import(csv([`${FIRST},a,val`, `${SECOND},a,test`], `${HEADS},id,split`));
    await expect(update([`${THIRD},a`], `${HEADS},id`)).rejects.toThrow('Several splits have this id');
    await update([`${SECOND.replace(/C$/, 'D')},a`], `${HEADS},id`);
    expect(studio.problems().map(({ split, answer }) => split + answer)).toEqual(['valA', 'testD']);
  });
});
