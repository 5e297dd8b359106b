import { expect, test } from 'vitest';
import { guessingScores } from '../../../bench/variants/guessing.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { answerKey } from '../../../src/core/grading/value.ts';
import { newKey } from '../../../src/core/variants/choices/choices.ts';
import { likelihoodOf } from '../../../src/core/variants/choices/likelihood.ts';
import { setsWith } from '../../../src/core/variants/choices/sets.ts';
import { keyStyleOf, writtenIn } from '../../../src/core/variants/key-style.ts';

/** The choices for a new value, where the original's right choice was `old`. */
function keyFor(old: string, value: number, dimension = 'length', random = seededRandom(1), count = 4) {
  const original = answerKey({ choices: [old, '997', '998', '999', '996'].slice(0, count), answer: 'A' });
  const written = writtenIn(keyStyleOf('', original, original.choiceValues[0]), value);
  return written && newKey(original, written, { dimension, value, steps: [], keepsUnit: true }, random);
}

test.each([
  ['12 cm', 35, '35 cm', /^\d+ cm$/],
  ['$40^\\circ$', 35, '$35^\\circ$', /^\$\d+\^\\circ\$$/],
  ['2.5', 7.5, '7.5', /^\d+\.5$/],
  ['\\frac{40}{3}', 22 / 3, '\\frac{22}{3}', /^\\frac\{\d+\}\{3\}$/],
  ['9 \\sqrt { 2 }', 6 * Math.sqrt(3), '6\\sqrt{3}', /^\d*\\sqrt\{[23]\}$/],
  ['\\sqrt{11}', Math.sqrt(41), '\\sqrt{41}', /^\\sqrt\{\d+\}$/],
  ['4\\pi', 9 * Math.PI, '9\\pi', /^\d*\\pi$/],
  ['16 - 4\\pi', 36 - 9 * Math.PI, '36 - 9\\pi', /^\d+ - 9\\pi$/],
])('after a key of %s, all choices for %d have one form', (old, value, right, form) => {
  const { choices, answer } = keyFor(old, value);
  expect(choices['ABCD'.indexOf(answer)]).toBe(right);
  expect(new Set(choices).size).toBe(4);
  for (const choice of choices) expect(choice).toMatch(form);
});

test('a key is no less plain than the original’s', () => {
  expect([keyFor('12', 7.5), keyFor('2.5', 2.25), keyFor('9\\sqrt{2}', Math.sqrt(41))]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('a trigonometric ratio stands among the other ratios of its triangle', () => {
  const { choices } = keyFor('\\frac{3}{4}', 5 / 12, 'ratio');
  expect(choices.sort()).toEqual(['\\frac{12}{13}', '\\frac{12}{5}', '\\frac{5}{12}', '\\frac{5}{13}']);
});

test('no wrong angle is straight, or obtuse beside a rounded acute key', () => {
  const random = seededRandom(3);
  const largest = (old: string, value: number, question = ''): number => {
    const original = answerKey({ choices: [old, '997', '998', '999'], answer: 'A' });
    const written = writtenIn(keyStyleOf(question, original, value), value);
    const subject = { dimension: 'angle', value, steps: [], keepsUnit: true };
    return Math.max(
      ...Array.from({ length: 100 }, () => newKey(original, written, subject, random).choiceValues).flat(),
    );
  };
  expect(largest('120', 120)).toBeLessThan(180);
  expect(largest('72.5', 72.47)).toBeLessThan(90);
});

test('there are as many choices as in the original', () => {
  expect(keyFor('12', 35, 'length', seededRandom(1), 5).choices).toHaveLength(5);
});

test('the sets of a number weigh as much as it is likely, and include its supplement and its half', () => {
  for (const key of [20, 37, 60, 104, 150]) {
    const total = setsWith(key, 4, 'angle').reduce((sum, { weight }) => sum + weight, 0);
    expect(total / likelihoodOf(key, 'angle')).toBeCloseTo(1, 1);
  }
  const members = setsWith(104, 4, 'angle').map((set) => set.members);
  expect(members).toContainEqual([66, 76, 104, 114]);
  expect(members).toContainEqual([42, 52, 84, 104]);
});

test('no rule guesses keys from their choices, though it would from careless ones', () => {
  const random = seededRandom(2);
  const degrees = Array.from({ length: 179 }, (_, at) => at + 1);
  const keys = degrees.flatMap((key) => Array(Math.round(likelihoodOf(key, 'angle') / 8)).fill(key));
  const best = (choicesFor: (key: number) => number[]): number => {
    const quizzes = keys.map((key, at) => {
      const values = choicesFor(key);
      return {
        family: `${at}`,
        right: values.indexOf(key),
        choices: values.map((value) => ({ value, text: `${value}` })),
      };
    });
    return Math.max(...guessingScores(quizzes).map(([, share]) => share));
  };
  expect(best((key) => keyFor('40', key, 'angle', random).choiceValues)).toBeLessThan(0.29);
  expect(best((key) => [180 - key + 0.5, key / 2, key, 2 * key])).toBeGreaterThan(0.9);
});
