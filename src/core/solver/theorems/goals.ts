import { cornersOf, type Pair, pairsOf, type Quad, sidesOf, type Triple, turns, twoTurns } from '../../common/lists.ts';
import { halves } from '../../relations/definitions.ts';
import { type Expression, over, sum, times } from '../algebra/expression.ts';
import { equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { ARITHMETIC_NOISE } from '../tolerances.ts';
import { halving } from './cevians.ts';
import { raysAlong } from './lines.ts';
import { allEqual, between, equalLengths, onLine, parallel, polygon, rightAngle, type Theorem } from './theorem.ts';

// Definitions, used backwards. No other theorem needs what they give, so they are tried only where it is to be proved.

export const isoscelesBySides: Theorem = {
  name: 'A triangle with two equal sides is isosceles',
  stage: 'basic',
  state: (f, a, b, c) => ({
    needs: [polygon(a, b, c), equalLengths(f, a, b, a, c)],
    gives: [relation('isosceles', a, b, c)],
  }),
  match: (k) => k.wanted('isosceles').flatMap((corners) => (corners.length === 3 ? turns(corners) : [])),
};

export const equilateralBySides: Theorem = {
  name: 'A polygon with equal sides is equilateral',
  stage: 'basic',
  state: (f, ...corners) => ({
    needs: [polygon(...corners), ...allEqual(sidesOf(corners).map((side) => f.length(...side)))],
    gives: [relation('equilateral', ...corners)],
  }),
  match: (k) => k.wanted('equilateral'),
};

export const rightByAngle: Theorem = {
  name: 'A triangle with a right angle is a right triangle',
  stage: 'basic',
  state: (f, a, b, c) => ({ needs: [rightAngle(f, a, b, c)], gives: [relation('right', a, b, c)] }),
  match: (k) => k.wanted('right').flatMap((corners) => (corners.length === 3 ? turns(corners) : [])),
};

export const squareByKinds: Theorem = {
  name: 'A rectangle that is a rhombus is a square',
  stage: 'basic',
  state: (_, a, b, c, d) => ({
    needs: [relation('rectangle', a, b, c, d), relation('rhombus', a, b, c, d)],
    gives: [relation('square', a, b, c, d)],
  }),
  match: (k) => k.wanted<Quad>('square'),
};

export const midpointOnLine: Theorem = {
  name: 'The point of a segment that is equally far from its ends is its midpoint',
  stage: 'basic',
  state: (f, m, a, b) => ({
    needs: [...onLine(m, a, b), equalLengths(f, a, m, m, b)],
    gives: [relation('midpoint', m, a, b)],
  }),
  match: (k) => k.wanted<Triple>('midpoint'),
};

export const midpointByLengths: Theorem = {
  name: 'Two equal parts that add up to a segment meet at its midpoint',
  stage: 'basic',
  state: (f, m, a, b) => ({
    needs: [equalLengths(f, a, m, m, b), equal(sum(f.length(a, m), f.length(m, b)), f.length(a, b))],
    gives: [relation('midpoint', m, a, b)],
  }),
  match: (k, f) => k.wanted<Triple>('midpoint').filter(([m, ...ends]) => !f.isOn(m, ...(ends as Pair))),
};

/** The line AB and the segment PQ of each perpendicular bisector that a goal needs. */
const wantedBisectors = (k: Knowledge): Quad[] => [
  ...k.wanted<Quad>('perpendicularBisector'),
  ...k.wanted<Quad>('reflection').map(([p, q, a, b]): Quad => [a, b, p, q]),
];

/** Also those that would show a perpendicular bisector or an orthocentre. */
export const wantedPerpendiculars = (k: Knowledge): Quad[] => [
  ...k.wanted<Quad>('perpendicular'),
  ...wantedBisectors(k),
  ...k.wanted<Quad>('orthocentre').flatMap(([h, ...corners]) => turns(corners).map((turn): Quad => [h, ...turn])),
];

export const perpendicularByRightAngle: Theorem = {
  name: 'Lines that form a right angle are perpendicular',
  stage: 'basic',
  state: (f, a, v, b) => ({ needs: [rightAngle(f, a, v, b)], gives: [relation('perpendicular', a, v, v, b)] }),
  match: (k, f) =>
    wantedPerpendiculars(k).flatMap(([a, b, c, d]) => {
      const v = a === b ? undefined : f.meet(a, b, c, d);
      return v === undefined ? [] : raysAlong(f, v, a, b).flatMap((p) => raysAlong(f, v, c, d).map((q) => [p, v, q]));
    }),
};

export const bisectorByRightAngle: Theorem = {
  name: 'A perpendicular to a segment through a point equidistant from its ends bisects it',
  stage: 'basic',
  state: (f, m, a, b, p, q) => ({
    needs: [relation('perpendicular', a, b, p, q), ...onLine(m, a, b), equalLengths(f, m, p, m, q)],
    gives: [relation('perpendicularBisector', a, b, p, q)],
  }),
  match: (k, f) => wantedBisectors(k).flatMap((lines) => f.pointsOn(lines[0], lines[1]).map((m) => [m, ...lines])),
};

export const bisectorByDistances: Theorem = {
  name: 'Two points equidistant from the ends of a segment fix its perpendicular bisector',
  stage: 'basic',
  state: (f, a, b, p, q) => ({
    needs: [equalLengths(f, a, p, a, q), equalLengths(f, b, p, b, q)],
    layout: f.layout.onOppositeSides(a, b, p, q),
    gives: [relation('perpendicularBisector', a, b, p, q)],
  }),
  match: (k, f) =>
    wantedBisectors(k).flatMap(([a, b, ...ends]) => pairsOf(f.pointsOn(a, b)).map((two) => [...two, ...ends])),
};

export const bisectorByAngles: Theorem = {
  name: 'A ray that divides an angle into equal parts bisects it',
  stage: 'basic',
  state: (f, p, a, v, b) => ({
    needs: [equal(f.angle(a, v, p), f.angle(p, v, b))],
    layout: f.layout.isInside(p, a, v, b),
    gives: [relation('bisects', p, a, v, b)],
  }),
  match: (k) => k.wanted('bisects'),
};

export const kiteBySides: Theorem = {
  name: 'Two pairs of equal adjacent sides make a kite',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [polygon(a, b, c, d), equalLengths(f, a, b, a, d), equalLengths(f, c, b, c, d)],
    layout: f.layout.onOppositeSides(a, c, b, d),
    gives: [relation('kite', a, b, c, d)],
  }),
  match: (k) => k.wanted<Quad>('kite').flatMap(twoTurns),
};

/** A parallelogram is no trapezoid, so two opposite sides must be known to differ. */
function trapezoidBy(name: string, opposite: (...corners: Quad) => Quad): Theorem {
  return {
    name,
    stage: 'basic',
    state(f, a, b, c, d, ratio) {
      const [p, q, r, s] = opposite(a, b, c, d);
      return {
        needs: [polygon(a, b, c, d), parallel(a, b, c, d), equal(f.length(p, q), times(ratio, f.length(r, s)))],
        layout: Math.abs(ratio - 1) > ARITHMETIC_NOISE && f.layout.isConvex([a, b, c, d]),
        gives: [relation('trapezoid', a, b, c, d)],
      };
    },
    match: (k, f) =>
      k
        .wanted<Quad>('trapezoid')
        .flatMap(twoTurns)
        .flatMap((corners) => {
          const [p, q, r, s] = opposite(...corners);
          const ratio = k.table.ratio(f.length(p, q), f.length(r, s));
          return ratio === undefined ? [] : [[...corners, ratio]];
        }),
  };
}

export const trapezoidByBases = trapezoidBy('Parallel sides of different lengths make a trapezoid', (...all) => all);
export const trapezoidByLegs = trapezoidBy('Unequal sides between parallel ones make a trapezoid', (a, b, c, d) => [
  b,
  c,
  d,
  a,
]);

export const trapezoidByMeetingLegs: Theorem = {
  name: 'A parallel to a side cuts a trapezoid from a triangle',
  stage: 'basic',
  state: (f, v, a, b, c, d) => ({
    needs: [polygon(a, b, c, d), parallel(a, b, c, d), ...onLine(v, b, c), ...onLine(v, d, a)],
    layout: f.layout.isConvex([a, b, c, d]),
    gives: [relation('trapezoid', a, b, c, d)],
  }),
  match: (k, f) =>
    k
      .wanted<Quad>('trapezoid')
      .flatMap(twoTurns)
      .flatMap(([a, b, c, d]) => {
        const v = f.meet(b, c, d, a);
        return v === undefined ? [] : [[v, a, b, c, d]];
      }),
};

export const regularByParts: Theorem = {
  name: 'A polygon with equal sides and equal angles is regular',
  stage: 'basic',
  state: (f, ...corners) => ({
    needs: [
      ...allEqual(sidesOf(corners).map((side) => f.length(...side))),
      ...(corners.length > 3 ? allEqual(cornersOf(corners).map((corner) => f.angle(...corner))) : []),
    ],
    layout: f.layout.isConvex(corners),
    gives: [relation('regular', ...corners)],
  }),
  match: (k) => k.wanted('regular'),
};

export const midsegmentByMidpoints: Theorem = {
  name: 'The segment between the midpoints of two sides is a midsegment',
  stage: 'basic',
  state(f, p, q, ...corners) {
    const [a, b, c, d = a] = corners as Quad;
    // In a quadrilateral, it joins the two sides between the parallel ones.
    const bases = corners.length > 3 ? [parallel(b, c, d, a)] : [];
    return {
      needs: [polygon(...corners), ...halving(f, a, p, b), ...halving(f, c, q, d), ...bases],
      gives: [relation('midsegment', p, q, ...corners)],
    };
  },
  match: (k) =>
    k.wanted<Pair>('midsegment').flatMap(([p, q, ...corners]) =>
      corners.length > 4
        ? []
        : turns<number[]>(corners).flatMap((turn) => [
            [p, q, ...turn],
            [q, p, ...turn],
          ]),
    ),
};

export const circumcentreByDistances: Theorem = {
  name: 'The point that is equidistant from the corners is the circumcentre',
  stage: 'basic',
  state: (f, o, ...corners) => ({
    needs: allEqual(corners.map((corner) => f.length(o, corner))),
    gives: [relation('circumcentre', o, ...corners)],
  }),
  match: (k) => k.wanted('circumcentre'),
};

export const orthocentreByPerpendiculars: Theorem = {
  name: 'The point on two altitudes is the orthocentre',
  stage: 'basic',
  state: (_, h, a, b, c) => ({
    needs: [polygon(a, b, c), relation('perpendicular', h, a, b, c), relation('perpendicular', h, b, c, a)],
    gives: [relation('orthocentre', h, a, b, c)],
  }),
  match: (k) =>
    k
      .wanted<Quad>('orthocentre')
      .flatMap(([h, ...corners]) =>
        corners.length > 3 || corners.includes(h) ? [] : turns(corners).map((turn) => [h, ...turn]),
      ),
};

export const tangentCirclesByDistance: Theorem = {
  name: 'Circles touch if their centres are the sum or the difference of their radii apart',
  stage: 'basic',
  state(f, first, second, isInside) {
    const apart = f.length(f.circle(first).centre, f.circle(second).centre);
    const [one, other] = [f.radius(first), f.radius(second)];
    return {
      needs: [isInside ? equal(sum(apart, one), other) : equal(apart, sum(one, other))],
      layout: apart !== 0,
      gives: [relation('tangentCircles', first, second)],
    };
  },
  match: (k) =>
    k.wanted<Pair>('tangentCircles').flatMap(([one, other]) => [
      [one, other, 0],
      [one, other, 1],
      [other, one, 1],
    ]),
};

export const tangentByDistance: Theorem = {
  name: 'A line that is one radius from the centre is a tangent',
  stage: 'basic',
  state(f, circle, t, p) {
    const { centre } = f.circle(circle);
    return {
      needs: [rightAngle(f, centre, t, p), equal(f.length(centre, t), f.radius(circle))],
      gives: [relation('tangent', circle, t, p)],
    };
  },
  match: (k, f) =>
    k
      .wanted<Triple>('tangent')
      .flatMap(([circle, a, b]) =>
        f.isOn(f.circle(circle).centre, a, b) ? [] : f.pointsOn(a, b).map((t) => [circle, t, t === a ? b : a]),
      ),
};

export const centroidByRatio: Theorem = {
  name: 'The point that divides a median as 2 to 1 is the centroid',
  stage: 'basic',
  state: (f, g, a, b, c, m) => ({
    needs: [
      polygon(a, b, c),
      ...halving(f, b, m, c),
      between(a, g, m),
      equal(f.length(a, g), times(2, f.length(g, m))),
    ],
    gives: [relation('centroid', g, a, b, c)],
  }),
  match: (k, f) =>
    k
      .wanted<Quad>('centroid')
      .flatMap(([g, ...corners]) =>
        corners.length > 3
          ? []
          : turns(corners).flatMap(([a, b, c]) => f.pointsBetween(b, c).map((m) => [g, a, b, c, m])),
      ),
};

/** Triangles have shorter criteria. */
function byAllParts(name: string, kind: 'similar' | 'congruent'): Theorem {
  return {
    name,
    stage: 'basic',
    state(f, ...corners) {
      const [first, second] = halves(corners);
      const angles = cornersOf(first).map((corner, i) =>
        equal(f.angle(...corner), f.angle(...(cornersOf(second)[i] as Triple))),
      );
      const sides = sidesOf(first).map((side, i): [Expression, Expression] => [
        f.length(...side),
        f.length(...(sidesOf(second)[i] as Pair)),
      ]);
      return {
        needs: [
          ...angles,
          ...(kind === 'similar' ? allEqual(sides.map((both) => over(...both))) : sides.map((both) => equal(...both))),
        ],
        layout: f.layout.isConvex(first) && f.layout.isConvex(second),
        gives: [relation(kind, ...corners)],
      };
    },
    match: (k) => k.wanted(kind).filter(({ length }) => length > 6),
  };
}

export const similarPolygons = byAllParts('Polygons with equal angles and proportional sides are similar', 'similar');
export const congruentPolygons = byAllParts('Polygons with equal angles and equal sides are congruent', 'congruent');
