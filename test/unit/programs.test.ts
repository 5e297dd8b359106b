import { expect, test } from 'vitest';
import { forPgpsnet } from '../../src/core/programs/for-pgpsnet.ts';
import { programFromProof } from '../../src/core/programs/from-proof.ts';
import { faultOfLoading, operandsOf } from '../../src/core/programs/loading.ts';
import { runProgram } from '../../src/core/programs/run.ts';
import { solve } from '../../src/core/solver/solve.ts';

const run = (expression: string, numbers: string) => runProgram({ expression, numbers: numbers.split(' ') });

test.each([
  ['Gougu N0 V0 N1 Get V0', '3 5', 4],
  ['Sum N0 N1 C180 Get N0', '3x+20 x', 140],
  ['Sum N0 N1 C90 Equal N0 N2 Get y', 'x y 2y', 30],
  ['Gsin N0 N1 V0 Get V0', '1 2', 30],
  ['Median N0 N1 N2 Get c', 'c^{2}+6 4c c^{2}+2', 2],
  ['Circle_R_Area N0 N1 V0 Get V0', '6 60', 6 * Math.PI],
  ['RNgon_H_Area C4 N0 V0 Get V0', '3', 36],
  ['Proportion N0 N1 V0 N2 C2 Get V0', '1 2 20', 5],
])('%s on %s', (expression, numbers, value) => {
  expect(run(expression, numbers).value).toBeCloseTo(value, 4);
});

test.each([
  ['Sum N0 N2 V0 Get V0', 'N2 does not exist'],
  ['Summe N0 N1 V0 Get V0', 'is no operator'],
  ['Gougu N0 V0 Get V0', 'does not take 2 operands'],
  ['Gougu N1 V0 N0 Get V0', 'has no solution'],
  ['Sum V0 V1 N0 Get V0', 'do not fix V0'],
  ['Equal N0 N1 Get N0', 'contradicts'],
  ['Sum N0 N1 V0', 'ends in Get'],
  ['constructor N0 Get N0', 'is no operator'],
])('%s does not run', (expression, fault) => {
  expect(run(expression, '3 5')).toMatchObject({ value: null, fault: expect.stringContaining(fault) });
});

test("a proof becomes the operators of its theorems, and none where the problem's numbers cannot say it", () => {
  const verdict = solve({
    literals: ['Triangle(A,B,C)', 'angle ABC = 50', 'angle BCA = 70', 'Find(angle CAB)'],
    points: [],
    lines: [],
    circles: [],
  });
  expect(
    programFromProof(verdict, { numbers: ['50', '70'], usable: ['N0', 'N1'] })
      .split(' ')
      .sort(),
  ).toEqual(['C180', 'Get', 'N0', 'N1', 'Sum', 'V0', 'V0']);
  expect(programFromProof(verdict, { numbers: ['50'], usable: ['N0'] })).toBeUndefined();
});

const clauses = (...semantics: string[]) => ({ structure: ['line A B C'], semantics });

test.each([
  ['Find x.', ['AB = 2x', 'BC = 5'], '2x 5', 'N0 N1 x'],
  // A letter among the givens is a number, and no operand of its own.
  ['If AB = 3x and BC = 6, find x.', [], '3x 6', 'N0 N1 x'],
  ['In the figure, p \\parallel q. Find m \\angle 1.', ['m \\angle 2 = 40'], 'p q 40', 'N0 N1 N2'],
  ['Find y and x.', ['AB = x', 'BC = y'], 'x y', 'N0 N1 y'],
  // What stands within the question is not counted.
  ['Find 2 times AB.', ['AB = 7'], '7', 'N0'],
  ['The area is 32 cm^{2}. Find AB.', ['BC = 32', 'AC = 4'], '32 32 4', 'N0 N2'],
])('PGPSNet numbers "%s" in its own way', (text, semantics, numbers, usable) => {
  expect(operandsOf(text, clauses(...semantics))).toEqual({ numbers: numbers.split(' '), usable: usable.split(' ') });
});

test.each([
  ['Find m \\angle 21.', 'label'],
  ['Find  x.', 'empty word'],
  ['It is a three-sided figure. Find x.', 'for a number'],
])('PGPSNet cannot load "%s"', (text, fault) => {
  expect(faultOfLoading(text, clauses())).toContain(fault);
});

test.each([
  ['keeps a program that runs', 'Gougu N0 V0 N1 Get V0', '3 5', 'Gougu N0 V0 N1 Get V0'],
  ['keeps a linear system', 'Sum N0 N1 C90 Equal N0 N2 Get N1', 'x y 2y', 'Sum N0 N1 C90 Equal N0 N2 Get N1'],
  [
    'puts each step where it can be solved, and drops an idle one',
    'Gcos N1 N2 V1 Sum V2 C90 C180 Sum V1 N0 C90 Get N2',
    '40 20 x',
    'Sum V0 N0 C90 Gcos N1 N2 V0 Get N2',
  ],
  ['names a letter by its number', 'Sum x N1 C90 Get x', 'x 30', 'Sum N0 N1 C90 Get N0'],
  ['refuses a cubic', 'Multiple V0 V0 V0 N0 Get V0', '8', undefined],
  ['refuses a constant that the vocabulary lacks', 'Sum N0 C7 V0 Get V0', '8', undefined],
  ['refuses a problem with a number that cannot be read', 'Sum N0 N0 V0 Get V0', '8 50%', undefined],
])('for PGPSNet, the studio %s', (_, expression, given, fitted) => {
  const numbers = given.split(' ');
  const usable = numbers.map((_, place) => `N${place}`);
  expect(forPgpsnet({ expression, numbers, usable }, false)).toBe(fitted);
});
