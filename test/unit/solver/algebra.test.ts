import { describe, expect, it } from 'vitest';
import { inputOf } from '../../../bench/solver/generated/scene.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { anglesWith, polynomialRoots } from '../../../src/core/solver/algebra/roots.ts';
import { Typesetter } from '../../../src/core/solver/proof/statement.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { problemOf } from './inputs.ts';

describe('closed forms', () => {
  const typesetter = new Typesetter(problemOf(inputOf('')).drawing.figure);

  it.each([
    [0.1 + 0.2, '0.3'],
    [-7 / 3, '−7/3'],
    [Math.sqrt(75), '5√3'],
    [1 / Math.sqrt(2), '√2/2'],
    [(25 * Math.PI) / 6, '25π/6'],
    [12 / Math.PI, '12/π'],
    [10 * Math.SQRT2 * Math.PI, '10√2 · π'],
    [100 - 25 * Math.PI, '100 − 25π'],
    [54 * Math.sqrt(3) - 9 * Math.PI, '54√3 − 9π'],
    [11 + Math.sqrt(65), '11 + √65'],
    [(1 + Math.sqrt(5)) / 2, '(1 + √5)/2'],
    [2_500_000_000, '2500000000'],
  ])('write %f as %s', (value, text) => {
    expect(typesetter.exact(value)).toBe(text);
  });

  it('are not found in arbitrary numbers of any size', () => {
    const random = seededRandom(3);
    const values = Array.from({ length: 300 }, () => Math.tan(random()) * 10 ** (7 * random() - 1));
    expect(values.filter((value) => typesetter.exact(value) !== null)).toEqual([]);
  });
});

describe('roots', () => {
  it('of a polynomial include a double one once', () => {
    expect(polynomialRoots([-4, 0, 3, 1])).toEqual([expect.closeTo(-2), expect.closeTo(1)]);
    expect(polynomialRoots([1, 0, 0, 0, 1])).toEqual([]);
  });

  it('of a sine come in pairs, except at its peak', () => {
    expect(anglesWith('SinOf', 0.5)).toEqual([expect.closeTo(30), expect.closeTo(150)]);
    expect(anglesWith('SinOf', 1)).toEqual([90]);
  });

  it('are found under a radical', () => {
    expect(solve(inputOf('SqrtOf(x + 7) = x - 5; Find(x)')).value).toBe(9);
  });
});

describe('givens that repeat each other but for rounding', () => {
  it.each([
    ['Parallelogram(ABCD); ED = 38.6; BD = 77.3; angle CBE = 87.0; Find(AE)'],
    ['Kite(ABCD); AB = AD; ED = 30.0; AE = 24.9; DA = 39.0; angle DAE = 50.3; Find(EC)'],
  ])('fix nothing more and contradict nothing: %s', (says) => {
    const points = { A: [-25, 0], B: [0, -30], C: [70, 0], D: [0, 30], E: [0, 0] } as const;
    expect(solve(inputOf(says, { points, lines: 'AB BC CD DA AEC BED' })).status).toBe('unsolved');
  });
});
