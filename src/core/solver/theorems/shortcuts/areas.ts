import {
  cornersOf,
  type Pair,
  pairsOf,
  type Quad,
  sidesOf,
  type Triple,
  turns,
  twoTurns,
} from '../../../common/lists.ts';
import type { RelationName } from '../../../relations/definitions.ts';
import { type Expression, half, minus, over, root, squared, sum, times } from '../../algebra/expression.ts';
import { type Claim, equal, relation } from '../../facts/claim.ts';
import type { Knowledge } from '../../facts/knowledge.ts';
import type { Figure } from '../../figure/figure.ts';
import { trapezoidArea, wanted, wantedOfKind } from '../areas.ts';
import { allPolygons, sideLengths } from '../polygons.ts';
import { between, onLine, polygon, property, rightAngle, shortcut, type Theorem } from '../theorem.ts';
import { inTrapezoid } from '../trapezoids.ts';

function areaOf(
  name: string,
  kind: RelationName,
  corners: number,
  formulas: (f: Figure, corners: number[]) => Expression[],
): Theorem {
  return {
    ...property(
      name,
      kind,
      (f, ...all) => (all.length === corners ? formulas(f, all).map((area) => equal(f.area(...all), area)) : []),
      'shortcut',
    ),
    match: (k) => wantedOfKind(k, kind),
  };
}

const byDiagonals = (f: Figure, corners: number[]): Expression[] => {
  const [a, b, c, d] = corners as Quad;
  return [half(times(f.length(a, c), f.length(b, d)))];
};

export const squareArea = areaOf('Area of a square', 'square', 4, (f, corners) => sideLengths(f, corners).map(squared));
export const rhombusArea = areaOf('Area of a rhombus', 'rhombus', 4, byDiagonals);
export const kiteArea = areaOf('Area of a kite', 'kite', 4, byDiagonals);
export const anyRectangleArea = areaOf('Area of a rectangle from two sides', 'rectangle', 4, (f, corners) =>
  sidesOf(sideLengths(f, corners)).map((sides) => times(...sides)),
);
export const equilateralArea = areaOf('Area of an equilateral triangle', 'regular', 3, (f, corners) =>
  sideLengths(f, corners).map((side) => times(over(root(3), 4), squared(side))),
);

export const hexagonArea = areaOf(
  'A regular hexagon consists of six equilateral triangles',
  'regular',
  6,
  (f, corners) => sideLengths(f, corners).map((side) => times(6, over(times(root(3), squared(side)), 4))),
);

/** M is the foot of the apothem on the first side. */
export const areaByApothem = shortcut(
  'The area of a regular polygon is half its perimeter times its apothem',
  (f, o, m, end, ...corners) => ({
    needs: [
      relation('regular', ...corners),
      relation('circumcentre', o, ...corners),
      between(corners[0] as number, m, corners[1] as number),
      rightAngle(f, o, m, end),
    ],
    layout: corners.slice(0, 2).includes(end),
    gives: [equal(f.area(...corners), half(times(corners.length, f.length(...(corners as Pair)), f.length(o, m))))],
  }),
  (k, f) =>
    k
      .all<Pair>('circumcentre')
      .flatMap(([o, ...all]) =>
        (f.hasMeasure('area', all) ? turns(all) : []).flatMap((corners) =>
          heightsOn(k, [o], ...(corners.slice(0, 2) as Pair)).map((height) => [...height, ...corners]),
        ),
      ),
);

/** P, H, Q: each drawn segment PH from one of these points to the line AB, where it makes the right angle PHQ. */
export function heightsOn(k: Knowledge, tops: readonly number[], a: number, b: number): Triple[] {
  const line = k.figure.pointsOn(a, b);
  return tops.flatMap((p) =>
    line.flatMap((h) =>
      line.filter((q) => q !== h && k.drawing.joins(p, h) && k.isRight(p, h, q)).map((q): Triple => [p, h, q]),
    ),
  );
}

/** PH runs from one of the lines AB and CD to the other, and is perpendicular to it. */
function spanning(f: Figure, [a, b, c, d]: Quad, [p, h, q]: Triple): Claim[] {
  const [base, top]: [Pair, Pair] = f.isOn(h, a, b)
    ? [
        [a, b],
        [c, d],
      ]
    : [
        [c, d],
        [a, b],
      ];
  return [...onLine(p, ...top), ...onLine(h, ...base), ...onLine(q, ...base), rightAngle(f, p, h, q)];
}

const withHeights = (k: Knowledge, [a, b, c, d]: Quad): number[][] =>
  [...heightsOn(k, k.figure.pointsOn(c, d), a, b), ...heightsOn(k, k.figure.pointsOn(a, b), c, d)].map((height) => [
    a,
    b,
    c,
    d,
    ...height,
  ]);

export const triangleByHeight = shortcut(
  'Area of a triangle from its base and height',
  (f, b, c, a, h, q) => ({
    needs: [polygon(a, b, c), ...onLine(h, b, c), ...onLine(q, b, c), rightAngle(f, a, h, q)],
    gives: [equal(f.area(a, b, c), half(times(f.length(b, c), f.length(a, h))))],
  }),
  (k, f) =>
    wanted<Triple>(f, 3)
      .flatMap(turns)
      .flatMap(([a, b, c]) =>
        heightsOn(k, [a], b, c)
          .filter(([, h]) => h !== b && h !== c)
          .map((height) => [b, c, ...height]),
      ),
);

export const parallelogramByHeight = shortcut(
  'Area of a parallelogram from its base and height',
  (f, a, b, c, d, p, h, q) => ({
    needs: [relation('parallelogram', a, b, c, d), ...spanning(f, [a, b, c, d], [p, h, q])],
    gives: [f.length(a, b), f.length(c, d)].map((base) => equal(f.area(a, b, c, d), times(base, f.length(p, h)))),
  }),
  (k) =>
    wantedOfKind(k, 'parallelogram')
      .flatMap(twoTurns)
      .flatMap((corners) => withHeights(k, corners)),
);

export const trapezoidByHeight = shortcut(
  'Area of a trapezoid from its bases and height',
  inTrapezoid((f, a, b, c, d, p, h, q) => ({
    needs: spanning(f, [a, b, c, d], [p, h, q]),
    gives: [equal(f.area(a, b, c, d), times(half(sum(f.length(a, b), f.length(c, d))), f.length(p, h)))],
  })),
  (k, f) => [...trapezoidArea.match(k, f)].flatMap((corners) => withHeights(k, corners as Quad)),
);

/** The hexagon has its one reflex corner at V. The right angle at the corner with the index `skipped` follows from the others. */
function inLShape(gives: (f: Figure, ...corners: [...Triple, ...Triple]) => Claim[]): Theorem['state'] {
  return (f, skipped, v, a, b, c, d, e) => {
    const corners: [...Triple, ...Triple] = [v, a, b, c, d, e];
    const angles = cornersOf(corners).map((corner) => rightAngle(f, ...corner));
    return {
      needs: [polygon(...corners), ...angles.toSpliced(skipped, 1)],
      layout: f.layout.reflexCorners(corners)?.every((isReflex, index) => isReflex === (index === 0)) ?? false,
      gives: gives(f, ...corners),
    };
  };
}

const lShapes = (hexagons: readonly (readonly number[])[]): number[][] =>
  hexagons.flatMap(turns).flatMap((corners) => corners.map((_, skipped) => [skipped, ...corners]));

export const lShapeSides = shortcut(
  'In an L-shape a long side equals the two sides that face it',
  inLShape((f, v, a, b, c, d, e) => [
    equal(f.length(b, c), sum(f.length(v, a), f.length(d, e))),
    equal(f.length(c, d), sum(f.length(a, b), f.length(v, e))),
  ]),
  (k) => lShapes(allPolygons(k).filter((corners) => corners.length === 6)),
);

export const lShapeArea = shortcut(
  'An L-shape is a rectangle with a smaller rectangle cut from a corner',
  inLShape((f, v, a, b, c, d, e) => [
    equal(
      f.area(v, a, b, c, d, e),
      minus(times(f.length(b, c), f.length(c, d)), times(f.length(v, a), f.length(v, e))),
    ),
  ]),
  (_, f) => lShapes(wanted(f, 6)),
);

/** The right angles are at B, C and D, and the cut is AE. */
export const cutCornerArea = shortcut(
  'A pentagon with three right angles in a row is a rectangle with a right triangle cut from a corner',
  (f, a, b, c, d, e) => {
    const [width, height] = [f.length(b, c), f.length(c, d)];
    const cut = half(times(minus(width, f.length(d, e)), minus(height, f.length(a, b))));
    return {
      needs: [polygon(a, b, c, d, e), rightAngle(f, a, b, c), rightAngle(f, b, c, d), rightAngle(f, c, d, e)],
      layout: f.layout.isConvex([a, b, c, d, e]),
      gives: [equal(f.area(a, b, c, d, e), minus(times(width, height), cut))],
    };
  },
  (_, f) => wanted(f, 5).flatMap(turns),
);

export const sameHeight = shortcut(
  'Triangles of the same height have areas in the ratio of their bases',
  (f, p, a, b, c, d) => ({
    needs: [polygon(p, a, b), polygon(p, c, d), ...onLine(c, a, b), ...onLine(d, a, b)],
    gives: [equal(over(f.area(p, a, b), f.area(p, c, d)), over(f.length(a, b), f.length(c, d)))],
  }),
  (_, f) =>
    [...Map.groupBy(wanted<Triple>(f, 3).flatMap(turns), ([p, a, b]) => `${p} ${f.lineKey(a, b)}`).values()]
      .flatMap(pairsOf)
      .map(([one, other]) => [...one, ...other.slice(1)]),
);

export const halfParallelogram = shortcut(
  'A diagonal halves the area of a parallelogram',
  (f, a, b, c, d) => ({
    needs: [relation('parallelogram', a, b, c, d)],
    gives: [equal(f.area(a, b, c), half(f.area(a, b, c, d)))],
  }),
  (k, f) =>
    wantedOfKind(k, 'parallelogram')
      .flatMap(turns)
      .filter((corners) => f.hasMeasure('area', corners.slice(0, 3))),
);
