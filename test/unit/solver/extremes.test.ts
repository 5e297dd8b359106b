import { describe, expect, it } from 'vitest';
import { inputOf } from '../../../bench/solver/generated/scene.ts';
import { solve } from '../../../src/core/solver/solve.ts';

const verdictOn = (says, scene?) => solve(inputOf(says, scene), { timeoutMs: Infinity });
const RIGHT = 'Triangle(ABC); Perpendicular(AC,BC); AC = 3; BC = 4';
const CIRCLE = 'RadiusOf(Circle(O)) = 5; PointLiesOnCircle(P,Circle(O))';
const CHORD = `${CIRCLE}; PointLiesOnCircle(A,Circle(O)); PointLiesOnCircle(B,Circle(O)); AB = 8`;
const SQUARE = 'Square(ABCD); AB = 4; PointLiesOnLine(P,AC)';

describe('the greatest or least value', () => {
  it.each([
    [`${RIGHT}; PointLiesOnLine(P,AB)`, 'MinOf(CP)', 2.4],
    [`${RIGHT}; PointLiesOnLine(P,AB)`, 'MaxOf(CP)', 4],
    [`${RIGHT}; PointLiesOnLine(P,AB)`, 'MinOf(AP)', 0],
    [`${RIGHT}; PointLiesOnLine(P,AC)`, 'MinOf(BP)', 4],
    [`${RIGHT}; PointLiesOnLine(P,AB); PointLiesOnLine(Q,AC)`, 'MaxOf(PQ)', 5],
    [
      `${RIGHT}; PointLiesOnLine(P,AB); PointLiesOnLine(E,AC); PointLiesOnLine(F,BC); Perpendicular(PE,AC); Perpendicular(PF,BC)`,
      'MinOf(EF)',
      2.4,
    ],
    [
      `${RIGHT}; PointLiesOnLine(P,AB); PointLiesOnLine(E,AC); PointLiesOnLine(F,BC); Rectangle(CEPF)`,
      'MaxOf(AreaOf(Rectangle(CEPF)))',
      3,
    ],
    [`${RIGHT}; Collinear(P,A,B)`, 'MinOf(CP)', 2.4],
    [RIGHT, 'MinOf(PA+PB+PC)', Math.sqrt(25 + 12 * Math.sqrt(3))],
    [`${RIGHT}; PointLiesOnLine(P,AB); IsMidpointOf(M,AP)`, 'MaxOf(BM)', 5],
    [RIGHT, 'MaxOf(AB)', 5],
    ['Triangle(ABC); AB = 3; AC = 4; angle BAC = 150', 'MinOf(PA+PB+PC)', 7],
    [`${CIRCLE}; OA = 13`, 'MaxOf(AP)', 18],
    [`${CIRCLE}; OA = 13`, 'MinOf(AP)', 8],
    [`${CIRCLE}; OA = 10`, 'MaxOf(angle OAP)', 30],
    [`${CIRCLE}; OA = 5000`, 'MinOf(AP)', 4995],
    [CHORD, 'MaxOf(AreaOf(Triangle(PAB)))', 32],
    [`${SQUARE}; PointLiesOnLine(E,AB); AE = 3`, 'MinOf(PB+PE)', 5],
    [`${SQUARE}; PointLiesOnLine(E,AB); AE = 3`, 'MaxOf(PB+PE)', 4 + Math.sqrt(17)],
    ['AB = 3; AC = 4', 'MaxOf(BC)', 7],
    ['AB = 3; AC = 4', 'MinOf(BC)', 1],
    ['Triangle(ABC); AB = 3; AC = 4', 'MaxOf(AreaOf(Triangle(ABC)))', 6],
    ['Triangle(ABC); AB = 3/1000; AC = 4/1000', 'MaxOf(AreaOf(Triangle(ABC)))', 6e-6],
    ['Triangle(ABC); BC = 6; angle BAC = 60', 'MaxOf(PerimeterOf(Triangle(ABC)))', 18],
    ['Triangle(ABC); BC = 2; AB = 2*AC', 'MaxOf(AreaOf(Triangle(ABC)))', 4 / 3],
    ['Triangle(ABC); AB = 2*AC', 'MaxOf(angle ABC)', 30],
    ['Isosceles(Triangle(ABC)); AB = 4; AC = 5', 'MaxOf(BC)', 5],
    ['Isosceles(Triangle(ABC)); AB = 4; AC = 5', 'MinOf(BC)', 4],
    ['Rectangle(ABCD); PerimeterOf(Rectangle(ABCD)) = 20', 'MaxOf(AreaOf(Rectangle(ABCD)))', 25],
    ['Rectangle(ABCD); AB = x; BC = 12-2x', 'MaxOf(AreaOf(Rectangle(ABCD)))', 18],
    ['Rhombus(ABCD); AB = 3', 'MaxOf(AreaOf(Rhombus(ABCD)))', 9],
    ['Quadrilateral(ABCD); AB = 2; BC = 3; CD = 4; DA = 5', 'MaxOf(AreaOf(Quadrilateral(ABCD)))', Math.sqrt(120)],
    [
      'angle AOB = 30; OA = 20; OB = 20; OP = 6; angle AOP = 10; angle BOP = 20; PointLiesOnLine(M,OA); PointLiesOnLine(N,OB)',
      'MinOf(PM+MN+NP)',
      6,
    ],
    [
      'Rectangle(ABCD); AB = 4; BC = 6; IsMidpointOf(E,AB); PointLiesOnLine(F,BC); IsReflectionOf(G,B,EF)',
      'MinOf(DG)',
      Math.sqrt(40) - 2,
    ],
  ])('%s: %s', (givens, goal, wanted) => {
    const { status, value, computed, message, figures } = verdictOn(`${givens}; Find(${goal})`);
    expect([status, value]).toEqual(['unsolved', null]);
    expect(Math.abs((computed ?? Infinity) - wanted), message).toBeLessThanOrEqual(1e-6 * wanted);
    expect(figures[0].value).toBe(computed);
  });

  it.each([
    ['Triangle(ABC); AB = 3; AC = 4', 'MaxOf(BC)'],
    ['Triangle(ABC); AB = 3; AC = 4', 'MinOf(BC)'],
    ['Triangle(ABC); AB = 3; AC = 4', 'MinOf(AreaOf(Triangle(ABC)))'],
    ['Triangle(ABC); AB = 3; AC = 4', 'MaxOf(angle BAC)'],
    ['Triangle(ABC); AB = 3', 'MaxOf(AreaOf(Triangle(ABC)))'],
    ['Triangle(ABC); AB = 3; AB = AC; LessThan(BC,2)', 'MaxOf(BC)'],
    ['Square(ABCD)', 'MinOf(AB)'],
    [`${RIGHT}; Collinear(P,A,B)`, 'MaxOf(CP)'],
    [`${RIGHT}; PointLiesOnLine(B,CP)`, 'MinOf(angle APC)'],
    [`${RIGHT}; PointLiesOnLine(B,CP)`, 'MinOf(AP-CP)'],
    ['Triangle(ABC); BC = 6; angle BAC = 60', 'MinOf(AB+AC)'],
    ['Rectangle(ABCD); AreaOf(Rectangle(ABCD)) = 16', 'MaxOf(PerimeterOf(Rectangle(ABCD)))'],
    ['Rhombus(ABCD); AB = 3', 'MaxOf(AC)'],
    [`${CIRCLE}; PointLiesOnCircle(Q,Circle(O))`, 'MinOf(PQ)'],
    [`${CIRCLE}; OA = 13; Tangent(Line(m),Circle(O))`, 'MaxOf(AP)'],
  ])('is not given where there is none: %s: %s', (givens, goal) => {
    const { status, value, computed } = verdictOn(`${givens}; Find(${goal})`);
    expect([status, value, computed]).toEqual(['unsolved', null, null]);
  });

  it('lets a moving point leave the side on which it is drawn', () => {
    const points = { O: [0, 0], A: [-40, 30], B: [40, 30], P: [14, 48] };
    expect(verdictOn(`${CHORD}; Find(MaxOf(AreaOf(Triangle(PAB))))`, { points }).computed).toBeCloseTo(32, 5);
  });

  it('keeps a fixed point on the side on which it is drawn', () => {
    const least = (y) => {
      const points = { A: [0, 0], B: [40, 0], C: [40, 40], D: [0, 40], E: [20, y], P: [10, 10] };
      return verdictOn(`${SQUARE}; Equilateral(Triangle(ABE)); Find(MinOf(PE))`, { points }).computed;
    };
    expect([least(35), least(-35)]).toEqual([expect.closeTo(Math.sqrt(6) - Math.SQRT2, 5), expect.closeTo(4, 5)]);
  });

  it('has a range where it rests on a decimal', () => {
    expect(verdictOn(`${CIRCLE}; OA = 12.5; Find(MinOf(AP))`).range).toEqual([
      expect.closeTo(7.45, 5),
      expect.closeTo(7.55, 5),
    ]);
  });

  it('leaves a contradiction one, and is no given', () => {
    expect(verdictOn(`${RIGHT}; AB = 9; Find(MaxOf(AB))`).status).toBe('inconsistent');
    expect(verdictOn(`${RIGHT}; Find(2*MaxOf(AB))`).message).toContain('MaxOf can only stand directly in Find');
  });
});
