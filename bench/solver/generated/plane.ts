export type Point = readonly [number, number];

export const DEGREE = Math.PI / 180;

export const add = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const sub = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const scaled = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const wedge = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
export const length = (a: Point, b: Point): number => Math.hypot(...sub(a, b));
export const along = (a: Point, b: Point, share = 0.5): Point => add(a, scaled(sub(b, a), share));
export const normal = ([x, y]: Point): Point => [-y, x];

export function polar(radius: number, degrees: number, centre: Point = [0, 0]): Point {
  return add(centre, [radius * Math.cos(degrees * DEGREE), radius * Math.sin(degrees * DEGREE)]);
}

export function angle(a: Point, vertex: Point, b: Point): number {
  const [u, v] = [sub(a, vertex), sub(b, vertex)];
  return Math.abs(Math.atan2(wedge(u, v), dot(u, v))) / DEGREE;
}

export function meet(a: Point, b: Point, c: Point, d: Point): Point {
  return along(a, b, wedge(sub(c, a), sub(d, c)) / wedge(sub(b, a), sub(d, c)));
}

export function foot(p: Point, a: Point, b: Point): Point {
  return along(a, b, dot(sub(p, a), sub(b, a)) / length(a, b) ** 2);
}

export const sides = (corners: readonly Point[]): [Point, Point][] =>
  corners.map((corner, index) => [corner, corners[(index + 1) % corners.length] as Point]);

export const area = (corners: readonly Point[]): number =>
  Math.abs(sides(corners).reduce((total, side) => total + wedge(...side), 0)) / 2;

/** The point that is `fromA` from A and `fromB` from B, on the left of AB. */
export function byDistances(a: Point, b: Point, fromA: number, fromB: number): Point {
  const base = length(a, b);
  const run = (base ** 2 + fromA ** 2 - fromB ** 2) / (2 * base);
  return add(along(a, b, run / base), scaled(normal(sub(b, a)), Math.sqrt(fromA ** 2 - run ** 2) / base));
}

/** The point at this distance from the vertex, turned anticlockwise from the ray through A. */
export function turned(a: Point, vertex: Point, degrees: number, distance = length(a, vertex)): Point {
  const [x, y] = sub(a, vertex);
  return polar(distance, Math.atan2(y, x) / DEGREE + degrees, vertex);
}

/** The point on the left of AB that makes a triangle with these angles at A and B. */
export const byAngles = (a: Point, b: Point, atA: number, atB: number): Point =>
  meet(a, turned(b, a, atA), b, turned(a, b, -atB));

/** Where the tangents at two points of a circle round the origin meet. */
export const tangentsMeet = (s: Point, t: Point): Point => meet(s, add(s, normal(s)), t, add(t, normal(t)));

export function circumcentre(a: Point, b: Point, c: Point): Point {
  const [m, n] = [along(a, b), along(a, c)];
  return meet(m, add(m, normal(sub(b, a))), n, add(n, normal(sub(c, a))));
}

/** Where the bisector of the angle at the vertex meets AB. */
export const bisectorFoot = (a: Point, vertex: Point, b: Point): Point =>
  along(a, b, length(vertex, a) / (length(vertex, a) + length(vertex, b)));
