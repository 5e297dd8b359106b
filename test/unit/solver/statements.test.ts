import { describe, expect, it } from 'vitest';
import { inputOf } from '../../../bench/solver/generated/scene.ts';
import { falseStatements, isTrueAsDrawn, trueStatements } from '../../../bench/solver/statements/falsify.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { solve } from '../../../src/core/solver/solve.ts';

const verdictOn = (input) => solve(input, { timeoutMs: Infinity });
const THEOREMS = trueStatements(seededRandom(1));

describe('statements of every kind', () => {
  it.each(THEOREMS.map((input) => [input.literals.find((text) => text.startsWith('Prove')), input]))(
    '%s is proved',
    (_, input) => {
      expect(isTrueAsDrawn(input)).toBe(true);
      const { status, checked, assumptions, message } = verdictOn(input);
      expect([status, checked, assumptions], message).toEqual(['solved', true, []]);
    },
  );

  it('are not proved once they are made false', { timeout: 120_000 }, () => {
    const proved = falseStatements(THEOREMS, 150, 1).filter(({ input }) => verdictOn(input).status === 'solved');
    expect(proved.map(({ input }) => JSON.stringify(input))).toEqual([]);
  });

  it.each([
    'Collinear(A,B,C); AB = 3; BC = 4; AC = 7; Prove(Equals(PerimeterOf(Triangle(ABC)),14))',
    'Collinear(A,B,C); Prove(PointLiesOnLine(B,AC))',
    'Collinear(A,B,C,D); Prove(Concyclic(A,B,C,D))',
    'Concyclic(A,B,C,D); Prove(Equals(angle ACB,angle ADB))',
    'Triangle(ABC); angle BAC = 60; Prove(Equals(MeasureOf(Angle(AB,AC)),120))',
    'Parallelogram(ABCD); Prove(Trapezoid(ABCD))',
    'Tangent(Circle(O),Circle(P)); Prove(InscribedIn(Circle(P),Circle(O)))',
    'Triangle(ABC); IsMidpointOf(M,BC); PointLiesOnLine(G,AM); Prove(IsMedianOf(AG,Triangle(ABC)))',
    'Triangle(ABC); Perpendicular(AH,BC); Prove(IsAltitudeOf(AH,Triangle(ABC)))',
  ])('%s stays open', (says) => {
    expect(verdictOn(inputOf(says)).status).toBe('unsolved');
  });
});

describe('givens that say nothing of order', () => {
  it.each([
    ['Collinear(A,B,C); AB = 7; BC = 3; Find(AC)', [4, 10]],
    ['Concyclic(A,B,C,D); angle ACB = 50; Find(angle ADB)', [50, 130]],
    ['Triangle(ABC); MeasureOf(Angle(AB,AC)) = 50; Find(angle BAC)', [50, 130]],
  ])('%s has two answers', (says, values) => {
    const { status, determined, figures } = verdictOn(inputOf(says));
    expect([status, determined]).toEqual(['unsolved', false]);
    expect(figures.map(({ value }) => Math.round(value)).sort((a, b) => a - b)).toEqual(values);
  });

  it('clash where no order fits', () => {
    const { status, checked } = verdictOn(inputOf('Collinear(A,B,C); AB = 3; BC = 4; AC = 5; Find(AC)'));
    expect([status, checked]).toEqual(['inconsistent', true]);
  });

  const ON_CIRCLE = { A: [0, 50], B: [50, 0], C: [0, -50], D: [-40, -30] };
  it.each([
    ['Collinear(A,B,C); AB = 7; BC = 3; Find(AC)', { A: [0, 0], C: [40, 0], B: [70, 0] }, 4],
    ['Collinear(C,A,B); AB = 7; BC = 3; Find(AC)', { A: [0, 0], B: [70, 0], C: [99, 1] }, 10],
    ['Collinear(A,B,C); Perpendicular(AB,BD); BC = 3; BD = 4; Find(CD)', {}, 5],
    ['Concyclic(A,C,B,D); angle ACB = 50; Find(angle ADB)', ON_CIRCLE, 50],
    ['Concyclic(A,B,C,D); angle ABC = 80; Find(angle ADC)', ON_CIRCLE, 100],
    ['Concyclic(A,B,C,D); angle ACB = 90; Find(angle ADB)', {}, 90],
    ['Triangle(ABC); angle BAC = 130; Find(Angle(AB,AC))', {}, 50],
    ['Triangle(ABC); MeasureOf(Angle(AB,AC)) = 130; Find(angle BAC)', { A: [0, 0], B: [50, 0], C: [-30, 40] }, 130],
    ['Square(ABCD); Find(Angle(AC,BD))', {}, 90],
    ['Square(ABCD); Find(Angle(AB,CD))', {}, 0],
    ['Parallel(AB,CD); Find(Angle(AB,DC))', {}, 0],
    ['Parallel(AB,CD); angle DCE = 35; Find(Angle(AB,CE))', {}, 35],
    ['Regular(Pentagon(ABCDE)); Find(Angle(AB,CD))', {}, 36],
    ['IsReflectionOf(Q,P,AB); angle PAB = 30; AP = 6; Find(PQ)', {}, 6],
  ])('%s', (says, points, wanted) => {
    const { value, message } = verdictOn(inputOf(says, { points }));
    expect(value, message).toBeCloseTo(wanted, 6);
    expect(value).not.toBeNull();
  });
});
