import { expect, test } from 'vitest';
import { gradeReply, gradeValue } from '../../../src/core/grading/reply.ts';
import type { AnswerKey } from '../../../src/core/grading/value.ts';
import { numericValue } from '../../../src/core/language/evaluate.ts';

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

test('in Choice a value stands for the nearest option', () => {
  const key = choiceKey('B', '7', '11', 'none');
  expect(gradeReply({ mode: 'choice', reply: 'The answer is 10.', key })).toEqual({
    answer: 'B',
    value: 10,
    correct: true,
  });
  expect(gradeValue({ mode: 'choice', value: 8, key })).toEqual({ answer: 'A', value: 8, correct: false });
  expect(gradeValue({ mode: 'choice', value: 8, key: choiceKey('A', 'yes', 'no') }).answer).toBeNull();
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
