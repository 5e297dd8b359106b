import { firstResult, leastBy, pairsOf } from '../../common/lists.ts';
import { seededRandom } from '../../common/random.ts';
import type { Formula } from '../../relations/formula.ts';
import type { Quantity } from '../algebra/expression.ts';
import { isQuantity } from '../algebra/expression.ts';
import { unlessCapped, WorkLimit } from '../budget.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { Sketch } from '../figure/layout.ts';
import { distance } from '../figure/layout.ts';
import { SAME_ON_FIGURE } from '../tolerances.ts';
import type { Construction } from './construct.ts';
import { shake } from './construct.ts';
import { curveFrom, placesNearSolutions } from './continuation.ts';
import { type Condition, GradientSpan, lengthOf, satisfy } from './least-squares.ts';
import { satisfyThinly } from './order.ts';

/** How far from the first figure the search for another starts, in units of the figure's size. */
const NEARBY = [0.25, 0.03];
const FAR = [0.25, 0.5, 1, 0.7, 1.5, 1, 2, 0.7, 1.5, 1, 2, 0.4, 1.2];
const MOST_ROOTS = 8;
const MOST_MISSING = 4;
/** Values for the goal of a second figure, as multiples of the first's. The plainest difference comes first. */
const CONTRASTS = [1.5, 0.6, 1.25, 0.8, 1.1, 0.9];

/** A figure that meets the same givens and gives the goal another value. Nearby there is one if a given is missing. */
export function rivalFigure(found: Construction, where: 'nearby' | 'far', budget: WorkLimit): Float64Array | undefined {
  const { system, conditions, measurements } = found;
  const { goal } = system;
  if (!goal) return undefined;
  const { sketches } = system.problem.drawing.figure.layout;
  const value = goal.at(found.x);
  const random = seededRandom(2);
  for (const [index, size] of (where === 'nearby' ? NEARBY : FAR).entries()) {
    // Without keypoints, each sketch is another way to lay the points out.
    const sketch = where === 'far' && sketches.length > 1 ? sketches[(index + 1) % sketches.length] : undefined;
    const x = sketch
      ? system.start(sketch, random, () => 100 * random() - 20).slice(0, found.x.length)
      : found.x.slice();
    if (!sketch) shake(system, x, size, random, true);
    const inequalities = sketch ? [...system.bounds, ...system.order.inequalities(sketch, 'all')] : found.inequalities;
    if (!satisfy(x, [...conditions, ...measurements], inequalities, budget)) continue;
    if (!meetsRedundant(found, x)) continue;
    // Even a small shake may lead to a separate solution, which is no sign that a given is missing.
    const isSeparate = (): boolean => where === 'nearby' && isGoalFixed(found) && isGoalFixed({ ...found, x });
    if (!isSameOnFigure(goal.at(x), value) && !isSeparate()) return x;
    // The value may be the same by chance. The gradients tell whether it is worth another try.
    if (where === 'nearby' && isGoalFixed(found)) return undefined;
  }
  const asRival = (x: Float64Array): Float64Array | undefined => rivalNear(found, goal, x, budget);
  if (where === 'far')
    return (
      firstResult(placesNearSolutions(found, found.inequalities, budget), asRival) ?? inAnotherCase(found, goal, budget)
    );
  if (isGoalFixed(found)) return undefined;
  // A thin figure does not survive a shake, but can be moved step by step.
  const direction = heldStill(found).outside(goal);
  return firstResult([1, -1], (way) =>
    firstResult(
      curveFrom(found.x, direction, way, [...conditions, ...measurements], found.inequalities, budget),
      asRival,
    ),
  );
}

/** Moves `x` to where the givens and any `further` conditions hold, and returns it if the goal has another value there. */
function rivalNear(
  found: Construction,
  goal: Formula,
  x: Float64Array,
  budget: WorkLimit,
  ...further: Condition[]
): Float64Array | undefined {
  const { conditions, measurements, inequalities } = found;
  const isMet =
    satisfyThinly(x, [...conditions, ...measurements, ...further], inequalities, budget) && meetsRedundant(found, x);
  return isMet && !isSameOnFigure(goal.at(x), goal.at(found.x)) ? x : undefined;
}

/** A rival in which a quantity has another of the roots that an equation leaves it. */
export function rivalWithOtherRoot(
  found: Construction,
  { figure, undecided }: Pick<Knowledge, 'figure' | 'undecided'>,
  budget: WorkLimit,
): Float64Array | undefined {
  const { goal, unknowns } = found.system;
  if (!goal || unknowns.figure !== figure) return undefined;
  const others = [...undecided].flatMap(([quantity, roots]) =>
    roots.map((shift) => ({ formula: unknowns.of(quantity), shift })),
  );
  return firstResult(others.slice(0, MOST_ROOTS), (root) => rivalNear(found, goal, found.x.slice(), budget, root));
}

/** A rounded measurement that is redundant near the first figure can still rule out a distant one. */
export function meetsRedundant(found: Construction, x: Float64Array): boolean {
  return found.system.measurements
    .filter((each) => !found.measurements.includes(each))
    .every(({ formula, rounding }) => Math.abs(formula.at(x)) <= Math.abs(formula.at(found.x)) + rounding);
}

/**
 * A rival whose goal differs enough for the eye, or else the one that was found. It is only shown, so it has a small
 * limit of work of its own, and cannot cost the verdict.
 */
export function contrastingFigure(found: Construction, rival: Float64Array): Float64Array {
  const { system, conditions, measurements, inequalities } = found;
  const { goal } = system;
  if (!goal) return rival;
  const value = goal.at(found.x);
  const targets = CONTRASTS.map((times) => Number((times * value).toPrecision(2))).filter(
    (target) => Math.abs(target - value) > Math.abs(goal.at(rival) - value),
  );
  const budget = new WorkLimit(Infinity, true);
  const withValue = (target: number): Float64Array | undefined => {
    const x = found.x.slice();
    const wanted = [...conditions, ...measurements, { formula: goal.minus(target) }];
    return satisfy(x, wanted, inequalities, budget) && meetsRedundant(found, x) ? x : undefined;
  };
  return unlessCapped(() => firstResult(targets, withValue)) ?? rival;
}

/** A figure with another value in which, say, two other sides of the isosceles triangle are the equal ones. */
function inAnotherCase(found: Construction, goal: Formula, budget: WorkLimit): Float64Array | undefined {
  const { system, chosen, conditions, measurements, inequalities } = found;
  const value = goal.at(found.x);
  for (const picked of chosen) {
    const rest = conditions.filter(({ formula }) => !picked.zero.includes(formula));
    for (const other of system.choices.find((cases) => cases.includes(picked)) ?? []) {
      const x = found.x.slice();
      const swapped = [...rest, ...other.zero.map((formula) => ({ formula })), ...measurements];
      if (satisfy(x, swapped, inequalities, budget) && !isSameOnFigure(goal.at(x), value)) return x;
    }
  }
  return undefined;
}

/** Whether the goal stays the same in all figures near this one. */
export function isGoalFixed(found: Construction): boolean {
  const { goal } = found.system;
  return goal !== undefined && lengthOf(heldStill(found).outside(goal)) < SAME_ON_FIGURE;
}

export interface Measures {
  of(quantity: Quantity): number;
  /** Whether it stays the same in all figures near this one. */
  isFixed(quantity: Quantity): boolean;
}

export function measuresIn(found: Construction): Measures {
  const [{ unknowns }, held] = [found.system, heldStill(found)];
  return {
    of: (quantity) => unknowns.of(quantity).at(found.x),
    isFixed: (quantity) => lengthOf(held.outside(unknowns.of(quantity))) < SAME_ON_FIGURE,
  };
}

function heldStill({ x, conditions, measurements }: Construction): GradientSpan {
  const held = new GradientSpan(x);
  for (const { formula } of [...conditions, ...measurements]) held.add(formula);
  return held;
}

/** Of two separate solutions, whether the first is plainly the one that the keypoints show. */
export function isTheOneDrawn({ system, x }: Construction, rival: Float64Array): boolean {
  const { points, layout } = system.unknowns.figure;
  const [drawn] = layout.sketches;
  if (!drawn || layout.sketches.length > 1) return false;
  // A figure's size in coordinates is arbitrary, so only its proportions are compared.
  const proportions = (s: Sketch): number[] => {
    const distances = pairsOf(points).map(([a, b]) => distance(s, a, b));
    const longest = Math.max(...distances);
    return distances.map((each) => each / longest + 0.02);
  };
  const shown = proportions(drawn);
  const misfit = (s: Sketch): number => {
    const ratios = proportions(s).map((each, index) => Math.log(each / (shown[index] as number)));
    const mean = ratios.reduce((sum, ratio) => sum + ratio, 0) / ratios.length;
    return Math.hypot(...ratios.map((ratio) => ratio - mean));
  };
  return misfit(x) < 0.6 * misfit(rival);
}

export function isSameOnFigure(a: number, b: number): boolean {
  return Math.abs(a - b) <= SAME_ON_FIGURE * Math.max(Math.abs(a), Math.abs(b), 1e-2);
}

/** Drawn measures that would fix the goal: any one of them if `needed` is 1, and otherwise all of them together. */
export function missingMeasures(found: Construction): {
  needed: number;
  measures: Quantity[];
} {
  const { system, x } = found;
  const {
    unknowns,
    goal,
    problem: { drawing, goal: asked },
  } = system;
  const { figure: f } = drawing;
  const held = heldStill(found);
  const left = (basis: GradientSpan): number => (goal ? lengthOf(basis.outside(goal)) : 0);
  const candidates = [
    ...drawing.segments.map((ends) => f.length(...ends)),
    ...f.points.flatMap((vertex) => pairsOf(drawing.rays(vertex)).map(([a, b]) => f.angle(a, vertex, b))),
    ...f.circles.map((_, circle) => f.radius(circle)),
    ...[...unknowns.free].flatMap(([quantity, index]) =>
      index < x.length && quantity.kind !== 'base' ? quantity : [],
    ),
  ]
    .filter((each): each is Quantity => isQuantity(each) && !(asked && 'find' in asked && asked.find === each))
    .slice(0, 150);
  const measures: Quantity[] = [];
  while (left(held) > SAME_ON_FIGURE && measures.length < MOST_MISSING) {
    const ranked = candidates.flatMap((quantity) => {
      const withIt = held.copy();
      return withIt.add(unknowns.of(quantity)) ? { quantity, left: left(withIt) } : [];
    });
    const enough = ranked.filter((each) => each.left <= SAME_ON_FIGURE).map(({ quantity }) => quantity);
    if (measures.length === 0 && enough.length > 0) return { needed: 1, measures: enough };
    const best = enough[0] ?? leastBy(ranked, (each) => each.left)?.quantity;
    if (!best) break;
    measures.push(best);
    held.add(unknowns.of(best));
  }
  return left(held) > SAME_ON_FIGURE ? { needed: 0, measures: [] } : { needed: measures.length, measures };
}
