import { areDistinct, type Pair, pairsOf, type Quad, type Triple, triplesOf, turns } from '../../common/lists.ts';
import { minus, sum, times } from '../algebra/expression.ts';
import { equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { equalLengths, type Instance, type Theorem } from './theorem.ts';

export const oneIsBetween: Theorem = {
  name: 'Of three collinear points, one lies between the others',
  stage: 'law',
  state(f, a, b, c) {
    const detours = turns<Triple>([a, b, c]).map(([p, v, q]) =>
      minus(sum(f.length(p, v), f.length(v, q)), f.length(p, q)),
    );
    return { needs: [relation('collinear', a, b, c)], gives: [equal(times(...detours), 0)] };
  },
  match: (k, f) =>
    f.lines
      .filter(({ collinearities }) => collinearities.some(({ isOrdered }) => !isOrdered))
      .flatMap(({ points }) => triplesOf(points))
      .filter((three) => !turns(three).some((turn) => f.between(...turn)))
      .filter((three) => pairsOf(three).filter((ends) => k.isKnown(f.length(...ends))).length > 1),
};

// The others show that three points are collinear. They are tried only where that is to be proved.

/** `further` proposes the points that the statement has after A, V and B. */
function test(
  name: string,
  premises: (f: Figure, ...points: [...Triple, ...Pair]) => Omit<Instance, 'gives'>,
  further: (k: Knowledge, f: Figure, ...points: Triple) => (readonly number[])[] = () => [[]],
): Theorem {
  return {
    name,
    stage: 'basic',
    state: (f, a, v, b, p, q) => ({ ...premises(f, a, v, b, p, q), gives: [relation('inLine', a, v, b)] }),
    match: (k, f) =>
      k
        .wanted<Triple>('inLine')
        .flatMap(turns)
        .flatMap((three) => further(k, f, ...three).map((more) => [...three, ...more])),
  };
}

export const onOneLine = test('Points of one line are collinear', (_, a, v, b) => ({
  needs: [relation('collinear', a, v, b)],
}));

export const byLengths = test('Two distances that add up to the third lie on one line', (f, a, v, b) => ({
  needs: [equal(sum(f.length(a, v), f.length(v, b)), f.length(a, b))],
}));

export const byStraightAngle = test('The sides of a straight angle lie on one line', (f, a, v, b) => ({
  needs: [equal(f.angle(a, v, b), 180)],
}));

const otherRays = (k: Knowledge, f: Figure, a: number, v: number, b: number): number[] =>
  k.drawing.rays(v).filter((p) => !f.isOn(p, v, a) && !f.isOn(p, v, b));

export const byLinearPair = test(
  'Adjacent angles that add up to 180° lie along one line',
  (f, a, v, b, p) => ({
    needs: [equal(sum(f.angle(a, v, p), f.angle(p, v, b)), 180)],
    layout: f.layout.onOppositeSides(v, p, a, b),
  }),
  (...args) => otherRays(...args).map((p) => [p]),
);

export const bySameAngle = test(
  'Equal angles on one side of a ray have the same other side',
  (f, a, v, b, p) => ({ needs: [equal(f.angle(a, v, p), f.angle(b, v, p))], layout: f.layout.onSameSide(v, p, a, b) }),
  (...args) => otherRays(...args).map((p) => [p]),
);

export const byThreeAngles = test(
  'Three adjacent angles that add up to 180° lie along one line',
  (f, a, v, b, p, q) => ({
    needs: [equal(sum(f.angle(a, v, p), f.angle(p, v, q), f.angle(q, v, b)), 180)],
    layout: f.layout.onOppositeSides(v, p, a, q) && f.layout.onOppositeSides(v, q, p, b),
  }),
  (...args) => pairsOf(otherRays(...args)).flatMap((rays) => [rays, rays.toReversed()]),
);

function byDirection(name: string, kind: 'parallel' | 'perpendicular'): Theorem {
  return test(
    name,
    (_, a, v, b, p, q) => ({ needs: [relation(kind, v, a, p, q), relation(kind, v, b, p, q)] }),
    (k) => k.all<Quad>(kind).flatMap((lines) => [lines.slice(0, 2), lines.slice(2)]),
  );
}

export const byParallels = byDirection('Through a point there is one parallel to a line', 'parallel');
export const byPerpendiculars = byDirection('Through a point there is one perpendicular to a line', 'perpendicular');

export const byDistances = test(
  'Points that are equidistant from two others are collinear',
  (f, a, v, b, p, q) => ({
    needs: [a, v, b].map((point) => equalLengths(f, point, p, point, q)),
    layout: f.layout.onOppositeSides(a, v, p, q),
  }),
  (k, f, a, v, b) =>
    pairsOf(f.points).filter(([p, q]) => areDistinct(a, v, b, p, q) && k.same(f.length(v, p), f.length(v, q))),
);
