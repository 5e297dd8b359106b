import type { Pair, Quad, Triple } from '../../common/lists.ts';
import { sidesOf } from '../../common/lists.ts';
import { cross, distance, opening, type Sketch, signedArea, turn, xOf, yOf } from './layout.ts';
import type { Constraint } from './sketch.ts';

const RADIAN = Math.PI / 180;
/** How far inside a region a point must be, so that a sketch leaves no doubt. */
const CLEARANCE = 0.05;

const zero = (points: readonly number[], error: Constraint['error']): Constraint => ({ points, error });
const positive = (points: readonly number[], size: Constraint['error']): Constraint =>
  zero(points, (s) => Math.max(0, CLEARANCE - size(s)));
const height = (s: Sketch, a: number, b: number, p: number): number => cross(s, a, b, p) / distance(s, a, b);

export const collinear = (a: number, p: number, b: number): Constraint => zero([a, p, b], (s) => height(s, a, b, p));
export const parallel = (...lines: Quad): Constraint => zero(lines, (s) => Math.sin(turn(s, ...lines) * RADIAN));
export const perpendicular = (...lines: Quad): Constraint => zero(lines, (s) => Math.cos(turn(s, ...lines) * RADIAN));

export function inRatio([a, b]: Pair, [c, d]: Pair, ratio = 1): Constraint {
  const norm = Math.hypot(1, ratio);
  return zero([a, b, c, d], (s) => (distance(s, a, b) - ratio * distance(s, c, d)) / norm);
}

/** Seen from A, the point lies in the direction of B. */
export const ahead = (a: number, point: number, b: number): Constraint =>
  positive([a, point, b], (s) => distance(s, a, point) * Math.cos(turn(s, a, b, a, point) * RADIAN));

/** On the polygon's side of one of its edges. */
export const inside = (corners: readonly number[], point: number, [a, b]: Pair): Constraint =>
  positive([...corners, point], (s) => height(s, a, b, point) * Math.sign(signedArea(s, corners)));

/** The polygon runs counterclockwise on an image, and all of it can be seen from its first corner. */
export function fansOut(corners: readonly number[]): Constraint {
  const triangles = sidesOf(corners).slice(1, -1);
  return positive(corners, (s) => Math.min(...triangles.map(([a, b]) => -height(s, a, b, corners[0] as number))));
}

/** The point is clearly off the line AB, on either side. */
export const offLine = (a: number, b: number, p: number): Constraint =>
  positive([a, b, p], (s) => Math.abs(height(s, a, b, p)));

/** Each sketch meets one of these, chosen at random. */
export const oneOf = (options: readonly Constraint[]): Constraint => ({
  points: options.flatMap(({ points }) => points),
  error: () => 0,
  options,
});

/** P and Q lie on the same side of the line AB. */
export const onSameSide = (a: number, b: number, p: number, q: number): Constraint =>
  positive([a, b, p, q], (s) => height(s, a, b, p) * Math.sign(height(s, a, b, q)));

export const angleOf = (angle: Triple, degrees: number): Constraint =>
  zero(angle, (s) => (opening(s, ...angle) - degrees) * RADIAN);

export const anglesInRatio = (angle: Triple, other: Triple, ratio = 1): Constraint =>
  zero([...angle, ...other], (s) => (opening(s, ...angle) - ratio * opening(s, ...other)) * RADIAN);

export const centreOf = (point: number, corners: readonly number[]): Constraint[] =>
  [xOf, yOf].map((axis) =>
    zero(
      [point, ...corners],
      (s) => corners.reduce((total, p) => total + axis(s, p), 0) / corners.length - axis(s, point),
    ),
  );

export const equidistant = (point: number, one: Pair, other: Pair): Constraint =>
  zero([point, ...one, ...other], (s) => Math.abs(height(s, ...one, point)) - Math.abs(height(s, ...other, point)));
