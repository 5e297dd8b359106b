import { type Pair, sidesOf } from '../../common/lists.ts';
import type { Condition } from '../../relations/conditions.ts';
import { dotProduct, doubleArea, Formula, offLine as height, span } from '../../relations/formula.ts';
import type { Constraint } from './sketch.ts';

/** How far inside a region a point must be, so that a sketch leaves no doubt. */
const CLEARANCE = 0.05;

const positive = (points: readonly number[], formula: Formula): Constraint => ({ points, formula, least: CLEARANCE });
const signOf = (formula: Formula): Formula => formula.over(formula.abs());

/** `others` are further points that may move to meet it. */
export const meeting = ({ points, zero }: Condition, ...others: number[]): Constraint[] =>
  zero.map((formula) => ({ points: [...points, ...others], formula }));

/** Seen from A, the point lies in the direction of B. */
export const ahead = (a: number, point: number, b: number): Constraint =>
  positive([a, point, b], dotProduct(a, b, a, point).over(span(a, b)));

/** On the polygon's side of one of its edges. */
export const inside = (corners: readonly number[], point: number, [a, b]: Pair): Constraint =>
  positive([...corners, point], height(point, a, b).times(signOf(doubleArea(corners))));

/** The polygon runs counterclockwise on an image, and all of it can be seen from its first corner. */
export function fansOut([first, ...others]: readonly number[]): Constraint[] {
  return sidesOf(others)
    .slice(0, -1)
    .map(([a, b]) => positive([first as number, a, b], height(first as number, b, a)));
}

/** The point is clearly off the line AB, on either side. */
export const clearOfLine = (a: number, b: number, p: number): Constraint => positive([a, b, p], height(p, a, b).abs());

/** Each sketch meets one of these, chosen at random. */
export const oneOf = (options: readonly Constraint[][]): Constraint => ({
  points: options.flat().flatMap(({ points }) => points),
  formula: Formula.of(0),
  options,
});

/** P and Q lie on the same side of the line AB. */
export const onSameSide = (a: number, b: number, p: number, q: number): Constraint =>
  positive([a, b, p, q], height(p, a, b).times(signOf(height(q, a, b))));
