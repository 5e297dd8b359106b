import { cycleKey, type Pair, pairsOf, type Quad, type Triple, triplesOf, turns } from '../../common/lists.ts';
import { half, sum } from '../algebra/expression.ts';
import { equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import type { Sketch } from '../figure/layout.ts';
import {
  areParallelOn,
  between,
  equalLengths,
  onLine,
  polygon,
  property,
  rightAngle,
  type Theorem,
} from './theorem.ts';
import { maybeIsosceles } from './triangles.ts';

/** Every point that lies between two others, as the middle of three. */
export function betweenTriples(f: Figure): Triple[] {
  return f.lines.flatMap((line) => triplesOf(line.points).flatMap(turns)).filter((triple) => f.between(...triple));
}

/** The rays from a point along a line through it. */
export function raysAlong(f: Figure, vertex: number, a: number, b: number): number[] {
  const rays: number[] = [];
  for (const point of f.pointsOn(a, b)) {
    if (point !== vertex && !rays.includes(f.ray(vertex, point))) rays.push(f.ray(vertex, point));
  }
  return rays;
}

/** The pairs of opposite rays at a vertex. */
function straightsAt(f: Figure, vertex: number, rays: readonly number[]): Pair[] {
  return pairsOf(rays).filter(([a, b]) => f.between(a, vertex, b));
}

export const segmentAddition: Theorem = {
  name: 'Segment addition',
  stage: 'figure',
  state: (f, a, m, b) => ({
    needs: [between(a, m, b)],
    gives: [equal(sum(f.length(a, m), f.length(m, b)), f.length(a, b))],
  }),
  match: (_, f) => betweenTriples(f),
};

/** No literal needs to say that M lies on AB. */
export const straightAngle: Theorem = {
  name: 'Segments that form a straight angle add up',
  stage: 'law',
  state: (f, a, m, b, p) => ({
    needs: [equal(sum(f.angle(a, m, p), f.angle(p, m, b)), 180)],
    layout: f.layout.onOppositeSides(m, p, a, b),
    gives: [
      equal(sum(f.length(a, m), f.length(m, b)), f.length(a, b)),
      equal(f.angle(p, a, m), f.angle(p, a, b)),
      equal(f.angle(p, b, m), f.angle(p, b, a)),
    ],
  }),
  match: (k) => k.remembered(straightOnGuide),
};

/** A, M, B, P: two drawn rays from M that are opposite on the guide without being known as one line, and a third. */
function straightOnGuide({ figure: f, drawing, guide }: Knowledge): Quad[] {
  const found: Quad[] = [];
  for (const m of guide ? f.points : []) {
    const isStraight = (a: number, b: number): boolean => areParallelOn(guide as Sketch, a, m, m, b);
    for (const [a, b] of pairsOf(drawing.neighbours(m))) {
      if (!isStraight(a, b) || f.collinear(a, m, b) || !f.layout.isBetween(a, m, b)) continue;
      for (const p of drawing.rays(m)) if (!isStraight(a, p)) found.push([a, m, b, p]);
    }
  }
  return found;
}

export const verticalAngles: Theorem = {
  name: 'Vertical angles',
  stage: 'figure',
  state: (f, v, a, b, c, d) => ({
    needs: [between(a, v, b), between(c, v, d)],
    gives: [equal(f.angle(a, v, c), f.angle(b, v, d)), equal(f.angle(a, v, d), f.angle(b, v, c))],
  }),
  match: (k, f) =>
    f.points.flatMap((v) => pairsOf(straightsAt(f, v, k.drawing.rays(v))).map((lines) => [v, ...lines.flat()])),
};

export const linearPair: Theorem = {
  name: 'Linear pair',
  stage: 'figure',
  state: (f, v, a, b, p) => ({
    needs: [between(a, v, b)],
    gives: [equal(sum(f.angle(a, v, p), f.angle(p, v, b)), 180)],
  }),
  *match(k, f) {
    for (const v of f.points) {
      for (const [a, b] of straightsAt(f, v, k.drawing.rays(v))) {
        for (const p of k.drawing.rays(v)) if (!f.isOn(p, a, b)) yield [v, a, b, p];
      }
    }
  },
};

/** The triples of drawn rays at a vertex of which no two lie on one line. */
const separateRays = (k: Knowledge, f: Figure, v: number): Triple[] =>
  triplesOf(k.drawing.rays(v)).filter(
    ([a, b, c]) => !f.collinear(a, v, b) && !f.collinear(a, v, c) && !f.collinear(b, v, c),
  );

export const angleAddition: Theorem = {
  name: 'Angle addition',
  stage: 'figure',
  state: (f, v, a, p, b) => ({
    needs: [],
    layout: f.layout.isInside(p, a, v, b),
    gives: [equal(sum(f.angle(a, v, p), f.angle(p, v, b)), f.angle(a, v, b))],
  }),
  match(k, f) {
    const found: Quad[] = [];
    for (const v of f.points) {
      for (const [a, b, c] of separateRays(k, f, v)) {
        if (f.layout.isInside(b, a, v, c)) found.push([v, a, b, c]);
        else if (f.layout.isInside(c, b, v, a)) found.push([v, b, c, a]);
        else if (f.layout.isInside(a, c, v, b)) found.push([v, c, a, b]);
      }
    }
    return found;
  },
};

export const anglesAroundPoint: Theorem = {
  name: 'Angles around a point',
  stage: 'figure',
  state: (f, v, a, b, c) => ({
    needs: [],
    layout: f.layout.surround(v, a, b, c),
    gives: [equal(sum(f.angle(a, v, b), f.angle(b, v, c), f.angle(c, v, a)), 360)],
  }),
  match: (k, f) =>
    f.points.flatMap((v) =>
      separateRays(k, f, v)
        .filter((rays) => f.layout.surround(v, ...rays))
        .map((rays) => [v, ...rays]),
    ),
};

export const midpoint = property('Definition of a midpoint', 'midpoint', (f, m, a, b) => [equalLengths(f, a, m, m, b)]);

export const perpendicularLines: Theorem = {
  name: 'Perpendicular lines',
  stage: 'basic',
  state: (f, a, v, b) => ({ needs: [relation('perpendicular', a, v, v, b)], gives: [rightAngle(f, a, v, b)] }),
  *match(k, f) {
    for (const [a, b, c, d] of k.all<Quad>('perpendicular')) {
      const v = f.meet(a, b, c, d);
      if (v === undefined) continue;
      for (const p of raysAlong(f, v, a, b)) for (const q of raysAlong(f, v, c, d)) yield [p, v, q];
    }
  },
};

export const angleBisector = property('Definition of an angle bisector', 'bisects', (f, p, a, v, b) => [
  equal(f.angle(a, v, p), f.angle(p, v, b)),
  equal(f.angle(a, v, p), half(f.angle(a, v, b))),
]);

export const perpendicularBisector = property(
  'Definition of a perpendicular bisector',
  'perpendicularBisector',
  (_, p, q, a, b) => [relation('perpendicular', p, q, a, b)],
);

export const pointOnPerpendicularBisector: Theorem = {
  name: 'Perpendicular bisector theorem',
  stage: 'basic',
  state: (f, point, p, q, a, b) => ({
    needs: [relation('perpendicularBisector', p, q, a, b), ...onLine(point, p, q)],
    gives: [equalLengths(f, point, a, point, b)],
  }),
  match: (k, f) =>
    k.all<Quad>('perpendicularBisector').flatMap((args) => f.pointsOn(args[0], args[1]).map((p) => [p, ...args])),
};

export const equidistantPoints: Theorem = {
  name: 'Converse of the perpendicular bisector theorem',
  stage: 'ratio',
  state: (f, a, p, b, q) => ({
    needs: [polygon(a, p, b), equalLengths(f, p, a, p, b), equalLengths(f, q, a, q, b)],
    gives: [relation('perpendicularBisector', p, q, a, b)],
  }),
  *match(k, f) {
    const isosceles = maybeIsosceles(k).filter(([p, a, b]) => k.same(f.length(p, a), f.length(p, b)));
    for (const onOneBase of Map.groupBy(isosceles, ([, a, b]) => cycleKey([a, b])).values()) {
      for (const [[p, a, b], [q]] of pairsOf(onOneBase)) {
        if (k.drawing.joins(p, q)) yield [Math.min(a, b), p, Math.max(a, b), q];
      }
    }
  },
};
