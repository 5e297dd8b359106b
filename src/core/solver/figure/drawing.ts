import { cycleKey, type Pair, pairsOf, type Quad, type Triple, triplesOf, uniqueBy } from '../../common/lists.ts';
import type { Figure } from './figure.ts';
import { type Sketch, signedArea } from './layout.ts';

const MAX_CORNERS = 12;
const MAX_PATHS = 4000;

/** The segments that count as drawn, and the rays and polygons that they form. Auxiliary segments give a new one. */
export class DrawnSegments {
  readonly figure: Figure;
  /** The drawing before any auxiliary segment was added. */
  readonly original: DrawnSegments;
  readonly #segments: readonly Pair[];
  readonly #declared: readonly (readonly number[])[];
  /** By pair of points. */
  readonly #joined: Uint8Array;
  readonly #neighbours: number[][];
  readonly #rays: number[][];
  readonly #lists = new Map<object, unknown[]>();
  #triangles: Triple[] | undefined;
  #quadrilaterals: Quad[] | undefined;

  /** `declared` are the polygons that literals name. */
  constructor(
    figure: Figure,
    segments: readonly Pair[],
    declared: readonly (readonly number[])[],
    original?: DrawnSegments,
  ) {
    this.figure = figure;
    this.original = original ?? this;
    this.#segments = segments;
    this.#declared = declared;
    const count = figure.points.length;
    const joined = new Uint8Array(count * count);
    const join = (points: readonly number[]): void => {
      for (const p of points) for (const q of points) if (p !== q) joined[p * count + q] = 1;
    };
    for (const ends of segments) join(ends);
    for (const line of figure.lines) {
      if (figure.completes) join(line.points);
      else for (const { points } of line.collinearities) join(points);
    }
    this.#joined = joined;
    this.#neighbours = figure.points.map((p) => figure.points.filter((q) => this.joins(p, q)));
    this.#rays = figure.points.map((v) => [...new Set(this.neighbours(v).map((p) => figure.ray(v, p)))]);
  }

  /** The same drawing if none of the segments is new. */
  with(segments: readonly Pair[]): DrawnSegments {
    const added = segments.filter(([a, b]) => a !== b && !this.joins(a, b));
    return added.length === 0
      ? this
      : new DrawnSegments(this.figure, [...this.#segments, ...added], this.#declared, this.original);
  }

  remembered<Item>(list: (drawing: DrawnSegments) => Item[]): Item[] {
    if (!this.#lists.has(list)) this.#lists.set(list, list(this));
    return this.#lists.get(list) as Item[];
  }

  joins(a: number, b: number): boolean {
    return this.#joined[a * this.figure.points.length + b] === 1;
  }

  neighbours(point: number): readonly number[] {
    return this.#neighbours[point] ?? [];
  }

  /** One point for each ray. */
  rays(vertex: number): readonly number[] {
    return this.#rays[vertex] ?? [];
  }

  get segments(): Pair[] {
    return pairsOf(this.figure.points).filter(([a, b]) => this.joins(a, b));
  }

  /** Two points of each maximal line. */
  get lines(): Pair[] {
    return uniqueBy(this.segments, ([a, b]) => this.figure.lineKey(a, b));
  }

  get declared(): readonly (readonly number[])[] {
    return this.#declared;
  }

  get triangles(): Triple[] {
    this.#triangles ??= triplesOf(this.figure.points).filter(
      (corners) => this.#joinsAll(corners[0], corners[1], corners[2]) && this.figure.isPolygon(corners),
    );
    return this.#triangles;
  }

  #joinsAll(a: number, b: number, c: number): boolean {
    return this.joins(a, b) && this.joins(b, c) && this.joins(c, a);
  }

  /** Convex ones only. */
  get quadrilaterals(): Quad[] {
    if (this.#quadrilaterals) return this.#quadrilaterals;
    const { figure: f } = this;
    const found: Quad[] = [];
    for (const a of f.points) {
      for (const b of this.neighbours(a)) {
        for (const d of b > a ? this.neighbours(a) : []) {
          if (d <= b || f.collinear(b, a, d)) continue;
          for (const c of this.neighbours(b)) {
            if (c <= a || !this.joins(c, d) || f.collinear(a, b, c) || f.collinear(a, d, c)) continue;
            const isConvex = f.layout.onOppositeSides(b, d, a, c) && f.layout.onOppositeSides(a, c, b, d);
            if (
              isConvex &&
              f.isTriangle(d, a, b) &&
              f.isTriangle(a, b, c) &&
              f.isTriangle(b, c, d) &&
              f.isTriangle(c, d, a)
            )
              found.push([a, b, c, d]);
          }
        }
      }
    }
    this.#quadrilaterals = found;
    return found;
  }

  /** Polygons of four or more corners: the declared ones, and those that no drawn diagonal divides. */
  polygons(): (readonly number[])[] {
    const declared = this.#declared.filter((corners) => corners.length > 3 && this.figure.isPolygon(corners));
    return uniqueBy([...declared, ...this.rings().filter((corners) => this.#isSimple(corners))], cycleKey);
  }

  /** Closed paths of four or more segments that no drawn diagonal divides. They may cross themselves. */
  rings(): number[][] {
    const isComplete = this.#neighbours.every((others) => others.length === this.#neighbours.length - 1);
    return isComplete ? [] : this.#cycles(true).filter((corners) => corners.length > 3);
  }

  /** The largest polygon that the segments form. */
  outline(): readonly number[] | undefined {
    const [sketch] = this.figure.layout.sketches;
    const sized = this.#cycles(false).map((corners) => ({
      corners,
      area: Math.abs(signedArea(sketch as Sketch, corners)),
    }));
    return sized.sort((a, b) => b.area - a.area).find(({ corners }) => this.#isSimple(corners))?.corners;
  }

  #isSimple(corners: readonly number[]): boolean {
    return this.figure.isPolygon(corners) && this.figure.layout.reflexCorners(corners) !== undefined;
  }

  #cycles(undividedOnly: boolean): number[][] {
    const cycles: number[][] = [];
    let paths = 0;
    const path: number[] = [];
    const isOnPath = new Uint8Array(this.figure.points.length);
    const isDivided = (next: number): boolean => {
      for (let i = 1; i < path.length - 1; i++) if (this.joins(path[i] as number, next)) return true;
      return false;
    };
    const extend = (last: number): void => {
      const before = path[path.length - 1];
      path.push(last);
      isOnPath[last] = 1;
      const first = path[0] as number;
      const closes = path.length > 2 && this.joins(last, first);
      if (closes && (path[1] as number) < last) cycles.push(path.slice());
      for (const next of (closes && undividedOnly) || path.length === MAX_CORNERS ? [] : this.neighbours(last)) {
        if (next <= first || isOnPath[next] || (before !== undefined && this.figure.collinear(before, last, next)))
          continue;
        if (!(undividedOnly && isDivided(next)) && paths++ < MAX_PATHS) extend(next);
      }
      isOnPath[last] = 0;
      path.pop();
    };
    for (const start of this.figure.points) extend(start);
    // A search that was cut short would depend on how the points are numbered.
    return paths > MAX_PATHS ? [] : cycles;
  }
}
