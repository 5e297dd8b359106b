import katex from 'katex';
import { expect, test } from 'vitest';
import { inputOf } from '../../../bench/solver/generated/scene.ts';
import { closingOf } from '../../../src/core/narration/closing.ts';
import { inLines } from '../../../src/core/narration/lines.ts';
import { asPlainText } from '../../../src/core/narration/prose.ts';
import { tell } from '../../../src/core/narration/tell.ts';
import { minus, root, squared, sum, times } from '../../../src/core/solver/algebra/expression.ts';
import { equal, type Fact } from '../../../src/core/solver/facts/claim.ts';
import { follows, workingOf } from '../../../src/core/solver/proof/working/working.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { FOR_READERS } from '../../../src/core/solver/verdict.ts';
import { EXERCISES } from '../solver/exercises.ts';
import { problemOf } from '../solver/inputs.ts';

function told(says: string, figure = {}): string {
  const verdict = solve(inputOf(says, figure), FOR_READERS);
  return asPlainText(inLines(tell(verdict), closingOf(verdict, undefined)));
}

const RIGHT = 'Triangle(ABC); angle ACB = 90';

test.each([
  ['AB = 3x - 13; BC = 2x + 5; AB = BC; Find(x)', ['3x − 13 = 2x + 5', 'x = 18']],
  [`${RIGHT}; AC = 4; AB = 10; Find(BC)`, ['BC² = 10² − 4² = 100 − 16 = 84', 'BC = √84 = 2√21']],
  [`${RIGHT}; AB = 60; angle BAC = 62; Find(AC)`, ['AC = 60 · cos 62° ≈ 28.1683']],
  ['Triangle(ABC); angle ABC = 70; angle BCA = 40; Find(angle CAB)', ['m∠CAB = 180° − ', ' = 70°\nThe answer is 70°.']],
  ['Triangle(ABC); angle ABC = 2x; angle BCA = x; angle CAB = 60; Find(x)', ['(2x)°', '3x = 120', 'x = 40']],
  [
    'AB = x^2 - 10; BC = 3x; AB = BC; Find(x)',
    ['x² − 3x − 10 = 0', '(x − 5)(x + 2) = 0', 'The other root, x = −2, would give'],
  ],
  ['AB = 2x^2 - 7; BC = x^2 + 18; AB = BC; Find(AB)', ['2x² − 7 = x² + 18', 'x² = 25']],
  [
    'Quadrilateral(ABCD); angle DAB = 60; angle ABC = 20; angle CDA = 30; Find(angle BCD)',
    ['at a corner that points inwards'],
    { points: { A: [0, 0], B: [100, 0], C: [40, 22], D: [36, 62] }, lines: 'AB BC CD DA' },
  ],
  [`${RIGHT}; AC = 24; BC = x + 6; AB = 3x - 6; Find(x)`, ['x² + 12x + 612 = 9x² − 36x + 36', 'x² − 6x − 72 = 0']],
  [`${RIGHT}; BC = 12; AB = 17; Find(angle BAC)`, ['m∠BAC = sin⁻¹(12/17) ≈ 44.9009°']],
  [`${RIGHT}; SinOf(MeasureOf(Angle(B,A,C))) = 3/5; BC = 9; Find(AB)`, ['3/5 = 9/AB']],
  [
    'IsMidpointOf(D,AC); IsMidpointOf(E,CB); AB = 16; Find(DE)',
    [')/2 = AB/2 = 16/2 = 8'],
    { points: { A: [0, 0], D: [5, 0], C: [10, 0], E: [13, 0], B: [16, 0] }, lines: 'ADCEB' },
  ],
  [
    'Parallel(DE,BC); AD = 2 * DB; AE = 6; Find(EC)',
    ['AD/DB = 2 · DB/DB = 2', '2 = 6/EC'],
    { points: { A: [3, 9], B: [0, 0], C: [9, 0], D: [1, 3], E: [7, 3] }, lines: 'ADB AEC DE BC' },
  ],
  [
    'Rectangle(ABCD); AB = 4; Find(CD)',
    ['We are given rectangle ABCD, which by the drawing means that ABDC is a rectangle.'],
    { points: { A: [0, 4], B: [0, 0], C: [9, 4], D: [9, 0] }, lines: 'AB BD DC CA' },
  ],
  ['AB = x + 1.5; AB = 7.5; Find(x)', ['x = 7.5 − 1.5 = 6\nThe answer is 6.']],
  ['Rectangle(ABCD); AB = 4; Find(CD)', ['Since ABCD is a rectangle', 'opposite sides of a rectangle']],
  ['Equilateral(Triangle(ABC)); AB = 4; Find(BC)', ['△ABC is equilateral']],
  ['RadiusOf(Circle(O)) = 5; Find(AreaOf(Circle(O)))', ['Write r for the radius of ⊙O', 'π · 5² = 25π']],
  [
    'Tangent(Circle(O),Circle(P)); OA = 5; PB = 3; Find(OP)',
    ['be the point where ⊙'],
    { points: { O: [0, 0], P: [8, 0], A: [0, 5], B: [8, 3] }, circles: 'OA PB' },
  ],
])('the proof of %s shows its working', (says, lines, figure = {}) => {
  const text = told(says, figure);
  for (const line of lines) expect(text).toContain(line);
});

test('a wrong line of working is caught, wherever the slip is', () => {
  const { figure } = problemOf(inputOf('Triangle(ABC)')).drawing;
  const [a, b, c] = [figure.length(1, 2), figure.length(0, 2), figure.length(0, 1)];
  const premises = [equal(sum(squared(a), squared(b)), squared(c)), equal(b, 4), equal(c, 10)];
  const given = premises.map((claim, id): Fact => ({ id, claim, reason: { by: 'literal', literal: id } }));
  const step = (value: number): Fact => ({
    id: 3,
    claim: equal(a, value),
    reason: { by: 'algebra', name: 'Solving an equation', premises: given },
  });
  const { chains } = workingOf(step(Math.sqrt(84)));
  expect(chains.length).toBeGreaterThan(1);
  for (const chain of chains) {
    expect(follows(chain, premises)).toBe(true);
    for (const at of chain.keys()) expect(follows(chain.with(at, times(1.001, chain[at])), premises)).toBe(false);
  }
  expect(follows([squared(a), sum(100, 16)], premises)).toBe(false);
  expect(follows([a, minus(10, 4)], premises)).toBe(false);
  expect(follows([a, root(84)], premises.slice(0, 2))).toBe(false);
  expect(workingOf(step(9))).toBeUndefined();
});

test('exercises are told in mathematics that typesets, and each working ends in the claim', () => {
  for (const { name, input } of EXERCISES.filter((_, index) => index % 3 === 0)) {
    const verdict = solve(input, FOR_READERS);
    for (const part of inLines(tell(verdict), closingOf(verdict, undefined)))
      if (typeof part !== 'string') katex.renderToString(part.latex, { strict: 'error' });
    for (const { working, conclusion } of verdict.proof.filter((step) => step.working)) {
      const [sought, found] = conclusion.text.split(/ [=≈] /);
      expect(working.at(-1).text.split(/ [=≈] /), name).toEqual(expect.arrayContaining([sought, found]));
    }
  }
}, 60_000);
