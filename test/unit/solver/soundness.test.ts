import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { inputOf } from '../../../bench/solver/generated/scene.ts';
import { solve } from '../../../src/core/solver/solve.ts';

const CASES = readFileSync(new URL('../../fixtures/solver-soundness.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const NOT_YET = {
  'wrong-computed-4': 'its figure cannot follow the decimals, so it gets neither a value nor a range',
  'wrong-computed-3': 'the search for a second figure overlooks one whose answer differs by 0.04%',
};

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
  it.for(CASES)('$id', ({ id, literals, lines = [], circles = [], points = {}, expect: wanted }, { skip }) => {
    skip(id in NOT_YET, NOT_YET[id]);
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
