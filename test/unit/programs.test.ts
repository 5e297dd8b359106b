import { expect, test } from 'vitest';
import { programFromProof } from '../../src/core/programs/from-proof.ts';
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
  expect(programFromProof(verdict, ['50', '70']).split(' ').sort()).toEqual([
    'C180',
    'Get',
    'N0',
    'N1',
    'Sum',
    'V0',
    'V0',
  ]);
  expect(programFromProof(verdict, ['50'])).toBeUndefined();
});
