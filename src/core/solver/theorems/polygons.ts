import { cornersOf, cycleKey, type Pair, sidesOf, turns, uniqueBy } from '../../common/lists.ts';
import { halves } from '../../relations/definitions.ts';
import { applyOperator, type Expression, minus, over, signedSum, sin, sum, tan, times } from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { allEqual, type Instance, onCircle, perDrawing, polygon, property, type Theorem } from './theorem.ts';

/** Undefined where the layout does not show which corners are reflex. */
function interiorAngles(f: Figure, corners: readonly number[]): Expression[] | undefined {
  const reflex = f.layout.reflexCorners(corners);
  return (
    reflex && cornersOf(corners).map((corner, i) => (reflex[i] ? minus(360, f.angle(...corner)) : f.angle(...corner)))
  );
}

/** The corners and then the sizes of their angles, if all are known. */
export function withAngles(k: Knowledge, corners: readonly number[]): number[][] {
  const sizes = cornersOf(corners).map((corner) => k.value(k.figure.angle(...corner)) ?? Number.NaN);
  return sizes.some(Number.isNaN) ? [] : [[...corners, ...sizes]];
}

/** A statement about a polygon with given angles, in terms of its sides and the direction of each, in degrees. */
export function byDirections(
  f: Figure,
  args: number[],
  gives: (corners: number[], sides: { length: Expression; direction: number }[]) => Claim[],
): Instance {
  const [corners, sizes] = halves(args);
  const reflex = f.layout.reflexCorners(corners);
  let direction = 0;
  const sides = sideLengths(f, corners).map((length, i) => {
    direction += i === 0 ? 0 : (reflex?.[i] ? -1 : 1) * (180 - (sizes[i] as number));
    return { length, direction };
  });
  return {
    needs: [
      polygon(...corners),
      ...cornersOf(corners).map((corner, i) => equal(f.angle(...corner), sizes[i] as number)),
    ],
    layout: reflex !== undefined,
    gives: gives(corners, sides),
  };
}

export const sideLengths = (f: Figure, corners: readonly number[]): Expression[] =>
  sidesOf(corners).map((side) => f.length(...side));

export const allPolygons = perDrawing((drawing) => {
  // With more lines than points a figure has a great many cycles, and its smaller polygons say what the outline would.
  const isSparse = drawing === drawing.original && drawing.lines.length <= drawing.figure.points.length + 1;
  const outline = isSparse ? (drawing.outline() ?? []) : [];
  return uniqueBy([...drawing.polygons(), ...(outline.length > 3 ? [outline] : [])], cycleKey);
});

export const polygonAngleSum: Theorem = {
  name: 'Polygon angle sum',
  stage: 'figure',
  state(f, ...corners) {
    const angles = interiorAngles(f, corners);
    return {
      needs: [polygon(...corners)],
      layout: angles !== undefined,
      gives: [equal(sum(...(angles ?? [])), 180 * (corners.length - 2))],
    };
  },
  match: allPolygons,
};

export const polygonClosure: Theorem = {
  name: 'The sides of a polygon close up',
  stage: 'law',
  isTrigonometric: true,
  state: (f, ...args) =>
    byDirections(f, args, (_, sides) =>
      (['CosOf', 'SinOf'] as const).map((ratio) => {
        const going = (sign: number): Expression =>
          signedSum(
            sides.map(({ length, direction }) => [Math.max(0, sign * applyOperator(ratio, [direction])), length]),
          );
        return equal(going(1), going(-1));
      }),
    ),
  match: (k) => allPolygons(k).flatMap((corners) => withAngles(k, corners)),
};

export const perimeter: Theorem = {
  name: 'Definition of perimeter',
  stage: 'basic',
  state: (f, ...corners) => ({
    needs: [],
    gives: [equal(f.ofPolygon('perimeter', corners), sum(...sideLengths(f, corners)))],
  }),
  match: (_, f) => f.mentioned('perimeter').map(({ points }) => points),
};

export const equilateralSides = property('Sides of an equilateral polygon', 'equilateral', (f, ...corners) =>
  allEqual(sideLengths(f, corners)),
);

export const regularPolygon = property('Properties of a regular polygon', 'regular', (f, ...corners) => [
  ...allEqual(sideLengths(f, corners)),
  ...cornersOf(corners).map((corner) => equal(f.angle(...corner), 180 - 360 / corners.length)),
]);

export const regularDiagonal: Theorem = {
  name: 'Diagonal of a regular polygon',
  stage: 'ratio',
  state(f, steps, ...corners) {
    const [a, b] = corners as Pair;
    const [end, unit] = [corners[steps] as number, 180 / corners.length];
    return {
      needs: [relation('regular', ...corners)],
      gives: [
        equal(f.length(a, end), times(over(sin(steps * unit), sin(unit)), f.length(a, b))),
        equal(f.angle(b, a, end), (steps - 1) * unit),
      ],
    };
  },
  *match(k) {
    for (const corners of k.all('regular').flatMap(turns)) {
      for (let steps = 2; steps < corners.length - 1; steps++) {
        if (k.drawing.joins(corners[0] as number, corners[steps] as number)) yield [steps, ...corners];
      }
    }
  },
};

export const regularCentre: Theorem = {
  name: 'Centre of a regular polygon',
  stage: 'basic',
  state(f, o, ...corners) {
    const halfAngle = 180 / corners.length;
    return {
      needs: [relation('regular', ...corners), relation('circumcentre', o, ...corners)],
      gives: sidesOf(corners).flatMap(([a, b]) => [
        equal(f.angle(a, o, b), 2 * halfAngle),
        equal(f.angle(o, a, b), 90 - halfAngle),
        equal(f.angle(o, b, a), 90 - halfAngle),
        equal(f.length(a, b), times(2, sin(halfAngle), f.length(o, a))),
        equal(f.length(a, b), times(2, tan(halfAngle), f.distance(o, a, b))),
      ]),
    };
  },
  match: (k) => k.all('circumcentre'),
};

export const centreOfCircumcircle: Theorem = {
  name: 'Centre of the circumscribed circle',
  stage: 'basic',
  state: (f, circle, ...corners) => ({
    needs: onCircle(circle, ...corners),
    gives: [relation('circumcentre', f.circle(circle).centre, ...corners)],
  }),
  match: (k, f) => k.all('regular').flatMap((corners) => f.circles.map((_, circle) => [circle, ...corners])),
};

export const centreOfIncircle: Theorem = {
  name: 'Centre of the inscribed circle',
  stage: 'basic',
  state: (f, circle, ...corners) => ({
    needs: [relation('regular', ...corners), relation('circumscribed', circle, ...corners)],
    gives: [relation('circumcentre', f.circle(circle).centre, ...corners)],
  }),
  match: (k) => k.all('circumscribed'),
};

export const regularBySidesAndAngles: Theorem = {
  name: 'Definition of a regular polygon',
  stage: 'ratio',
  state: (f, ...corners) => ({
    needs: [
      ...allEqual(sideLengths(f, corners)).slice(1),
      ...allEqual(cornersOf(corners).map((corner) => f.angle(...corner))).slice(1),
    ],
    layout: f.layout.isConvex(corners),
    gives: [relation('regular', ...corners)],
  }),
  match: (k) => k.drawing.declared,
};
