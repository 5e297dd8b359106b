import { expect, test } from 'vitest';
import { checkKey } from '../../../bench/variants/keys.ts';
import { measureGoal } from '../../../bench/variants/measure.ts';
import { distance } from '../../../src/core/geometry/plane.ts';
import { answerKey, goldValue } from '../../../src/core/grading/value.ts';
import { preformalize } from '../../../src/core/parsers/text/preformalize.ts';
import { VARIANT_CHANGES } from '../../../src/core/problem/variant.ts';
import { newNames, renamedQuestion } from '../../../src/core/variants/names.ts';
import { makeVariants } from '../../../src/core/variants/vary.ts';
import { drawnAndRead, plainFigure } from '../../support/diagrams.ts';

const RIGHT = plainFigure({ A: [100, 70], B: [100, 310], C: [420, 310] }, 'AB BC AC');
const ACUTE = plainFigure({ A: [220, 70], B: [80, 310], C: [440, 310] }, 'AB BC AC');
const SQUARE_AT_B = 'Perpendicular(Line(A, B), Line(B, C))';
const length = (ends: string, value) => `Equals(LengthOf(Line(${[...ends].join(', ')})), ${value})`;
const angle = (points: string, value) => `Equals(MeasureOf(Angle(${[...points].join(', ')})), ${value})`;

const [marked, plain, labelled] = [
  await drawnAndRead(RIGHT, [SQUARE_AT_B]),
  await drawnAndRead(ACUTE, []),
  await drawnAndRead(RIGHT, [SQUARE_AT_B, length('AB', 12), length('BC', 16), length('AC', 'x')]),
];

/** The first choice is the right one. */
function problem({ formalization, reading }, text: string, ...choices: string[]) {
  return { text, reading, formalization: preformalize(text, formalization), key: answerKey({ choices, answer: 'A' }) };
}

function variantsOf(original, changes, count = 10, seed = 1) {
  const { variants, shortfall } = makeVariants(original, { seed, count, changes });
  expect(shortfall).toBeUndefined();
  expect(variants.map(checkKey)).toEqual(Array(count).fill('right'));
  return variants;
}

const numbersIn = (text: string) => text.match(/\d+(?:\.\d+)?/g).map(Number);
const printedTriple = problem(labelled, 'Find x.', '20', '18', '22', '28');
const angles = problem(
  plain,
  'In triangle ABC, angle A = 70.0, angle B = 60.0, then the degree of angle C is ()',
  ...['50°', '40°', '60°', '70°'],
);

test('the sides of a right triangle stay a triple, in the picture too', () => {
  const variants = variantsOf(printedTriple, ['numbers']);
  for (const { printed, picture, key, changes } of variants) {
    const [a, b] = numbersIn(printed.join());
    expect(goldValue(key)).toBe(Math.hypot(a, b));
    expect(Number.isInteger(goldValue(key)) && goldValue(key) !== 20).toBe(true);
    expect(picture.texts.map(({ text }) => text)).toEqual(expect.arrayContaining([`${a}`, `${b}`, 'x']));
    expect(changes).toEqual(['numbers']);
  }
  expect(new Set(variants.map(({ printed }) => printed.join())).size).toBe(10);
});

test('a triple that the goal does not need stays one as well', () => {
  const area = problem(marked, 'AB = 6 and BC = 8. Find the area of triangle ABC.', '24', '48', '12', '14');
  for (const { text } of variantsOf(area, ['numbers'])) expect(Math.hypot(...numbersIn(text)) % 1).toBe(0);
});

test('angles change in the question, whose units the choices keep', () => {
  for (const { text, key } of variantsOf(angles, ['numbers'])) {
    expect(text).toMatch(/^In triangle ABC, angle A = \d\d, angle B = \d\d, then the degree of angle C is \(\)$/);
    const [a, b] = numbersIn(text);
    expect(key.choices['ABCD'.indexOf(key.answer)]).toBe(`${180 - a - b}°`);
  }
});

test('an angle that the exact answer depends on stays, and a bare root gains a factor', () => {
  const text = 'If $m\\angle C = 30$ and $BC = \\sqrt{3}$, find $AC$.';
  for (const variant of variantsOf(problem(marked, text, '2', '1', '3', '4'), ['numbers'], 5)) {
    const factor = /C = 30\$ and \$BC = (\d+)\\sqrt\{3\}/.exec(variant.text)[1];
    expect(goldValue(variant.key)).toBe(2 * Number(factor));
  }
});

test('algebraic labels change, and redundant ones still agree', () => {
  const text = 'Triangle ABC is equilateral, AB = 11x - 8, BC = x + 12 and AC = 7x. Find x.';
  for (const variant of variantsOf(problem(plain, text, '2', '3', '4', '5'), ['numbers'])) {
    const [, a, b, c, d] = /AB = (\d+)x - (\d+), BC = x \+ (\d+) and AC = (\d+)x/.exec(variant.text).map(Number);
    const x = goldValue(variant.key);
    expect([a * x - b, x + c]).toEqual([d * x, d * x]);
  }
});

test('a rounded key keeps the places that the question asks for', () => {
  const text = 'AB = 7 and m∠C = 37. Find BC to the nearest tenth.';
  const variants = variantsOf(problem(marked, text, '9.3', '5.3', '11.6', '4.2'), ['numbers']);
  expect(variants.flatMap(({ key }) => key.choices).filter((choice) => !/^\d+(\.\d)?$/.test(choice))).toEqual([]);
});

test('a comparison in the question stays true', () => {
  const text = 'In triangle ABC (AB < BC), AB = 6 and BC = 7. Find the area of triangle ABC.';
  for (const variant of variantsOf(problem(marked, text, '21', '42', '13', '26'), ['numbers'])) {
    const [ab, bc] = numbersIn(variant.text);
    expect(ab).toBeLessThan(bc);
  }
});

test('new names reach the question, the literals and the picture', () => {
  for (const { text, picture, formalization, key } of variantsOf(angles, ['names'], 5)) {
    const [a, b, c] = formalization.points.map(({ name }) => name).sort();
    expect(a).not.toBe('A');
    expect(text).toBe(
      `In triangle ${a}${b}${c}, angle ${a} = 70.0, angle ${b} = 60.0, then the degree of angle ${c} is ()`,
    );
    expect(picture.texts.map((each) => each.text).sort()).toEqual([a, b, c]);
    expect(goldValue(key)).toBe(50);
  }
});

test('an article, a LaTeX command and the centre O are no names to change', () => {
  const question = "A circle \\odot O has a chord \\overline{AB}, so A' is a point and AB = 2a. Find a.";
  const points = ['A', 'B', "A'", 'O'];
  const names = newNames({ points, shown: new Set(points), variables: ['a'], taken: new Set() }, question, () => 0);
  expect(renamedQuestion(question, names)).toBe(
    "A circle \\odot O has a chord \\overline{CD}, so C' is a point and CD = 2x. Find x.",
  );
});

test('a given and the goal change places, in the question or in the picture', () => {
  expect(
    variantsOf(angles, ['goal'], 2)
      .map(({ text }) => text)
      .sort(),
  ).toEqual([
    'In triangle ABC, angle A = 70, angle C = 50, then the measure of angle B is ()',
    'In triangle ABC, angle C = 50, angle B = 60, then the measure of angle A is ()',
  ]);
  const moved = variantsOf(printedTriple, ['goal'], 2);
  expect(moved.map(({ text, key }) => `${text} ${goldValue(key)}`).sort()).toEqual(['Find x. 12', 'Find x. 16']);
  for (const { printed } of moved) expect(printed).toContain(length('AC', 20));
});

test('another quantity is asked for, but never one that is given', () => {
  const area = problem(marked, 'AB = 6 and BC = 8. What is the area of triangle ABC?', '24', '48', '12', '14');
  const [{ text, key }] = variantsOf(area, ['goal'], 1);
  expect([text, goldValue(key)]).toEqual(['AB = 6 and BC = 8. What is the length of AC?', 10]);
});

test('with no change asked for, only the picture is new', () => {
  const [{ text, key, changes, formalization }] = variantsOf(printedTriple, [], 1);
  expect({ text, key, changes }).toEqual({ text: 'Find x.', key: printedTriple.key, changes: [] });
  const [a, b, c] = formalization.points.toSorted((one, other) => one.name.localeCompare(other.name));
  expect(distance(a, b) / distance(b, c)).toBeCloseTo(12 / 16, 6);
});

test('a seed decides everything, and a larger count begins with the smaller one', () => {
  const made = (count: number, seed: number) => variantsOf(printedTriple, VARIANT_CHANGES, count, seed);
  expect(made(5, 7).slice(0, 3)).toEqual(made(3, 7));
  expect(made(3, 8)).not.toEqual(made(3, 7));
});

test('a problem without choices gets none', () => {
  const [{ key }] = variantsOf({ ...printedTriple, key: answerKey({ value: 20 }) }, ['numbers'], 1);
  expect(key).toMatchObject({ choices: [], answer: null, value: Number(key.valueText) });
});

test('a problem that cannot be varied says why', () => {
  const reason = (original, changes = ['numbers']) =>
    makeVariants(original, { seed: 1, count: 3, changes }).shortfall.kind;
  const equilateral = problem(plain, 'Triangle ABC is equilateral. Find m∠B.', '60', '30', '45', '90');
  expect(reason(equilateral)).toBe('no-numbers');
  expect(reason(equilateral, ['goal'])).toBe('no-change');
  // Its two givens allow two exchanges, and three variants are asked for.
  expect(reason(angles, ['goal'])).toBe('no-change');
  expect(reason({ ...angles, key: { ...angles.key, answer: 'B' } })).toBe('unverified');
  expect(reason({ ...angles, reading: undefined })).toBe('undrawable');
});

test('the check of keys sees a wrong key, a second right choice and a figure that is not to scale', () => {
  const { formalization } = printedTriple;
  const check = (choices: string[], figure = formalization) =>
    checkKey({ formalization: figure, key: answerKey({ choices, answer: 'A' }) });
  expect(measureGoal(formalization).value).toBeCloseTo(20, 6);
  expect(check(['21', '20'])).toBe('wrong');
  expect(check(['20', '\\sqrt{400}'])).toBe('two right');
  const literals = [...formalization.literals, { text: angle('ACB', 45), origin: 'diagram' }];
  expect(check(['20', '21'], { ...formalization, literals })).toBe('wrong');
});
