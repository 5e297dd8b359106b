import { firstResult, pairsOf } from '../common/lists.ts';
import { seededRandom } from '../common/random.ts';
import { span } from '../relations/formula.ts';
import type { WorkLimit } from './budget.ts';
import type { Construction } from './construction/construct.ts';
import { isSameOnFigure, meetsRedundant } from './construction/freedom.ts';
import { type Inequality, satisfy } from './construction/least-squares.ts';
import type { OrderFact } from './construction/order.ts';
import { satisfyRounded } from './construction/rounding.ts';
import { System } from './construction/system.ts';
import { holdsInFigure } from './facts/relations.ts';
import { distance, type Sketch } from './figure/layout.ts';
import type { ClaimReader, FigureClaims } from './reading/problem.ts';
import { LEAST_DISTANCE } from './tolerances.ts';

// Where points have no keypoints, their order comes from sketches. That those agree on it does not make it a fact.

/** Starts from scattered points, besides those that reverse one fact of order. */
const SCATTERED_STARTS = 6;
const STARTS_FOR_ANY_FIGURE = 16;

export interface OtherFigure {
  system: System;
  x: Float64Array;
}

/** A figure that meets the literals too, but gives the goal another value, or makes the statement false. */
export function figureWithOtherAnswer(
  found: Construction,
  reader: ClaimReader,
  budget: WorkLimit,
): OtherFigure | undefined {
  const { system, conditions, measurements } = found;
  const random = seededRandom(3);
  const isOpen = ({ points }: OrderFact): boolean => !points.every((point) => reader.isPlaced(point));
  const facts = system.order.factsIn(found.x);
  const fixed = [...system.bounds, ...apartAsIn(found), ...facts.filter((fact) => !isOpen(fact))];
  const untried = new Set(facts.filter((fact) => isOpen(fact) && !isStated(fact, system.problem)));

  const from = (x: Float64Array, ...wanted: Inequality[]): OtherFigure | undefined => {
    const inequalities = [...fixed, ...statedOrder(system.problem, found.x, random), ...wanted];
    if (!satisfy(x, [...conditions, ...measurements], inequalities, budget) || !meetsRedundant(found, x))
      return undefined;
    const reversed = facts.filter(({ formula }) => formula.at(x) < 0);
    for (const fact of reversed) untried.delete(fact);
    // In another order, the names of angles and arcs may mean other things.
    const other = reversed.length > 0 ? readAgain(found, x, reader, budget) : { system, x };
    return other && hasOtherAnswer(found, other) ? other : undefined;
  };
  return (
    firstResult(Array(SCATTERED_STARTS), () => from(scattered(system, found.x, reader, random))) ??
    firstResult(untried, ({ formula, least, reversedIn }) =>
      from(
        reversedIn(found.x, (point) => !reader.isPlaced(point)),
        { formula: formula.times(-1), least },
      ),
    )
  );
}

/** Positions that meet the literals in any order that they allow, for a problem whose sketches led to none. */
export function figureInAnyOrder(problem: FigureClaims, reader: ClaimReader, budget: WorkLimit): Sketch | undefined {
  const system = new System(problem);
  const random = seededRandom(4);
  const [sketch] = problem.drawing.figure.layout.sketches as [Sketch];
  const first = system.start(sketch, random, () => 10);
  const drawn = system.order.factsIn(first).filter(({ points }) => points.every((point) => reader.isPlaced(point)));
  const apart = pairsOf(problem.drawing.figure.points).map((ends) => ({
    formula: span(...ends),
    least: LEAST_DISTANCE,
  }));
  const [whole, decimals] = [true, false].map((wanted) =>
    system.measurements.filter(({ isWhole }) => isWhole === wanted),
  );
  return firstResult(Array(STARTS_FOR_ANY_FIGURE), () => {
    const x = scattered(system, first, reader, random);
    const inequalities = [...system.bounds, ...apart, ...drawn, ...statedOrder(problem, undefined, random)];
    if (!satisfyRounded(x, [...system.exact, ...(whole ?? [])], decimals ?? [], inequalities, budget)) return undefined;
    const positions = x.slice(0, system.unknowns.scaleAt);
    return keepsPolygons(reader.laidOutAs(problem, positions)) ? positions : undefined;
  });
}

/** What the literals and conventions say of order. Whatever `x` has otherwise was overruled by keypoints. */
function statedOrder({ statedOrder }: FigureClaims, x: Float64Array | undefined, random: () => number): Inequality[] {
  const holds = ({ formula }: { formula: Inequality['formula'] }): boolean => !x || formula.at(x) > 0;
  return statedOrder
    .flatMap((each) => {
      const options = each.options?.filter((option) => option.every(holds));
      return options ? (options[Math.floor(random() * options.length)] ?? []) : each;
    })
    .flatMap(({ formula, least }) =>
      least !== undefined && holds({ formula }) ? { formula, least: LEAST_DISTANCE } : [],
    );
}

/** Only spares work: a fact that literals state could not be reversed anyway. */
function isStated({ points }: OrderFact, { statedOrder }: FigureClaims): boolean {
  return statedOrder.some(
    (each) =>
      each.least !== undefined && each.points.length === 3 && points.every((point) => each.points.includes(point)),
  );
}

function apartAsIn({ system, x }: Construction): Inequality[] {
  return pairsOf(system.unknowns.figure.points)
    .filter((ends) => distance(x, ...ends) > LEAST_DISTANCE)
    .map((ends) => ({ formula: span(...ends), least: LEAST_DISTANCE }));
}

function scattered(system: System, like: Float64Array, reader: ClaimReader, random: () => number): Float64Array {
  const positions = like
    .slice(0, system.unknowns.scaleAt)
    .map((at, index) => (reader.isPlaced(index >> 1) ? at : Number.NaN));
  const x = system.start(positions, random, () => 0).slice(0, like.length);
  // Which root a variable has is no matter of order.
  for (const [{ kind }, index] of system.unknowns.free)
    if (kind === 'variable' && index < x.length) x[index] = like[index] as number;
  return x;
}

/** The literals as they read in this figure, if it meets them. */
function readAgain(
  found: Construction,
  x: Float64Array,
  reader: ClaimReader,
  budget: WorkLimit,
): OtherFigure | undefined {
  const { problem, measurements: all, unknowns } = found.system;
  const positions = x.slice(0, unknowns.scaleAt);
  const laidOut = reader.laidOutAs(problem, positions);
  const system = new System(laidOut);
  const isAlike = system.unknowns.count === x.length && system.measurements.length === all.length;
  if (!isAlike || !laidOut.goal || laidOut.notes.length > problem.notes.length || !keepsPolygons(laidOut))
    return undefined;
  const measurements = system.measurements.filter((_, index) => found.measurements.includes(all[index] as never));
  const inequalities = [...system.bounds, ...system.order.inequalities(positions, 'all')];
  const isMet =
    satisfy(x, [...system.exact, ...measurements], inequalities, budget) &&
    laidOut.givens.every(({ claim }) => claim.kind !== 'relation' || system.holds(claim, x));
  return isMet ? { system, x } : undefined;
}

function keepsPolygons({ givens, drawing }: FigureClaims): boolean {
  return givens.every(({ claim }) => claim.kind !== 'relation' || holdsInFigure(drawing.figure, claim) !== false);
}

function hasOtherAnswer(found: Construction, { system, x }: OtherFigure): boolean {
  const { goal } = system.problem;
  if (goal && 'prove' in goal) return !goal.prove.every((claim) => system.holds(claim, x));
  return !isSameOnFigure(system.goal?.at(x) ?? 0, found.system.goal?.at(found.x) ?? 0);
}
