import type { Triple } from '../../common/lists.ts';
import { areDistinct, cornersOf, pairsOf, triplesOf, turns, uniqueBy } from '../../common/lists.ts';
import { dotProduct, sineBetween, span } from '../../relations/formula.ts';
import type { DrawnSegments } from '../figure/drawing.ts';
import type { Sketch } from '../figure/layout.ts';
import { cross, opening } from '../figure/layout.ts';
import { DOUBTING, LEAST_DISTANCE, LEAST_SINE } from '../tolerances.ts';
import type { Inequality } from './least-squares.ts';

/** How much of the drawing's order a figure keeps: all of it, all that is drawn clearly, or only that of shapes. */
export const ORDER_LEVELS = ['all', 'clear', 'shapes'] as const;
export type OrderLevel = (typeof ORDER_LEVELS)[number];

/** In degrees: how far two rays must be drawn from one direction, and from opposite ones, for their order to count. */
const MARGINS = { all: [1.5, 0.5], clear: [DOUBTING.narrow, DOUBTING.straight], shapes: [180, 180] } as const;

/** Order and side, and that nothing collapses, as inequalities. The drawing decides no measure. */
export class Order {
  readonly #drawing: DrawnSegments;
  readonly #apart: Inequality[];
  /** The corners of triangles and polygons, and points in turn on a circle. */
  readonly #corners: Triple[];
  readonly #rays: Triple[];
  readonly #spokes: Triple[];

  constructor(drawing: DrawnSegments) {
    const { figure: f } = drawing;
    this.#drawing = drawing;
    const onCircles = f.circles.flatMap(({ centre, points }) => pairsOf([centre, ...points]));
    const pairs = uniqueBy(
      [...drawing.segments, ...onCircles].filter(([a, b]) => a !== b),
      ([a, b]) => Math.min(a, b) * 1000 + Math.max(a, b),
    );
    const inOrder = f.lines.flatMap(({ points }) =>
      triplesOf(points)
        .flatMap(turns)
        .filter(([a, p, b]) => f.between(a, p, b)),
    );
    this.#apart = [
      ...pairs.map(([a, b]) => ({ formula: span(a, b), least: LEAST_DISTANCE })),
      ...inOrder.flatMap(([a, p, b]) =>
        [dotProduct(a, p, a, b), dotProduct(p, b, a, b)].map((along) => ({
          formula: along.over(span(a, b)),
          least: LEAST_DISTANCE,
        })),
      ),
    ];
    const isBent = (corner: Triple): boolean => areDistinct(...corner) && !f.collinear(...corner);
    this.#corners = [
      ...drawing.triangles,
      ...drawing.declared.flatMap(cornersOf).filter((corner) => f.isTriangle(...corner)),
      ...f.circles.flatMap(({ points }) => triplesOf(points.slice(0, 10))),
    ].filter(isBent);
    const around = (vertex: number, ends: readonly number[]): Triple[] =>
      pairsOf(ends)
        .map(([a, b]): Triple => [a, vertex, b])
        .filter(isBent);
    this.#rays = f.points.flatMap((vertex) => around(vertex, drawing.rays(vertex)));
    this.#spokes = f.circles.flatMap(({ centre, points }) => around(centre, points));
  }

  /** For a figure that starts from this one of the layout's sketches. */
  inequalities(start: Sketch, level: OrderLevel): Inequality[] {
    const { layout } = this.#drawing.figure;
    const [narrow, straight] = MARGINS[level];
    const isClear = (corner: Triple): boolean =>
      layout.always((s) => opening(s, ...corner) > narrow && opening(s, ...corner) < 180 - straight);
    const corners = [...this.#corners, ...[...this.#rays, ...(level === 'all' ? this.#spokes : [])].filter(isClear)];
    // Sketches may be mirror images of each other, so an orientation is settled if it always goes with another one.
    const pattern = (corner: Triple): string =>
      layout.sketches.map((s) => Math.sign(cross(s, ...corner) * cross(start, ...corner))).join();
    const groups =
      layout.sketches.length === 1
        ? [corners]
        : [
            ...Map.groupBy(
              uniqueBy(corners, (corner) => corner.toSorted().join()),
              pattern,
            ).values(),
          ];
    const turning = groups.flatMap((group) =>
      group.flatMap(([a, v, b]) => {
        const sine = sineBetween(v, a, v, b);
        const sign = Math.sign(cross(start, v, a, b));
        const isSettled = Boolean(sign) && (group.length > 1 || layout.sketches.length === 1);
        return { formula: isSettled ? sine.times(sign) : sine.abs(), least: LEAST_SINE };
      }),
    );
    return [...this.#apart, ...turning];
  }
}
