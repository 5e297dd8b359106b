import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { inputOf } from '../../../bench/solver/generated/scene.ts';
import { solve } from '../../../src/core/solver/solve.ts';

const CASES = readFileSync(new URL('../../fixtures/solver-soundness.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const isNear = (value, wanted) => Math.abs(value - wanted) <= 1e-5 * Math.abs(wanted);

/** What a case may say of its verdict, besides plain fields. */
const CHECKS = {
  not: ({ status }, wrong) => status !== wrong,
  value: ({ value }, wanted) => isNear(value, wanted),
  value_or_computed: ({ value, computed }, wanted) => isNear(value ?? computed, wanted),
  values: ({ figures }, wanted) => wanted.every((each) => figures.some(({ value }) => isNear(value, each))),
  range_holds: ({ range }, values) => range !== null && values.every((each) => range[0] <= each && each <= range[1]),
};

describe('a verdict holds for every figure', () => {
  it.for(CASES)('$id', ({ literals, lines = [], circles = [], points = {}, expect: wanted }) => {
    const keypoints = Object.entries(points).map(([name, [x, y]]) => ({ name, x, y }));
    const verdict = solve({ literals, lines, circles, points: keypoints }, { timeoutMs: Infinity });
    for (const [field, value] of Object.entries(wanted))
      expect(CHECKS[field]?.(verdict, value) ?? verdict[field] === value, `${field}: ${verdict.message}`).toBe(true);
  });
});

describe('a statement is proved whole, or not at all', () => {
  const statusOf = (says, scene) => solve(inputOf(says, scene)).status;

  it.each([
    ['RadiusOf(Circle(O)) = 5; OP = #', 'PointLiesOnCircle(P,Circle(O))', 5, 7],
    ['AB = 10; AP = 4; PB = #', 'PointLiesOnLine(P,AB)', 6, 7],
    ['RadiusOf(Circle(O)) = 5; OA = 5; OB = #; AB = 10', 'IsDiameterOf(AB,Circle(O))', 5, 6],
    ['RadiusOf(Circle(O)) = 5; OA = 5; OB = #', 'IsChordOf(AB,Circle(O))', 5, 6],
    ['Triangle(ABC); AB = 3; AC = 4; BC = #', 'Right(Triangle(ABC))', 5, 6],
    ['Triangle(ABC); AB = 3; AC = 4; BC = #', 'Isosceles(Triangle(ABC))', 4, 6],
    ['PointLiesOnLine(M,AB); AB = 10; AM = #', 'IsMidpointOf(M,AB)', 5, 4],
    ['Rhombus(ABCD); AB = 2; angle ABC = #', 'Equals(PerimeterOf(Square(ABCD)),8)', 90, 60],
  ])('%s: %s', (givens, statement, right, wrong) => {
    const statuses = [right, wrong].map((value) => statusOf(`${givens.replace('#', value)}; Prove(${statement})`));
    expect(statuses).toEqual(['solved', 'unsolved']);
  });
});

it.each([1e-6, 1e-3, 1, 1e4, 1e8])('a figure that is %d times as large has the same verdict', (scale) => {
  const length = (value) => (scale < 1 ? `${value}/${Math.round(1 / scale)}` : value * scale);
  const says = `Triangle(ABC); Perpendicular(AB,BC); AB = ${length(3)}; AC = ${length(5)}; Find(AreaOf(Triangle(ABC)))`;
  const { status, value, determined } = solve(inputOf(says));
  expect([status, value / scale ** 2, determined]).toEqual(['solved', expect.closeTo(6, 6), true]);
});

it('an answer that the drawing picks from two is not determined, and comes with both figures', () => {
  const points = { A: [0, 0], B: [100, 0], C: [0, 200], D: [50, 87] };
  const says = 'Perpendicular(AB,AC); AreaOf(Triangle(ABC)) = 30; BC = 13; AB = AD; Find(AD)';
  const { determined, figures } = solve(inputOf(says, { points, lines: 'AB BC CA AD' }));
  expect([determined, figures.map(({ value }) => value)]).toEqual([false, [expect.closeTo(5), expect.closeTo(12)]]);
});

it('where no triangle can be solved on its own, one unknown is solved for', () => {
  const says = 'BisectsAngle(AD,Angle(BAC)); angle ABC = 50; AD = 9; PerimeterOf(Triangle(ABC)) = 60; Find(angle ACB)';
  const points = { A: [40, 50], B: [0, 0], C: [140, 0], D: [50, 0] };
  const { value, checked, proof } = solve(inputOf(says, { points, lines: 'AB BDC CA AD' }));
  expect([checked, proof.map(({ theorem }) => theorem)]).toEqual([
    true,
    expect.arrayContaining(['Solving for one unknown']),
  ]);
  const sine = (degrees) => Math.sin((degrees * Math.PI) / 180);
  const ab = (9 * sine(50 + (130 - value) / 2)) / sine(50);
  expect((ab / sine(value)) * (sine(value) + sine(50) + sine(130 - value))).toBeCloseTo(60, 6);
});

it('an incidence from the drawing is listed even if it only changes how a literal reads', () => {
  const scene = { points: { A: [0, 0], B: [100, 0], C: [50, 80], D: [50, 0], E: [51, -40] }, lines: 'ADB BC CA CE' };
  const says = 'BisectsAngle(CD,Angle(ACB)); angle ACE = 30; Find(angle ACB)';
  expect(solve(inputOf(says, scene))).toMatchObject({
    value: 60,
    determined: false,
    assumptions: [expect.stringMatching(/D lies on/)],
  });
});

it('an answer that a convention picks from two is not determined', () => {
  const says = 'Triangle(ABC); AB = 5; BC = 6; CA = 7; AD = 4; CD = 4; Find(BD)';
  const { determined, figures } = solve(inputOf(says, { lines: 'AB BC CD DA' }));
  expect([determined, figures.length]).toEqual([false, 2]);
});

it('statements of order that contradict each other do not let parallels collapse into one line', () => {
  const turns = ['BAP', 'PCD', 'BAC', 'ACD', 'ABD', 'BDC']
    .map((corners) => `Counterclockwise(${[...corners]})`)
    .join('; ');
  const says = `${turns}; AB = 3; AP = 4; CD = 6; Parallel(AB,CD); Find(DP)`;
  expect(solve(inputOf(says, { lines: 'APD BPC' })).value).toBe(8);
});

describe('a thin figure', () => {
  const onCircle = [...'ABC'].map((point) => `PointLiesOnCircle(${point},Circle(O))`).join('; ');

  it.each([
    ['PointLiesOnLine(C,AB); PointLiesOnLine(D,AB); AB = 4000; AC = 3000; CD = 999; Find(AD)', [2001, 3999]],
    ['Triangle(ABC); angle ABC = 30; AB = 1000; AC = 999; Find(BC)', [1.1549, 1730.8959]],
    [`${onCircle}; angle AOB = 2; Find(angle ACB)`, [1, 179]],
  ])('counts as a second figure: %s', (says, values) => {
    const { determined, figures } = solve(inputOf(says));
    const found = figures.map(({ value }) => value).sort((a, b) => a - b);
    expect([determined, found]).toEqual([false, values.map((value) => expect.closeTo(value, 3))]);
  });

  it.each([1e4, 1e6, 1e8])('with legs of 1 and %d is solved', (leg) => {
    const { value } = solve(inputOf(`Perpendicular(AB,AC); AB = ${leg}; AC = 1; Find(AreaOf(Triangle(ABC)))`));
    expect(value).toBeCloseTo(leg / 2, 3);
  });
});

it.each([
  ['AB = 3x; AC = 4x; BC = 50000000', 1e7],
  ['AB = x/1000000; AC = 4; BC = 5', 3e6],
])('a large variable has a figure: %s', (says, value) => {
  expect(solve(inputOf(`Perpendicular(AB,AC); ${says}; Find(x)`))).toMatchObject({ value, determined: true });
});
