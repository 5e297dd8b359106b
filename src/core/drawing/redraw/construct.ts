import { leastBy, sidesOf } from '../../common/lists.ts';
import { heightOf, widthOf } from '../../geometry/boxes.ts';
import { DEGREE } from '../../geometry/plane.ts';
import { dotProduct, Formula, offLine, opening, span, total } from '../../relations/formula.ts';
import { unlessCapped, WorkLimit } from '../../solver/budget.ts';
import { type Construction, construct, shake } from '../../solver/construction/construct.ts';
import { isSameOnFigure } from '../../solver/construction/freedom.ts';
import {
  type Condition,
  GradientSpan,
  type Inequality,
  lengthOf,
  satisfy,
} from '../../solver/construction/least-squares.ts';
import { withoutRedundancy } from '../../solver/construction/rounding.ts';
import { System } from '../../solver/construction/system.ts';
import { type Sketch, xOf, yOf } from '../../solver/figure/layout.ts';
import { parseEntries } from '../../solver/reading/entries.ts';
import { ClaimReader } from '../../solver/reading/problem.ts';
import { inOneUnit } from '../../solver/reading/units.ts';
import { SAME_ON_FIGURE } from '../../solver/tolerances.ts';
import type { SolverInput } from '../../solver/verdict.ts';
import { boundsOfFigure } from '../figure.ts';
import { type Gap, gapsOf } from './gaps.ts';
import { figureOf, type Outline } from './outline.ts';
import { setApart } from './pieces.ts';

/** How far free points are moved for a new layout, as a share of their spread. */
const SHAKE = 0.22;
/** Where the literals leave a choice, gaps get this wide: as shares of the figure's size, or in radians. */
const AMPLE = { points: 0.17, line: 0.09, circle: 0.07, angle: 22 * DEGREE, bend: 16 * DEGREE };
/** Where that cannot be had, they get these shares of it. */
const SHARES_OF_AMPLE = [1, 0.72, 0.5];
/** `satisfy` overshoots by a multiple of an inequality's bound, so the bound is kept small. */
const SLACK = 0.02;

export interface Constructed {
  outline: Outline;
  /** The goal, measured on the figure. */
  value: number | null;
}

/**
 * The outline with its points where the literals put them, and in the order and on the sides that they had. With
 * `random`, the points that are free to move do so.
 */
export function constructOutline(outline: Outline, input: SolverInput, random?: () => number): Constructed | undefined {
  const budget = new WorkLimit(Infinity, true);
  return unlessCapped(() => {
    const { entries } = parseEntries(inOneUnit(input.literals, []), []);
    const system = new System(new ClaimReader(input, entries, {}, budget).asStated());
    const found = construct(system, budget, 'quick');
    if (!found || !keepsArrangement(found)) return undefined;
    const figure = new MovableFigure(
      found.rounded === 'none' ? found : withoutRedundancy(found, budget),
      outline,
      budget,
    );
    if (random) figure.shake(random);
    figure.widenGaps();
    const placed = setApart(figure.outline, outline, (moved) => figure.allows(moved));
    return placed && { outline: placed, value: figure.value };
  });
}

function keepsArrangement({ system, x }: Construction): boolean {
  const [drawn] = system.unknowns.figure.layout.sketches;
  return system.order.inequalities(drawn as Sketch, 'clear').every(({ formula }) => formula.at(x) > 0);
}

/** A constructed figure that is moved within what its literals allow, with its size and its goal unchanged. */
class MovableFigure {
  readonly #found: Construction;
  readonly #original: Outline;
  readonly #budget: WorkLimit;
  readonly #conditions: Condition[];
  /** For each of the outline's circles, the solver's. */
  readonly #circles: (number | undefined)[];
  #x: Float64Array;

  constructor(found: Construction, original: Outline, budget: WorkLimit) {
    const { figure: f } = found.system.unknowns;
    this.#found = found;
    this.#original = original;
    this.#budget = budget;
    this.#x = found.x;
    const size = total([Formula.of(0), ...sidesOf(f.points).map(([a, b]) => dotProduct(a, b, a, b))]);
    this.#conditions = [...found.conditions, ...found.measurements, { formula: size, shift: size.at(found.x) }];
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

  allows({ points }: Outline): boolean {
    const x = this.#x.slice();
    for (const point of points) x.set([point.x, point.y], 2 * this.#indexOf(point.name));
    const { conditions, measurements } = this.#found;
    return [...conditions, ...measurements].every(
      ({ formula }) => Math.abs(formula.at(x) - formula.at(this.#x)) < 1e-9,
    );
  }

  shake(random: () => number): void {
    const x = this.#x.slice();
    shake(this.#found.system, x, SHAKE, random, false);
    this.#settle(x, []);
  }

  widenGaps(): void {
    const { outline } = this;
    const bounds = boundsOfFigure(figureOf(outline, 0));
    const size = Math.max(widthOf(bounds), heightOf(bounds));
    const gaps = gapsOf(outline)
      .map((gap) => ({ gap, ample: AMPLE[gap.kind] * (gap.kind === 'angle' || gap.kind === 'bend' ? 1 : size) }))
      .filter(({ gap, ample }) => gap.size < 2 * ample);
    if (gaps.every(({ gap, ample }) => gap.size >= ample)) return;
    const held = new GradientSpan(this.#x);
    for (const { formula } of this.#conditions) held.add(formula);
    const free = gaps
      .map(({ gap, ample }) => ({ size: gap.size, ample, formula: this.#formulaOf(gap) }))
      .filter(({ formula }) => lengthOf(held.outside(formula)) > SAME_ON_FIGURE);
    for (const share of SHARES_OF_AMPLE) {
      if (free.every((gap) => gap.size >= share * gap.ample)) return;
      const wanted = free.map(({ formula, ample }) => ({
        formula: formula.minus((share - SLACK) * ample),
        least: SLACK * ample,
      }));
      if (this.#settle(this.#x.slice(), wanted)) return;
    }
  }

  #settle(x: Float64Array, wanted: readonly Inequality[]): boolean {
    const { goal } = this.#found.system;
    const isMet =
      satisfy(x, this.#conditions, [...this.#found.inequalities, ...wanted], this.#budget) &&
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
        const centre = this.#indexOf(this.#original.circles[gap.circle]?.center ?? '');
        return positive(centre === a ? this.#radius(gap.circle) : span(a, centre).minus(this.#radius(gap.circle)));
      }
      case 'angle':
        return opening(a, b, c);
      case 'bend':
        return Formula.of(Math.PI).minus(opening(a, b, c));
    }
  }

  #radius(circle: number): Formula {
    return this.#found.system.unknowns.radius(this.#circles[circle] ?? 0);
  }

  #indexOf(name: string): number {
    return this.#found.system.unknowns.figure.names.indexOf(name);
  }
}
