import { expect, test } from 'vitest';
import { gradeReply, gradeValue } from '../../../src/core/grading/reply.ts';
import type { AnswerKey } from '../../../src/core/grading/value.ts';
import { numericValue } from '../../../src/core/grading/written-number.ts';

function choiceKey(answer: string, ...choices: string[]): AnswerKey {
  return { choices, choiceValues: choices.map(numericValue), answer, value: null };
}

function valueKey(gold: string): AnswerKey {
  return { choices: [], choiceValues: [], answer: null, value: numericValue(gold), valueText: gold };
}

test.each<[string, string, boolean]>([
  ['6', '6\\sqrt{3}', false],
  ['\\sqrt{11}', '3.3166', true],
  ['3.3166', '\\sqrt{11}', true],
  ['2 + 3 = 5, then 36 + 5 = 41.\nFinal Answer: **41**', '41', true],
  ['201', '200', false],
  ['200.5 cm', '200', true],
  ['0.64', '0.6', true],
  ['0.64', '0.60', false],
])('Completion: %j against %s is %s', (reply, gold, correct) => {
  expect(gradeReply({ mode: 'completion', reply, key: valueKey(gold) }).correct).toBe(correct);
});

test('Completion reports the text that it read, and a nearer choice makes it wrong', () => {
  const key = choiceKey('A', '100', '101');
  expect(gradeReply({ mode: 'completion', reply: 'So x = 100.7°.', key })).toEqual({
    answer: '100.7',
    value: 100.7,
    correct: false,
  });
});

test('an option equal to the gold option is right too', () => {
  const grade = (key: AnswerKey): boolean => gradeReply({ mode: 'choice', reply: 'D', key }).correct;
  expect(grade(choiceKey('C', '7', '11', '16', '16'))).toBe(true);
  expect(grade(choiceKey('C', '7', '11', '0.5', '\\frac{1}{2}'))).toBe(true);
  expect(grade(choiceKey('C', 'acute', 'right', 'obtuse', 'Obtuse'))).toBe(true);
  expect(grade(choiceKey('C', 'acute', 'right', 'obtuse', 'straight'))).toBe(false);
});

test('in Choice a value stands for the option that it fits, and by the rule autogps for the nearest', () => {
  const key = choiceKey('B', '7', '11', 'none');
  const grade = (reply: string, rule?: 'autogps') => gradeReply({ mode: 'choice', reply, key, rule });
  expect(grade('The answer is 11.05.')).toEqual({ answer: 'B', value: 11.05, correct: true });
  expect(grade('The answer is 10.')).toEqual({ answer: '10', value: 10, correct: false });
  expect(grade('The answer is 10.', 'autogps')).toEqual({ answer: 'B', value: 10, correct: true });
});

test('a unit tells two options with one number apart', () => {
  const key = choiceKey('B', '12 cm', '12 m', '12 \\text{ meters}');
  const grade = (reply: string) => gradeReply({ mode: 'choice', reply, key }).correct;
  expect(['So the height is 12 m.', 'So the height is 12 cm.', 'C'].map(grade)).toEqual([true, false, true]);
});

test.each<[string, number | null]>([
  ['9米', 9],
  ['2√{15}米', 2 * Math.sqrt(15)],
  ['\\frac{1}{2}cm²', 0.5],
  ['15πm^{2}', 15 * Math.PI],
  ['24平方厘米', 24],
  ['\\text{5 cm}', 5],
  ['x = 3', 3],
  ['37°45′', 37.75],
  ['- 5', -5],
  ['y < 45', null],
  ['90° clockwise', null],
  ['2 m+n', null],
])('the choice %j is the number %s', (choice, value) => expect(numericValue(choice)).toEqual(value));

test('a choice is graded as it reads, whatever number the source stores beside it', () => {
  const key = { choices: ['- 3', '- 1', '1'], choiceValues: [-2, 0, 1], answer: 'B', value: null };
  expect([-1, 0].map((value) => gradeValue({ mode: 'completion', value, key }).correct)).toEqual([true, false]);
});

test('in Completion, a key in words is met by the same words', () => {
  const key = choiceKey('B', '7', 'not enough information');
  const grade = (reply: string) => gradeReply({ mode: 'completion', reply, key }).correct;
  expect(['\\boxed{\\text{Not enough information}}', '\\boxed{7}'].map(grade)).toEqual([true, false]);
});

test('an answer that is taken back does not count, but a remark on another option takes nothing back', () => {
  const grade = (reply: string) => gradeReply({ mode: 'choice', reply, key: choiceKey('A', '7', '11') }).answer;
  expect(grade('\\boxed{A}. Wait, that is wrong. The side is longer')).toBeNull();
  expect(grade('\\boxed{A}. I made a mistake. So the side is 11.')).toBe('B');
  expect(grade('The answer is A. Option B doubles the side. That is wrong.')).toBe('A');
});

test('a key with only a number still has a gold option', () => {
  const key = { ...choiceKey('A', '7', '11'), answer: null, value: 11 };
  expect(gradeReply({ mode: 'choice', reply: 'B', key }).correct).toBe(true);
});

test("AutoGPS's rule accepts 10% error, and no more", () => {
  const verdicts = [100, 110, 111].map(
    (value) => gradeValue({ mode: 'completion', value, key: valueKey('100'), rule: 'autogps' }).correct,
  );
  expect(verdicts).toEqual([true, true, false]);
  expect(gradeValue({ mode: 'completion', value: 110, key: valueKey('100') }).correct).toBe(false);
});

test('no answer is not right, and neither is a value that is no number', () => {
  const none = { answer: null, value: null, correct: false };
  expect(gradeReply({ mode: 'choice', reply: '', key: choiceKey('A', '1', '2') })).toEqual(none);
  expect(gradeValue({ mode: 'completion', value: Number.NaN, key: valueKey('1') })).toEqual(none);
});
