import { expect, test } from 'vitest';
import { parseText, unreadParts } from '../../../src/core/parsers/text/parse-text.ts';
import { solve } from '../../../src/core/solver/solve.ts';

test.each([
  ['The slope ratio of the slope AB is 1:2.4, and the height of the dam BC = 5. Then the length of AB is ( )', 13],
  ['The generatrix of a cone is 5, and the radius of its base is 3. Then its lateral area is ( )', 15 * Math.PI],
  [
    'A sector with a radius of 9 and a central angle of 120° is rolled into a cone. Then the height of the cone is ( )',
    6 * Math.SQRT2,
  ],
  [
    'In △ABC, connect AC and BC, and find their midpoints M and N. If MN = 20 is measured, then the distance between A and B is ( )',
    40,
  ],
])('%s', (text, value) => {
  expect(solve({ literals: parseText(text), points: [], lines: [], circles: [] }).value).toBeCloseTo(value);
});

test.each([
  ['The distance BC between the foot of the ladder and the wall is 3.', 'Equals(LengthOf(Line(B, C)), 3)'],
  ['The tree AB casts a shadow. Then the height of the tree is ( )', 'Find(LengthOf(Line(A, B)))'],
  ['A mirror lies at point P. AB ⊥ BD and CD ⊥ BD.', 'Equals(MeasureOf(Angle(A, P, B)), MeasureOf(Angle(C, P, D)))'],
  ['AB and ⊙O are tangent to point A.', 'Tangent(Line(A, B), Circle(O))'],
  ['⊙O is tangent to the three sides of △ABC.', 'Tangent(Line(C, A), Circle(O))'],
  ['The secant PAB of ⊙O is drawn.', 'PointLiesOnLine(A, Line(P, B))'],
  ['The sum of the distances from P to AC and BD is ( )', 'AreaOf(Triangle(P, B, D))'],
])('%s says %s', (text, literal) => {
  expect(parseText(text).join('\n')).toContain(literal);
});

test.each([
  ['The distance from the lamp to AB is 3.', 'Equals'],
  ['The minimum length of the rope AB is 3.', 'Equals'],
  ['Lines m and n intersect a, b and c at points A, C, E and B, D, F.', 'IntersectAt'],
])('%s is marked, and gives no %s', (text, predicate) => {
  expect([parseText(text).join().includes(predicate), unreadParts(text).length > 0]).toEqual([false, true]);
});

test('a point that begins the next clause is no crossing', () => {
  expect(parseText('AE and BD intersect at point C, and A and B are tangent points.').join()).not.toContain(
    'PointLiesOnLine(A',
  );
});
