export type Vector = [x: number, y: number];

export const DEGREE = Math.PI / 180;

export function polar(length: number, degrees: number, [x, y]: Vector = [0, 0]): Vector {
  return [x + length * Math.cos(degrees * DEGREE), y + length * Math.sin(degrees * DEGREE)];
}

export function between([ax, ay]: Vector, [bx, by]: Vector, share = 0.5): Vector {
  return [ax + (bx - ax) * share, ay + (by - ay) * share];
}

export function distance([ax, ay]: Vector, [bx, by]: Vector): number {
  return Math.hypot(bx - ax, by - ay);
}

/** In degrees. */
export function heading([ax, ay]: Vector, [bx, by]: Vector): number {
  return Math.atan2(by - ay, bx - ax) / DEGREE;
}

/** The shorter turn from one heading to another, between -180 and 180. */
export function turn(from: number, to: number): number {
  return ((((to - from) % 360) + 540) % 360) - 180;
}

/** Where the line through `a` and `b` meets the line through `c` and `d`. */
export function crossing(a: Vector, b: Vector, c: Vector, d: Vector): Vector {
  const side = ([x, y]: Vector): number => (d[0] - c[0]) * (y - c[1]) - (d[1] - c[1]) * (x - c[0]);
  return between(a, b, side(a) / (side(a) - side(b)));
}

/** The apex of a triangle on the base from the origin to (`base`, 0), with these base angles. */
export function apex(base: number, left: number, right: number): Vector {
  return crossing([0, 0], polar(1, left), [base, 0], polar(1, 180 - right, [base, 0]));
}
