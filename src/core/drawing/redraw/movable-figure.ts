import { leastBy, pairsOf, type Quad, sidesOf } from '../../common/lists.ts';
import { heightOf, widthOf } from '../../geometry/boxes.ts';
import { bearing, DEGREE } from '../../geometry/plane.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import {
  cosineBetween,
  dotProduct,
  Formula,
  offLine,
  opening,
  sineBetween,
  span,
  total,
} from '../../relations/formula.ts';
import type { WorkLimit } from '../../solver/budget.ts';
import { type Construction, shake } from '../../solver/construction/construct.ts';
import { isSameOnFigure } from '../../solver/construction/freedom.ts';
import {
  type Condition,
  GradientSpan,
  type Inequality,
  lengthOf,
  satisfy,
} from '../../solver/construction/least-squares.ts';
import { xOf, yOf } from '../../solver/figure/layout.ts';
import { SAME_ON_FIGURE } from '../../solver/tolerances.ts';
import { type Gap, gapsOf } from './gaps.ts';
import { boundsOfOutline, endsOf, type Outline, spanIn, touchesIn } from './outline.ts';

/** How far free points are moved for a new layout, as a share of their spread. */
const SHAKE = 0.22;
/** Where the literals leave a choice, gaps get this wide: as shares of the figure's size, or in radians. */
const AMPLE = { points: 0.17, line: 0.09, circle: 0.07, rim: 0.035, angle: 22 * DEGREE, bend: 16 * DEGREE };
/** Where that cannot be had, they get these shares of it. The original's looks give way before the second. */
const SHARES_OF_AMPLE = { withLooks: [1, 0.75], without: [0.75, 0.6, 0.45] };
/** `satisfy` overshoots by a multiple of an inequality's bound, so the bound is kept small. */
const SLACK = 0.02;
/** As sines: lines within `drawn` of parallel or square were meant so, and are made so again from within `mended`. */
const LOOKS = { drawn: Math.sin(1.5 * DEGREE), mended: Math.sin(25 * DEGREE) };
/** A condition that changes by less than this has not changed. */
const UNCHANGED = 1e-9;

/** A constructed figure that is moved within what its literals allow, with its size and its goal unchanged. */
export class MovableFigure {
  readonly #found: Construction;
  readonly #original: Outline;
  readonly #budget: WorkLimit;
  readonly #size: Formula;
  /** For each of the outline's circles, the solver's. */
  readonly #circles: (number | undefined)[];
  /** What the original shows and no literal says. */
  #looks: Condition[] = [];
  /** Likewise, but these never give way: a tangent that became a secant would make another figure. */
  readonly #tangents: Condition[] = [];
  #x: Float64Array;

  constructor(found: Construction, original: Outline, budget: WorkLimit) {
    const { figure: f } = found.system.unknowns;
    this.#found = found;
    this.#original = original;
    this.#budget = budget;
    this.#x = found.x;
    this.#size = total([Formula.of(0), ...sidesOf(f.points).map(([a, b]) => dotProduct(a, b, a, b))]);
    this.#circles = original.circles.map(({ center, points }) =>
      leastBy(
        [...f.circles.keys()].filter((circle) => f.names[f.circle(circle).centre] === center),
        (circle) => -f.circle(circle).points.filter((point) => points.includes(f.names[point] as string)).length,
      ),
    );
  }

  get value(): number | null {
    return this.#found.system.goal?.at(this.#x) ?? null;
  }

  /** A point that no literal or stroke has is left out. */
  get outline(): Outline {
    const { points, lines, circles } = this.#original;
    return {
      points: points.flatMap((point) => {
        const index = this.#indexOf(point.name);
        return index < 0 ? [] : { ...point, x: xOf(this.#x, index), y: yOf(this.#x, index) };
      }),
      lines,
      circles: circles.map((circle, index) => ({ ...circle, radius: this.#radius(index).at(this.#x) })),
    };
  }

  /** Whether the literals and the goal stay as they are with the points in these places. */
  allows(points: readonly Keypoint[]): boolean {
    const x = this.#with(points);
    const { conditions, measurements, system } = this.#found;
    const formulas = [...conditions, ...measurements].map(({ formula }) => formula).concat(system.goal ?? []);
    return (
      formulas.every((formula) => Math.abs(formula.at(x) - formula.at(this.#x)) < UNCHANGED) &&
      system.bounds.every(({ formula }) => formula.at(x) > 0)
    );
  }

  place(point: Keypoint): void {
    if (this.allows([point])) this.#x = this.#with([point]);
  }

  /** Lines that the original draws tangent, parallel, or level and upright, stay so. A rectangle would otherwise look bent. */
  keepLooks(): void {
    const tangents = touchesIn(this.#original).map(({ point, center, line }) =>
      cosineBetween(...([center, point, ...endsOf(line)].map((name) => this.#indexOf(name)) as Quad)),
    );
    // The sides of a triangle can touch its incircle only all at once.
    if (!this.#hold(tangents, this.#tangents)) for (const each of tangents) this.#hold([each], this.#tangents);
    const lines = this.#original.lines.map((line) => {
      const { from, to } = spanIn(this.#original, line);
      return { ends: endsOf(line).map((name) => this.#indexOf(name)), heading: bearing(from, to) };
    });
    const isOnAxis = (heading: number): boolean => Math.abs(Math.sin(2 * heading)) < 2 * LOOKS.drawn;
    for (const [a, b] of pairsOf(lines)) {
      const ends = [...a.ends, ...b.ends] as Quad;
      const isParallel = Math.abs(Math.sin(a.heading - b.heading)) < LOOKS.drawn;
      if (!isParallel && !(isOnAxis(a.heading) && isOnAxis(b.heading))) continue;
      const formula = isParallel ? sineBetween(...ends) : cosineBetween(...ends);
      if (Math.abs(formula.at(this.#x)) <= LOOKS.mended) this.#hold([formula], this.#looks);
    }
  }

  /** Makes those formulas zero that the literals leave free, and adds them to the conditions. False if that fails. */
  #hold(formulas: readonly Formula[], conditions: Condition[]): boolean {
    const free = formulas.filter((formula) => this.#held().add(formula));
    conditions.push(...free.map((formula) => ({ formula })));
    const isHeld = free.length === 0 || this.#settle(this.#x.slice(), []);
    if (!isHeld) conditions.length -= free.length;
    return isHeld;
  }

  shake(random: () => number): void {
    const x = this.#x.slice();
    shake(this.#found.system, x, SHAKE, random, false);
    this.#settle(x, []);
  }

  widenGaps(): void {
    if (this.#widenTo(SHARES_OF_AMPLE.withLooks)) return;
    this.#looks = [];
    this.#widenTo(SHARES_OF_AMPLE.without);
  }

  /** False if gaps that the literals leave free stay narrower than the last of these shares. */
  #widenTo(shares: readonly number[]): boolean {
    const { outline } = this;
    const bounds = boundsOfOutline(outline);
    const size = Math.max(widthOf(bounds), heightOf(bounds));
    const gaps = gapsOf(outline)
      .map((gap) => ({ gap, ample: AMPLE[gap.kind] * (gap.kind === 'angle' || gap.kind === 'bend' ? 1 : size) }))
      .filter(({ gap, ample }) => gap.size < 2 * ample);
    if (gaps.every(({ gap, ample }) => gap.size >= ample)) return true;
    const held = this.#held([]);
    const free = gaps
      .map(({ gap, ample }) => ({ size: gap.size, ample, formula: this.#formulaOf(gap) }))
      .filter(({ formula }) => lengthOf(held.outside(formula)) > SAME_ON_FIGURE);
    return shares.some((share) => {
      if (free.every((gap) => gap.size >= share * gap.ample)) return true;
      const wanted = free.map(({ formula, ample }) => ({
        formula: formula.minus((share - SLACK) * ample),
        least: SLACK * ample,
      }));
      return this.#settle(this.#x.slice(), wanted);
    });
  }

  #conditions(looks = this.#looks): Condition[] {
    const { conditions, measurements } = this.#found;
    return [
      ...conditions,
      ...measurements,
      ...this.#tangents,
      ...looks,
      { formula: this.#size, shift: this.#size.at(this.#x) },
    ];
  }

  #held(looks = this.#looks): GradientSpan {
    const held = new GradientSpan(this.#x);
    for (const { formula } of this.#conditions(looks)) held.add(formula);
    return held;
  }

  #settle(x: Float64Array, wanted: readonly Inequality[]): boolean {
    const { goal } = this.#found.system;
    const isMet =
      satisfy(x, this.#conditions(), [...this.#found.inequalities, ...wanted], this.#budget) &&
      (!goal || isSameOnFigure(goal.at(x), goal.at(this.#x)));
    if (isMet) this.#x = x;
    return isMet;
  }

  #formulaOf(gap: Gap): Formula {
    const [a, b, c] = gap.points.map((name) => this.#indexOf(name)) as [number, number, number];
    const positive = (formula: Formula): Formula => formula.times(Math.sign(formula.at(this.#x)));
    switch (gap.kind) {
      case 'points':
        return span(a, b);
      case 'line':
        return positive(offLine(a, b, c));
      case 'circle': {
        const centre = this.#centre(gap.circle);
        return positive(centre === a ? this.#radius(gap.circle) : span(a, centre).minus(this.#radius(gap.circle)));
      }
      case 'rim':
        return positive(offLine(this.#centre(gap.circle), a, b).abs().minus(this.#radius(gap.circle)));
      case 'angle':
        return opening(a, b, c);
      case 'bend':
        return Formula.of(Math.PI).minus(opening(a, b, c));
    }
  }

  #with(points: readonly Keypoint[]): Float64Array {
    const x = this.#x.slice();
    for (const point of points) x.set([point.x, point.y], 2 * this.#indexOf(point.name));
    return x;
  }

  #radius(circle: number): Formula {
    return this.#found.system.unknowns.radius(this.#circles[circle] ?? 0);
  }

  #centre(circle: number): number {
    return this.#indexOf(this.#original.circles[circle]?.center ?? '');
  }

  #indexOf(name: string): number {
    return this.#found.system.unknowns.figure.names.indexOf(name);
  }
}
