import { expect, test } from 'vitest';
import { checkKey } from '../../../bench/variants/keys.ts';
import { measureGoal } from '../../../bench/variants/measure.ts';
import { distance } from '../../../src/core/geometry/plane.ts';
import { answerKey, goldValue } from '../../../src/core/grading/value.ts';
import { preformalize } from '../../../src/core/parsers/text/preformalize.ts';
import { VARIANT_CHANGES } from '../../../src/core/problem/variant.ts';
import { misnamesShape } from '../../../src/core/variants/checks.ts';
import { newNames, renamedQuestion } from '../../../src/core/variants/names.ts';
import { makeVariants } from '../../../src/core/variants/vary.ts';
import { isWellFormed } from '../../../src/core/variants/well-formed.ts';
import { inAgreement } from '../../../src/core/variants/wording.ts';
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
    expect(text).toMatch(/^In △ABC, m∠A = \d\d° and m∠B = \d\d°\. Find the measure of ∠C\.$/);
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
    expect(text).toBe(`In △${a}${b}${c}, m∠${a} = 70° and m∠${b} = 60°. Find the measure of ∠${c}.`);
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
    'In △ABC, m∠A = 70° and m∠C = 50°. Find the measure of ∠B.',
    'In △ABC, m∠C = 50° and m∠B = 60°. Find the measure of ∠A.',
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

test('a new request keeps the words that lead up to it', () => {
  const text = 'AB = 6 and BC = 8. Use triangle ABC to find the area of triangle ABC.';
  const [variant] = variantsOf(problem(marked, text, '24', '48', '12', '14'), ['goal'], 1);
  expect(variant.text).toBe('AB = 6 and BC = 8. Use triangle ABC to find the length of AC.');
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
  const text = 'The height of the person AB is 1.6, and BC = 3. Find the area of triangle ABC.';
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
  ['A 8-foot ladder makes an 40° angle and a 18° angle.', 'An 8-foot ladder makes a 40° angle and an 18° angle.'],
  ['AB is 1 meters, BC is 1 feet and AC is 3 meter long.', 'AB is 1 meter, BC is 1 foot and AC is 3 meters long.'],
])('"%s" comes to agree with its numbers', (question, expected) => {
  expect(inAgreement(question)).toBe(expected);
});

test.each([
  [true, 'Find x. Round to the nearest tenth.'],
  [true, 'Use parallelogram A B C D to find m \\angle A.'],
  [true, 'In $\\odot O$, $AB = 6$ and $OC = 4$. What is the radius of the circle?'],
  [true, 'A ladder leans against a wall. If AB = 8 and BC = 6, how long is the ladder?'],
  [false, 'Use parallelogram A B C D find m \\angle A.'],
  [false, 'Use parallelogram to find x.'],
  [false, 'In ABC, AB = 5. Find AC.'],
  [false, 'If AB = 5. Find AC.'],
  [false, 'Trapezoid ABCD with AB = 5, find CD.'],
  [false, 'In the figure, AB = 5, BC = 4. Find AC.'],
  [false, 'AB parallel CD, and AB = 5. Find CD.'],
  [false, 'Find the measure of m \\angle 3.'],
  [false, 'If AB = 5, then the length of AC is ()'],
])('well-formed is %s of "%s"', (expected, question) => {
  expect(isWellFormed(question)).toBe(expected);
});

test.each([
  [
    'As shown in the figure, in Rttriangle ABC, AB perpendicular BC, AB = 6.0, BC = 8.0, then AC is ()',
    'In the figure, △ABC is a right triangle, and AB ⊥ BC. If AB = 6 and BC = 8, find the length of AC.',
  ],
  ['If A B = 6, B C = 8. Find A C.', 'In the figure, A B = 6 and B C = 8. Find the length of A C.'],
  ['If $AB = 6$, $BC = 8$. Find $AC$.', 'In the figure, $AB = 6$ and $BC = 8$. Find the length of $AC$.'],
])('"%s" is worded anew, unless it is only redrawn', (text, expected) => {
  const original = problem(marked, text, '10', '8', '6', '12');
  expect(variantsOf(original, ['layout'], 1)[0].text).toBe(expected);
  expect(variantsOf(original, [], 1)[0].text).toBe(text);
});

test('a question whose key is rounded says how to round', () => {
  const original = problem(marked, 'AB = 7 and m∠C = 37. Find BC.', '9.3', '5.3', '11.6', '4.2');
  expect(variantsOf(original, ['layout'], 1)[0].text).toBe(`${original.text} Round to the nearest tenth.`);
});

test.each([
  ['AB = 6 and BC = 8. Find AC. Round to the nearest tenth.', 'AB = 6 and BC = 8. Find AC.'],
  ['AB = 6 and BC = 8. Find AC to the nearest tenth.', 'AB = 6 and BC = 8. Find AC.'],
])('"%s" has a whole key, and so nothing to round', (text, expected) => {
  expect(variantsOf(problem(marked, text, '10', '8', '6', '12'), ['layout'], 1)[0].text).toBe(expected);
});

test('a question that is worded anew says which point is the centre', async () => {
  const figure = plainFigure({ O: [260, 190], A: [140, 280], B: [380, 280], C: [218, 46] }, 'OA OB AC BC', 'OA');
  const onCircle = [...'ABC'].map((name) => `PointLiesOnCircle(${name}, Circle(O))`);
  const original = problem(await drawnAndRead(figure, onCircle), 'angle AOB = 106.0, then angle C is ()', '53', '74');
  expect(variantsOf(original, ['layout'], 1)[0].text).toBe('In ⊙O, m∠AOB = 106°. Find the measure of ∠C.');
});

test('a centre that the question names is printed, and no tangent is assumed where there is none', async () => {
  const figure = plainFigure({ o: [260, 190], A: [110, 190], B: [410, 190], C: [170, 70] }, 'AB BC AC', 'OA');
  const onCircle = [...'ABC'].map((name) => `PointLiesOnCircle(${name}, Circle(O))`);
  const page = await drawnAndRead(figure, [...onCircle, 'PointLiesOnLine(O, Line(A, B))']);
  const question = 'AB is a diameter of circle O, and m∠A = 50. Find m∠B.';
  const original = problem(page, `${question} Assume that segments that appear tangent are tangent.`, '40', '50');
  const [{ text, picture }] = variantsOf(original, ['layout'], 1);
  expect(text).toBe(question);
  expect(picture.texts.map((each) => each.text).sort()).toEqual([...'ABCO']);
});

test('a kite is not drawn with four equal sides', () => {
  const kiteTo = (x: number) => ({
    ...plainFigure({ A: [0, 100], B: [80, 40], C: [x, 100], D: [80, 160] }, 'AB BC CD AD'),
    literals: [{ text: 'Find(AreaOf(Kite(A, B, C, D)))', origin: 'text' }],
  });
  expect([160, 300].map((x) => misnamesShape(kiteTo(x)))).toEqual([true, false]);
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
