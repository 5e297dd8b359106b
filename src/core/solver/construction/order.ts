import type { Pair, Triple } from '../../common/lists.ts';
import { areDistinct, cornersOf, pairsOf, triplesOf, turns, uniqueBy } from '../../common/lists.ts';
import { cosineBetween, dotProduct, sineBetween, span } from '../../relations/formula.ts';
import type { WorkLimit } from '../budget.ts';
import type { DrawnSegments } from '../figure/drawing.ts';
import type { Sketch } from '../figure/layout.ts';
import { cross, distance, opening, xOf, yOf } from '../figure/layout.ts';
import { DOUBTING, LEAST_DISTANCE, LEAST_SINE, LOOKS_APART } from '../tolerances.ts';
import { type Condition, type Inequality, satisfy } from './least-squares.ts';

/** How much of the drawing's order a figure keeps: all of it, all that is drawn clearly, or only that of shapes. */
export type OrderLevel = 'all' | 'clear' | 'shapes';

/** In degrees: how far two rays must be drawn from one direction, and from opposite ones, for their order to count. */
const MARGINS = { all: [1.5, 0.5], clear: [DOUBTING.narrow, DOUBTING.straight], shapes: [180, 180] } as const;

const THINNER = 100;

/** That a point lies between two others, or that three points turn one way. */
export interface OrderFact extends Inequality {
  points: Triple;
  /** For each movable point, the figure with that point where the fact is reversed. The least joined point comes first. */
  reversedIn(x: Float64Array, isMovable: (point: number) => boolean): { moved: number; starts: Float64Array[] }[];
}

export const apart = (ends: Pair): Inequality => ({ formula: span(...ends), least: LEAST_DISTANCE });

/** For a figure that is very thin, and yet has not collapsed. */
export const thinner = (inequalities: readonly Inequality[], share = 1 / THINNER): Inequality[] =>
  inequalities.map((each) => ({ ...each, least: share * each.least }));

/** Like `satisfy`, but a figure that fails only by being thin is let through. */
export function satisfyThinly(
  x: Float64Array,
  conditions: readonly Condition[],
  inequalities: readonly Inequality[],
  budget: WorkLimit,
): boolean {
  return (
    satisfy(x, conditions, inequalities, budget) ||
    (inequalities.every(({ formula }) => formula.at(x) > 0) && satisfy(x, conditions, thinner(inequalities), budget))
  );
}

/** Order and side, and that nothing collapses, as inequalities. The drawing decides no measure. */
export class Order {
  readonly #drawing: DrawnSegments;
  readonly #apart: Inequality[];
  readonly #unjoined: Pair[];
  /** The corners of triangles and polygons, and points in turn on a circle. */
  readonly #corners: Triple[];
  readonly #rays: Triple[];
  readonly #spokes: Triple[];
  readonly #thinness: number;

  constructor(drawing: DrawnSegments, thinness: number) {
    this.#thinness = thinness;
    const { figure: f } = drawing;
    this.#drawing = drawing;
    const onCircles = f.circles.flatMap(({ centre, points }) => pairsOf([centre, ...points]));
    const pairs = uniqueBy(
      [...drawing.segments, ...onCircles].filter(([a, b]) => a !== b),
      ([a, b]) => Math.min(a, b) * 1000 + Math.max(a, b),
    );
    this.#unjoined = pairsOf(f.points).filter((ends) => !drawing.joins(...ends));
    const inOrder = f.lines.flatMap(({ points }) =>
      triplesOf(points)
        .flatMap(turns)
        .filter(([a, p, b]) => f.between(a, p, b)),
    );
    this.#apart = [
      ...pairs.map(apart),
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

  /** Each fact of order and side that the figure has, once. */
  factsIn(x: Float64Array): OrderFact[] {
    const { figure: f } = this.#drawing;
    const corners = uniqueBy([...this.#corners, ...this.#rays, ...this.#spokes], (corner) => corner.toSorted().join());
    const turning = corners.map(([a, v, b]) => ({
      points: [a, v, b] as Triple,
      formula: sineBetween(v, a, v, b).times(Math.sign(cross(x, v, a, b))),
    }));
    const between = f.lines
      .flatMap(({ points }) => triplesOf(points).flatMap(turns))
      .map(([a, p, b]) => ({
        points: [a, p, b] as Triple,
        formula: cosineBetween(a, p, p, b),
      }));
    return [...between, ...turning]
      .filter(({ formula }) => formula.at(x) > LEAST_SINE)
      .map(({ points, formula }) => ({
        ...{ points, formula, least: LEAST_SINE },
        reversedIn: (from, isMovable) => {
          const joins = ([point]: Triple): number => this.#drawing.neighbours(point).length;
          const movable = turns(points)
            .filter(([point]) => isMovable(point))
            .sort((a, b) => joins(a) - joins(b));
          return movable.map(([moved, a, b]) => {
            if (f.collinear(...points))
              return {
                moved,
                starts: [mirroredIn(from, moved, moved === points[1] ? nearer(from, moved, a, b) : points[1])],
              };
            // The tip of a thin triangle may have to lie between the other corners, as on the short arc of a chord.
            const mirrored = mirroredIn(from, moved, a, b);
            const isTip = distance(from, a, b) < distance(from, moved, a) / 4;
            return { moved, starts: isTip ? [mirrored, drawnTowards(mirrored, moved, a, b)] : [mirrored] };
          });
        },
      }));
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
        // A corner that is as thin as this in the drawing is no collapse.
        const least = Math.max(LEAST_SINE / THINNER, Math.min(LEAST_SINE, Math.abs(sine.at(start)) / 5 || LEAST_SINE));
        return { formula: isSettled ? sine.times(sign) : sine.abs(), least };
      }),
    );
    // Two names are two points, unless the literals bring them together.
    const distinct = (level === 'all' ? this.#unjoined : []).filter((ends) => distance(start, ...ends) > LOOKS_APART);
    const all = [...this.#apart, ...distinct.map(apart), ...turning];
    return this.#thinness < 1 ? thinner(all, this.#thinness) : all;
  }
}

const nearer = (x: Float64Array, point: number, a: number, b: number): number =>
  distance(x, point, a) < distance(x, point, b) ? a : b;

/** The figure with one point moved nearly all the way to the middle of AB. */
function drawnTowards(x: Float64Array, point: number, a: number, b: number): Float64Array {
  const share = distance(x, a, b) / distance(x, point, a) / 10;
  const moved = x.slice();
  moved.set(
    [xOf, yOf].map((axis) => share * axis(x, point) + ((1 - share) * (axis(x, a) + axis(x, b))) / 2),
    2 * point,
  );
  return moved;
}

/** The figure with one point mirrored in the point A, or in the line AB. */
function mirroredIn(x: Float64Array, point: number, a: number, b?: number): Float64Array {
  const share = b === undefined ? 0 : dotProduct(a, point, a, b).at(x) / distance(x, a, b) ** 2;
  const mirrored = x.slice();
  mirrored.set(
    [xOf, yOf].map((axis) => 2 * (axis(x, a) + share * (axis(x, b ?? a) - axis(x, a))) - axis(x, point)),
    2 * point,
  );
  return mirrored;
}
