import { firstResult, leastBy } from '../../common/lists.ts';
import type { Formula } from '../../relations/formula.ts';
import type { WorkLimit } from '../budget.ts';
import type { Condition, Inequality } from './least-squares.ts';
import { satisfyRounded } from './rounding.ts';
import type { Measurement } from './system.ts';

// Scattered points seldom settle into all their conditions at once. So they are placed one after another, as with ruler
// and compass, and a point that finds no place is tried from somewhere else.

const TRIES_FOR_A_POINT = 5;
const NEAR_ENOUGH = 1e-3;

/** What a figure must meet. The `loose` numbers may move within their rounding. */
export interface Demands {
  firm: readonly Condition[];
  loose: readonly Measurement[];
  inequalities: readonly (Inequality & { points?: readonly number[] })[];
}

/** A random figure that meets the demands, if this try finds one. The `free` points of `from` are placed anew. */
export function placedPointByPoint(
  from: Float64Array,
  free: readonly number[],
  { firm, loose, inequalities }: Demands,
  random: () => number,
  budget: WorkLimit,
): Float64Array | undefined {
  const pointsOf = new Map(
    [...firm, ...loose, ...inequalities].map((each) => [
      each,
      ('points' in each && each.points) || pointsMoving(each.formula, from, free),
    ]),
  );
  const equations = [...firm, ...loose].map((each) => pointsOf.get(each) as number[]);
  const waiting = new Set(free);
  const isDue = (each: Condition | Inequality): boolean => !pointsOf.get(each)?.some((point) => waiting.has(point));
  let x: Float64Array | undefined = from;
  for (const point of orderOfPlacing(free, equations, random)) {
    waiting.delete(point);
    const due = [firm.filter(isDue), loose.filter(isDue), inequalities.filter(isDue)] as const;
    const before: Float64Array = x;
    x = firstResult(Array(TRIES_FOR_A_POINT), () => {
      const next = before.slice();
      next.set([3 * random() - 1.5, 3 * random() - 1.5], 2 * point);
      return satisfyRounded(next, ...due, budget, waiting.size > 0 ? NEAR_ENOUGH : undefined) ? next : undefined;
    });
    if (!x) return undefined;
  }
  return x;
}

function pointsMoving(formula: Formula, x: Float64Array, points: readonly number[]): number[] {
  const gradient = new Float64Array(x.length);
  formula.at(x);
  formula.addGradient(x, 1, gradient);
  return points.filter((point) => gradient[2 * point] !== 0 || gradient[2 * point + 1] !== 0);
}

/** The point with the fewest equations comes last, and so on back, so that each has few left to meet when its turn comes. */
function orderOfPlacing(points: readonly number[], equations: (readonly number[])[], random: () => number): number[] {
  const last = leastBy(points, (point) => equations.filter((each) => each.includes(point)).length + 1.5 * random());
  if (last === undefined) return [];
  const [others, theirs] = [points.filter((point) => point !== last), equations.filter((each) => !each.includes(last))];
  return [...orderOfPlacing(others, theirs, random), last];
}
