import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractChoice, extractValue } from '../../../src/core/grading/extract.ts';

const WORKING = 'The angles add up to 180.\n\nStep 1: 3x + 12 = 135, so 3x = 123.\n\n'.repeat(4);
const CHOICES = ['7', '11', '16', '4 \\sqrt { 3 }'];

describe('a value', () => {
  test.each<[string, number]>([
    ['41', 41],
    ['x = 41', 41],
    ['Final Answer: **41**', 41],
    ['**Final Answer:** 41°', 41],
    ['### Final Answer\n\n$41$', 41],
    ['**Answer**: *41*', 41],
    ['Answer - 41', 41],
    ['#### 41', 41],
    ['\u001b[32mAnswer: 41\u001b[0m', 41],
    ['{"reasoning": "3x = 123", "answer": "41"}', 41],
    ['<answer>41</answer>', 41],
    ['<ANSWER>\nx = 41\n</ANSWER> Check: 3 * 41 = 123.', 41],
    ['<answer>40</answer> I slipped. <answer>41', 41],
    ['<answer>Divide 123 by 3. Thus x = 41.</answer>', 41],
    ['<answer>The length of AB is 41 cm.</answer>', 41],
    ['<think>The answer is 7.</think>It is 41.', 41],
    ['<|begin_of_box|>41<|end_of_box|>', 41],
    ['Thus $m\\angle 1 = \\boxed{41^\\circ}$.', 41],
    ['\\boxed{x = 41}', 41],
    ['\\boxed{\\text{41 cm}^2}', 41],
    ['\\[\n\\boxed{41 \\, \\text{ft}^2}\n\\]', 41],
    ['\\boxed{40}. No, I slipped: the answer is 41.', 41],
    ['The answer is 41, because 3 times 41 is 123.', 41],
    ['The answer is 41 (see step 2).', 41],
    ['The answer to question 3 is 41.', 41],
    ['The answer is not 40. The answer is 41.', 41],
    ['The answer is 41. This answer is consistent with the 2 given angles.', 41],
    ['Therefore, angle 2 measures 41 degrees.', 41],
    ['Thus, the measure of ∠3 is 41°.', 41],
    ['So x is 41, which is less than 90.', 41],
    ['Thus x = 41. Let me know if you have more questions!', 41],
    ['Thus x = 41. As a check, 3(41) + 12 = 135.', 41],
    ['The third side is 41 m long.', 41],
    ['The perimeter of triangle ABC is 41 in.', 41],
    ['Hence 41 = x.', 41],
    ['So one leg is 4.\nThe hypotenuse is then h = 41.', 41],
    ['41.23 rounds to 41.2.', 41.2],
    ['7. Round to the nearest tenth: 41.2 cm²', 41.2],
    ['Therefore, the polygon has 41 sides.', 41],
    ['So the area, rounded to 1 decimal place, is 41.2 square units.', 41.2],
    ['So x ≈ 41.2 to the nearest tenth.', 41.2],
    ['So x = 41.2 (rounded to 1 decimal place).', 41.2],
    ['Answer: −4.5', -4.5],
    ['Answer: .5', 0.5],
    ['Answer: 1,200 cm²', 1200],
    ['Answer: $1{,}200.5$', 1200.5],
    ['Answer: 48/5 (or 9.6)', 9.6],
    ['Answer: 48/5 or 9.6', 9.6],
    ['Answer: \\dfrac{48}{5}', 9.6],
    ['Answer: \\frac12', 0.5],
    ['Answer: 6 1/2', 6.5],
    ['Answer: 6½', 6.5],
    ['Answer: 3:4', 0.75],
    ['Answer: 1 200', 1200],
    ['Answer: 4.24 (3√2)', 4.24],
    ['To answer this, note that the side is 4. So the area is 16.', 16],
    ['Answer:\n1. First AB = 3.\n2. Then x = 12.', 12],
    ['Answer: five', 5],
    ['Answer: 6√3', 6 * Math.sqrt(3)],
    ['Answer: 6*sqrt(3) units', 6 * Math.sqrt(3)],
    ['Answer: 6 times the square root of 3', 6 * Math.sqrt(3)],
    ['Answer: \\( \\boldsymbol{\\frac{5 \\sqrt{2}}{2}} \\)', 2.5 * Math.SQRT2],
    ['Answer: $x = \\sqrt{2} \\approx 1.4$', Math.SQRT2],
    ['Answer: 36 - 9π', 36 - 9 * Math.PI],
    ['Answer: 16pi cm^2', 16 * Math.PI],
    ['Answer: \\left(8 + 4\\sqrt{2}\\right) \\mathrm{cm}', 8 + 4 * Math.SQRT2],
    ['Answer: 2^3', 8],
    ['所以，答案是：４１°。', 41],
    ['因此∠A的度数为41度。', 41],
    ['La respuesta es 41,5.', 41.5],
    ['Ответ: 41,5 см', 41.5],
    ['Die Antwort lautet $41{,}5$.', 41.5],
  ])('%j', (ending, value) => {
    for (const reply of /^\d/.test(ending) ? [ending] : [ending, WORKING + ending]) {
      expect(extractValue(reply)?.value).toBeCloseTo(value, 9);
    }
  });

  test.each([
    '',
    'I cannot see the diagram.',
    '<answer>None</answer>',
    '<answer>2x + 3</answer>',
    'Answer: 5 or 6',
    'Thus x = 4. The answer is: cannot be determined.',
    '\\boxed{\\text{No real solution}}',
    '<think>The answer is 7. But wait',
    'So 48 - 2x = 2',
    'So x = 12. But 12 is too long. Wait',
    'Now let me look at angle 3.',
    'Is the side 12?',
    'Therefore \\boxed{\\frac{1}{',
  ])('is absent from %j', (ending) => expect(extractValue(WORKING + ending)).toBeNull());
});

describe('an option', () => {
  test.each([
    'C',
    'c',
    '(C)',
    '**C.**',
    'C. 16',
    'C) 11',
    '<answer>C. 7</answer>',
    '<answer>(c)</answer>',
    '<answer>Option C</answer>',
    '<answer>16 (C)</answer>',
    '\\boxed{C}',
    '\\boxed{\\text{(C) } 16}',
    'Answer: C',
    'answer: c',
    'Answer:\n\nC. 16',
    'The correct answer is **C**.',
    'The answer is C because A and B are too small.',
    'The answer is 16, which is choice C.',
    'The answer is 16. That is option C.',
    'The correct option is (C) 16.',
    'The answer is not A. The answer is C.',
    'Option A is wrong, so I choose C.',
    'So C is correct.',
    'Therefore, C.',
    'Ответ: С',
    'Thus angle A is 16, which matches option C.',
    'A. 7\nB. 11\nC. 16\nD. 4√3\n\nThe best choice is C.',
    'The closest option is:\n\nC. 16\n\nThe answer should be 9, though.',
    '故选：Ｃ。',
    '答案为（C）',
    'La respuesta correcta es C.',
  ])('is C in %j', (ending) => {
    for (const reply of [ending, WORKING + ending]) expect(extractChoice(reply, CHOICES)).toBe(2);
  });

  test.each([
    'The answer is A or C.',
    '<answer>A, C</answer>',
    '<answer>None of the options.</answer>',
    '<answer>F</answer>',
    'The choices are:\nA. 7\nB. 11\nC. 16',
    'Answer: A triangle has three sides.',
    'The right angle is at C.',
  ])('is absent from %j', (ending) => expect(extractChoice(WORKING + ending, CHOICES)).toBeNull());

  test('an answer may come before its reasons', () => {
    expect(extractChoice('B. 11\nBecause the other side is 7.', CHOICES)).toBe(1);
    expect(extractValue('11\n\nThe other side is 7.')?.value).toBe(11);
  });

  test('a point is not taken for an option', () => {
    expect(extractChoice('Therefore angle A is 11.', CHOICES)).toMatchObject({ value: 11 });
    expect(extractChoice('Answer: A B = 11', CHOICES)).toMatchObject({ value: 11 });
  });

  test('a choice in words is found by its words', () => {
    expect(extractChoice('Answer: AD and BC.', ['A B and C D', 'A D and B C'])).toBe(1);
  });
});

test('no reply makes the extraction throw', async () => {
  const pieces = [
    '<answer>',
    '</answer>',
    '\\boxed{',
    '}',
    '(',
    ')',
    'answer is ',
    '\\frac',
    '=',
    '3',
    '.',
    'C',
    '\n',
    '$',
  ];
  const replies = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 30 });
  await fc.assert(
    fc.property(replies, (parts) => {
      extractChoice(parts.join(''), CHOICES);
      return Number.isFinite(extractValue(parts.join(''))?.value ?? 0);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([' ', '(', '1', '1 + ', '\\boxed{', '<answer>', 'answer is ', '\\text{', '*', '\\[', 'x = 2 '])(
  'the answer is found after a megabyte of %j',
  (loop) => {
    const reply = `${loop.repeat(1e6 / loop.length)}\n<answer>41</answer>`;
    expect(extractValue(reply)?.value).toBe(41);
  },
);

test('a reply that gives up has no answer, unless it marked one', () => {
  const giveUp = 'A triangle has 180 degrees, so I cannot say.';
  expect([extractValue(giveUp), extractChoice(giveUp, ['1', '2', '3', '4'])]).toEqual([null, null]);
  expect(extractValue(`\\boxed{60} ${giveUp}`)).toMatchObject({ value: 60 });
});
