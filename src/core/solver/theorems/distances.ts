import { pairsOf, type Triple } from '../../common/lists.ts';
import { half, sin, squared, sum, times } from '../algebra/expression.ts';
import { equal, relation } from '../facts/claim.ts';
import type { Figure } from '../figure/figure.ts';
import { parallelPairs } from './parallels.ts';
import { equalLengths, onLine, parallel, polygon, property, rightAngle, type Theorem } from './theorem.ts';

/** P, A, B for every distance from a point to a line that some other theorem has spoken of. */
function wanted(f: Figure): Triple[] {
  return f
    .mentioned('distance')
    .flatMap(({ points }) => (f.isTriangle(...(points as Triple)) ? [points as Triple] : []));
}

/** P, H, A: the same, with the line named by each of its points H and one other. */
function fromEachPoint(f: Figure): Triple[] {
  return wanted(f).flatMap(([p, a, b]) => f.pointsOn(a, b).map((h): Triple => [p, h, h === a ? b : a]));
}

export const perpendicularDistance: Theorem = {
  name: 'Distance along a perpendicular',
  stage: 'basic',
  state: (f, p, h, a) => ({ needs: [rightAngle(f, p, h, a)], gives: [equal(f.distance(p, h, a), f.length(p, h))] }),
  match: (k, f) => fromEachPoint(f).filter(([p, h, a]) => k.drawing.joins(p, h) && k.isRight(p, h, a)),
};

export const distanceBetweenParallels: Theorem = {
  name: 'Parallel lines are equidistant',
  stage: 'basic',
  state: (f, p, q, a, b, r) => ({
    needs: [parallel(p, q, a, b), ...onLine(r, a, b)],
    gives: [equal(f.distance(p, a, b), f.distance(r, p, q))],
  }),
  *match(k, f) {
    for (const [p, a, b] of wanted(f)) {
      for (const [c, d, r, s] of parallelPairs(k)) {
        if (f.lineKey(a, b) !== f.lineKey(r, s) || !f.isOn(p, c, d)) continue;
        for (const each of f.pointsOn(a, b)) yield [p, p === c ? d : c, a, b, each];
      }
    }
  },
};

export const slantedDistance: Theorem = {
  name: 'Height from an angle',
  isTrigonometric: true,
  stage: 'law',
  state: (f, p, h, a) => ({
    needs: [polygon(p, h, a)],
    gives: [equal(f.distance(p, h, a), times(f.length(p, h), sin(f.angle(p, h, a))))],
  }),
  match: (k, f) =>
    fromEachPoint(f).filter(
      ([p, h, a]) =>
        k.drawing.joins(p, h) &&
        (k.isKnown(f.angle(p, h, a)) || (k.isKnown(f.distance(p, h, a)) && k.isKnown(f.length(p, h)))),
    ),
};

export const isoscelesHeight: Theorem = {
  name: 'Height of an isosceles triangle',
  stage: 'ratio',
  state: (f, p, a, b) => ({
    needs: [polygon(p, a, b), equalLengths(f, p, a, p, b)],
    gives: [equal(sum(squared(f.distance(p, a, b)), squared(half(f.length(a, b)))), squared(f.length(p, a)))],
  }),
  match: (k, f) =>
    wanted(f).flatMap(([p, ...line]) =>
      pairsOf(f.pointsOn(...line))
        .filter(([a, b]) => k.same(f.length(p, a), f.length(p, b)))
        .map((base) => [p, ...base]),
    ),
};

export const tangentDistance = property(
  'A tangent is one radius from the centre',
  'tangent',
  (f, circle, a, b) => [equal(f.distance(f.circle(circle).centre, a, b), f.radius(circle))],
  'ratio',
);

export const parallelTangents: Theorem = {
  name: 'Parallel tangents are a diameter apart',
  stage: 'ratio',
  state: (f, circle, a, b, c, d) => ({
    needs: [relation('tangent', circle, a, b), relation('tangent', circle, c, d), parallel(a, b, c, d)],
    layout: !f.layout.looksFlat(a, c, d),
    gives: [equal(f.distance(a, c, d), times(2, f.radius(circle)))],
  }),
  match: (k, f) =>
    pairsOf(k.all<Triple>('tangent')).flatMap(([[circle, a, b], [other, c, d]]) =>
      circle === other && k.has(parallel(a, b, c, d))
        ? f.pointsOn(a, b).map((p) => [circle, p, p === a ? b : a, c, d])
        : [],
    ),
};
