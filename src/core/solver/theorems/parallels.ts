import { areDistinct, type Pair, pairsOf, type Quad } from '../../common/lists.ts';
import { over, sum } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { DrawnSegments } from '../figure/drawing.ts';
import type { Figure } from '../figure/figure.ts';
import { opening, slant } from '../figure/layout.ts';
import { wantedPerpendiculars } from './goals.ts';
import { raysAlong } from './lines.ts';
import { areParallelOn, between, parallel, rightAngle, type Theorem } from './theorem.ts';

/** Lines drawn further apart than this, in degrees, are not worth testing for being parallel. */
const MAX_SLANT = 30;

/** Each known pair of parallel lines, both ways round. */
export function parallelPairs(k: Knowledge): Quad[] {
  return k.all<Quad>('parallel').flatMap(([a, b, c, d]): Quad[] => [
    [a, b, c, d],
    [c, d, a, b],
  ]);
}

/** The drawn segments from one line to the other. */
function transversals(drawing: DrawnSegments, [a, b, c, d]: Quad): Pair[] {
  const { figure: f } = drawing;
  if (f.pointsOn(a, b).some((p) => f.isOn(p, c, d))) return [];
  const found: Pair[] = [];
  for (const p of f.pointsOn(a, b)) for (const q of f.pointsOn(c, d)) if (drawing.joins(p, q)) found.push([p, q]);
  return found;
}

/** A, P, Q, B: the transversal PQ with a ray PA of the first line and a ray QB of the second. */
function zigzags(drawing: DrawnSegments, lines: Quad): Quad[] {
  const [a, b, c, d] = lines;
  const found: Quad[] = [];
  for (const [p, q] of transversals(drawing, lines)) {
    const ends = raysAlong(drawing.figure, q, c, d);
    for (const from of raysAlong(drawing.figure, p, a, b)) for (const to of ends) found.push([from, p, q, to]);
  }
  return found;
}

function likelyZigzags({ drawing, guide, figure }: Knowledge): Quad[] {
  const found: Quad[] = [];
  for (const [one, other] of pairsOf(drawing.lines)) {
    if (guide && !areParallelOn(guide, one[0], one[1], other[0], other[1])) continue;
    const lines: Quad = [...one, ...other];
    if (figure.layout.sketches.some((s) => !(slant(s, ...lines) > MAX_SLANT))) found.push(...zigzags(drawing, lines));
  }
  return found;
}

const zigzagsOfLikelyPairs = (k: Knowledge): Quad[] => k.remembered(likelyZigzags);

/** The statement of a theorem with its premises and its conclusions exchanged. */
function converseOf(theorem: Theorem): Theorem['state'] {
  return (f, ...args) => {
    const { needs, layout, gives } = theorem.state(f, ...args);
    return { needs: gives, layout, gives: needs };
  };
}

export const alternateAngles: Theorem = {
  name: 'Alternate interior angles',
  stage: 'basic',
  state: (f, a, p, q, b) => ({
    needs: [parallel(a, p, q, b)],
    layout: f.layout.onOppositeSides(p, q, a, b),
    gives: [equal(f.angle(a, p, q), f.angle(p, q, b))],
  }),
  match: (k) => k.all<Quad>('parallel').flatMap((lines) => zigzags(k.drawing, lines)),
};

export const correspondingAngles: Theorem = {
  name: 'Corresponding angles',
  stage: 'basic',
  state: (f, a, p, q, b, r) => ({
    needs: [parallel(a, p, q, b), between(r, p, q)],
    layout: f.layout.onSameSide(p, q, a, b),
    gives: [equal(f.angle(a, p, r), f.angle(b, q, p))],
  }),
  *match(k, f) {
    for (const [a, p, q, b] of parallelPairs(k).flatMap((lines) => zigzags(k.drawing, lines))) {
      const r = f.beyond(p, q);
      if (r !== undefined) yield [a, p, q, b, r];
    }
  },
};

export const consecutiveAngles: Theorem = {
  name: 'Consecutive interior angles',
  stage: 'basic',
  state: (f, a, p, q, b) => ({
    needs: [parallel(a, p, q, b)],
    layout: f.layout.onSameSide(p, q, a, b),
    gives: [equal(sum(f.angle(a, p, q), f.angle(p, q, b)), 180)],
  }),
  match: alternateAngles.match,
};

export const parallelByAlternateAngles: Theorem = {
  name: 'Converse of alternate interior angles',
  stage: 'ratio',
  state: converseOf(alternateAngles),
  match: (k, f) => zigzagsOfLikelyPairs(k).filter(([a, p, q, b]) => k.same(f.angle(a, p, q), f.angle(p, q, b))),
};

export const parallelByConsecutiveAngles: Theorem = {
  name: 'Converse of consecutive interior angles',
  stage: 'ratio',
  state: converseOf(consecutiveAngles),
  match: (k, f) =>
    zigzagsOfLikelyPairs(k).filter(([a, p, q, b]) =>
      k.same(k.table.sample(f.angle(a, p, q)) + k.table.sample(f.angle(p, q, b)), 180),
    ),
};

/** In degrees. The cases below lie 180° apart, so a drawing that is off by less than this cannot mislead. */
const MAX_MISDRAWN = 45;

/** What PA ⊥ QB means for the angles on the transversal PQ. That depends on the side on which the lines meet. */
function anglesOfPerpendiculars(f: Figure, a: number, p: number, q: number, b: number): Claim | undefined {
  if (!f.isTriangle(a, p, q) || !f.isTriangle(p, q, b)) return undefined;
  const [first, second] = [f.angle(a, p, q), f.angle(p, q, b)];
  const isDrawn = (sign: number, total: number): boolean =>
    f.layout.always((s) => Math.abs(opening(s, a, p, q) + sign * opening(s, p, q, b) - total) < MAX_MISDRAWN);
  if (f.layout.onSameSide(p, q, a, b)) {
    const total = [90, 270].find((each) => isDrawn(1, each));
    return total === undefined ? undefined : equal(sum(first, second), total);
  }
  if (!f.layout.onOppositeSides(p, q, a, b)) return undefined;
  if (isDrawn(-1, 90)) return equal(first, sum(second, 90));
  return isDrawn(-1, -90) ? equal(second, sum(first, 90)) : undefined;
}

/** It is needed where two lines meet in a point that has no name. */
export const perpendicularsAndTransversal: Theorem = {
  name: 'Angles that perpendicular lines make with a transversal',
  stage: 'law',
  state(f, a, p, q, b) {
    const angles = anglesOfPerpendiculars(f, a, p, q, b);
    return {
      needs: [relation('perpendicular', a, p, q, b)],
      layout: angles !== undefined,
      gives: angles ? [angles] : [],
    };
  },
  // Only a figure shows that the lines do not meet in P or Q, where no literal need say that they do.
  match(k) {
    const { guide: s } = k;
    if (!s) return [];
    return k
      .all<Quad>('perpendicular')
      .flatMap((lines) => zigzags(k.drawing, lines))
      .filter(([a, p, q, b]) => !areParallelOn(s, a, p, p, q) && !areParallelOn(s, p, q, q, b));
  },
};

export const perpendicularByTransversal: Theorem = {
  name: 'Lines that make complementary angles with a transversal are perpendicular',
  stage: 'basic',
  state: converseOf(perpendicularsAndTransversal),
  match: (k) => wantedPerpendiculars(k).flatMap((lines) => zigzags(k.drawing, lines)),
};

/** Three lines, each parallel to the next. */
function* parallelChains(k: Knowledge, f: Figure): Generator<[...Quad, ...Pair]> {
  const pairs = parallelPairs(k);
  for (const [a, b, c, d] of pairs) {
    for (const next of pairs) {
      const isNext = f.lineKey(c, d) === f.lineKey(next[0], next[1]) && f.lineKey(a, b) < f.lineKey(next[2], next[3]);
      if (isNext) yield [a, b, c, d, next[2], next[3]];
    }
  }
}

export const parallelTransitivity: Theorem = {
  name: 'Two lines parallel to a third',
  stage: 'basic',
  state: (f, a, b, c, d, p, q) => ({
    needs: [parallel(a, b, c, d), parallel(c, d, p, q)],
    layout: f.meet(a, b, p, q) === undefined,
    gives: [parallel(a, b, p, q)],
  }),
  match: parallelChains,
};

export const perpendicularTransversal: Theorem = {
  name: 'Perpendicular transversal',
  stage: 'basic',
  state: (_, a, b, c, d, p, q) => ({
    needs: [parallel(a, b, c, d), relation('perpendicular', a, b, p, q)],
    gives: [relation('perpendicular', c, d, p, q)],
  }),
  *match(k, f) {
    for (const [a, b, c, d] of parallelPairs(k)) {
      for (const [p, q, r, s] of k.all<Quad>('perpendicular')) {
        if (f.lineKey(a, b) === f.lineKey(p, q)) yield [a, b, c, d, r, s];
        if (f.lineKey(a, b) === f.lineKey(r, s)) yield [a, b, c, d, p, q];
      }
    }
  },
};

export const commonPerpendicular: Theorem = {
  name: 'Two lines perpendicular to a third',
  stage: 'basic',
  state: (f, a, p, q, b) => ({
    needs: [rightAngle(f, a, p, q), rightAngle(f, p, q, b)],
    gives: [parallel(a, p, q, b)],
  }),
  match: (k) => zigzagsOfLikelyPairs(k).filter(([a, p, q, b]) => k.isRight(a, p, q) && k.isRight(p, q, b)),
};

export const triangleProportionality: Theorem = {
  name: 'Triangle proportionality theorem',
  stage: 'ratio',
  state: (f, a, d, b, e, c) => ({
    needs: [parallel(d, e, b, c), between(a, d, b), between(a, e, c)],
    gives: [equal(over(f.length(a, d), f.length(d, b)), over(f.length(a, e), f.length(e, c)))],
  }),
  *match(k, f) {
    for (const lines of parallelPairs(k)) {
      for (const [[d, b], [e, c]] of pairsOf(transversals(k.drawing, lines))) {
        const a = f.meet(d, b, e, c);
        if (a !== undefined && areDistinct(a, b, c, d, e)) yield [a, d, b, e, c];
      }
    }
  },
};

export const intercepts: Theorem = {
  name: 'Intercept theorem',
  stage: 'ratio',
  state: (f, a, b, c, p, q, r) => ({
    needs: [parallel(a, p, b, q), parallel(b, q, c, r), between(a, b, c), between(p, q, r)],
    gives: [equal(over(f.length(a, b), f.length(b, c)), over(f.length(p, q), f.length(q, r)))],
  }),
  *match(k, f) {
    for (const [a, b, c, d, r, s] of parallelChains(k, f)) {
      const crossings = transversals(k.drawing, [a, b, r, s]).flatMap(([from, to]) => {
        const middle = f.meet(from, to, c, d);
        return middle === undefined ? [] : [[from, middle, to]];
      });
      for (const both of pairsOf(crossings)) if (areDistinct(...both.flat())) yield both.flat();
    }
  },
};
