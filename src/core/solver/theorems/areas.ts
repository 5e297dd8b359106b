import {
  cornersOf,
  type Pair,
  pairsOf,
  type Quad,
  sidesOf,
  type Triple,
  turns,
  turnsAndFlips,
  twoTurns,
} from '../../common/lists.ts';
import type { RelationName } from '../../relations/definitions.ts';
import {
  applyOperator,
  type Expression,
  half,
  minus,
  over,
  root,
  signedSum,
  squared,
  sum,
  tan,
  times,
} from '../algebra/expression.ts';
import { type Claim, equal, relation } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';
import { byDirections, sideLengths, withAngles } from './polygons.ts';
import { between, parallel, polygon, property, rightAngle, type Theorem } from './theorem.ts';
import { asTrapezoids, inTrapezoid } from './trapezoids.ts';

/** No polygon is cut further once this many areas are spoken of. */
const MAX_AREAS = 40;

/** The polygons whose area a literal or a theorem has spoken of. */
export function wanted<Corners extends readonly number[] = readonly number[]>(f: Figure, count?: number): Corners[] {
  const polygons = f.mentioned('area').map(({ points }) => points as Corners);
  return polygons.filter((corners) => count === undefined || corners.length === count);
}

const stillWanted = (k: Knowledge, count?: number): (readonly number[])[] =>
  wanted(k.figure, count).filter((corners) => !k.isKnown(k.figure.area(...corners)));

export const wantedOfKind = (k: Knowledge, kind: RelationName): Quad[] =>
  wanted<Quad>(k.figure).filter((corners) => k.has(relation(kind, ...corners)));

const hasArea = (f: Figure, corners: readonly number[], area: Expression): Claim[] => [equal(f.area(...corners), area)];

export const rightTriangleArea: Theorem = {
  name: 'Area of a right triangle',
  stage: 'basic',
  state: (f, a, b, c) => ({
    needs: [rightAngle(f, b, a, c)],
    gives: hasArea(f, [a, b, c], half(times(f.length(a, b), f.length(a, c)))),
  }),
  match: (_, f) => wanted<Triple>(f, 3).flatMap(turns),
};

export const triangleArea: Theorem = {
  name: 'Area of a triangle',
  stage: 'basic',
  state: (f, a, b, c) => ({
    needs: [polygon(a, b, c)],
    gives: hasArea(f, [a, b, c], half(times(f.length(b, c), f.distance(a, b, c)))),
  }),
  match: rightTriangleArea.match,
};

export const heron: Theorem = {
  name: "Heron's formula",
  stage: 'ratio',
  state(f, ...corners) {
    const sides = sideLengths(f, corners);
    const s = half(sum(...sides));
    return {
      needs: [polygon(...corners)],
      gives: hasArea(f, corners, root(times(s, ...sides.map((side) => minus(s, side))))),
    };
  },
  match: (k, f) =>
    stillWanted(k, 3).filter((corners) => {
      const sides = sideLengths(f, corners).map((side) => k.value(side) ?? Number.NaN);
      return 2 * Math.max(...sides) < sides.reduce((total, side) => total + side);
    }),
};

export const rectangleArea: Theorem = {
  name: 'Area of a rectangle',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [relation('rectangle', a, b, c, d)],
    gives: hasArea(f, [a, b, c, d], times(f.length(a, b), f.length(b, c))),
  }),
  match: (k) => wantedOfKind(k, 'rectangle'),
};

export const parallelogramArea: Theorem = {
  name: 'Area of a parallelogram',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [relation('parallelogram', a, b, c, d)],
    gives: hasArea(f, [a, b, c, d], times(f.length(a, b), f.distance(d, a, b))),
  }),
  match: (k) => wantedOfKind(k, 'parallelogram').flatMap(k.keepsAlternatives ? turnsAndFlips : twoTurns),
};

export const trapezoidArea: Theorem = {
  name: 'Area of a trapezoid',
  stage: 'basic',
  state: inTrapezoid((f, a, b, c, d) => ({
    gives: hasArea(f, [a, b, c, d], times(half(sum(f.length(a, b), f.length(c, d))), f.distance(d, a, b))),
  })),
  match: (k, f) => asTrapezoids(k, wanted<Quad>(f, 4).flatMap(twoTurns)),
};

export const trapezoidHeight: Theorem = {
  name: 'Height of a trapezoid',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [relation('trapezoid', a, b, c, d), parallel(a, b, c, d)],
    gives: [equal(f.ofPolygon('height', [a, b, c, d]), f.distance(d, a, b))],
  }),
  match: (k, f) =>
    k.all<Quad>('trapezoid').flatMap((corners) => (f.hasMeasure('height', corners) ? turns(corners) : [])),
};

/** These shapes have the same height on every side, so no base needs to be named. */
export const equilateralHeight: Theorem = {
  name: 'Height of a rhombus or an equilateral triangle',
  stage: 'basic',
  state(f, ...corners) {
    const [a, b, c] = corners as Triple;
    const height = f.ofPolygon('height', corners);
    const area = times(f.length(a, b), height);
    return {
      needs: [relation(corners.length === 3 ? 'regular' : 'rhombus', ...corners)],
      gives: [equal(height, f.distance(c, a, b)), ...hasArea(f, corners, corners.length === 3 ? half(area) : area)],
    };
  },
  match: (_, f) => f.mentioned('height').map(({ points }) => points),
};

export const baseTimesHeight: Theorem = {
  name: 'Area from base and height',
  stage: 'basic',
  state(f, ...corners) {
    const area = times(f.ofPolygon('base', corners), f.ofPolygon('height', corners));
    return corners.length === 3
      ? { needs: [polygon(...corners)], gives: hasArea(f, corners, half(area)) }
      : { needs: [relation('parallelogram', ...corners)], gives: hasArea(f, corners, area) };
  },
  match: (_, f) => f.mentioned('base').flatMap(({ points }) => (f.hasMeasure('height', points) ? [points] : [])),
};

export const perpendicularDiagonalsArea: Theorem = {
  name: 'Area from perpendicular diagonals',
  stage: 'basic',
  state: (f, a, b, c, d) => ({
    needs: [polygon(a, b, c, d), relation('perpendicular', a, c, b, d)],
    gives: hasArea(f, [a, b, c, d], half(times(f.length(a, c), f.length(b, d)))),
  }),
  match: (k, f) => wanted<Quad>(f, 4).filter(([a, b, c, d]) => k.has(relation('perpendicular', a, c, b, d))),
};

export const regularArea: Theorem = {
  name: 'Area of a regular polygon',
  stage: 'basic',
  state(f, ...corners) {
    const side = f.length(...(corners as Pair));
    const area = over(times(corners.length, squared(side)), times(4, tan(180 / corners.length)));
    return { needs: [relation('regular', ...corners)], gives: hasArea(f, corners, area) };
  },
  match: (k) =>
    wantedOfKind(k, 'regular')
      .filter((corners) => corners.length !== 4)
      .flatMap((corners) => (k.keepsAlternatives ? turns(corners) : [corners])),
};

export const circumscribedArea = property(
  'Area from the inscribed circle',
  'circumscribed',
  (f, circle, ...corners) => hasArea(f, corners, half(times(f.radius(circle), sum(...sideLengths(f, corners))))),
  'ratio',
);

export const areaFromSidesAndAngles: Theorem = {
  name: 'Area from sides and angles',
  stage: 'law',
  state: (f, ...args) =>
    byDirections(f, args, (corners, sides) => {
      const parts = pairsOf(sides.slice(0, -1)).map(
        ([one, other]) =>
          [applyOperator('SinOf', [other.direction - one.direction]), times(one.length, other.length)] as const,
      );
      return hasArea(f, corners, half(signedSum(parts)));
    }),
  match: (k, f) => wanted(f).flatMap((corners) => (corners.length > 3 ? withAngles(k, corners) : [])),
};

/**
 * The cut runs from the first corner to the corner at `index`. Either may be a point on a side of the whole.
 * A cut that runs outside makes a piece to subtract.
 */
export const areaAddition: Theorem = {
  name: 'Area addition',
  stage: 'law',
  state(f, index, ...boundary) {
    const whole = f.withoutStraightCorners(boundary);
    const first = f.withoutStraightCorners(boundary.slice(0, index + 1));
    const second = f.withoutStraightCorners([...boundary.slice(index), boundary[0] as number]);
    const signs = [first, second].map((piece) => (piece.length > 2 ? f.layout.agreement(piece, whole) : 0));
    const layout = !signs.includes(0) && [first, second].every((piece) => f.layout.reflexCorners(piece));
    const straight = cornersOf(boundary).filter((corner) => f.between(...corner));
    return {
      needs: [...straight.map((corner) => between(...corner)), polygon(...first), polygon(...second)],
      layout,
      gives: layout
        ? hasArea(f, whole, signedSum(signs.map((sign, i) => [sign, f.area(...(i === 0 ? first : second))])))
        : [],
    };
  },
  *match(k, f) {
    for (const corners of stillWanted(k).length > 0 ? wanted(f) : []) {
      const boundary = sidesOf(corners).flatMap(([a, b]) => [a, ...inOrder(f, a, f.pointsBetween(a, b))]);
      for (const [p, q] of pairsOf(boundary)) {
        if (!k.drawing.joins(p, q) || sidesOf(corners).some(([a, b]) => f.isOn(p, a, b) && f.isOn(q, a, b))) continue;
        const kept = boundary.filter((point) => point === p || point === q || corners.includes(point));
        const fromP = turns(kept)[kept.indexOf(p)] as number[];
        if (f.mentioned('area').length < MAX_AREAS) yield [fromP.indexOf(q), ...fromP];
      }
    }
  },
};

function inOrder(f: Figure, from: number, points: readonly number[]): number[] {
  return points.toSorted((p, q) => (f.between(from, p, q) ? -1 : 1));
}
