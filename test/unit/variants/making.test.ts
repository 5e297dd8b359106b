import { expect, test } from 'vitest';
import { checkKey } from '../../../bench/variants/keys.ts';
import { measureGoal } from '../../../bench/variants/measure.ts';
import { distance } from '../../../src/core/geometry/plane.ts';
import { answerKey, goldValue } from '../../../src/core/grading/value.ts';
import { preformalize } from '../../../src/core/parsers/text/preformalize.ts';
import { VARIANT_CHANGES } from '../../../src/core/problem/variant.ts';
import { newNames, renamedQuestion } from '../../../src/core/variants/names.ts';
import { makeVariants } from '../../../src/core/variants/vary.ts';
import { tidied } from '../../../src/core/variants/wording.ts';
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
    expect(text).toMatch(/^In triangle ABC, angle A = \d\d°, angle B = \d\d°, then the degree of angle C is \(\)$/);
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
    'In triangle ABC, angle A = 70°, angle C = 50°, then the measure of angle B is ()',
    'In triangle ABC, angle C = 50°, angle B = 60°, then the measure of angle A is ()',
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

test('a new goal needs every given that the old one did', () => {
  const text = 'm∠A = 2x + 10 and m∠C = x + 5. Find x.';
  const asked = (original) =>
    makeVariants(original, { seed: 1, count: 9, changes: ['goal'] }).variants.map((each) =>
      each.text.split('. ').at(-1),
    );
  expect(asked(problem(marked, text, '25', '30', '35', '20')).sort()).toEqual([
    'Find the measure of ∠ACB.',
    'Find the measure of ∠BAC.',
  ]);
  // The angle at A follows without its label.
  const isosceles = 'AB = AC, m∠B = 70 and m∠A = 4x. Find x.';
  expect(asked(problem(plain, isosceles, '10', '16', '20', '22'))).toEqual([]);
});

test('labels that differ stay different', () => {
  const text = 'Triangle ABC is equilateral, AB = 6x + 1, BC = 3x + 10 and AC = 5x + 4. Find x.';
  for (const variant of variantsOf(problem(plain, text, '3', '2', '4', '5'), ['numbers'], 20))
    expect(new Set(variant.text.match(/\d+x \+ \d+/g)).size).toBe(3);
});

test('the lengths of a story stay likely, and a person stays as tall as a person', () => {
  const text = 'The height of the person AB is 1.6, BC = 3, then the area of triangle ABC is ()';
  for (const variant of variantsOf(problem(marked, text, '2.4', '4.8', '3', '5'), ['numbers'], 4)) {
    const [height, base] = numbersIn(variant.text);
    expect([height >= 1.4 && height <= 1.9, base <= 9]).toEqual([true, true]);
  }
});

test('choices have a unit of length only if the question has one', () => {
  const unitsIn = (text: string, unit: string) =>
    variantsOf(problem(marked, text, ...[10, 8, 6, 12].map((each) => each + unit)), ['numbers'], 1)[0].key.choices.map(
      (each) => each.replace(/\d+/, ''),
    );
  expect(unitsIn('AB = 6 and BC = 8. Find AC.', 'cm')).toEqual(Array(4).fill(''));
  expect(unitsIn('AB = 6 cm and BC = 8 cm. Find AC.', 'cm')).toEqual(Array(4).fill('cm'));
  expect(unitsIn('AB = 6 meters and BC = 8 meters. Find AC.', '米')).toEqual(Array(4).fill('m'));
});

test.each([
  ['in Rttriangle ABC, DE parallel BC, angle A = 70.0..', 'In right triangle ABC, DE ∥ BC, angle A = 70°.'],
  ['A 8-foot ladder makes an 40° angle and a 18° angle.', 'An 8-foot ladder makes a 40° angle and an 18° angle.'],
  ['AB is 1 meters, BC is 1 feet and AC is 3 meter long.', 'AB is 1 meter, BC is 1 foot and AC is 3 meters long.'],
  ['If m∠A = 40, tan∠B = 2, and ∠C = 2x, AB is parallel to CD.', undefined],
])('"%s" is tidied where it needs to be', (question, expected = question) => {
  expect(tidied(question)).toBe(expected);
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
