import { type Pair, type Quad, sidesOf, type Triple } from '../../common/lists.ts';
import {
  cosineBetween,
  crossProduct,
  dotProduct,
  Formula,
  offLine as height,
  sineBetween,
  span,
  total,
  turnFrom,
  unknown,
} from '../construction/formula.ts';
import type { Constraint } from './sketch.ts';

const RADIAN = Math.PI / 180;
/** How far inside a region a point must be, so that a sketch leaves no doubt. */
const CLEARANCE = 0.05;

const zero = (points: readonly number[], formula: Formula): Constraint => ({ points, formula });
const positive = (points: readonly number[], formula: Formula): Constraint => ({ points, formula, least: CLEARANCE });
const signOf = (formula: Formula): Formula => formula.over(formula.abs());
const opening = ([a, v, b]: Triple): Formula => turnFrom(v, a, v, b).abs();

export const collinear = (a: number, p: number, b: number): Constraint => zero([a, p, b], height(p, a, b));
export const parallel = (...lines: Quad): Constraint => zero(lines, sineBetween(...lines));
export const perpendicular = (...lines: Quad): Constraint => zero(lines, cosineBetween(...lines));

export function inRatio([a, b]: Pair, [c, d]: Pair, ratio = 1): Constraint {
  return zero([a, b, c, d], span(a, b).minus(span(c, d).times(ratio)).over(Math.hypot(1, ratio)));
}

/** Seen from A, the point lies in the direction of B. */
export const ahead = (a: number, point: number, b: number): Constraint =>
  positive([a, point, b], dotProduct(a, b, a, point).over(span(a, b)));

/** On the polygon's side of one of its edges. */
export function inside(corners: readonly number[], point: number, [a, b]: Pair): Constraint {
  const first = corners[0] as number;
  const area = total(
    sidesOf(corners)
      .slice(1, -1)
      .map(([p, q]) => crossProduct(first, p, first, q)),
  );
  return positive([...corners, point], height(point, a, b).times(signOf(area)));
}

/** The polygon runs counterclockwise on an image, and all of it can be seen from its first corner. */
export function fansOut([first, ...others]: readonly number[]): Constraint[] {
  return sidesOf(others)
    .slice(0, -1)
    .map(([a, b]) => positive([first as number, a, b], height(first as number, b, a)));
}

/** The point is clearly off the line AB, on either side. */
export const offLine = (a: number, b: number, p: number): Constraint => positive([a, b, p], height(p, a, b).abs());

/** Each sketch meets one of these, chosen at random. */
export const oneOf = (options: readonly (Constraint | Constraint[])[]): Constraint => ({
  points: options.flat().flatMap(({ points }) => points),
  formula: Formula.of(0),
  options: options.map((each) => [each].flat()),
});

/** P and Q lie on the same side of the line AB. */
export const onSameSide = (a: number, b: number, p: number, q: number): Constraint =>
  positive([a, b, p, q], height(p, a, b).times(signOf(height(q, a, b))));

export const angleOf = (angle: Triple, degrees: number): Constraint =>
  zero(angle, opening(angle).minus(degrees * RADIAN));

export const anglesInRatio = (angle: Triple, other: Triple, ratio = 1): Constraint =>
  zero([...angle, ...other], opening(angle).minus(opening(other).times(ratio)));

export const centreOf = (point: number, corners: readonly number[]): Constraint[] =>
  [0, 1].map((axis) =>
    zero(
      [point, ...corners],
      total(corners.map((p) => unknown(2 * p + axis)))
        .over(corners.length)
        .minus(unknown(2 * point + axis)),
    ),
  );

export const equidistant = (point: number, one: Pair, other: Pair): Constraint =>
  zero(
    [point, ...one, ...other],
    height(point, ...one)
      .abs()
      .minus(height(point, ...other).abs()),
  );
