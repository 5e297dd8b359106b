import type { Triple } from '../../common/lists.ts';
import { cos, type Expression, minus, over, sin, squared, sum, tan, times } from '../algebra/expression.ts';
import { equal } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { NEGLIGIBLE } from '../tolerances.ts';
import { polygon, rightAngle, type Theorem } from './theorem.ts';
import { fromEachCorner, rightTriangles } from './triangles.ts';

const bothWays = (triangles: Triple[]): Triple[] =>
  triangles.flatMap(([a, b, c]): Triple[] => [
    [a, b, c],
    [a, c, b],
  ]);

/** Inverting a sine or cosine can magnify the rounding of a given side many times; inverting a tangent cannot. */
function hasRoundedSides(k: Knowledge, [a, b, c]: Triple): boolean {
  const legs = [b, c].map((end) => k.table.ratio(k.figure.length(a, end), k.figure.length(b, c)) ?? Number.NaN);
  return Math.abs(Math.hypot(...legs) - 1) > NEGLIGIBLE;
}

/** The right angle is at A, and the ratio is that of the angle at B. */
function trigonometricRatio(
  name: string,
  ratio: (angle: Expression) => Expression,
  sides: (f: Figure, ...triangle: Triple) => [Expression, Expression],
): Theorem {
  return {
    name,
    stage: 'ratio',
    isTrigonometric: true,
    state: (f, a, b, c) => ({
      needs: [polygon(a, b, c), rightAngle(f, b, a, c)],
      gives: [equal(ratio(f.angle(a, b, c)), over(...sides(f, a, b, c)))],
    }),
    match: (k, f) =>
      bothWays(rightTriangles(k)).filter(
        ([a, b, c]) =>
          k.isKnown(f.angle(a, b, c)) ||
          (k.hasRatio(...sides(f, a, b, c)) && (ratio === tan || !hasRoundedSides(k, [a, b, c]))),
      ),
  };
}

export const sine = trigonometricRatio('Definition of sine', sin, (f, a, b, c) => [f.length(a, c), f.length(b, c)]);
export const cosine = trigonometricRatio('Definition of cosine', cos, (f, a, b, c) => [f.length(a, b), f.length(b, c)]);
export const tangent = trigonometricRatio('Definition of tangent', tan, (f, a, b, c) => [
  f.length(a, c),
  f.length(a, b),
]);

const isOblique = (k: Knowledge, [a, b, c]: Triple): boolean =>
  !k.isRight(b, a, c) && !k.isRight(a, b, c) && !k.isRight(a, c, b);

export const lawOfCosines: Theorem = {
  name: 'Law of cosines',
  isTrigonometric: true,
  stage: 'law',
  state(f, a, b, c) {
    const [left, right] = [f.length(a, b), f.length(a, c)];
    const correction = times(2, left, right, cos(f.angle(b, a, c)));
    return {
      needs: [polygon(a, b, c)],
      gives: [equal(squared(f.length(b, c)), minus(sum(squared(left), squared(right)), correction))],
    };
  },
  match: (k, f) =>
    fromEachCorner(k).filter(([a, b, c]) => {
      const left = f.length(a, b);
      if (!k.isKnown(f.angle(b, a, c))) return k.hasRatio(left, f.length(a, c)) && k.hasRatio(left, f.length(b, c));
      return isOblique(k, [a, b, c]) && !k.isKnown(f.angle(a, b, c));
    }),
};

export const lawOfSines: Theorem = {
  name: 'Law of sines',
  isTrigonometric: true,
  stage: 'law',
  state: (f, a, b, c) => ({
    needs: [polygon(a, b, c)],
    gives: [equal(over(f.length(a, c), sin(f.angle(a, b, c))), over(f.length(a, b), sin(f.angle(a, c, b))))],
  }),
  match: (k, f) =>
    fromEachCorner(k).filter(([a, b, c]) => {
      const knownAngles = Number(k.isKnown(f.angle(a, b, c))) + Number(k.isKnown(f.angle(a, c, b)));
      const isSolvable = knownAngles === 2 || (knownAngles === 1 && k.hasRatio(f.length(a, b), f.length(a, c)));
      return isSolvable && isOblique(k, [a, b, c]);
    }),
};
