import { expect, test } from 'vitest';
import { median } from '../../src/core/common/numbers.ts';
import { categoriesOf } from '../../src/core/grading/categories.ts';
import { interval95, pairedTest } from '../../src/core/grading/statistics.ts';
import { judgeValue } from '../../src/core/grading/value.ts';

const keyOf = (value) => ({ choices: [], choiceValues: [], answer: null, value });
const choicesOf = (answer, ...choices) => ({ choices, choiceValues: choices.map(Number), answer, value: null });

test.each([
  [Math.sqrt(11), keyOf(3.3166), true],
  [6, keyOf(6 * Math.sqrt(3)), false],
  [200.5, keyOf(200), true],
  [201, keyOf(200), false],
  [0.64, keyOf(0.6), true],
  [0.66, keyOf(0.6), false],
  [0, keyOf(0), true],
  [2.04, choicesOf('A', '2.0', '3'), true],
  [2.04, choicesOf('A', '2', '3'), false],
  [100.7, choicesOf('A', '100', '101'), false],
  [16, choicesOf('C', '7', '11', '16', '16'), true],
  [5, keyOf(null), null],
])('%d against %j is %s', (value, key, verdict) => expect(judgeValue(value, key)).toBe(verdict));

test('intervals and tests give the textbook values', () => {
  expect(interval95(8, 10).map((end) => end.toFixed(3))).toEqual(['0.490', '0.943']);
  expect(pairedTest(9, 1)).toBeCloseTo(22 / 1024, 10);
  expect(pairedTest(0, 0)).toBe(1);
  expect(pairedTest(1000, 1000)).toBe(1);
  expect([median([3, 1, 2, 10]), median([])]).toEqual([2.5, null]);
});

test('literals give the categories that a data set lacks', () => {
  const literals = ['Circle(O)', 'Find(AreaOf(Square(A,B,C,D)))'];
  expect(categoriesOf({ shapes: [], goals: [] }, literals)).toEqual({ shapes: ['Circle', 'Square'], goals: ['Area'] });
  expect(categoriesOf({ shapes: ['Sector'], goals: ['Ratio'] }, literals)).toEqual({
    shapes: ['Sector'],
    goals: ['Ratio'],
  });
});
