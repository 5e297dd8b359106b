import { sidesOf } from '../../common/lists.ts';
import { dotProduct, Formula, total } from '../../relations/formula.ts';
import type { WorkLimit } from '../budget.ts';
import type { Construction } from './construct.ts';
import { type Condition, GradientSpan, type Inequality, lengthOf, satisfy } from './least-squares.ts';

// Without one of its conditions a figure can move along a curve. Wherever that condition holds again, the curve has
// reached another solution. That finds the second of two roots, and the mirror image of a part, which scattered starts miss.

/** In units of the figure's size. Steps start short, since two solutions may lie close together. */
const FIRST_STEP = 0.02;
const LONGEST_STEP = 0.4;
const SHORTEST_STEP = 0.002;
const GROWTH = 1.6;
const MOST_STEPS = 32;
/** A point on the way need only be near the curve. */
const NEAR_CURVE = 1e-4;

/** Places near further figures that meet the same conditions. The way there keeps the inequalities. */
export function* placesNearSolutions(
  { system, x: from, conditions: exact, measurements }: Construction,
  kept: readonly Inequality[],
  budget: WorkLimit,
): Generator<Float64Array> {
  const span = new GradientSpan(from);
  // Letting go of a condition that follows from the others would free nothing.
  const conditions = [...exact, ...measurements].filter(({ formula }) => span.add(formula));
  // The coordinates have no unit, and a figure that may grow in them runs off without changing its shape.
  const size = total([
    Formula.of(0),
    ...sidesOf(system.unknowns.figure.points).map(([a, b]) => dotProduct(a, b, a, b)),
  ]);
  const sameSize = { formula: size, shift: size.at(from) };
  for (const dropped of conditions.toReversed()) {
    const rest = [...conditions.filter((each) => each !== dropped), sameSize];
    const held = new GradientSpan(from);
    for (const { formula } of rest) held.add(formula);
    const direction = held.outside(dropped.formula);
    for (const way of [1, -1]) {
      let [before, gapBefore] = [from, 0];
      for (const x of curveFrom(from, direction, way, rest, kept, budget)) {
        const gap = dropped.formula.at(x);
        if (gap * gapBefore < 0) yield mixed(before, x, gapBefore / (gapBefore - gap));
        [before, gapBefore] = [x, gap];
      }
    }
  }
}

/** Figures along the curve on which the conditions hold, until it breaks an inequality or cannot be followed. */
export function* curveFrom(
  from: Float64Array,
  direction: Float64Array,
  way: number,
  conditions: readonly Condition[],
  kept: readonly Inequality[],
  budget: WorkLimit,
): Generator<Float64Array> {
  let [x, heading, step] = [from, direction.map((each) => way * each), FIRST_STEP];
  for (let steps = 0; steps < MOST_STEPS && step > SHORTEST_STEP; steps++) {
    const [start, share] = [x, step / lengthOf(heading)];
    const next = heading.map((each, index) => (start[index] as number) + share * each);
    const isMet =
      satisfy(next, conditions, [], budget, NEAR_CURVE) && kept.every(({ formula }) => formula.at(next) > 0);
    const moved = next.map((each, index) => each - (start[index] as number));
    // A step that ends far from where it aimed has left the curve, or passed a sharp bend.
    if (isMet && Math.abs(lengthOf(moved) / step - 1) < 0.3) {
      [x, heading, step] = [next, moved, Math.min(LONGEST_STEP, step * GROWTH)];
      yield x;
    } else step /= 4;
  }
}

const mixed = (a: Float64Array, b: Float64Array, share: number): Float64Array =>
  a.map((each, index) => each + share * ((b[index] as number) - each));
