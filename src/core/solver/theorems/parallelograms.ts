import { cornersOf, type Quad, turns, twoTurns } from '../../common/lists.ts';
import type { RelationName } from '../../relations/definitions.ts';
import { squared, sum, times } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { halving } from './cevians.ts';
import { sideLengths } from './polygons.ts';
import {
  allEqual,
  areEqualOn,
  equalLengths,
  onLine,
  parallel,
  polygon,
  property,
  rightAngle,
  type Theorem,
  trueOnGuide,
} from './theorem.ts';

type Claims = (f: Figure, ...corners: Quad) => Claim[];

/** A theorem that proves a convex quadrilateral to be of this kind. */
function test(
  name: string,
  kind: RelationName,
  candidates: (k: Knowledge, f: Figure) => Quad[],
  needs: Claims,
): Theorem {
  return {
    name,
    stage: 'ratio',
    state: (f, a, b, c, d) => ({
      needs: needs(f, a, b, c, d),
      layout: f.layout.isConvex([a, b, c, d]),
      gives: [relation(kind, a, b, c, d)],
    }),
    match: (k, f) => candidates(k, f).filter((corners) => k.lacksProofOf(relation(kind, ...corners))),
  };
}

export const parallelogramSides = property('Opposite sides of a parallelogram', 'parallelogram', (f, a, b, c, d) => [
  equalLengths(f, a, b, c, d),
  equalLengths(f, b, c, d, a),
  parallel(a, b, c, d),
  parallel(b, c, d, a),
]);

export const parallelogramAngles = property('Angles of a parallelogram', 'parallelogram', (f, a, b, c, d) => [
  equal(f.angle(d, a, b), f.angle(b, c, d)),
  equal(f.angle(a, b, c), f.angle(c, d, a)),
  ...turns<Quad>([a, b, c, d]).map(([p, q, r, s]) => equal(sum(f.angle(p, q, r), f.angle(q, r, s)), 180)),
]);

export const parallelogramDiagonals: Theorem = {
  name: 'Diagonals of a parallelogram bisect each other',
  stage: 'basic',
  state: (f, a, b, c, d, m) => ({
    needs: [relation('parallelogram', a, b, c, d), ...onLine(m, a, c), ...onLine(m, b, d)],
    gives: [equalLengths(f, a, m, m, c), equalLengths(f, b, m, m, d)],
  }),
  *match(k, f) {
    for (const corners of k.all<Quad>('parallelogram')) {
      const m = f.meet(corners[0], corners[2], corners[1], corners[3]);
      if (m !== undefined && !corners.includes(m)) yield [...corners, m];
    }
  },
};

export const parallelogramLaw: Theorem = {
  ...property(
    'Parallelogram law',
    'parallelogram',
    (f, a, b, c, d) => [
      equal(
        sum(squared(f.length(a, c)), squared(f.length(b, d))),
        times(2, sum(squared(f.length(a, b)), squared(f.length(b, c)))),
      ),
    ],
    'law',
  ),
  isTrigonometric: true,
};

export const rectangle = property('Properties of a rectangle', 'rectangle', (f, a, b, c, d) => [
  ...cornersOf([a, b, c, d]).map((corner) => rightAngle(f, ...corner)),
  equalLengths(f, a, c, b, d),
  relation('parallelogram', a, b, c, d),
]);

export const rhombus = property('Properties of a rhombus', 'rhombus', (f, a, b, c, d) => [
  ...allEqual(sideLengths(f, [a, b, c, d])),
  relation('perpendicular', a, c, b, d),
  relation('parallelogram', a, b, c, d),
  ...turns<Quad>([a, b, c, d]).map(([p, q, r, s]) => relation('bisects', r, s, p, q)),
]);

export const square = property('Definition of a square', 'square', (_, ...corners) =>
  (['rectangle', 'rhombus', 'regular'] as const).map((kind) => relation(kind, ...corners)),
);

export const regularQuadrilateral: Theorem = {
  ...property('A regular quadrilateral is a square', 'regular', (_, ...corners) => [relation('square', ...corners)]),
  match: (k) => k.all('regular').filter((corners) => corners.length === 4),
};

export const maybeParallelograms = trueOnGuide(
  (k) => k.drawing.quadrilaterals,
  (s, [a, b, c, d]) => areEqualOn(s, a, b, c, d) && areEqualOn(s, b, c, d, a),
);

function withEqualOppositeSides(k: Knowledge, f: Figure): Quad[] {
  return maybeParallelograms(k)
    .flatMap(twoTurns)
    .filter(([a, b, c, d]) => k.same(f.length(a, b), f.length(c, d)));
}

export const byParallelSides = test(
  'Definition of a parallelogram',
  'parallelogram',
  (k) => (k.all('parallel').length > 1 ? maybeParallelograms(k).filter((each) => k.has(parallel(...each))) : []),
  (_, a, b, c, d) => [parallel(a, b, c, d), parallel(b, c, d, a)],
);

export const byEqualSides = test(
  'Equal opposite sides make a parallelogram',
  'parallelogram',
  withEqualOppositeSides,
  (f, a, b, c, d) => [polygon(a, b, c, d), equalLengths(f, a, b, c, d), equalLengths(f, b, c, d, a)],
);

export const byEqualParallelSides = test(
  'Two equal and parallel sides make a parallelogram',
  'parallelogram',
  withEqualOppositeSides,
  (f, a, b, c, d) => [parallel(a, b, c, d), equalLengths(f, a, b, c, d)],
);

export const byDiagonals: Theorem = {
  name: 'Diagonals that bisect each other make a parallelogram',
  stage: 'ratio',
  state: (f, a, b, c, d, m) => ({
    needs: [polygon(a, b, c, d), ...halving(f, a, m, c), ...halving(f, b, m, d)],
    gives: [relation('parallelogram', a, b, c, d)],
  }),
  *match(k, f) {
    for (const [a, b, c, d] of maybeParallelograms(k)) {
      const m = f.lineAt(a, c) && f.meet(a, c, b, d);
      if (m !== undefined && k.same(f.length(a, m), f.length(m, c))) yield [a, b, c, d, m];
    }
  },
};

const parallelograms = (k: Knowledge): Quad[] => [...k.all<Quad>('parallelogram')];

export const rectangleByAngle = test(
  'A parallelogram with a right angle is a rectangle',
  'rectangle',
  parallelograms,
  (f, a, b, c, d) => [relation('parallelogram', a, b, c, d), rightAngle(f, a, b, c)],
);

export const rectangleByDiagonals = test(
  'A parallelogram with equal diagonals is a rectangle',
  'rectangle',
  parallelograms,
  (f, a, b, c, d) => [relation('parallelogram', a, b, c, d), equalLengths(f, a, c, b, d)],
);

export const rhombusBySides = test(
  'A parallelogram with equal adjacent sides is a rhombus',
  'rhombus',
  parallelograms,
  (f, a, b, c, d) => [relation('parallelogram', a, b, c, d), equalLengths(f, a, b, b, c)],
);
