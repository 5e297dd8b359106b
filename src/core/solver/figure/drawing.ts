import { cycleKey, type Pair, pairsOf, type Quad, type Triple, uniqueBy } from '../../common/lists.ts';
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
  readonly #neighbours: Set<number>[];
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
    const stated = figure.lines.flatMap((line) => line.collinearities).flatMap(({ points }) => pairsOf(points));
    const joined = figure.points.map(() => new Set<number>());
    for (const [a, b] of [...segments, ...stated]) {
      if (a === b || joined[a]?.has(b)) continue;
      for (const [p, q] of pairsOf(figure.completes ? figure.pointsOn(a, b) : [a, b])) {
        joined[p]?.add(q);
        joined[q]?.add(p);
      }
    }
    this.#neighbours = joined.map((others) => new Set([...others].sort((a, b) => a - b)));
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
    return this.#neighbours[a]?.has(b) ?? false;
  }

  neighbours(point: number): number[] {
    return [...(this.#neighbours[point] ?? [])];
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
    this.#triangles ??= this.figure.points.flatMap((a) =>
      pairsOf(this.neighbours(a).filter((other) => other > a))
        .filter(([b, c]) => this.joins(b, c) && this.figure.isTriangle(a, b, c))
        .map(([b, c]): Triple => [a, b, c]),
    );
    return this.#triangles;
  }

  /** Convex ones only. */
  get quadrilaterals(): Quad[] {
    const { figure } = this;
    this.#quadrilaterals ??= figure.points.flatMap((a) =>
      pairsOf(this.neighbours(a).filter((other) => other > a))
        .filter(([b, d]) => !figure.collinear(b, a, d))
        .flatMap(([b, d]) =>
          this.neighbours(b)
            .filter((c) => c > a && this.joins(c, d) && !figure.collinear(a, b, c) && !figure.collinear(a, d, c))
            .filter((c) => figure.layout.onOppositeSides(b, d, a, c) && figure.layout.onOppositeSides(a, c, b, d))
            .map((c): Quad => [a, b, c, d])
            .filter((corners) => figure.isPolygon(corners)),
        ),
    );
    return this.#quadrilaterals;
  }

  /** Polygons of four or more corners: the declared ones, and those that no drawn diagonal divides. */
  polygons(): (readonly number[])[] {
    const declared = this.#declared.filter((corners) => corners.length > 3 && this.figure.isPolygon(corners));
    return uniqueBy([...declared, ...this.rings().filter((corners) => this.#isSimple(corners))], cycleKey);
  }

  /** Closed paths of four or more segments that no drawn diagonal divides. They may cross themselves. */
  rings(): number[][] {
    return this.#cycles(true).filter((corners) => corners.length > 3);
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
    const extend = (path: number[]): void => {
      const [first, second] = path as [number, number];
      const last = path.at(-1) as number;
      if (path.length > 2 && this.joins(last, first)) {
        if (second < last) cycles.push(path);
        if (undividedOnly) return;
      }
      if (path.length === MAX_CORNERS) return;
      for (const next of this.#neighbours[last] ?? []) {
        if (next <= first || path.includes(next)) continue;
        if (path.length > 1 && this.figure.collinear(path.at(-2) as number, last, next)) continue;
        if (undividedOnly && path.slice(1, -1).some((earlier) => this.joins(earlier, next))) continue;
        if (paths++ < MAX_PATHS) extend([...path, next]);
      }
    };
    for (const start of this.figure.points) extend([start]);
    // A search that was cut short would depend on how the points are numbered.
    return paths > MAX_PATHS ? [] : cycles;
  }
}
