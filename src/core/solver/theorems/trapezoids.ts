import { type Pair, type Quad, turns, turnsAndFlips, twoTurns } from '../../common/lists.ts';
import { cos, half, minus, squared, sum, times } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { slant } from '../figure/layout.ts';
import { halving, midpointOf } from './cevians.ts';
import {
  areEqualOn,
  areParallelOn,
  between,
  equalLengths,
  parallel,
  perDrawing,
  polygon,
  property,
  rightAngle,
  type Theorem,
  trueOnGuide,
} from './theorem.ts';

/** Those of the quadrilaterals that have AB ∥ CD, and are not known to be parallelograms. */
export function asTrapezoids(k: Knowledge, quadrilaterals: Quad[]): Quad[] {
  return quadrilaterals.filter(
    (corners) => k.has(parallel(...corners)) && !k.has(relation('parallelogram', ...corners)),
  );
}

/** Each quadrilateral from its first and from its second corner. */
const quadrilaterals = perDrawing(({ declared, quadrilaterals: convex }) =>
  [...(declared.filter((corners) => corners.length === 4) as Quad[]), ...convex].flatMap(twoTurns),
);

const maybeTrapezoids = trueOnGuide(quadrilaterals, (s, corners) => areParallelOn(s, ...corners));

const maybeKites = trueOnGuide(
  quadrilaterals,
  (s, [a, b, c, d]) => areEqualOn(s, a, b, a, d) && areEqualOn(s, c, b, c, d),
);

const trapezoids = (k: Knowledge): Quad[] =>
  k.all('parallel').length === 0 ? [] : asTrapezoids(k, maybeTrapezoids(k));

const fromBothLegs = (k: Knowledge): Quad[] =>
  trapezoids(k).flatMap(([a, b, c, d]): Quad[] => [
    [a, b, c, d],
    [b, a, d, c],
  ]);

/** A statement about the trapezoid ABCD with the bases AB and CD, which are its first four arguments. */
export function inTrapezoid(
  state: (f: Figure, ...args: number[]) => { needs?: Claim[]; gives: Claim[] },
): Theorem['state'] {
  return (f, ...args) => {
    const corners = args.slice(0, 4) as Quad;
    const { needs = [], gives } = state(f, ...args);
    return { needs: [polygon(...corners), parallel(...corners), ...needs], layout: f.layout.isConvex(corners), gives };
  };
}

export const trapezoidMidsegment: Theorem = {
  name: 'Trapezoid midsegment theorem',
  stage: 'basic',
  state: inTrapezoid((f, a, b, c, d, m, n) => ({
    needs: [...halving(f, a, m, d), ...halving(f, b, n, c)],
    gives: [
      equal(f.length(m, n), half(sum(f.length(a, b), f.length(c, d)))),
      parallel(m, n, a, b),
      parallel(m, n, c, d),
    ],
  })),
  *match(k) {
    for (const [a, b, c, d] of trapezoids(k)) {
      const [m, n] = [midpointOf(k, a, d), midpointOf(k, b, c)];
      if (m !== undefined && n !== undefined) yield [a, b, c, d, m, n];
    }
  },
};

export const parallelSection: Theorem = {
  name: 'A parallel to the bases of a trapezoid',
  stage: 'law',
  state: inTrapezoid((f, a, b, c, d, m, n) => {
    const weighted = sum(times(f.length(a, b), f.length(m, d)), times(f.length(c, d), f.length(a, m)));
    return {
      needs: [between(a, m, d), between(b, n, c), parallel(m, n, a, b)],
      gives: [equal(times(f.length(m, n), f.length(a, d)), weighted)],
    };
  }),
  match: (k, f) =>
    trapezoids(k).flatMap(([a, b, c, d]) =>
      f.pointsBetween(a, d).flatMap((m) => f.pointsBetween(b, c).map((n) => [a, b, c, d, m, n])),
    ),
};

export const namedMidsegment: Theorem = {
  name: 'Length of the median of a trapezoid',
  stage: 'ratio',
  state: (f, m, n, a, b, c, d) => ({
    needs: [relation('midsegment', m, n, a, b, c, d), parallel(a, b, c, d)],
    layout: !f.isOn(m, a, b) && !f.isOn(m, c, d) && !f.layout.always((s) => slant(s, a, d, b, c) < 1),
    gives: [equal(f.length(m, n), half(sum(f.length(a, b), f.length(c, d))))],
  }),
  match: (k) =>
    k
      .all<[...Pair, ...Quad]>('midsegment')
      .flatMap(([m, n, ...corners]) => (corners.length === 4 ? turns(corners).map((turn) => [m, n, ...turn]) : [])),
};

export const isoscelesTrapezoid: Theorem = {
  name: 'Properties of an isosceles trapezoid',
  stage: 'basic',
  state: inTrapezoid((f, a, b, c, d) => ({
    needs: [relation('isosceles', a, b, c, d)],
    gives: [
      equalLengths(f, a, d, b, c),
      equal(f.angle(d, a, b), f.angle(a, b, c)),
      equal(f.angle(b, c, d), f.angle(c, d, a)),
      equalLengths(f, a, c, b, d),
    ],
  })),
  match: (k) => (k.all('isosceles').length > 0 ? trapezoids(k) : []),
};

function isoscelesBy(name: string, needs: (f: Figure, ...corners: Quad) => Claim[]): Theorem {
  return {
    name,
    stage: 'ratio',
    state: inTrapezoid((f, a, b, c, d) => ({
      needs: needs(f, a, b, c, d),
      gives: [relation('isosceles', a, b, c, d)],
    })),
    match: trapezoids,
  };
}

export const isoscelesByLegs = isoscelesBy('A trapezoid with equal legs is isosceles', (f, a, b, c, d) => [
  relation('trapezoid', a, b, c, d),
  equalLengths(f, a, d, b, c),
]);

export const isoscelesByAngles = isoscelesBy('A trapezoid with equal base angles is isosceles', (f, a, b, c, d) => [
  equal(f.angle(d, a, b), f.angle(a, b, c)),
]);

export const isoscelesByDiagonals: Theorem = {
  ...isoscelesBy('A trapezoid with equal diagonals is isosceles', (f, a, b, c, d) => [equalLengths(f, a, c, b, d)]),
  match: (k) => trapezoids(k).filter(([a, b, c, d]) => k.drawing.joins(a, c) && k.drawing.joins(b, d)),
};

export const rightTrapezoid: Theorem = {
  name: 'Height of a right trapezoid',
  stage: 'law',
  state: inTrapezoid((f, a, b, c, d) => {
    const overhang = minus(f.length(a, b), f.length(c, d));
    const legs = equal(sum(squared(f.length(a, d)), squared(overhang)), squared(f.length(b, c)));
    return { needs: [rightAngle(f, d, a, b)], gives: [legs] };
  }),
  match: (k) => fromBothLegs(k).filter(([a, b, , d]) => k.isRight(d, a, b)),
};

export const trapezoidCosines: Theorem = {
  name: 'Law of cosines for the legs of a trapezoid',
  stage: 'law',
  isTrigonometric: true,
  state: inTrapezoid((f, a, b, c, d) => {
    const [leg, overhang] = [f.length(a, d), minus(f.length(a, b), f.length(c, d))];
    const other = minus(sum(squared(leg), squared(overhang)), times(2, leg, overhang, cos(f.angle(d, a, b))));
    return { gives: [equal(squared(f.length(b, c)), other)] };
  }),
  match: (k, f) =>
    fromBothLegs(k).filter(([a, b, c, d]) => {
      const measures = [f.length(a, d), f.length(b, c), minus(f.length(a, b), f.length(c, d)), f.angle(d, a, b)];
      return measures.filter((each) => k.isKnown(each)).length === 3 && !k.isRight(d, a, b);
    }),
};

export const trapezoidProjection: Theorem = {
  name: 'Projection of the legs on a base',
  isTrigonometric: true,
  stage: 'law',
  state: inTrapezoid((f, a, b, c, d) => {
    const legs = [times(f.length(a, d), cos(f.angle(d, a, b))), times(f.length(b, c), cos(f.angle(a, b, c)))];
    return { gives: [equal(f.length(a, b), sum(f.length(c, d), ...legs))] };
  }),
  match: (k, f) =>
    trapezoids(k).filter(
      ([a, b, c, d]) =>
        (k.isKnown(f.angle(d, a, b)) && k.isKnown(f.angle(a, b, c))) ||
        ((k.isRight(d, a, b) || k.isRight(a, b, c)) && k.isKnown(minus(f.length(a, b), f.length(c, d)))),
    ),
};

export const isoscelesTrapezoidHeight: Theorem = {
  name: 'Height of an isosceles trapezoid',
  stage: 'law',
  state: inTrapezoid((f, a, b, c, d) => {
    const overhang = half(minus(f.length(a, b), f.length(c, d)));
    return {
      needs: [relation('isosceles', a, b, c, d)],
      gives: [
        equal(sum(squared(f.distance(d, a, b)), squared(overhang)), squared(f.length(a, d))),
        equal(times(f.length(a, d), cos(f.angle(d, a, b))), overhang),
      ],
    };
  }),
  match: isoscelesTrapezoid.match,
};

/** AC is the axis. */
export const kite: Theorem = {
  name: 'Properties of a kite',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [polygon(a, b, c, d), equalLengths(f, a, b, a, d), equalLengths(f, c, b, c, d)],
    gives: [equal(f.angle(a, b, c), f.angle(a, d, c)), relation('perpendicularBisector', a, c, b, d)],
  }),
  match: (k, f) =>
    [...k.all<Quad>('kite').flatMap(twoTurns), ...maybeKites(k)].filter(
      ([a, b, c, d]) => k.same(f.length(a, b), f.length(a, d)) && k.same(f.length(c, b), f.length(c, d)),
    ),
};

export const kiteSides: Theorem = {
  name: 'Definition of a kite',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [relation('kite', a, b, c, d), equalLengths(f, a, b, a, d)],
    gives: [equalLengths(f, c, b, c, d)],
  }),
  match: (k) => k.all<Quad>('kite').flatMap(turnsAndFlips),
};

export const kiteDiagonals = property('Diagonals of a kite are perpendicular', 'kite', (_, a, b, c, d) => [
  relation('perpendicular', a, c, b, d),
]);
