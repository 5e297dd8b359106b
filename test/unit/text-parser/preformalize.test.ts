import { describe, expect, test } from 'vitest';
import { readQuestion } from '../../../src/core/parsers/text/parse-text.ts';
import { preformalize, withQuestionLiterals } from '../../../src/core/parsers/text/preformalize.ts';
import type { Formalization } from '../../../src/core/problem/formalization.ts';
import type { TintedDiagram } from '../../../src/core/regions/shapes.ts';
import { similarity } from '../../../src/core/similarity/similarity.ts';
import { solverInput } from '../../../src/core/solver/input.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { figureOf } from '../../support/figures.ts';

type Points = Record<string, [number, number]>;

function expectFilled(text: string, figure: TintedDiagram, ...expected: string[]): void {
  const literals = preformalize(text, figure).literals.filter(({ origin }) => origin === 'text');
  const { missing, extra } = similarity({ points: [], literals }, figureOf(expected), 'canonical');
  expect({ missing, extra }).toEqual({ missing: [], extra: [] });
}

const SLANTED: Points = { A: [0, 100], B: [100, 100], C: [140, 0], D: [40, 0] };
const SIDES = ['AB', 'BC', 'CD', 'DA'];
const onCircle = (...names: string[]): string[] => names.map((name) => `PointLiesOnCircle(${name}, Circle(O))`);

test("the diagram's part is kept and the text's is replaced", () => {
  const figure = figureOf(['Equals(AB, 3)'], SLANTED, SIDES);
  const before = { ...figure, literals: [{ text: 'Find(y)', origin: 'text' as const }, ...figure.literals] };
  expect(preformalize('Find x.', before)).toEqual({
    ...figure,
    literals: [...figure.literals, { text: 'Find(x)', origin: 'text' }],
  });
  expect(before.literals[0]?.text).toBe('Find(y)');
});

test('the only polygon is named, with or without keypoints', () => {
  for (const points of [SLANTED, {}]) {
    expectFilled('Find the area of the rhombus.', figureOf([], points, SIDES), 'Find(AreaOf(Rhombus(ABCD)))');
  }
  const diagonals = figureOf(['PointLiesOnLine(E, AC)', 'PointLiesOnLine(E, BD)'], {}, [...SIDES, 'AC', 'BD']);
  expectFilled('Find x in the kite.', diagonals, 'Kite(ABCD)', 'Find(x)');
});

test('a height outside the shape is no part of it', () => {
  const figure = figureOf(['PointLiesOnLine(B, AF)', 'Perpendicular(AF, CF)'], { ...SLANTED, F: [140, 100] }, [
    ...SIDES,
    'BF',
    'CF',
  ]);
  expectFilled('Find the area of the parallelogram.', figure, 'Find(AreaOf(Parallelogram(ABCD)))');
});

test('several readings, a colour or no figure leave the $', () => {
  const split = figureOf([], SLANTED, [...SIDES, 'AC']);
  expectFilled('Find the area of the triangle.', split, 'Find(AreaOf(Triangle($)))');
  expectFilled('Find the area of the shaded region.', split, 'Find(AreaOf(Shaded(Shape($))))');
  expectFilled('Find the radius.', figureOf([]), 'Find(RadiusOf(Circle($)))');
});

test('the lines that appear tangent are named, and a secant is not', () => {
  const points: Points = { O: [0, 0], T: [0, 50], P: [120, 50], S: [48, 14], R: [-40, -30] };
  const literals = [...onCircle('T', 'S', 'R'), 'PointLiesOnLine(S, PR)'];
  const text = 'Segments that appear tangent are tangent.';
  expectFilled(text, figureOf(literals, points, ['PT', 'PR']), 'Tangent(PT, Circle(O))');
  expectFilled(text, figureOf(literals, points, ['PR']));
});

test('a sector is the one between the two radii', () => {
  const figure = figureOf(onCircle('A', 'B'), { O: [0, 0], A: [50, 0], B: [0, 50] }, ['OA', 'OB']);
  expectFilled('Find the area of the sector.', figure, 'Find(AreaOf(Sector(O, A, B)))');
});

test("a line's role finds its triangle, its angle and its segment", () => {
  const points: Points = { A: [60, 0], B: [0, 100], C: [120, 100], D: [60, 100] };
  const figure = figureOf(['PointLiesOnLine(D, BC)'], points, ['AB', 'BC', 'CA', 'AD']);
  expectFilled(
    'AD is a median and an angle bisector.',
    figure,
    'IsMedianOf(AD, Triangle(ABC))',
    'BisectsAngle(AD, Angle(BAC))',
  );
  expectFilled('AD bisects BC.', figure, 'IntersectAt(AD, BC, D)', 'IsMidpointOf(D, BC)');
  expectFilled(
    'Find the altitude to the hypotenuse.',
    figure,
    'IsHypotenuseOf(BC, Triangle(ABC))',
    'Find(AltitudeOf(Triangle(ABC)))',
  );
});

test('similar polygons correspond as they are drawn, unless they are symmetric', () => {
  const lines = ['AB', 'BC', 'CA', 'DE', 'EF', 'FD'];
  const pair = (width: number): Formalization =>
    figureOf([], { A: [0, 0], B: [width, 0], C: [0, 40], D: [300, 80], E: [300, 0], F: [300 + 2 * width, 0] }, lines);
  expectFilled('The polygons are similar.', pair(90), 'Similar(Triangle(ABC), Triangle(EFD))');
  expectFilled('The polygons are similar.', pair(40), 'Similar(Polygon($1), Polygon($2))');
  const marks = figureOf([
    'Equals(MeasureOf(Angle(B, A, C)), MeasureOf(Angle(D, E, F)))',
    'Equals(MeasureOf(Angle(A, B, C)), MeasureOf(Angle(E, D, F)))',
  ]);
  expectFilled(
    'The polygons are similar.',
    { ...pair(40), literals: marks.literals },
    'Similar(Triangle(ABC), Triangle(EDF))',
  );
});

test('"the triangle" is the tinted one, though another is drawn beside it', () => {
  const places = { A: [0, 80], B: [60, 80], C: [260, 80], D: [60, 0] };
  const figure = figureOf(['PointLiesOnLine(B, AC)'], places, ['AB', 'BC', 'CD', 'DA', 'BD']);
  const { literals } = preformalize('Find the area of the triangle.', {
    ...figure,
    tints: [{ x: 90, y: 60, colour: 'blue' }],
  });
  expect(
    literals
      .at(-1)
      .text.match(/\b[A-D]\b/g)
      .sort(),
  ).toEqual(['B', 'C', 'D']);
});

test("the variable is the figure's only one", () => {
  expectFilled('Find the value of the variable.', figureOf(['Equals(AB, 2k)']), 'Find(k)');
  expectFilled('Find the value of the variable.', figureOf(['Equals(AB, 2k+n)']), 'Find($)');
});

describe('shapes that are described and not named', () => {
  /** A square of side 100 beside one of side 50. */
  const squares = figureOf(
    ['PointLiesOnLine(B, AE)', 'PointLiesOnLine(G, BC)'],
    { A: [0, 100], B: [100, 100], C: [100, 0], D: [0, 0], E: [150, 100], F: [150, 50], G: [100, 50] },
    [...SIDES, 'BE', 'EF', 'FG'],
  );
  const tinted: TintedDiagram = { ...squares, tints: [{ x: 125, y: 75, colour: 'yellow' }] };
  const [LARGE, SMALL] = ['Square(ABCD)', 'Square(BEFG)'];
  const guessesIn = (text: string, figure: TintedDiagram): string[] =>
    withQuestionLiterals(readQuestion(text), figure).guesses.map(({ span }) => text.slice(span.from, span.to));

  test.each([
    [
      'The smaller square has area 4. Find the area of the larger square.',
      `Equals(AreaOf(${SMALL}), 4)`,
      `Find(AreaOf(${LARGE}))`,
    ],
    ['Find the total area of the two squares.', `Find(Add(AreaOf(${LARGE}), AreaOf(${SMALL})))`],
    ['Two squares have sides 9 and 5.', `Equals(SideOf(${SMALL}), 5)`, `Equals(SideOf(${LARGE}), 9)`],
    ['Tom likes the two squares.', LARGE, SMALL],
    ['Tom likes the three squares.'],
    ['Find the perimeter of the orange square.', `Find(PerimeterOf(${SMALL}))`],
    ['Find the area of the white part.', 'Find(AreaOf(Quadrilateral(ABCD)))'],
    ['Find the area of the whole shape.', 'Find(AreaOf(Hexagon(A, E, F, G, C, D)))'],
    ['Find the area of the purple square.', 'Find(AreaOf(Shaded(Square($1))))'],
    ['Find the area of the square.', `Find(AreaOf(${SMALL}))`],
  ])('%s', (text, ...expected) => expectFilled(text, tinted, ...expected));

  test('"the trapezoid" is not the parallelogram, for the solver either', () => {
    const text = 'The perimeter of parallelogram ABCD is 30. Find the perimeter of the trapezoid.';
    const figure = { ...figureOf([], SLANTED, SIDES), tints: [{ x: 70, y: 50, colour: 'blue' as const }] };
    expect(solve(solverInput(preformalize(text, figure))).status).toBe('invalid');
  });

  test('parts of equal area are the faces', () => {
    const text = 'The figure is divided into two parts of equal area.';
    expectFilled(text, squares, 'Equals(AreaOf(Quadrilateral(ABCD)), AreaOf(Quadrilateral(BEFG)))');
  });

  test('a choice among several is a guess, with the span of its clause', () => {
    expect(guessesIn('AB = 2. Each square has side x.', squares)).toEqual(['Each square has side x']);
    expect(guessesIn('Two squares have sides 9 and 5.', squares)).toEqual(['Two squares have sides 9 and 5']);
    expect(guessesIn('Find the area of the larger square.', squares)).toEqual([]);
  });

  test.each([
    ['Find the area of the two squares', true],
    ['Find the total area of the two squares', false],
    ['The figure is made up of three congruent squares', true],
    ['Two squares have sides √2 and √3', true],
  ])('whether "%s" is a guess', (text, isGuess) => expect(guessesIn(text, squares)).toEqual(isGuess ? [text] : []));

  test('what is said of one shape or part is not said of all', () => {
    const both: TintedDiagram = { ...squares, tints: [50, 125].map((x) => ({ x, y: 75, colour: 'grey' })) };
    expectFilled('Find the area of one of the shaded parts.', both, 'Find(AreaOf(Shaded(Shape($1))))');
    expectFilled('The area of one of the two squares is 4.', squares, 'Equals(AreaOf(Square($1)), 4)');
  });

  test('polygons that are inscribed in one another keep their kinds', () => {
    const [inner, outer] = ['Equilateral(Triangle(DEF))', 'Square(ABCG)'];
    const text = 'Equilateral triangle DEF is inscribed in square ABCG.';
    expectFilled(text, figureOf([]), inner, outer, `InscribedIn(${inner}, ${outer})`);
  });

  test('what unread words say of touching is taken from the drawing, as a guess', () => {
    const points: Points = { O: [0, 0], P: [80, 0], S: [0, 50], T: [80, 30] };
    const literals = [...onCircle('S'), 'PointLiesOnCircle(T, Circle(P))'];
    const [text, figure] = ['The coins touch nicely.', figureOf(literals, points, [])];
    expectFilled(text, figure, 'Tangent(Circle(O), Circle(P))');
    expect(guessesIn(text, figure)).toEqual(['touch']);
  });
});
