import { cornersOf, only, type Pair, pairsOf, type Quad, sidesOf, type Triple, twoTurns } from '../common/lists.ts';
import type { PredicateName } from '../language/predicates.ts';
import {
  atMean,
  between,
  type CircleInFigure,
  type Condition,
  collinear,
  concyclic,
  equalAngles,
  equalDistances,
  equalLengths,
  equalTurns,
  inLine,
  mirrored,
  onCircle,
  parallel,
  perpendicular,
  proportional,
  tangent,
  touching,
} from './conditions.ts';
import { perimeter } from './formula.ts';

// What each relation means in coordinates. Construction, sketches, the audit and the naming of points all use this.

/** What a definition may know of the figure, besides its own arguments. */
export interface Incidences {
  circle(circle: number): CircleInFigure;
  isOn(point: number, a: number, b: number): boolean;
}

/**
 * An argument of a literal. A `line` may be named by any two of its points, and a `segment` only by its ends. With
 * `corners` the literal is itself a polygon, such as `Kite(A, B, C, D)`, and with `points` it lists them in any order.
 */
export type Argument = 'point' | 'line' | 'segment' | 'polygon' | 'corners' | 'points';

export interface Definition {
  /** The literal that states it, where that lists the relation's points in order. */
  literal?: readonly [PredicateName, ...Argument[]];
  /** The ways in which it can hold. Most relations have one. */
  cases(figure: Incidences, ...args: number[]): Condition[][];
}

const just = (...conditions: Condition[]): Condition[][] => [conditions];

function allAlike<Part>(parts: Part[], alike: (part: Part, first: Part) => Condition): Condition[] {
  return parts.slice(1).map((part) => alike(part, parts[0] as Part));
}

const sameLengths = (segments: Pair[]): Condition[] =>
  allAlike(segments, (one, first) => equalLengths(...first, ...one));
const sameDistances = (p: number, corners: number[]): Condition[] =>
  allAlike(sidesOf(corners), (side, first) => equalDistances(p, side, first));
const parallelSides = ([a, b, c, d]: Quad): Condition[] => [parallel(a, b, c, d), parallel(b, c, d, a)];

export function halves(corners: readonly number[]): [number[], number[]] {
  return [corners.slice(0, corners.length / 2), corners.slice(corners.length / 2)];
}

/** Equal angles make triangles similar. Larger polygons need their sides and some diagonals in proportion too. */
function alikeInShape(corners: number[]): Condition[] {
  const [first, second] = halves(corners);
  const angles = cornersOf(first).map((corner, index) => equalAngles(corner, cornersOf(second)[index] as Triple));
  if (first.length === 3) return angles;
  const ratio = perimeter(first).over(perimeter(second));
  const pairs = pairsOf([...first.keys()]).filter(([i, j]) => i === 0 || j - i < 3);
  const ends = (polygon: number[], pair: Pair): Pair => pair.map((index) => polygon[index]) as Pair;
  return [...angles, ...pairs.map((pair) => proportional(ends(first, pair), ends(second, pair), ratio))];
}

/** At a known point of contact the distance alone would be a double root, so there the line is square to the radius. */
function touches(figure: Incidences, index: number, a: number, b: number): Condition {
  const circle = figure.circle(index);
  const contact = only(circle.points.filter((point) => figure.isOn(point, a, b)));
  return contact === undefined ? tangent(a, b, circle) : perpendicular(circle.centre, contact, a, b);
}

/** A relation on a circle has the circle's index as its first argument. */
export const DEFINITIONS = {
  between: { literal: ['PointLiesOnLine', 'point', 'segment'], cases: (_, p, a, b) => just(between(p, a, b)) },
  /** P, A, B, in any order on their line. */
  collinear: { cases: (_, p, a, b) => just(collinear(p, a, b)) },
  /** Like `collinear`, but a derivation can show it, where that one is what the figure has from the start. */
  inLine: {
    literal: ['Collinear', 'points'],
    cases: (_, ...points) => [
      cornersOf(points)
        .slice(1, -1)
        .map((three) => inLine(...three)),
    ],
  },
  concyclic: {
    literal: ['Concyclic', 'points'],
    cases: (_, a, b, c, ...others) => [others.map((point) => concyclic(a, b, c, point))],
  },
  reflection: {
    literal: ['IsReflectionOf', 'point', 'point', 'line'],
    cases: (_, p, q, a, b) => just(mirrored(p, q, a, b)),
  },
  onCircle: { cases: (figure, circle, p) => just(onCircle(p, figure.circle(circle))) },
  /** Corners of a polygon that is neither flat nor crossed. That takes inequalities, and no equation. */
  polygon: { cases: () => just() },
  parallel: { literal: ['Parallel', 'line', 'line'], cases: (_, a, b, c, d) => just(parallel(a, b, c, d)) },
  perpendicular: {
    literal: ['Perpendicular', 'line', 'line'],
    cases: (_, a, b, c, d) => just(perpendicular(a, b, c, d)),
  },
  midpoint: { literal: ['IsMidpointOf', 'point', 'segment'], cases: (_, m, a, b) => just(atMean(m, [a, b])) },
  /** The ray VP halves the angle AVB. */
  bisects: { cases: (_, p, a, v, b) => just(equalTurns([a, v, p], [p, v, b])) },
  perpendicularBisector: {
    literal: ['IsPerpendicularBisectorOf', 'line', 'segment'],
    cases: (_, p, q, a, b) => just(equalLengths(p, a, p, b), equalLengths(q, a, q, b)),
  },
  similar: { literal: ['Similar', 'polygon', 'polygon'], cases: (_, ...corners) => [alikeInShape(corners)] },
  congruent: {
    literal: ['Congruent', 'polygon', 'polygon'],
    cases(_, ...corners) {
      const [first, second] = halves(corners).map((polygon) => polygon.slice(0, 2)) as [Pair, Pair];
      return just(...alikeInShape(corners), equalLengths(...first, ...second));
    },
  },
  parallelogram: { literal: ['Parallelogram', 'corners'], cases: (_, a, b, c, d) => [parallelSides([a, b, c, d])] },
  rectangle: {
    literal: ['Rectangle', 'corners'],
    cases: (_, a, b, c, d) => just(...parallelSides([a, b, c, d]), perpendicular(a, b, b, c)),
  },
  rhombus: {
    literal: ['Rhombus', 'corners'],
    cases: (_, a, b, c, d) => just(...parallelSides([a, b, c, d]), equalLengths(a, b, b, c)),
  },
  square: {
    literal: ['Square', 'corners'],
    cases: (_, a, b, c, d) => just(...parallelSides([a, b, c, d]), perpendicular(a, b, b, c), equalLengths(a, b, b, c)),
  },
  trapezoid: {
    literal: ['Trapezoid', 'corners'],
    cases: (_, ...corners) => twoTurns(corners as Quad).map((turn) => [parallel(...turn)]),
  },
  kite: {
    literal: ['Kite', 'corners'],
    cases: (_, ...corners) =>
      twoTurns(corners as Quad).map(([a, b, c, d]) => [equalLengths(a, b, a, d), equalLengths(c, b, c, d)]),
  },
  isosceles: {
    literal: ['Isosceles', 'polygon'],
    cases: (_, ...corners) =>
      corners.length === 4
        ? twoTurns(corners as Quad).map(([a, b, c, d]) => [parallel(a, b, c, d), equalTurns([b, a, d], [c, b, a])])
        : cornersOf(corners).map(([a, v, b]) => [equalLengths(v, a, v, b)]),
  },
  equilateral: { literal: ['Equilateral', 'polygon'], cases: (_, ...corners) => [sameLengths(sidesOf(corners))] },
  regular: {
    literal: ['Regular', 'polygon'],
    cases: (_, ...corners) => just(...sameLengths(sidesOf(corners)), ...allAlike(cornersOf(corners), equalTurns)),
  },
  right: {
    literal: ['Right', 'polygon'],
    cases: (_, ...corners) => cornersOf(corners).map(([a, v, b]) => [perpendicular(v, a, v, b)]),
  },
  centroid: { literal: ['IsCentroidOf', 'point', 'polygon'], cases: (_, p, ...corners) => just(atMean(p, corners)) },
  incentre: { literal: ['IsIncenterOf', 'point', 'polygon'], cases: (_, p, ...corners) => [sameDistances(p, corners)] },
  circumcentre: {
    literal: ['IsCircumcenterOf', 'point', 'polygon'],
    cases: (_, p, ...corners) => [sameLengths(corners.map((corner) => [p, corner]))],
  },
  orthocentre: {
    literal: ['IsOrthocenterOf', 'point', 'polygon'],
    cases: (_, p, a, b, c) => just(perpendicular(a, p, b, c), perpendicular(b, p, c, a)),
  },
  midsegment: {
    literal: ['IsMidsegmentOf', 'segment', 'polygon'],
    cases(figure, p, q, ...corners) {
      const sidesFor = (end: number): Pair[] => {
        const own = sidesOf(corners).filter(([a, b]) => figure.isOn(end, a, b));
        return own.length > 0 ? own : sidesOf(corners);
      };
      return sidesFor(p).flatMap((first) =>
        sidesFor(q)
          .filter((second) => new Set([...first, ...second]).size === corners.length)
          .map((second) => [atMean(p, first), atMean(q, second)]),
      );
    },
  },
  tangent: { cases: (figure, circle, a, b) => just(touches(figure, circle, a, b)) },
  /** The circle, and then the corners of a polygon whose sides touch it. */
  circumscribed: {
    cases: (figure, circle, ...corners) =>
      just(
        ...sidesOf(corners).map(([a, b]) => touches(figure, circle, a, b)),
        ...sameDistances(figure.circle(circle).centre, corners),
      ),
  },
  tangentCircles: {
    cases(figure, first, second) {
      const [one, other] = [figure.circle(first), figure.circle(second)];
      const contact = only(one.points.filter((point) => other.points.includes(point)));
      if (contact !== undefined) return just(collinear(contact, one.centre, other.centre));
      const reaches = [one.radius.plus(other.radius), one.radius.minus(other.radius).abs()];
      return reaches.map((reach) => [touching(one, other, reach)]);
    },
  },
} as const satisfies Record<string, Definition>;

export type RelationName = keyof typeof DEFINITIONS;

export const definitionOf = (name: RelationName): Definition => DEFINITIONS[name];

const BY_PREDICATE = new Map(
  (Object.keys(DEFINITIONS) as RelationName[]).flatMap((name) => {
    const [predicate, ...takes] = definitionOf(name).literal ?? [];
    return predicate ? [[predicate, { name, takes }]] : [];
  }),
);

/** The relation that a predicate states of its arguments' points, if there is one. */
export function relationStatedBy(predicate: PredicateName): { name: RelationName; takes: Argument[] } | undefined {
  return BY_PREDICATE.get(predicate);
}
