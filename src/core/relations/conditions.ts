import { type Pair, type Quad, sidesOf, type Triple, triplesOf } from '../common/lists.ts';
import { DEGREE } from '../geometry/plane.ts';
import {
  cosineBetween,
  crossProduct,
  dotProduct,
  Formula,
  meanOf,
  offLine,
  opening,
  sineBetween,
  span,
  turnFrom,
} from './formula.ts';

// The few things that relations are made of. Points are indices into the coordinates x₀, y₀, x₁, y₁, …

/** What a condition's deviation is measured in. A `factor` is the logarithm of the ratio of two lengths. */
export const UNITS = {
  collinear: 'distance',
  between: 'distance',
  inLine: 'distance',
  concyclic: 'distance',
  mirrored: 'distance',
  atMean: 'distance',
  onCircle: 'distance',
  tangent: 'distance',
  parallel: 'degrees',
  perpendicular: 'degrees',
  equalAngles: 'degrees',
  angleOf: 'degrees',
  angleOfLines: 'degrees',
  equalLengths: 'factor',
  equalDistances: 'factor',
  proportional: 'factor',
} as const;
export type ConditionKind = keyof typeof UNITS;

export interface Condition {
  kind: ConditionKind;
  points: readonly number[];
  /** It holds exactly where these are zero. A figure is constructed from them. */
  zero: Formula[];
  /** How far drawn points are from meeting it, in the unit of its kind. */
  deviation(x: Float64Array): number;
  /** For a deviation that is a distance: the length that it is small or large against. */
  size?: Formula;
}

export interface CircleInFigure {
  centre: number;
  radius: Formula;
  /** The points that are known to lie on it. */
  points: readonly number[];
}

function ofDistance(kind: ConditionKind, points: readonly number[], size: Formula, ...zero: Formula[]): Condition {
  return { kind, points, zero, size, deviation: (x) => Math.hypot(...zero.map((each) => each.at(x))) };
}

function ofDirection(kind: ConditionKind, points: Quad, sine: Formula): Condition {
  return { kind, points, zero: [sine], deviation: (x) => Math.asin(Math.min(1, Math.abs(sine.at(x)))) / DEGREE };
}

function ofAngle(kind: ConditionKind, points: readonly number[], difference: Formula): Condition {
  return { kind, points, zero: [difference], deviation: (x) => Math.abs(difference.at(x)) / DEGREE };
}

function ofFactor(kind: ConditionKind, points: readonly number[], left: Formula, right: Formula): Condition {
  const deviation = (x: Float64Array): number => {
    const ratio = left.at(x) / right.at(x);
    return ratio < 0 ? Infinity : Math.abs(Math.log(ratio));
  };
  return { kind, points, zero: [left.minus(right)], deviation };
}

export const collinear = (p: number, a: number, b: number): Condition =>
  ofDistance('collinear', [p, a, b], span(a, b), offLine(p, a, b));

/** Its equation is that of `collinear`. The order counts in its deviation, which is the distance from the segment. */
export function between(p: number, a: number, b: number): Condition {
  const line = collinear(p, a, b);
  const beyond = (x: Float64Array): number =>
    Math.min(0, dotProduct(a, p, a, b).at(x), dotProduct(p, b, a, b).at(x)) / span(a, b).at(x);
  return { ...line, kind: 'between', deviation: (x) => Math.hypot(line.deviation(x), beyond(x)) };
}

/** The three may lie in any order, so the deviation is the least height of their triangle. */
export function inLine(a: number, b: number, c: number): Condition {
  const longest = (x: Float64Array): number => Math.max(...sidesOf([a, b, c]).map((side) => span(...side).at(x)));
  const deviation = (x: Float64Array): number => Math.abs(crossProduct(a, b, a, c).at(x)) / longest(x);
  return { kind: 'inLine', points: [a, b, c], zero: [offLine(c, a, b)], deviation };
}

/** C and D see AB under the same directed angle. The deviation is the least way, to first order, that one point must move. */
export function concyclic(...points: Quad): Condition {
  const [a, b, c, d] = points;
  const sine = turnFrom(c, a, c, b)
    .minus(turnFrom(d, a, d, b))
    .sin();
  const deviation = (x: Float64Array): number => {
    const product = (segments: Pair[]): number => segments.reduce((all, ends) => all * span(...ends).at(x), 1);
    const determinant = Math.abs(sine.at(x)) * product(sidesOf([a, c, b, d]));
    return determinant / Math.max(...triplesOf(points).map((corners) => product(sidesOf(corners))));
  };
  return { kind: 'concyclic', points, zero: [sine], deviation };
}

/** P is the mirror image of Q in the line AB. */
export const mirrored = (p: number, q: number, a: number, b: number): Condition =>
  ofDistance(
    'mirrored',
    [p, q, a, b],
    span(p, q),
    offLine(p, a, b).plus(offLine(q, a, b)),
    dotProduct(p, q, a, b).over(span(a, b)),
  );

/** P is the midpoint of two points, or the centroid of more. */
export const atMean = (p: number, points: readonly number[]): Condition =>
  ofDistance(
    'atMean',
    [p, ...points],
    span(...(points.slice(0, 2) as Pair)),
    ...[0, 1].map((axis) => meanOf([p], axis).minus(meanOf(points, axis))),
  );

export const onCircle = (p: number, { centre, radius }: CircleInFigure): Condition =>
  ofDistance('onCircle', [p, centre], radius, span(centre, p).minus(radius));

export const tangent = (a: number, b: number, { centre, radius }: CircleInFigure): Condition =>
  ofDistance('tangent', [a, b, centre], radius, offLine(centre, a, b).abs().minus(radius));

/** Two circles touch if their centres are the sum, or the difference, of their radii apart. */
export const touching = (one: CircleInFigure, other: CircleInFigure, reach: Formula): Condition =>
  ofDistance('tangent', [one.centre, other.centre], one.radius, span(one.centre, other.centre).minus(reach));

export const parallel = (...lines: Quad): Condition => ofDirection('parallel', lines, sineBetween(...lines));

export const perpendicular = (...lines: Quad): Condition =>
  ofDirection('perpendicular', lines, cosineBetween(...lines));

export const angleOf = (angle: Triple, degrees: number): Condition =>
  ofAngle('angleOf', angle, opening(...angle).minus(degrees * DEGREE));

/** The angle between the lines AB and CD, in radians from 0 to π/2. */
export const slantOf = (...lines: Quad): Formula =>
  Formula.of(Math.PI / 2).minus(
    turnFrom(...lines)
      .abs()
      .minus(Math.PI / 2)
      .abs(),
  );

export const angleOfLines = (lines: Quad, degrees: number): Condition =>
  ofAngle('angleOfLines', lines, slantOf(...lines).minus(degrees * DEGREE));

export const equalAngles = (one: Triple, other: Triple): Condition =>
  ofAngle('equalAngles', [...one, ...other], opening(...one).minus(opening(...other)));

/** The angles are equal, and turn the same way from their first ray to their second. */
export const equalTurns = ([a, v, b]: Triple, [c, w, d]: Triple): Condition =>
  ofAngle('equalAngles', [a, v, b, c, w, d], turnFrom(v, a, v, b).minus(turnFrom(w, c, w, d)));

export const equalLengths = (a: number, b: number, c: number, d: number): Condition =>
  ofFactor('equalLengths', [a, b, c, d], span(a, b), span(c, d));

/** The first segment is `ratio` times the second. */
export const proportional = (one: Pair, other: Pair, ratio: Formula | number): Condition =>
  ofFactor('proportional', [...one, ...other], span(...one), span(...other).times(ratio));

/** P is as far from one line as from the other, and on the same hand of both. */
export const equalDistances = (p: number, one: Pair, other: Pair): Condition =>
  ofFactor('equalDistances', [p, ...one, ...other], offLine(p, ...one), offLine(p, ...other));
