import { cornersOf, pairsOf, type Quad, turns, twoTurns } from '../../../common/lists.ts';
import { halves, type RelationName } from '../../../relations/definitions.ts';
import { type Expression, half, minus, root, sin, sum, times } from '../../algebra/expression.ts';
import { type Claim, equal, relation } from '../../facts/claim.ts';
import type { Figure } from '../../figure/figure.ts';
import { maybeParallelograms, parallelogramAngles, parallelogramSides } from '../parallelograms.ts';
import { allPolygons, polygonAngleSum, sideLengths } from '../polygons.ts';
import { tangent } from '../tangents.ts';
import { between, equalLengths, onLine, polygon, property, rightAngle, shortcut, type Theorem } from '../theorem.ts';
import { inTrapezoid, isoscelesTrapezoid, trapezoidProjection } from '../trapezoids.ts';
import { heightsOn } from './areas.ts';

// A rectangle, rhombus or square has the properties of a parallelogram, and a proof names the shape that is given.

const ofShape = (name: string, kind: RelationName, gives: (f: Figure, ...corners: Quad) => Claim[]): Theorem =>
  property(name, kind, (f, a, b, c, d) => gives(f, a, b, c, d), 'shortcut');

const oppositeSides = (f: Figure, ...corners: Quad): Claim[] => parallelogramSides.state(f, ...corners).gives;
const allSides = (f: Figure, ...corners: Quad): Claim[] => [
  ...pairsOf(sideLengths(f, corners)).map((pair) => equal(...pair)),
  ...oppositeSides(f, ...corners).filter(({ kind }) => kind === 'relation'),
];

/** The angles between each diagonal and the sides, with the corner that they are parts of. */
const halfCorners = (f: Figure, corners: Quad): [Expression, Expression, Expression][] =>
  turns(corners).map(([a, b, c, d]) => [f.angle(b, a, c), f.angle(d, a, c), f.angle(b, a, d)]);

export const rectangleSides = ofShape('Opposite sides of a rectangle', 'rectangle', oppositeSides);
export const rhombusSides = ofShape('Sides of a rhombus', 'rhombus', allSides);
export const rhombusAngles = ofShape(
  'Angles of a rhombus',
  'rhombus',
  (f, ...corners) => parallelogramAngles.state(f, ...corners).gives,
);

export const rhombusBisectors = ofShape('The diagonals of a rhombus bisect its angles', 'rhombus', (f, ...corners) =>
  halfCorners(f, corners).flatMap(([one, other, whole]) => [
    equal(one, other),
    equal(one, half(whole)),
    equal(other, half(whole)),
  ]),
);

export const rectangleDiagonalAngles = ofShape(
  'The diagonals of a rectangle cut it into two pairs of congruent isosceles triangles',
  'rectangle',
  (f, ...corners) =>
    turns(corners).flatMap(([a, b, c, d]) =>
      [f.angle(a, b, d), f.angle(b, d, c)].map((angle) => equal(f.angle(b, a, c), angle)),
    ),
);

export const squareParts = ofShape('Properties of a square', 'square', (f, ...corners) => [
  ...allSides(f, ...corners),
  ...cornersOf(corners).map((corner) => rightAngle(f, ...corner)),
  ...halfCorners(f, corners).flatMap(([one, other]) => [equal(one, 45), equal(other, 45)]),
  equalLengths(f, corners[0], corners[2], corners[1], corners[3]),
]);

export const squareDiagonal = ofShape('Diagonal of a square', 'square', (f, ...corners) =>
  twoTurns(corners).flatMap(([a, , c]) =>
    sideLengths(f, corners).map((side) => equal(f.length(a, c), times(root(2), side))),
  ),
);

/** What holds where the diagonals meet in M. */
function ofDiagonals(
  name: string,
  kind: RelationName,
  gives: (f: Figure, corners: Quad, m: number) => Claim[],
): Theorem {
  return shortcut(
    name,
    (f, a, b, c, d, m) => ({
      needs: [relation(kind, a, b, c, d), ...onLine(m, a, c), ...onLine(m, b, d)],
      gives: gives(f, [a, b, c, d], m),
    }),
    (k, f) =>
      k.all<Quad>(kind).flatMap((corners) => {
        const m = f.meet(corners[0], corners[2], corners[1], corners[3]);
        return m === undefined || corners.includes(m) ? [] : [[...corners, m]];
      }),
  );
}

const halfLengths = (f: Figure, corners: Quad, m: number): Claim[] =>
  turns(corners).map(([a, , c]) => equal(f.length(a, m), half(f.length(a, c))));
const equalHalves = (f: Figure, corners: Quad, m: number): Claim[] => [
  ...pairsOf(corners).map(([a, b]) => equalLengths(f, m, a, m, b)),
  ...turns(corners).map(([a, b, , d]) => equal(f.length(a, m), half(f.length(b, d)))),
  ...halfLengths(f, corners, m),
];
const rightAngles = (f: Figure, corners: Quad, m: number): Claim[] =>
  turns(corners).map(([a, b]) => rightAngle(f, a, m, b));

export const halfDiagonals = ofDiagonals(
  'The diagonals of a parallelogram halve each other',
  'parallelogram',
  halfLengths,
);
export const rectangleDiagonals = ofDiagonals(
  'The diagonals of a rectangle are equal and bisect each other',
  'rectangle',
  equalHalves,
);
export const rhombusDiagonals = ofDiagonals(
  'The diagonals of a rhombus bisect each other at right angles',
  'rhombus',
  (f, corners, m) => [
    ...twoTurns(corners).map(([a, , c]) => equalLengths(f, a, m, m, c)),
    ...halfLengths(f, corners, m),
    ...rightAngles(f, corners, m),
  ],
);
export const squareDiagonals = ofDiagonals(
  'The diagonals of a square are equal and bisect each other at right angles',
  'square',
  (f, corners, m) => [...equalHalves(f, corners, m), ...rightAngles(f, corners, m)],
);

/** AC is the axis. */
export const kiteSymmetry = shortcut(
  'A kite is symmetric about the diagonal between its equal sides',
  (f, a, b, c, d) => ({
    needs: [relation('kite', a, b, c, d), equalLengths(f, a, b, a, d)],
    gives: [
      equal(f.angle(a, b, c), f.angle(a, d, c)),
      equal(f.angle(b, a, c), f.angle(d, a, c)),
      equal(f.angle(b, c, a), f.angle(d, c, a)),
    ],
  }),
  (k) => k.all<Quad>('kite').flatMap(turns),
);

export const squareAroundCircle = shortcut(
  'A square whose opposite sides touch a circle is one diameter wide',
  (f, circle, a, b, c, d) => ({
    needs: [relation('square', a, b, c, d), tangent(circle, a, b), tangent(circle, c, d)],
    gives: sideLengths(f, [a, b, c, d]).map((side) => equal(side, times(2, f.radius(circle)))),
  }),
  (k, f) =>
    f.circles.flatMap((_, circle) =>
      k
        .all<Quad>('square')
        .flatMap(twoTurns)
        .map((corners) => [circle, ...corners]),
    ),
);

export const circumscribedSquare = shortcut(
  'The side of a circumscribed square is as long as a diameter',
  (f, circle, a, b, c, d) => ({
    needs: [relation('square', a, b, c, d), relation('circumscribed', circle, a, b, c, d)],
    gives: squareAroundCircle.state(f, circle, a, b, c, d).gives,
  }),
  squareAroundCircle.match,
);

export const byRightAngles = shortcut(
  'A quadrilateral with three right angles is a rectangle',
  (f, a, b, c, d) => ({
    needs: [
      polygon(a, b, c, d),
      ...cornersOf([a, b, c, d])
        .slice(1)
        .map((corner) => rightAngle(f, ...corner)),
    ],
    layout: f.layout.isConvex([a, b, c, d]),
    gives: [relation('rectangle', a, b, c, d)],
  }),
  (k) =>
    maybeParallelograms(k)
      .filter(([a, b, c]) => k.isRight(a, b, c))
      .flatMap(turns),
);

/** The general theorem is tried only on polygons that no diagonal divides. */
export const quadrilateralAngleSum = shortcut(
  'The angles of a quadrilateral add up to 360°',
  polygonAngleSum.state,
  (k) =>
    k.drawing.quadrilaterals.filter((corners) =>
      twoTurns(corners).some(([a, b, c, d]) => k.isRight(a, b, c) && k.isRight(c, d, a)),
    ),
);

/** The corners, and then a point beyond each corner on one of its sides. */
export const exteriorAngleSum = shortcut(
  'The exterior angles of a polygon add up to 360°',
  (f, ...args) => {
    const [corners, ends] = halves(args);
    const outside = cornersOf(corners).map(([a, v, b], index) => {
      const end = ends[index] as number;
      const [along, other] = f.between(a, v, end) ? [a, b] : [b, a];
      return { straight: between(along, v, end), angle: f.angle(other, v, end) };
    });
    return {
      needs: [polygon(...corners), ...outside.map(({ straight }) => straight)],
      layout: f.layout.isConvex(corners),
      gives: [equal(sum(...outside.map(({ angle }) => angle)), 360)],
    };
  },
  (k, f) =>
    [...k.drawing.original.triangles, ...allPolygons(k)].flatMap((corners) => {
      const ends = cornersOf(corners).flatMap(([a, v, b]) => f.beyond(v, a) ?? f.beyond(v, b) ?? []);
      return ends.length === corners.length ? [[...corners, ...ends]] : [];
    }),
);

/** DH is a height on the longer base AB, and makes its right angle with HQ. */
export const isoscelesOverhang = shortcut(
  'The heights of an isosceles trapezoid cut equal parts from the ends of its longer base',
  inTrapezoid((f, a, b, c, d, h, q) => ({
    needs: [relation('isosceles', a, b, c, d), between(a, h, b), ...onLine(q, a, b), rightAngle(f, d, h, q)],
    gives: [equal(f.length(a, h), half(minus(f.length(a, b), f.length(c, d))))],
  })),
  (k, f) =>
    ([...isoscelesTrapezoid.match(k, f)] as Quad[])
      .flatMap(([a, b, c, d]): Quad[] => [
        [a, b, c, d],
        [b, a, d, c],
        [c, d, a, b],
        [d, c, b, a],
      ])
      .flatMap(([a, b, c, d]) => heightsOn(k, [d], a, b).map(([, h, q]) => [a, b, c, d, h, q])),
);

export const legsOfOneHeight = shortcut(
  'Both legs of a trapezoid span its height',
  inTrapezoid((f, a, b, c, d) => ({
    gives: [equal(times(f.length(a, d), sin(f.angle(d, a, b))), times(f.length(b, c), sin(f.angle(a, b, c))))],
  })),
  trapezoidProjection.match,
);

export const regularSides = property(
  'All sides of a regular polygon are equal',
  'regular',
  (f, ...corners) => pairsOf(sideLengths(f, corners)).map((pair) => equal(...pair)),
  'shortcut',
);

/** `perimeters` has one formula for each side, or each two sides, that a proof may know. */
function perimeterOf(name: string, kind: RelationName, perimeters: (sides: Expression[]) => Expression[]): Theorem {
  return {
    ...property(
      name,
      kind,
      (f, ...corners) =>
        perimeters(sideLengths(f, corners)).map((each) => equal(f.ofPolygon('perimeter', corners), each)),
      'shortcut',
    ),
    match: (k, f) => k.all(kind).filter((corners) => f.hasMeasure('perimeter', corners)),
  };
}

const fromTwoSides = (sides: Expression[]): Expression[] =>
  sides.map((side, index) => times(2, sum(side, sides.at(index - 1) as Expression)));
const fromOneSide = (sides: Expression[]): Expression[] => sides.map((side) => times(sides.length, side));

export const parallelogramPerimeter = perimeterOf('Perimeter of a parallelogram', 'parallelogram', fromTwoSides);
export const rectanglePerimeter = perimeterOf('Perimeter of a rectangle', 'rectangle', fromTwoSides);
export const rhombusPerimeter = perimeterOf('Perimeter of a rhombus', 'rhombus', fromOneSide);
export const squarePerimeter = perimeterOf('Perimeter of a square', 'square', fromOneSide);
export const regularPerimeter = perimeterOf('Perimeter of a regular polygon', 'regular', fromOneSide);
