import { type Pair, type Quad, sidesOf, type Triple, turns } from '../../common/lists.ts';
import { sum } from '../algebra/expression.ts';
import { equal, relation } from '../facts/claim.ts';
import { allEqual, equalLengths, onLine, polygon, rightAngle, type Theorem } from './theorem.ts';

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
