import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeFields } from '../../../src/core/editing/field-edits.ts';
import { placePoint, renamePoint } from '../../../src/core/editing/figure-edits.ts';
import { addLiterals } from '../../../src/core/editing/literal-edits.ts';
import { emptyFormalization, literalTexts } from '../../../src/core/problem/formalization.ts';
import { merge, pickConflicts } from '../../../src/core/problem/merge.ts';
import { pickedOver } from '../../../src/core/review/agreement.ts';
import { keepingPlace } from '../../../src/core/review/listing.ts';
import { figureOf } from '../../support/figures.ts';

const side = (ends, length) => `Equals(LengthOf(Line(${ends})), ${length})`;
const figure = (...texts) => ({
  ...emptyFormalization(),
  points: [...'ABC'].map((name, index) => ({ name, x: index, y: 0 })),
  literals: texts.map((text) => ({ text, origin: 'diagram' })),
});
const merged = (base, ours, theirs, picks?) => merge({ part: 'working', base, ours, theirs }, picks);
const BASE = figure(side('A,B', 3), side('A,C', 4), 'Find(x)');

test('changes to different literals and keypoints merge, however alike the literals look', () => {
  const theirs = placePoint(figure(side('A,B', 3), side('A,C', 8), 'Circle(A)'), 'B', { x: 9, y: 9 });
  const { content, open } = merged(BASE, figure(side('A,B', 6), side('A,C', 4), 'Find(x)'), theirs);
  expect([open, literalTexts(content)]).toEqual([0, [side('A,B', 6), side('A,C', 8), 'Circle(A)']]);
  expect(content.points[1]).toEqual({ name: 'B', x: 9, y: 9 });
});

test.each([
  ['two numbers for one length', [side('A,B', 6), side('A,C', 4)], [side('A,B', 7), side('A,C', 4)]],
  ['a change against a removal', [side('A,B', 6), side('A,C', 4)], [side('A,C', 4)]],
  ['a swapped point against a number', [side('C,B', 3), side('A,C', 4)], [side('A,B', 7), side('A,C', 4)]],
  [
    'two new values of one thing',
    [side('A,B', 3), side('A,C', 4), 'Equals(y, 1)'],
    [side('A,B', 3), side('A,C', 4), 'Equals(y, 2)'],
  ],
])('%s is one conflict', (_, ours, theirs) => {
  const versions = [figure(side('A,B', 3), side('A,C', 4)), figure(...ours), figure(...theirs)] as const;
  const { differences, open } = merged(...versions);
  expect([differences.length, open]).toEqual([1, 1]);
  expect(literalTexts(merged(...versions, pickConflicts(differences, 'theirs')).content).sort()).toEqual(
    theirs.toSorted(),
  );
});

test('using a keypoint that the other side renamed is a conflict', () => {
  const theirs = addLiterals(BASE, [{ text: 'Circle(A)', origin: 'diagram' }]);
  const { differences } = merged(BASE, renamePoint(BASE, 'A', 'P'), theirs);
  expect(differences.filter(({ changedBy }) => changedBy === null).map(({ item }) => item)).toEqual(['point A']);
});

test('a side that is picked throughout, or alone changed anything, comes out whole', async () => {
  const literal = fc.tuple(fc.constantFrom('A,B', 'A,C', 'B,C'), fc.nat(3)).map(([ends, length]) => side(ends, length));
  const version = fc.array(literal, { maxLength: 6 }).map((texts) => figure(...texts));
  const sorted = (content) => literalTexts(content).sort();
  await fc.assert(
    fc.asyncProperty(version, version, version, async (base, ours, theirs) => {
      const { differences, open } = merged(base, ours, theirs);
      const throughout = (side) => Object.fromEntries(differences.map(({ item }) => [item, side]));
      expect(sorted(merged(base, ours, theirs, throughout('ours')).content)).toEqual(sorted(ours));
      expect(sorted(merged(base, ours, theirs, throughout('theirs')).content)).toEqual(sorted(theirs));
      expect(sorted(merged(base, base, theirs).content)).toEqual(sorted(theirs));
      expect(merged(base, theirs, ours).open).toBe(open);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("keeping one side's conflicts keeps the other side's other edits", () => {
  const base = figure(side('A,B', 1), side('A,C', 1), side('B,C', 1));
  const ours = figure(side('A,B', 2), side('A,C', 2), side('B,C', 1));
  const theirs = figure(side('A,B', 3), side('A,C', 1), side('B,C', 3));
  const keeping = (who) =>
    literalTexts(merged(base, ours, theirs, pickConflicts(merged(base, ours, theirs).differences, who)).content);
  expect(keeping('ours')).toEqual([side('A,B', 2), side('A,C', 2), side('B,C', 3)]);
  expect(keeping('theirs')).toEqual([side('A,B', 3), side('A,C', 2), side('B,C', 3)]);
});

test('a picked annotation keeps the parts of the figure that it lacks', () => {
  const working = figureOf(['Find(x)'], { A: [0, 0], B: [100, 0], C: [0, 100] }, ['AB', 'BC']);
  const literals = figureOf(['Triangle(A,B,C)']);
  expect(pickedOver(working, literals)).toEqual({ ...working, literals: literals.literals });
  const renamed = pickedOver(working, figureOf(['Find(y)'], { P: [1, 0] }));
  expect([renamed.points.map(({ name }) => name), renamed.lines]).toEqual([
    ['P', 'B', 'C'],
    [
      ['P', 'B'],
      ['B', 'C'],
    ],
  ]);
});

test("a key's number moves its letter only to a choice that reads so", () => {
  const misvalued = {
    text: '',
    split: 'val',
    choices: ['- 3', '- 1', '1'],
    choiceValues: [-2, 0, 1],
    answer: 'B',
    value: null,
  };
  expect(changeFields(misvalued, { value: -1 })).toMatchObject({ answer: 'B', value: -1, choiceValues: [-3, -1, 1] });
  expect([1, 50].map((value) => changeFields(misvalued, { value }).answer)).toEqual(['C', 'B']);
});

const FIELDS = {
  text: 'Find x.',
  choices: ['3', '1.41', 'none'],
  choiceValues: [3, Math.SQRT2, null],
  answer: 'A',
  value: 3,
  split: 'val',
};

test.each([
  [{ answer: 'B' }, { value: Math.SQRT2 }],
  [{ answer: 'C' }, { value: null }],
  [{ choices: ['2\\sqrt{4}', '1.41', 'none'] }, { value: 4, choiceValues: [4, Math.SQRT2, null] }],
  [{ choices: ['3', '5', '1.41'] }, { value: 3, choiceValues: [3, 5, Math.SQRT2] }],
  [{ value: 1.4 }, { answer: 'B', value: 1.4 }],
  [
    { choices: [], answer: null },
    { value: 3, choiceValues: [] },
  ],
])('the numbers follow the change %j', (change, expected) => {
  expect(changeFields(FIELDS, change)).toMatchObject({ ...change, ...expected });
});

test('a key that is only a letter stays so, and changing it back leaves no trace', () => {
  const lettered = { ...FIELDS, value: null };
  expect(changeFields(changeFields(lettered, { answer: 'B' }), { answer: 'A' })).toEqual(lettered);
});

test('the text and the key merge apart, but the key and the choices together', () => {
  const both = (ours, theirs) =>
    merge({ part: 'fields', base: FIELDS, ours: changeFields(FIELDS, ours), theirs: changeFields(FIELDS, theirs) });
  expect(both({ text: 'Find y.' }, { answer: 'C' }).content).toEqual({
    ...FIELDS,
    text: 'Find y.',
    answer: 'C',
    value: null,
  });
  expect(both({ choices: ['3', 'none'] }, { answer: 'C' }).open).toBe(1);
});

test('the problem in hand keeps its place when the queue is read again', () => {
  expect(keepingPlace([1, 2, 3, 4, 5], [2, 5, 4, 3], 3)).toEqual([2, 3, 5, 4]);
  expect(keepingPlace([1, 2, 3], [3], 2)).toEqual([2, 3]);
});
