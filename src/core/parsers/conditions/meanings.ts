// What each of FormalGeo's predicates says, as literals. Its definitions fix which letter has which part.

/** How a predicate's arguments are read: a number is that many points, `A` an arc and `C` a circle. */
type Argument = 1 | 2 | 3 | 4 | 'A' | 'C';

/**
 * The arguments, and what is said. In a template `{0}` is an argument and `{0.21}` its points 2 and 1. The first polygon
 * of a `Mirror` predicate corresponds to the second one in reverse.
 */
export type Meaning = [args: Argument[], ...templates: string[]];

const equalLengths = (first: string, second: string): string =>
  `Equals(LengthOf(Line({${first}})), LengthOf(Line({${second}})))`;
const perpendicular = (first: string, second: string): string => `Perpendicular(Line({${first}}), Line({${second}}))`;
const midpoint = (point: string, ends: string): string => `IsMidpointOf({${point}}, Line({${ends}}))`;
const BASES = 'Parallel(Line({0.03}), Line({0.12}))';

function ofPolygons(name: 'Triangle' | 'Quadrilateral', corners: 3 | 4): Record<string, Meaning> {
  const [first, second, mirrored] = ['0', '1', corners === 3 ? '1.021' : '1.0321'].map(
    (points) => `${name}({${points}})`,
  );
  return {
    [`PerimeterOf${name}`]: [[corners], `PerimeterOf(${first})`],
    [`AreaOf${name}`]: [[corners], `AreaOf(${first})`],
    [`HeightOf${name}`]: [[corners], `HeightOf(${first})`],
    [`RatioOfSimilar${name}`]: [[corners, corners], `ScaleFactorOf(${first}, ${second})`],
    [`RatioOfMirrorSimilar${name}`]: [[corners, corners], `ScaleFactorOf(${first}, ${mirrored})`],
    [`CongruentBetween${name}`]: [[corners, corners], `Congruent(${first}, ${second})`],
    [`MirrorCongruentBetween${name}`]: [[corners, corners], `Congruent(${first}, ${mirrored})`],
    [`SimilarBetween${name}`]: [[corners, corners], `Similar(${first}, ${second})`],
    [`MirrorSimilarBetween${name}`]: [[corners, corners], `Similar(${first}, ${mirrored})`],
    [`IsCircumcenterOf${name}`]: [[1, corners], `IsCircumcenterOf({0}, ${second})`],
    [`IsIncenterOf${name}`]: [[1, corners], `IsIncenterOf({0}, ${second})`],
    [`IsAltitudeOf${name}`]: [[2, corners], `IsAltitudeOf(Line({0}), ${second})`],
  };
}

export const MEANINGS: Record<string, Meaning> = {
  ...ofPolygons('Triangle', 3),
  ...ofPolygons('Quadrilateral', 4),
  LengthOfLine: [[2], 'LengthOf(Line({0}))'],
  LengthOfArc: [['A'], 'LengthOf({0})'],
  MeasureOfArc: [['A'], 'MeasureOf({0})'],
  RatioOfSimilarArc: [['A', 'A'], 'RatioOf(LengthOf({0}), LengthOf({1}))'],
  RadiusOfCircle: [['C'], 'RadiusOf({0})'],
  DiameterOfCircle: [['C'], 'DiameterOf({0})'],
  PerimeterOfCircle: [['C'], 'CircumferenceOf({0})'],
  AreaOfCircle: [['C'], 'AreaOf({0})'],
  RightTriangle: [[3], 'Triangle({0})', perpendicular('0.01', '0.21')],
  IsoscelesTriangle: [[3], 'Isosceles(Triangle({0}))', equalLengths('0.01', '0.02')],
  IsoscelesRightTriangle: [
    [3],
    'Isosceles(Triangle({0}))',
    equalLengths('0.01', '0.02'),
    perpendicular('0.10', '0.20'),
  ],
  EquilateralTriangle: [[3], 'Equilateral(Triangle({0}))'],
  Kite: [[4], 'Kite({0})', equalLengths('0.01', '0.03'), equalLengths('0.21', '0.23')],
  Parallelogram: [[4], 'Parallelogram({0})'],
  Rhombus: [[4], 'Rhombus({0})'],
  Rectangle: [[4], 'Rectangle({0})'],
  Square: [[4], 'Square({0})'],
  Trapezoid: [[4], 'Trapezoid({0})', BASES],
  IsoscelesTrapezoid: [[4], 'Isosceles(Trapezoid({0}))', BASES],
  RightTrapezoid: [[4], 'Trapezoid({0})', BASES, perpendicular('0.30', '0.10')],
  IsMidpointOfLine: [[1, 2], midpoint('0', '1')],
  IsMidpointOfArc: [[1, 'A'], 'IsMidpointOf({0}, {1})'],
  ParallelBetweenLine: [[2, 2], 'Parallel(Line({0}), Line({1}))'],
  PerpendicularBetweenLine: [[2, 2], perpendicular('0', '1')],
  IsPerpendicularBisectorOfLine: [[2, 2], 'IsPerpendicularBisectorOf(Line({0}), Line({1}))'],
  IsBisectorOfAngle: [[2, 3], 'BisectsAngle(Line({0}), Angle({1}))'],
  IsMedianOfTriangle: [[2, 3], 'IsMedianOf(Line({0}), Triangle({1}))'],
  IsMidsegmentOfTriangle: [[2, 3], midpoint('0.0', '1.01'), midpoint('0.1', '1.02')],
  IsMidsegmentOfQuadrilateral: [[2, 4], midpoint('0.0', '1.01'), midpoint('0.1', '1.32')],
  IsCentroidOfTriangle: [[1, 3], 'IsCentroidOf({0}, Triangle({1}))'],
  IsOrthocenterOfTriangle: [[1, 3], 'IsOrthocenterOf({0}, Triangle({1}))'],
  CongruentBetweenArc: [['A', 'A'], 'Congruent({0}, {1})'],
  SimilarBetweenArc: [['A', 'A'], 'Equals(MeasureOf({0}), MeasureOf({1}))'],
  IsDiameterOfCircle: [[2, 'C'], 'IsDiameterOf(Line({0}), {1})'],
  IsTangentOfCircle: [[2, 'C'], 'Tangent(Line({0}), {1})'],
  IsCentreOfCircle: [[1, 'C']],
};

/** Those whose arguments are quantities or statements, by their names in a literal. */
export const OPERATORS: Record<string, string> = {
  Equal: 'Equals',
  Value: 'Find',
  Relation: 'Prove',
  Add: 'Add',
  Sub: 'Sub',
  Mul: 'Mul',
  Div: 'Div',
  Pow: 'Pow',
  Sqrt: 'SqrtOf',
  Sin: 'SinOf',
  Cos: 'CosOf',
  Tan: 'TanOf',
};
