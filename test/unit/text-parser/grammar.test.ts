import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { printLiteral } from '../../../src/core/language/print.ts';
import { parseText, readQuestion, unreadParts } from '../../../src/core/parsers/text/parse-text.ts';

/** Expectations are in the language's short forms, separated by semicolons. */
function expectReading(text: string, literals: string): void {
  const expected = literals
    .split('; ')
    .filter(Boolean)
    .map((literal) => parseLiteral(literal).term);
  expect(expected).not.toContain(null);
  expect(parseText(text)).toEqual(expected.map((term) => term && printLiteral(term)));
}

test.each([
  'In \\triangle P Q R, P Q = 3 \\sqrt { 5 } and m \\angle P Q R = 2 x ^ { 2 } - 7. Find m \\widehat P R.',
  'In \\triangle PQR, PQ = 3\\sqrt{5} and m \\angle PQR = 2x^{2}-7. Find m \\widehat PR.',
  'In $\\triangle P Q R, \\overline{PQ}=3 \\sqrt{5}$ and $m\\angle PQR=(2x^2-7)^{\\circ}$. Find $m\\widehat{PR}$',
  'In \\(\\Delta PQR\\), \\(PQ = 3\\sqrt{5}\\,\\text{cm}\\) and ∠PQR = 2x^2 - 7. Find \\(\\overset{\\frown}{PR}\\).',
  'in △PQR， PQ＝3√5 cm and m∠PQR = (2x² − 7)°。what is the measure of arc PR？',
  'In triangle PQR,\r\nPQ is 3*sqrt(5) inches and m<PQR=2x^2-7.\r\nfind arc PR',
  'As shown in the figure, in triangle PQR, PQ = 3.0√{5}, angle PQR = 2x^2-7, then the degree of arc PR is ()',
])('every notation reads the same: %j', (text) => {
  expectReading(text, 'Triangle(PQR); Equals(PQ, 3\\sqrt{5}); Equals(Angle(PQR), 2x^2-7); Find(Arc(PR))');
});

describe('equations', () => {
  test.each([
    ['AB = CD = EF = 2x + 1', 'Equals(AB, 2x+1); Equals(CD, 2x+1); Equals(EF, 2x+1)'],
    ['∠1 ≅ ∠2 ≅ ∠3', 'Equals(Angle(1), Angle(2)); Equals(Angle(2), Angle(3))'],
    ['OA = OB = OC', 'Equals(OA, OB); Equals(OB, OC)'],
    ['AB : BC : CA = 4 : 5 : 6', 'Equals(RatioOf(AB, BC), RatioOf(4, 5)); Equals(RatioOf(BC, CA), RatioOf(5, 6))'],
    ['AB / CD = \\frac{EF}{GH}', 'Equals(RatioOf(AB, CD), RatioOf(EF, GH))'],
    ['AB = 3/4 CD and EF = 2½', 'Equals(AB, Mul(3/4, CD)); Equals(EF, 2+1/2)'],
    ['AB is 3 less than twice CD.', 'Equals(AB, Sub(Mul(2, CD), 3))'],
    ['Angle A is half the measure of angle B.', 'Equals(Angle(A), HalfOf(Angle(B)))'],
    ['AB and CD are 5 ft and 1,200 ft, respectively.', 'Equals(AB, 5); Equals(CD, 1200)'],
    ['The radii of circles P and Q are 2 and 9.', 'Equals(RadiusOf(Circle(P)), 2); Equals(RadiusOf(Circle(Q)), 9)'],
    ['Kite WXYZ has a perimeter of 44 m.', 'Equals(PerimeterOf(Kite(WXYZ)), 44)'],
    ['AB = 3 m + 1 and CD = 4 m. Find m.', 'Equals(AB, 3m+1); Equals(CD, 4m); Find(m)'],
    ['AB < CD', 'LessThan(AB, CD)'],
    ['A = 51 in^2', 'Equals(AreaOf(Shape(A)), 51)'],
    ["A_1B_1 = A'B'", "Equals(Line(A1, B1), Line(A', B'))"],
    ['The circumferance of the circle is 9π.', 'Equals(CircumferenceOf(Circle($)), 9\\pi)'],
  ])('%s', expectReading);
});

describe('statements', () => {
  test.each([
    ['j ∥ k ∥ l', 'Parallel(j, k); Parallel(k, l)'],
    ['AB ⊥ CD at E', 'Perpendicular(AB, CD); IntersectAt(AB, CD, E)'],
    ['AE ⊥ CD, and the foot of the perpendicular is E.', 'Perpendicular(AE, CD); PointLiesOnLine(E, CD)'],
    ['Polygon ABCDE ~ polygon FGHJK', 'Similar(Pentagon(ABCDE), Pentagon(FGHJK))'],
    ['The triangles shown are similar.', 'Similar(Triangle($1), Triangle($2))'],
    ['∠4 and ∠5 form a linear pair.', 'Equals(Add(Angle(4), Angle(5)), 180)'],
    [
      'EFGH is an isosceles trapezoid with base EF.',
      'Isosceles(Trapezoid(EFGH)); IsBaseOf(EF, Isosceles(Trapezoid(EFGH)))',
    ],
    ['A square is inscribed in a circle with center O.', 'InscribedIn(Square($), Circle(O))'],
    ['In △ABC, AD is an altitude.', 'Triangle(ABC); IsAltitudeOf(AD, Triangle(ABC))'],
    ['AD is a median and an angle bisector.', 'IsMedianOf(AD, Shape($)); BisectsAngle(AD, Angle($))'],
    ['M and N are the midpoints of AB and AC.', 'IsMidpointOf(M, AB); IsMidpointOf(N, AC)'],
    ['M is the midpoint of AB and CD = 4.', 'IsMidpointOf(M, AB); Equals(CD, 4)'],
    ['Someone folds rectangle ABCD over right triangle EFG.', 'Rectangle(ABCD); Right(Triangle(EFG))'],
    ['The medians of △ABC meet at G.', 'IsCentroidOf(G, Triangle(ABC))'],
    ['PA touches ⊙O at A.', 'Tangent(PA, Circle(O)); PointLiesOnCircle(A, Circle(O))'],
    ['AD bisects ∠BAC and meets BC at D.', 'BisectsAngle(AD, Angle(BAC)); PointLiesOnLine(D, BC)'],
    ['B is between A and C, and D lies on ⊙O.', 'PointLiesOnLine(B, AC); PointLiesOnCircle(D, Circle(O))'],
  ])('%s', expectReading);
});

describe('goals', () => {
  test.each([
    ['Find a if b = 2. Round to the nearest tenth.', 'Equals(b, 2); Find(a)'],
    ['What is the area, in square feet, of the shaded segment?', 'Find(AreaOf(Shaded(Shape($))))'],
    ['A circle has radius 5. What is its area?', 'Equals(RadiusOf(Circle($)), 5); Find(AreaOf(Circle($)))'],
    ['Calculate the length of major arc AB.', 'Find(LengthOf(Major(Arc(AB))))'],
    ['Find the distance from A to B.', 'Find(AB)'],
    ['Find AB : CD.', 'Find(RatioOf(AB, CD))'],
    ['cos A = ____', 'Find(CosOf(Angle(A)))'],
    ['Find the geometric mean z.', 'Find(z)'],
    ['If the ladder AB = 5, then the wall BC is ( )', 'Equals(AB, 5); Perpendicular(BC, Line($)); Find(BC)'],
    ['Find the missing length.', 'Find($)'],
    ['Which value of y makes ABCD a rhombus?', 'Rhombus(ABCD); Find(y)'],
    ['Given AB = CD, prove that AD ∥ BC.', 'Equals(AB, CD); Prove(Parallel(AD, BC))'],
  ])('%s', expectReading);
});

test.each([
  'AB is not parallel to CD.',
  'Is AB perpendicular to CD?',
  'Decide whether AB = CD.',
  'The bisector of AB intersects AC at D.',
  'The gap between the pole and AB is 5.',
  'The legs of the triangle are 3 and 4.',
  'Find the height of the flagpole.',
  '求x的值。',
  '',
])('nothing false is made of %j', (text) => {
  expect(parseText(text).filter((literal) => !literal.startsWith('Triangle'))).toEqual([]);
});

test('any text gives only literals that parse', async () => {
  const words =
    'find the area of and is are in with AB CD ABC O x 2 = + , . ( ) ∠ △ ⊙ ∥ midpoint tangent at sum \\frac'.split(' ');
  const texts = fc.array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...words) }, fc.string()), { maxLength: 25 });
  await fc.assert(
    fc.property(texts, (parts) => parseText(parts.join(' ')).every((literal) => parseLiteral(literal).term !== null)),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  '(',
  'A ',
  'A, ',
  'x + ',
  'AB = ',
  'the sum of ',
  'twice ',
  '\\frac{',
  'a circle with ',
  'diameter AB of ',
  'AB ∥ ',
])('the goal is found after thousands of %j', (loop) =>
  expect(parseText(`${loop.repeat(2000)}. Find q.`).at(-1)).toBe('Find(q)'),
);

describe('the language of school geometry', () => {
  test.each([
    [
      'The tangent to circle O at C meets the extension of AB at D.',
      'Tangent(CD, Circle(O)); PointLiesOnCircle(C, Circle(O)); PointLiesOnLine(B, AD)',
    ],
    [
      'The bisectors of angle ABC and angle ACB intersect at point O',
      'BisectsAngle(BO, Angle(ABC)); BisectsAngle(CO, Angle(ACB))',
    ],
    ['The perpendicular bisector of AB intersects AC at D', 'Equals(DA, DB); PointLiesOnLine(D, AC)'],
    [
      'Through $P$ draw a line parallel to $\\overline{BC}$, meeting $AC$ at $Q$.',
      'Parallel(PQ, BC); PointLiesOnLine(Q, AC)',
    ],
    [
      'DE⊥AB, DF⊥AC, and the feet are E and F',
      'Perpendicular(DE, AB); Perpendicular(DF, AC); PointLiesOnLine(E, AB); PointLiesOnLine(F, AC)',
    ],
    ['Extend BC to D', 'Line(B, C); PointLiesOnLine(C, BD)'],
    ['Fold △ABC along DE so that point A falls on point F', 'Triangle(ABC); Congruent(Triangle(ADE), Triangle(FDE))'],
    ['Rotate segment OA about O by 40° to get OB', 'Equals(OA, OB); Equals(Angle(AOB), 40)'],
    ['The diameter of ⊙O is AB, the tangent to ⊙O is PA', 'IsDiameterOf(AB, Circle(O)); Tangent(PA, Circle(O))'],
    ['△ABC is mirror similar to △DEF', 'Similar(Triangle(ABC), Triangle(DFE))'],
    ['With B as the center and BC as the radius, draw an arc that meets AC at D', 'Equals(BD, BC)'],
    ['S~triangle ADE~ = 4.0, AB = Mul(2,LengthOfLine(AD))', 'Equals(AreaOf(Triangle(ADE)), 4); Equals(AB, Mul(2, AD))'],
  ])('%s', expectReading);

  test.each([
    ['As shown in the figure， AB ＝ 5。 Round to the nearest degree.', []],
    ['In △ABC， when CD is the longest， find AB.', ['when CD is the longest']],
    ['AB = 2, the leg and the radius are collinear. Find AB.', ['the leg and the radius are collinear']],
    ['AB=2, Div(LengthOfLine(AP)=LengthOfLine(PD)). Find AP.', ['Div(LengthOfLine(AP)=LengthOfLine(PD))']],
  ])('what is passed over in %s is marked, and gives no literal', (text, unread) => {
    expect(unreadParts(text)).toEqual(unread);
    expect(parseText(text).join()).not.toMatch(/P, D|C, D/);
  });
});

describe('the language of contests', () => {
  test.each([
    ['$|AB| = 4 \\mathrm{~cm}$.\n<image1>\nHow big is the angle $\\angle A B C$?', 'Equals(AB, 4); Find(Angle(ABC))'],
    ['The area of $A B C$ is: <image1>', 'Find(AreaOf(Triangle(ABC)))'],
    ['Let P be on side BC of the square ABCD.', 'Square(ABCD); PointLiesOnLine(P, BC)'],
    [
      'Circles with centers A and B have radii 3 and 8.',
      'Equals(RadiusOf(Circle(A)), 3); Equals(RadiusOf(Circle(B)), 8)',
    ],
    ['Triangle ABC has a right angle at B.', 'RightAngle(Angle(ABC))'],
    ['E is the foot of the perpendicular from D to AB.', 'Perpendicular(DE, AB); Collinear(A, B, E)'],
    ['D divides AB in the ratio 1:2.', 'PointLiesOnLine(D, AB); Equals(RatioOf(AD, BD), RatioOf(1, 2))'],
    ['The area of △ABC is twice that of △DEF.', 'Equals(AreaOf(Triangle(ABC)), Mul(2, AreaOf(Triangle(DEF))))'],
    ['What fraction of square ABCD is shaded?', 'Find(RatioOf(AreaOf(Shaded(Shape($))), AreaOf(Square(ABCD))))'],
    ['A, B and C are collinear, and A, B, D and E are concyclic.', 'Collinear(A, B, C); Concyclic(A, B, D, E)'],
    ['P is the reflection of Q in line AB.', 'IsReflectionOf(P, Q, AB)'],
    ['Find the angle between lines AB and CD.', 'Find(MeasureOf(Angle(Line(A, B), Line(C, D))))'],
    ['Find the minimum value of PA + PB.', 'Find(MinOf(Add(PA, PB)))'],
  ])('%s', expectReading);
});

describe('no word is idle unless it is known to be', () => {
  test.each([
    ['AB = 5. Please hurry. Find AB.', ['Please hurry']],
    ['AB = 5 (see diagram). What is AB, in cm? Express your answer in simplest form.', []],
    ['The line through P parallel to AB is drawn.', ['The line through P parallel to AB is drawn']],
    ['P moves freely. Find the minimum value of PA + PB.', ['P moves freely', 'Find the minimum value of PA + PB']],
    ['AB and CD meet circle O at P, Q, R and S.', ['AB and CD meet circle O at P, Q, R and S']],
    ['Find the area of the shaded part on the left.', ['Find the area of the shaded part on the left']],
    ['What fraction of each square is shaded?', ['What fraction of each square is shaded']],
    ['What is the greatest angle?', ['What is the greatest angle']],
    ['如图,AB=3,求AB', ['如图,AB=3,求AB']],
  ])('%s', (text, unread) => expect(unreadParts(text)).toEqual(unread));

  test.each([
    ['The ladder AB = 5.', []],
    ['The gizmo AB = 5.', ['gizmo']],
    ['AB = 1 m and BC = 50 cm. Find AC.', ['m']],
    ['AB = 1 m and BC = 50 cm. Find AC in cm.', []],
    ['∠A = π/3. Find ∠B.', ['∠A = π/3']],
    ['∠A = π/3. Find ∠B in degrees.', []],
    ['Find the width of the rectangle.', ['Find the width of the rectangle']],
    ['B is on circle O. Find the area of region ABC.', ['region ABC']],
    ['Find the area of region ABC.', []],
    ['A square of area 2 is inscribed in a square.', ['square']],
    ['A circle of radius 2 is inscribed in a semicircle.', ['semicircle']],
    ['A circle is inscribed in a square.', []],
  ])('what is guessed in %s has its span', (text, words) => {
    expect(readQuestion(text).guesses.map(({ span }) => text.slice(span.from, span.to))).toEqual(words);
  });
});
