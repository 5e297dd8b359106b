// The sample's figures are written with pairs and degrees. These put the studio's own geometry into that form.
import * as plane from '../../src/core/geometry/plane.ts';

export type Vector = [x: number, y: number];

export const { DEGREE } = plane;

const at = ([x, y]: Vector): plane.Position => ({ x, y });
const pair = ({ x, y }: plane.Position): Vector => [x, y];

export function polar(length: number, degrees: number, origin: Vector = [0, 0]): Vector {
  return pair(plane.polar(at(origin), length, degrees * DEGREE));
}

export function between(a: Vector, b: Vector, share = 0.5): Vector {
  return pair(plane.along({ from: at(a), to: at(b) }, share));
}

export function distance(a: Vector, b: Vector): number {
  return plane.distance(at(a), at(b));
}

/** Where the line through `a` and `b` meets the line through `c` and `d`. */
export function crossing(a: Vector, b: Vector, c: Vector, d: Vector): Vector {
  return pair(plane.crossings({ from: at(a), to: at(b) }, { from: at(c), to: at(d) })[0] as plane.Position);
}

/** The apex of a triangle on the base from the origin to (`base`, 0), with these base angles. */
export function apex(base: number, left: number, right: number): Vector {
  return crossing([0, 0], polar(1, left), [base, 0], polar(1, 180 - right, [base, 0]));
}
