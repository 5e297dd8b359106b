import { cornersOf, type Quad, sidesOf, type Triple, turns } from '../../common/lists.ts';
import { minus, squared, sum, times } from '../algebra/expression.ts';
import { equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { ARITHMETIC_NOISE } from '../tolerances.ts';
import {
  areEqualOn,
  between,
  equalLengths,
  isRightOn,
  perDrawing,
  polygon,
  rightAngle,
  type Theorem,
  trueOnGuide,
} from './theorem.ts';

/** Each triangle three times, so that every corner comes first once. */
export const fromEachCorner = perDrawing((drawing) => drawing.triangles.flatMap(turns));

/** With the apex first. */
export const maybeIsosceles = trueOnGuide(fromEachCorner, (s, [a, b, c]) => areEqualOn(s, a, b, a, c));

const maybeRight = trueOnGuide(fromEachCorner, (s, [a, b, c]) => isRightOn(s, b, a, c));

/** With the right angle first. */
export const rightTriangles = (k: Knowledge): Triple[] => maybeRight(k).filter(([a, b, c]) => k.isRight(b, a, c));

/** A, B, C, D: a triangle with a drawn segment from A to a point D of BC. */
export const cevians = perDrawing((drawing) => {
  const found: Quad[] = [];
  for (const triangle of drawing.triangles) {
    for (const [a, b, c] of turns(triangle)) {
      for (const d of drawing.figure.pointsBetween(b, c)) if (drawing.joins(a, d)) found.push([a, b, c, d]);
    }
  }
  return found;
});

export const maybeAltitudes = trueOnGuide(cevians, (s, [a, b, , d]) => isRightOn(s, a, d, b));

export const triangleAngleSum: Theorem = {
  name: 'Triangle angle sum',
  stage: 'figure',
  state: (f, a, b, c) => ({
    needs: [polygon(a, b, c)],
    gives: [equal(sum(f.angle(c, a, b), f.angle(a, b, c), f.angle(b, c, a)), 180)],
  }),
  match: (k) => k.drawing.triangles,
};

export const exteriorAngle: Theorem = {
  name: 'Exterior angle theorem',
  stage: 'figure',
  state: (f, a, b, c, d) => ({
    needs: [polygon(a, b, c), between(b, a, d)],
    gives: [equal(f.angle(c, a, d), sum(f.angle(a, b, c), f.angle(b, c, a)))],
  }),
  *match(k, f) {
    // Where the order of all points is known, a linear pair and the angle sum say the same, so added segments go without.
    for (const [a, b, c] of (k.guide && f.layout.isDrawn ? k.drawing.original : k.drawing).triangles.flatMap(turns)) {
      const [pastB, pastC] = [f.beyond(a, b), f.beyond(a, c)];
      if (pastB !== undefined) yield [a, b, c, pastB];
      if (pastC !== undefined) yield [a, c, b, pastC];
    }
  },
};

export const baseAngles: Theorem = {
  name: 'Isosceles triangle theorem',
  stage: 'basic',
  state: (f, a, b, c) => ({
    needs: [polygon(a, b, c), equalLengths(f, a, b, a, c)],
    gives: [equal(f.angle(a, b, c), f.angle(a, c, b))],
  }),
  match: (k, f) => maybeIsosceles(k).filter(([a, b, c]) => k.same(f.length(a, b), f.length(a, c))),
};

export const equalLegs: Theorem = {
  name: 'Converse of the isosceles triangle theorem',
  stage: 'basic',
  state: (f, a, b, c) => ({
    needs: [polygon(a, b, c), equal(f.angle(a, b, c), f.angle(a, c, b))],
    gives: [equalLengths(f, a, b, a, c)],
  }),
  match: (k, f) => maybeIsosceles(k).filter(([a, b, c]) => k.same(f.angle(a, b, c), f.angle(a, c, b))),
};

const isoscelesCevians = (k: Knowledge, f: Figure): Quad[] =>
  maybeAltitudes(k).filter(([a, b, c]) => k.same(f.length(a, b), f.length(a, c)));

export const isoscelesAltitude: Theorem = {
  name: 'Altitude of an isosceles triangle',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [equalLengths(f, a, b, a, c), between(b, d, c), rightAngle(f, a, d, b)],
    gives: [equalLengths(f, b, d, d, c)],
  }),
  match: isoscelesCevians,
};

export const isoscelesMedian: Theorem = {
  name: 'Median of an isosceles triangle',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [equalLengths(f, a, b, a, c), between(b, d, c), equalLengths(f, b, d, d, c)],
    gives: [rightAngle(f, a, d, b)],
  }),
  match: isoscelesCevians,
};

export const equilateralTriangle: Theorem = {
  name: 'An equilateral triangle is regular',
  stage: 'basic',
  state: (_, a, b, c) => ({ needs: [relation('equilateral', a, b, c)], gives: [relation('regular', a, b, c)] }),
  match: (k) => k.all('equilateral').filter((corners) => corners.length === 3),
};

export const pythagoras: Theorem = {
  name: 'Pythagorean theorem',
  stage: 'basic',
  state: (f, a, b, c) => ({
    needs: [polygon(a, b, c), rightAngle(f, b, a, c)],
    gives: [equal(sum(squared(f.length(a, b)), squared(f.length(a, c))), squared(f.length(b, c)))],
  }),
  match: rightTriangles,
};

export const pythagorasConverse: Theorem = {
  name: 'Converse of the Pythagorean theorem',
  stage: 'ratio',
  state(f, a, b, c) {
    const { gives } = pythagoras.state(f, a, b, c);
    return { needs: [polygon(a, b, c), ...gives], gives: [rightAngle(f, b, a, c)] };
  },
  match(k, f) {
    const square = (p: number, q: number): number => k.table.sample(f.length(p, q)) ** 2;
    // In a very thin triangle the short side's square is lost in rounding, and both of its angles would pass as right.
    const isLost = (a: number, b: number, c: number): boolean =>
      Math.min(square(a, b), square(a, c)) < ARITHMETIC_NOISE * square(b, c);
    return maybeRight(k).filter(
      ([a, b, c]) =>
        k.same((square(a, b) + square(a, c)) / square(b, c), 1) &&
        (k.keepsAlternatives || !k.isRight(b, a, c)) &&
        !isLost(a, b, c),
    );
  },
};

/** In degrees: two whole numbers that differ by no more may be one angle, rounded up and down. */
const ROUNDING_OF_TWO = 1;

/** It says nothing of which two, so it serves only to refute three angles that all differ. */
export const someEqualAngles: Theorem = {
  name: 'An isosceles triangle has two equal angles',
  stage: 'law',
  state(f, a, b, c) {
    const angles = cornersOf([a, b, c]).map((corner) => f.angle(...corner));
    return {
      needs: [relation('isosceles', a, b, c)],
      gives: [equal(times(...sidesOf(angles).map((pair) => minus(...pair))), 0)],
    };
  },
  match: (k, f) =>
    k.all('isosceles').filter((corners) => {
      const sizes = cornersOf(corners).map((corner) => k.value(f.angle(...corner)) ?? Number.NaN);
      return corners.length === 3 && sidesOf(sizes).every(([one, other]) => Math.abs(one - other) > ROUNDING_OF_TWO);
    }),
};
