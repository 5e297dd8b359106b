import { expect, test } from 'vitest';
import { numericValue } from '../../../src/core/grading/written-number.ts';
import { choicesIn, questionIn } from '../../../src/core/tables/choices.ts';
import { readKey } from '../../../src/core/tables/key.ts';
import { guessProblemColumns } from '../../../src/core/tables/problem-columns.ts';

test.each<[unknown, string[]]>([
  ["['3' '4'\n '5']", ['3', '4', '5']],
  ['[3. 4.5 5.]', ['3', '4.5', '5']],
  ["array(['a, b', 'c'], dtype=object)", ['a, b', 'c']],
  ["('3', \"B'\",)", ['3', "B'"]],
  ['["\\frac{1}{2}", "\\theta", "x \\neq 2", "\\\\pi"]', ['\\frac{1}{2}', '\\theta', 'x \\neq 2', '\\pi']],
  ['[3, 4\\pi, 1 1/2]', ['3', '4\\pi', '1 1/2']],
  ["{'B': '4', 'A': '3'}", ['3', '4']],
  ['(A) 3 (B) 4 (C) 5', ['3', '4', '5']],
  ['a) 3, b) 4', ['3', '4']],
  ['A．3B．4C．5', ['3', '4', '5']],
  ['A. point B.\nB. point C.\nC. neither', ['point B.', 'point C.', 'neither']],
  ['3\n4\n5', ['3', '4', '5']],
  ['3,5 | 4,5', ['3,5', '4,5']],
  ['30,60,90,120', ['30', '60', '90', '120']],
  [
    [Math.fround(0.1), 0.1 + 0.2, 1 / 3, 0.125],
    ['0.1', '0.3', '0.3333333333333333', '0.125'],
  ],
  [
    [
      { label: 'A', text: '3' },
      { label: 'B', text: 'None' },
    ],
    ['3', 'None'],
  ],
  ['nan', []],
])('the cell %j holds its choices', (cell, choices) => {
  expect(choicesIn({ cell }, 'cell', ['cell'])).toEqual(choices);
});

test.each(['3,5', '(1, 2)', '1,000,000'])('%s is not cut into choices', (cell) => {
  expect(() => choicesIn({ cell }, 'cell', ['cell'])).toThrow('not a list');
});

const question = (text: string) => questionIn({ text }, { text: 'text' }, ['text']);

test.each<[string, string, string[]]>([
  ['The side is A. 3 cm B. 4 cm C. 5 cm', 'The side is', ['3 cm', '4 cm', '5 cm']],
  ['It touches at A. Find x. A. 3 B. 4 C. 5', 'It touches at A. Find x.', ['3', '4', '5']],
  ['Is it so? (A) yes (B) no', 'Is it so?', ['yes', 'no']],
  ['Find x.\nOptions:\nA: 3\nB: 4\nGive the letter.', 'Find x.\nGive the letter.', ['3', '4']],
  ['则∠A的度数为（ ）A.30°B.45°C.60°', '则∠A的度数为（ ）', ['30°', '45°', '60°']],
])('%j lists its choices', (written, text, choices) => {
  expect(question(written)).toEqual({ text, choices });
});

test.each([
  'A tangent meets the circle at A. Another meets it at B. A secant meets it at C. Find PC.',
  'The chord ends at A. PB = 4 and ends at B. PC = 2 and ends at C. PD = ?',
  'Circle (A) touches circle (B) and circle (C). Find the radius.',
  'AB = 3. (A) Find x. (B) Find y. (C) Find z.',
  '直线与圆相切于点A．连接PB交圆于点B．延长PO交圆于点C．求半径．',
  'Find m∠A. m∠B. m∠C.',
  'Mark A. Then mark B. Then mark C. What is the angle?',
])('%j stays whole', (text) => {
  expect(question(text)).toEqual({ text, choices: [] });
});

const keyOf = (cell: unknown, choices: string[] = [], style: object = {}) =>
  readKey(cell, { choices, choiceValues: choices.map(numericValue) }, { part: 'answer', ...style });

test.each<[string, number]>([
  ['Perimeter ≈ 12.5 cm', 12.5],
  ['The area is $9\\pi$.', 9 * Math.PI],
  ['$\\angle ABC = 40^\\circ$', 40],
  ['3⁴', 81],
  ['2½', 2.5],
])('the key %j is a number', (cell, value) => {
  expect(keyOf(cell).key.value).toBeCloseTo(value);
});

test.each(['x + y = 5', 'x = 3, y = 4', '(3)', '3,5'])('the key %j is reported', (cell) => {
  expect(keyOf(cell)).toMatchObject({ key: { value: null }, fault: expect.stringContaining(cell) });
});

test('in a single row, too, a place is not taken for a value', () => {
  expect(keyOf(2, ['30', '45', '60'])).toMatchObject({ key: { answer: null, value: null }, fault: expect.any(String) });
  expect(keyOf(2, ['30', '45', '60'], { part: 'answer_as_value' }).key.value).toBe(2);
  expect(keyOf('2.0', ['30', '45', '60'], { part: 'answer_from_1' }).key.answer).toBe('B');
  expect(keyOf(3, ['30', '45', '60'], { part: 'answer_from_0' }).fault).toContain('not the place');
  expect(keyOf(12, [], { part: 'answer_from_0' }).key.value).toBe(12);
});

test('among points as choices, a column of letters names places', () => {
  const rows = ['A', 'C'].map((answer) => ({ question: 'Which point?', options: ['B', 'C', 'D'], answer }));
  const { isLettered } = guessProblemColumns(rows);
  expect(keyOf('C', ['B', 'C', 'D'], { isLettered }).key.answer).toBe('C');
});

const text = 'Find the angle.';

test.each<[object[], string[]]>([
  [[{ text, options: [2, 3, 4], answer: 2 }], ['answer']],
  [[{ text, options: [30, 45], answer_idx: 1 }], ['answer']],
  [[{ text, options: [30, 45], answer: '(2)' }], ['answer']],
  [[{ text: 'Find x.\nA. 30\nB. 45\nC. 60', answer: '2.0' }], ['answer']],
  [[2, 1, null, 45].map((answer) => ({ text, options: [30, 45], answer })), ['answer']],
  [[{ text, opa: 30, opb: 45, cop: 1 }], ['answer']],
  [[{ text, solution: 'AB = 9', result: 70 }], ['answer']],
  [[{ text, label: 1 }], ['answer']],
  [[{ text, possible: [30, 45], answer: 1 }], ['choices']],
  [[{ text, 'Antwort 1': 30, 'Antwort 2': 45, answer: 'B' }], ['choices']],
  [[{ text, solution: 'Subtract both from the straight angle.', result: 70 }], ['answer']],
  [
    [
      { text, options: [2, 3, 4], answer: 2 },
      { text, options: [20, 30], answer: 30 },
    ],
    [],
  ],
  [[{ text, answer: 2 }], []],
])('%j is in doubt about %j', (rows, parts) => {
  expect(Object.keys(guessProblemColumns(rows).doubts)).toEqual(parts);
});
