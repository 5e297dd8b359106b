import { areDistinct, cornersOf, type Quad, type Triple, turns } from '../../common/lists.ts';
import type { RelationName } from '../../relations/definitions.ts';
import { type Expression, minus, sin, squared, sum, times } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { cross, distance } from '../figure/layout.ts';
import { halvedSides, halving } from './cevians.ts';
import {
  agree,
  allEqual,
  between,
  equalLengths,
  onLine,
  polygon,
  property,
  rightAngle,
  type Theorem,
} from './theorem.ts';
import { fromEachCorner, maybeAltitudes } from './triangles.ts';

/** The centre, then the triangle from each of its corners. */
function centresOf(k: Knowledge, name: RelationName): Quad[] {
  const ofTriangles = k.all<Quad>(name).filter((args) => args.length === 4);
  return ofTriangles.flatMap(([p, ...corners]) => turns(corners).map((turn): Quad => [p, ...turn]));
}

/** P, A, B, C: a triangle and a point that segments join to its corners A and B, and that may be its incentre. */
function maybeIncentres(k: Knowledge): Quad[] {
  const { figure: f, drawing, guide: s } = k;
  const found: Quad[] = [];
  for (const [a, b, c] of fromEachCorner(k)) {
    // A point of the bisector is equally far from the two sides.
    const ratio = s ? distance(s, a, b) / distance(s, a, c) : 1;
    for (const p of f.points) {
      if (s && !agree(cross(s, a, b, p), ratio * cross(s, a, p, c))) continue;
      if (!drawing.joins(p, a) || !drawing.joins(p, b) || f.isOn(p, a, b) || f.isOn(p, a, c) || f.isOn(p, b, c))
        continue;
      found.push([p, a, b, c]);
    }
  }
  return found;
}

export const centroid: Theorem = {
  name: 'Centroid theorem',
  stage: 'basic',
  state: (f, g, a, b, c, m) => ({
    needs: [relation('centroid', g, a, b, c), ...onLine(m, a, g), ...onLine(m, b, c)],
    gives: [equal(f.length(a, g), times(2, f.length(g, m))), equalLengths(f, b, m, m, c)],
  }),
  *match(k, f) {
    for (const [g, a, b, c] of centresOf(k, 'centroid')) {
      const m = f.meet(a, g, b, c);
      if (m !== undefined && areDistinct(g, a, b, c, m)) yield [g, a, b, c, m];
    }
  },
};

export const centroidDistance: Theorem = {
  name: 'Distance from a vertex to the centroid',
  stage: 'law',
  state(f, g, a, b, c) {
    const square = (p: number, q: number): Expression => squared(f.length(p, q));
    return {
      needs: [relation('centroid', g, a, b, c)],
      gives: [equal(times(9, square(a, g)), minus(times(2, sum(square(a, b), square(a, c))), square(b, c)))],
    };
  },
  match: (k) => centresOf(k, 'centroid'),
};

export const medianThroughCentroid: Theorem = {
  name: 'A median passes through the centroid',
  stage: 'ratio',
  state: (f, g, a, b, c, m) => ({
    needs: [relation('centroid', g, a, b, c), ...halving(f, b, m, c)],
    gives: [equal(f.length(a, g), times(2, f.length(g, m))), equal(f.length(a, m), times(3, f.length(g, m)))],
  }),
  match: (k, f) =>
    centresOf(k, 'centroid').flatMap(([g, a, b, c]) =>
      f.pointsBetween(b, c).flatMap((m) => (f.isOn(m, a, g) ? [] : [[g, a, b, c, m]])),
    ),
};

export const mediansMeet: Theorem = {
  name: 'Medians meet at the centroid',
  stage: 'basic',
  state: (f, g, a, b, c, m, n) => ({
    needs: [polygon(a, b, c), ...halving(f, b, m, c), ...halving(f, a, n, c), between(a, g, m), between(b, g, n)],
    gives: [relation('centroid', g, a, b, c)],
  }),
  *match(k, f) {
    for (const [c, a, b, n, m] of halvedSides(k)) {
      const g = f.meet(a, m, b, n);
      if (g !== undefined) yield [g, a, b, c, m, n];
    }
  },
};

export const incentre = property('The incentre lies on the angle bisectors', 'incentre', (_, p, ...corners) =>
  cornersOf(corners).map((corner) => relation('bisects', p, ...corner)),
);

const halvesAngle = (f: Figure, p: number, ...[a, v, b]: Triple): Claim => equal(f.angle(a, v, p), f.angle(p, v, b));

export const bisectorsMeet: Theorem = {
  name: 'Angle bisectors meet at the incentre',
  stage: 'ratio',
  state: (f, p, a, b, c) => ({
    needs: [polygon(a, b, c), halvesAngle(f, p, c, a, b), halvesAngle(f, p, a, b, c)],
    gives: [relation('incentre', p, a, b, c)],
  }),
  match: (k, f) => k.remembered(maybeIncentres).filter(([p, a, b, c]) => k.same(f.angle(c, a, p), f.angle(p, a, b))),
};

export const inradii: Theorem = {
  name: 'The incentre is equidistant from the sides',
  stage: 'basic',
  state: (f, p, a, b, c) => ({
    needs: [relation('incentre', p, a, b, c)],
    gives: allEqual([f.distance(p, a, b), f.distance(p, b, c), f.distance(p, c, a)]),
  }),
  match: (k) => k.all('incentre').filter((args) => args.length === 4),
};

export const circumcentre = property(
  'The circumcentre is equidistant from the vertices',
  'circumcentre',
  (f, p, ...corners) => allEqual(corners.map((corner) => f.length(p, corner))),
);

export const circumradius: Theorem = {
  name: 'Extended law of sines',
  stage: 'law',
  isTrigonometric: true,
  state: (f, o, a, b, c) => ({
    needs: [relation('circumcentre', o, a, b, c)],
    gives: [equal(f.length(b, c), times(2, f.length(o, a), sin(f.angle(b, a, c))))],
  }),
  match: (k, f) =>
    centresOf(k, 'circumcentre').filter(
      ([o, a, b, c]) => k.isKnown(f.angle(b, a, c)) || k.hasRatio(f.length(b, c), f.length(o, a)),
    ),
};

export const circumcentreByBisectors: Theorem = {
  name: 'Definition of the circumcentre',
  stage: 'law',
  state: (f, o, a, b, c) => ({
    needs: [polygon(a, b, c), equalLengths(f, o, a, o, b), equalLengths(f, o, a, o, c)],
    gives: [relation('circumcentre', o, a, b, c)],
  }),
  match: (k, f) =>
    k.drawing.declared
      .filter((corners) => corners.length === 3)
      .flatMap((corners) =>
        f.points.filter((o) => corners.every((p) => k.drawing.joins(o, p))).map((o) => [o, ...corners]),
      ),
};

export const orthocentre: Theorem = {
  name: 'The orthocentre lies on the altitudes',
  stage: 'basic',
  state: (_, h, a, b, c) => ({
    needs: [relation('orthocentre', h, a, b, c)],
    gives: [relation('perpendicular', a, h, b, c)],
  }),
  match: (k) => centresOf(k, 'orthocentre').filter(([h, a]) => h !== a),
};

export const altitudesMeet: Theorem = {
  name: 'Altitudes meet at the orthocentre',
  stage: 'ratio',
  state: (f, h, a, b, c, d, e) => ({
    needs: [
      polygon(a, b, c),
      ...[between(b, d, c), rightAngle(f, a, d, b), ...onLine(h, a, d)],
      ...[between(a, e, c), rightAngle(f, b, e, a), ...onLine(h, b, e)],
    ],
    gives: [relation('orthocentre', h, a, b, c)],
  }),
  *match(k, f) {
    for (const [a, b, c, d] of maybeAltitudes(k).filter(([apex, end, , foot]) => k.isRight(apex, foot, end))) {
      for (const e of f.pointsBetween(a, c)) {
        const h = f.meet(a, d, b, e);
        if (h !== undefined) yield [h, a, b, c, d, e];
      }
    }
  },
};

export const centroidAreas: Theorem = {
  name: 'The centroid divides a triangle into equal areas',
  stage: 'ratio',
  state: (f, g, a, b, c) => ({
    needs: [relation('centroid', g, a, b, c)],
    gives: [equal(f.area(a, b, c), times(3, f.area(g, a, b)))],
  }),
  match: (k, f) =>
    centresOf(k, 'centroid').filter(
      ([g, a, b, c]) => areDistinct(g, a, b, c) && (f.hasMeasure('area', [a, b, c]) || f.hasMeasure('area', [g, a, b])),
    ),
};
