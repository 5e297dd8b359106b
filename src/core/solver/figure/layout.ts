import { cornersOf, leastBy, pairsOf, sidesOf, triplesOf } from '../../common/lists.ts';
import { TRUSTING } from '../tolerances.ts';

/** Positions of all points, as x₀, y₀, x₁, y₁, …; NaN where there is none. */
export type Sketch = Float64Array;

const DEGREES = 180 / Math.PI;

type Margins = typeof TRUSTING;

export const xOf = (sketch: Sketch, point: number): number => sketch[2 * point] as number;
export const yOf = (sketch: Sketch, point: number): number => sketch[2 * point + 1] as number;

export function distance(s: Sketch, a: number, b: number): number {
  return Math.sqrt((xOf(s, a) - xOf(s, b)) ** 2 + (yOf(s, a) - yOf(s, b)) ** 2);
}

/** The signed angle from direction AB to direction CD, in degrees between −180 and 180. */
export function turn(s: Sketch, a: number, b: number, c: number, d: number): number {
  const ux = xOf(s, b) - xOf(s, a);
  const uy = yOf(s, b) - yOf(s, a);
  const vx = xOf(s, d) - xOf(s, c);
  const vy = yOf(s, d) - yOf(s, c);
  return Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy) * DEGREES;
}

export const opening = (s: Sketch, a: number, v: number, b: number): number => Math.abs(turn(s, v, a, v, b));

/** The angle between two lines, from 0 to 90. */
export function slant(s: Sketch, a: number, b: number, c: number, d: number): number {
  return 90 - Math.abs(90 - Math.abs(turn(s, a, b, c, d)));
}

/** Twice the signed area. */
export function cross(s: Sketch, a: number, b: number, c: number): number {
  return (xOf(s, b) - xOf(s, a)) * (yOf(s, c) - yOf(s, a)) - (yOf(s, b) - yOf(s, a)) * (xOf(s, c) - xOf(s, a));
}

const dot = (s: Sketch, v: number, a: number, b: number): number =>
  (xOf(s, a) - xOf(s, v)) * (xOf(s, b) - xOf(s, v)) + (yOf(s, a) - yOf(s, v)) * (yOf(s, b) - yOf(s, v));

export function signedArea(s: Sketch, corners: readonly number[]): number {
  let total = 0;
  for (let i = 2; i < corners.length; i++)
    total += cross(s, corners[0] as number, corners[i - 1] as number, corners[i] as number);
  return total / 2;
}

function largestAngle(s: Sketch, a: number, b: number, c: number): number {
  return Math.max(opening(s, a, b, c), opening(s, b, c, a), opening(s, c, a, b));
}

/**
 * Answers questions of order and side. With keypoints there is one sketch. Without, there are many that fit the
 * literals, and an answer is yes only if it is so in all of them.
 */
export class Layout {
  readonly sketches: readonly Sketch[];

  readonly #margins: Margins;

  constructor(sketches: readonly Sketch[], margins = TRUSTING) {
    this.#margins = margins;
    this.sketches = sketches;
  }

  /** Whether every point has a keypoint. */
  get isDrawn(): boolean {
    return this.sketches.length === 1 && !this.sketches[0]?.some(Number.isNaN);
  }

  always(test: (sketch: Sketch) => boolean): boolean {
    return this.sketches.every(test);
  }

  isBetween(a: number, point: number, b: number): boolean {
    return this.always((s) => dot(s, point, a, b) < 0);
  }

  isSameWay(from: number, a: number, b: number): boolean {
    return this.always((s) => dot(s, from, a, b) >= 0);
  }

  looksFlat(a: number, b: number, c: number): boolean {
    // A sketch meets its conditions only roughly, so a few may miss a flatness that the literals force.
    let misses = 0;
    return this.always(
      (s) => largestAngle(s, a, b, c) > 180 - this.#margins.flat || ++misses <= this.sketches.length / 3,
    );
  }

  /** Whether P and Q lie on the same side of the line AB. */
  onSameSide(a: number, b: number, p: number, q: number): boolean {
    return this.always((s) => cross(s, a, b, p) * cross(s, a, b, q) > 0);
  }

  onOppositeSides(a: number, b: number, p: number, q: number): boolean {
    return this.always((s) => cross(s, a, b, p) * cross(s, a, b, q) < 0);
  }

  /** The ray VP runs inside the angle AVB. */
  isInside(p: number, a: number, v: number, b: number): boolean {
    return this.always((s) => {
      if (!(cross(s, v, a, p) * cross(s, v, p, b) >= 0)) return false;
      const first = turn(s, v, a, v, p);
      const second = turn(s, v, p, v, b);
      const isClear = Math.min(Math.abs(first), Math.abs(second)) > this.#margins.narrow;
      return first * second > 0 && isClear && Math.abs(first + second) < 180 - this.#margins.straight;
    });
  }

  /** No half-plane holds the three rays from V. */
  surround(v: number, a: number, b: number, c: number): boolean {
    return this.always((s) => {
      if (cross(s, v, a, b) * cross(s, v, b, c) < 0 || cross(s, v, b, c) * cross(s, v, c, a) < 0) return false;
      const steps = [turn(s, v, a, v, b), turn(s, v, b, v, c), turn(s, v, c, v, a)];
      const isClear = steps.every((step) => Math.abs(step) < 180 - this.#margins.straight);
      return isClear && Math.abs(steps.reduce((total, step) => total + step)) > 359;
    });
  }

  /** Two sides surely cross. */
  isCrossed(corners: readonly number[]): boolean {
    return this.always((s) => crosses(s, corners));
  }

  /** Whether the interior angle at each corner is reflex; undefined unless the polygon is surely simple. */
  reflexCorners(corners: readonly number[]): boolean[] | undefined {
    let agreed: boolean[] | undefined;
    for (const s of this.sketches) {
      const area = signedArea(s, corners);
      if (Number.isNaN(area) || crosses(s, corners)) return undefined;
      const reflex = cornersOf(corners).map(([a, v, b]) => cross(s, a, v, b) * area < 0);
      if (agreed?.some((each, index) => each !== reflex[index])) return undefined;
      agreed = reflex;
    }
    return agreed;
  }

  isConvex(corners: readonly number[]): boolean {
    return this.reflexCorners(corners)?.includes(true) === false;
  }

  /** 1 if two polygons run the same way round, −1 if opposite ways, 0 if that is in doubt. */
  agreement(first: readonly number[], second: readonly number[]): number {
    return [1, -1].find((sign) => this.always((s) => sign * signedArea(s, first) * signedArea(s, second) > 0)) ?? 0;
  }

  /** The point lies in the polygon or on its boundary. */
  encloses(corners: readonly number[], p: number): boolean {
    return this.always((s) => {
      const steps = sidesOf(corners).map(([a, b]) => turn(s, p, a, p, b));
      const winding = steps.reduce((total, step) => total + step);
      return corners.includes(p) || Math.abs(winding) > 180 || steps.some((step) => Math.abs(step) > 170);
    });
  }
}

function crosses(s: Sketch, corners: readonly number[]): boolean {
  return pairsOf(sidesOf(corners)).some(
    ([[a, b], [c, d]]) =>
      b !== c && a !== d && cross(s, a, b, c) * cross(s, a, b, d) < 0 && cross(s, c, d, a) * cross(s, c, d, b) < 0,
  );
}

/** Gives a centre that has no position the one that three points of its circle imply. */
export function placeCentre(s: Sketch, centre: number, onCircle: readonly number[]): void {
  const placed = onCircle.filter((point) => !Number.isNaN(xOf(s, point)));
  const widest = leastBy(triplesOf(placed.slice(0, 12)), (triple) => -Math.abs(cross(s, ...triple)));
  if (!widest || !Number.isNaN(xOf(s, centre))) return;
  const weights = cornersOf(widest).map((corner) => Math.sin((2 * opening(s, ...corner)) / DEGREES));
  const mean = (axis: typeof xOf): number =>
    widest.reduce((total, point, i) => total + axis(s, point) * (weights[i] as number), 0) /
    weights.reduce((a, b) => a + b);
  if (largestAngle(s, ...widest) < 170) s.set([mean(xOf), mean(yOf)], 2 * centre);
}

/** Corners that are listed crosswise, in the order in which the diagram has them. Otherwise the list itself. */
export function inDrawnOrder(layout: Layout, corners: readonly number[]): readonly number[] {
  const [s] = layout.sketches;
  if (!s || corners.length < 4 || !layout.isCrossed(corners)) return corners;
  const mean = (of: typeof xOf): number => corners.reduce((total, p) => total + of(s, p), 0) / corners.length;
  const bearing = (p: number): number => Math.atan2(yOf(s, p) - mean(yOf), xOf(s, p) - mean(xOf));
  const around = corners.toSorted((p, q) => bearing(p) - bearing(q));
  const start = around.indexOf(corners[0] as number);
  const ordered = [...around.slice(start), ...around.slice(0, start)];
  const isBackwards = corners.indexOf(ordered[1] as number) > corners.indexOf(ordered.at(-1) as number);
  if (!layout.isConvex(ordered)) return corners;
  return isBackwards ? [ordered[0] as number, ...ordered.slice(1).reverse()] : ordered;
}
