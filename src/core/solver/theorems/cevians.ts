import { areDistinct, type Pair, type Quad, sidesOf, type Triple } from '../../common/lists.ts';
import { half, over, squared, sum, times } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { distance } from '../figure/layout.ts';
import {
  agree,
  areEqualOn,
  between,
  equalLengths,
  onLine,
  parallel,
  polygon,
  rightAngle,
  type Theorem,
  trueOnGuide,
} from './theorem.ts';
import { cevians, fromEachCorner, maybeAltitudes, rightTriangles } from './triangles.ts';

export const halving = (f: Figure, a: number, m: number, b: number): Claim[] => [
  between(a, m, b),
  equalLengths(f, a, m, m, b),
];

export function midpointOf(k: Knowledge, a: number, b: number): number | undefined {
  return k.figure.pointsBetween(a, b).find((m) => k.same(k.figure.length(a, m), k.figure.length(m, b)));
}

/** A, B, C: the triangles whose sides AB and AC may both have a named midpoint. */
const maybeHalved = (k: Knowledge): Triple[] => k.remembered(withDividedSides);

function withDividedSides(k: Knowledge): Triple[] {
  const { figure: f, guide } = k;
  const mayBeHalved = (a: number, b: number): boolean =>
    f.pointsBetween(a, b).some((m) => !guide || areEqualOn(guide, a, m, m, b));
  return fromEachCorner(k).filter(([a, b, c]) => mayBeHalved(a, b) && mayBeHalved(a, c));
}

/** A, B, C, M, N: a triangle with the midpoints of AB and AC. */
export function halvedSides(k: Knowledge): [...Triple, ...Pair][] {
  return maybeHalved(k).flatMap(([a, b, c]): [...Triple, ...Pair][] => {
    const [m, n] = [midpointOf(k, a, b), midpointOf(k, a, c)];
    return m === undefined || n === undefined ? [] : [[a, b, c, m, n]];
  });
}

const maybeBisectors = trueOnGuide(cevians, (s, [a, b, c, d]) =>
  agree(distance(s, b, d) * distance(s, a, c), distance(s, d, c) * distance(s, a, b)),
);

export const geometricMean: Theorem = {
  name: 'Geometric mean theorem',
  stage: 'basic',
  state(f, a, b, c, d) {
    const length = f.length.bind(f);
    return {
      needs: [rightAngle(f, b, a, c), between(b, d, c), rightAngle(f, a, d, b)],
      gives: [
        equal(squared(length(a, d)), times(length(b, d), length(d, c))),
        equal(squared(length(a, b)), times(length(b, d), length(b, c))),
        equal(squared(length(a, c)), times(length(c, d), length(b, c))),
        equal(times(length(a, b), length(a, c)), times(length(a, d), length(b, c))),
      ],
    };
  },
  match: (k) => maybeAltitudes(k).filter(([a, b, c, d]) => k.isRight(b, a, c) && k.isRight(a, d, b)),
};

export const medianToHypotenuse: Theorem = {
  name: 'Median to the hypotenuse',
  stage: 'basic',
  state: (f, a, b, c, m) => ({
    needs: [rightAngle(f, b, a, c), ...halving(f, b, m, c)],
    gives: [equal(f.length(a, m), half(f.length(b, c)))],
  }),
  match: (k, f) => rightTriangles(k).flatMap(([a, b, c]) => f.pointsBetween(b, c).map((m) => [a, b, c, m])),
};

export const bisectorRatio: Theorem = {
  name: 'Angle bisector theorem',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [polygon(a, b, c), between(b, d, c), equal(f.angle(b, a, d), f.angle(d, a, c))],
    gives: [equal(over(f.length(b, d), f.length(d, c)), over(f.length(a, b), f.length(a, c)))],
  }),
  match: (k, f) => maybeBisectors(k).filter(([a, b, c, d]) => k.same(f.angle(b, a, d), f.angle(d, a, c))),
};

export const bisectorRatioConverse: Theorem = {
  name: 'Converse of the angle bisector theorem',
  stage: 'ratio',
  state: (f, a, b, c, d) => ({
    needs: [polygon(a, b, c), between(b, d, c), ...bisectorRatio.state(f, a, b, c, d).gives],
    gives: [equal(f.angle(b, a, d), f.angle(d, a, c))],
  }),
  match(k, f) {
    const size = (p: number, q: number): number => k.size(f.length(p, q));
    return maybeBisectors(k).filter(([a, b, c, d]) => k.same(size(b, d) / size(d, c), size(a, b) / size(a, c)));
  },
};

export const stewart: Theorem = {
  name: "Stewart's theorem",
  isTrigonometric: true,
  stage: 'law',
  state(f, a, b, c, d) {
    const [m, n] = [f.length(b, d), f.length(d, c)];
    const sides = sum(times(squared(f.length(a, c)), m), times(squared(f.length(a, b)), n));
    return {
      needs: [polygon(a, b, c), between(b, d, c)],
      gives: [equal(sides, times(f.length(b, c), sum(squared(f.length(a, d)), times(m, n))))],
    };
  },
  match: (k, f) =>
    cevians(k).filter(
      ([a, b, c, d]) => k.hasRatio(f.length(b, d), f.length(d, c)) && [b, c, d].every((p) => k.isKnown(f.length(a, p))),
    ),
};

export const triangleMidsegment: Theorem = {
  name: 'Triangle midsegment theorem',
  stage: 'basic',
  state: (f, a, b, c, m, n) => ({
    needs: [polygon(a, b, c), ...halving(f, a, m, b), ...halving(f, a, n, c)],
    gives: [equal(f.length(m, n), half(f.length(b, c))), parallel(m, n, b, c)],
  }),
  match: halvedSides,
};

export const midsegmentEnds: Theorem = {
  name: 'Definition of a midsegment',
  stage: 'basic',
  state: (f, m, n, a, b, ...corners) => ({
    needs: [relation('midsegment', m, n, ...corners), between(a, m, b)],
    layout: corners.includes(a) && corners.includes(b),
    gives: [equalLengths(f, a, m, m, b)],
  }),
  *match(k, f) {
    for (const [p, q, ...corners] of k.all<[...Quad, ...number[]]>('midsegment')) {
      for (const [m, n] of [[p, q] as const, [q, p] as const]) {
        for (const [a, b] of sidesOf(corners)) if (f.between(a, m, b)) yield [m, n, a, b, ...corners];
      }
    }
  },
};

/** D, E and X lie on one line, and on AB, AC and BC or their extensions. */
export const menelaus: Theorem = {
  name: "Menelaus's theorem",
  stage: 'law',
  state: (f, a, b, c, d, e, x) => ({
    needs: [polygon(a, b, c), between(a, d, b), between(a, e, c), ...onLine(x, b, c), ...onLine(x, d, e)],
    gives: [
      equal(
        times(f.length(a, d), f.length(b, x), f.length(c, e)),
        times(f.length(d, b), f.length(x, c), f.length(e, a)),
      ),
    ],
  }),
  *match(k, f) {
    const isDivided = (p: number, cut: number, q: number): boolean => k.hasRatio(f.length(p, cut), f.length(cut, q));
    for (const [a, b, c] of fromEachCorner(k)) {
      for (const d of f.lineAt(b, c) ? f.pointsBetween(a, b) : []) {
        for (const e of f.pointsBetween(a, c)) {
          const x = f.meet(d, e, b, c);
          if (x === undefined || !areDistinct(a, b, c, d, e, x)) continue;
          const known = [isDivided(a, d, b), isDivided(a, e, c), isDivided(b, x, c)];
          if (known.filter(Boolean).length === 2) yield [a, b, c, d, e, x];
        }
      }
    }
  },
};
