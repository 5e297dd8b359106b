import { firstResult, leastBy, pairsOf } from '../common/lists.ts';
import { seededRandom } from '../common/random.ts';
import { quantitiesIn } from './algebra/expression.ts';
import { isLinearProof, type ProofAttempt } from './attempt.ts';
import type { WorkLimit } from './budget.ts';
import type { Construction } from './construction/construct.ts';
import { placesNearSolutions } from './construction/continuation.ts';
import { isSameOnFigure, meetsRedundant, rivalWithOtherRoot } from './construction/freedom.ts';
import type { Inequality } from './construction/least-squares.ts';
import { apart, type OrderFact, satisfyThinly } from './construction/order.ts';
import { placedPointByPoint } from './construction/point-by-point.ts';
import { System } from './construction/system.ts';
import { expressionsOf, type Fact } from './facts/claim.ts';
import { holdsInFigure } from './facts/relations.ts';
import type { Figure } from './figure/figure.ts';
import { distance, type Sketch } from './figure/layout.ts';
import type { Constraint } from './figure/sketch.ts';
import type { ClaimReader, FigureClaims } from './reading/problem.ts';
import { LEAST_DISTANCE } from './tolerances.ts';
import { refutesGoal } from './trial.ts';

// Where points have no keypoints, their order comes from sketches. That those agree on it does not make it a fact.

export interface OtherFigure {
  system: System;
  x: Float64Array;
}

/**
 * A figure that meets the literals too, but gives the goal another value, or makes the statement false. Each open fact of
 * order is tried reversed. Distant figures are looked for too, unless there is a proof that does not speak of sides.
 */
export function figureWithOtherAnswer(
  found: Construction,
  tried: ProofAttempt,
  reader: ClaimReader,
  budget: WorkLimit,
): OtherFigure | undefined {
  const { system, conditions, measurements } = found;
  const { proof, problem, search } = tried;
  const random = seededRandom(3);
  const isOpen = ({ points }: OrderFact): boolean => !points.every((point) => reader.isPlaced(point));
  const facts = system.order.factsIn(found.x);
  const fixed = [...system.bounds, ...apartAsIn(found), ...facts.filter((fact) => !isOpen(fact))];
  const sides = facts.filter(({ points }) => !system.unknowns.figure.collinear(...points));
  const untried = new Set(facts.filter((fact) => isOpen(fact) && !isStated(fact, system.problem)));

  const from = (x: Float64Array, ...wanted: Inequality[]): OtherFigure | undefined => {
    const inequalities = [...fixed, ...statedOrder(system.problem, found.x, random), ...wanted];
    if (!satisfyThinly(x, [...conditions, ...measurements], inequalities, budget) || !meetsRedundant(found, x))
      return undefined;
    const reversed = facts.filter(({ formula }) => formula.at(x) < 0);
    if (!sides.every((side) => reversed.includes(side))) for (const fact of reversed) untried.delete(fact);
    // In another order, the names of angles and arcs may mean other things.
    const other = reversed.length > 0 ? readAgain(found, x, reader, budget) : { system, x };
    return other && hasOtherAnswer(found, other) ? other : undefined;
  };
  const free = system.unknowns.figure.points.filter((point) => !reader.isPlaced(point));
  const fromScratch = (): OtherFigure | undefined => {
    const inequalities = [...fixed, ...statedOrder(system.problem, found.x, random)];
    const demands = { firm: [...conditions, ...measurements], loose: [], inequalities };
    const x = placedPointByPoint(scattered(system, found.x, reader, random), free, demands, random, budget);
    return x && from(x);
  };
  const isLinear = isLinearProof(tried);
  const withReversed = ({ formula, least, reversedIn }: OrderFact): OtherFigure | undefined => {
    const ways = reversedIn(found.x, (point) => !reader.isPlaced(point));
    return firstResult(
      ways.filter(({ starts }, index) => !isLinear || index === 0 || starts.length > 1),
      ({ moved, starts }) => {
        // The mirror image of the whole figure would reverse the fact too, so a corner elsewhere keeps its turn.
        const kept = leastBy(
          sides.filter(({ points }) => !points.includes(moved)),
          (side) => -side.formula.at(found.x),
        );
        return firstResult(starts, (x) => from(x, { formula: formula.times(-1), least }, ...(kept ? [kept] : [])));
      },
    );
  };
  const otherRoot = rivalWithOtherRoot(found, search.known, budget);
  const reversed = (otherRoot && from(otherRoot)) ?? firstResult(untried, withReversed);
  if (reversed || (proof.length > 0 && !proof.some((fact) => speaksOfSides(fact, problem.drawing.figure))))
    return reversed;
  // Where all is linear, as in a chase of angles, no equation has a second root to go to.
  const roots = isLinear ? [] : placesNearSolutions(found, [], budget);
  return firstResult(Array(startsFor(free) / (isLinear ? 2 : 1)), fromScratch) ?? firstResult(roots, (x) => from(x));
}

function speaksOfSides({ claim, reason }: Fact, figure: Figure): boolean {
  return (
    (reason.by === 'theorem' && reason.theorem.state(figure, ...reason.args).layout !== undefined) ||
    [...quantitiesIn(expressionsOf(claim))].some((quantity) => figure.arcs.has(quantity))
  );
}

/** Positions that meet the literals in any order that they allow, for a problem whose sketches led to none. */
export function* figuresInAnyOrder(problem: FigureClaims, reader: ClaimReader, budget: WorkLimit): Generator<Sketch> {
  const system = new System(problem);
  const random = seededRandom(4);
  const { layout, points } = problem.drawing.figure;
  const first = system.start(layout.sketches[0] as Sketch, random, () => 10);
  const drawn = system.order.factsIn(first).filter((fact) => fact.points.every((point) => reader.isPlaced(point)));
  const fixed = [...system.bounds, ...pairsOf(points).map(apart), ...drawn];
  const firm = [...system.exact, ...system.measurements.filter(({ isWhole }) => isWhole)];
  const loose = system.measurements.filter(({ isWhole }) => !isWhole);
  const free = points.filter((point) => !reader.isPlaced(point));
  for (let start = 0; start < 2 * startsFor(free); start++) {
    const inequalities = [...fixed, ...statedOrder(problem, undefined, random)];
    const from = scattered(system, first, reader, random);
    const positions = placedPointByPoint(from, free, { firm, loose, inequalities }, random, budget)?.slice(
      0,
      system.unknowns.scaleAt,
    );
    if (positions && keepsPolygons(reader.laidOutAs(problem, positions))) yield positions;
  }
}

/** Construction starts from a sketch, and may end in an order that the literals rule out. */
export function keepsStatedOrder({ system, x }: Construction, reader: ClaimReader): boolean {
  const holds = ({ formula, least, options, points }: Constraint): boolean =>
    options
      ? options.some((option) => option.every(holds))
      : least === undefined || formula.at(x) > 0 || points.every((point) => reader.isPlaced(point));
  return system.problem.statedOrder.every(holds);
}

/** Each further point can be placed in more ways. */
const startsFor = (free: readonly number[]): number => 4 + 4 * Math.max(0, free.length - 5);

/**
 * What the literals and conventions say of order. What `x` breaks was overruled by keypoints or measures, or contradicts
 * other such statements. It is then by chance that `x` has the neighbouring turns as stated, so those are left open too.
 */
function statedOrder(
  { statedOrder, drawing }: FigureClaims,
  x: Float64Array | undefined,
  random: () => number,
): Inequality[] {
  const holds = ({ formula, least }: Constraint): boolean => !x || least === undefined || formula.at(x) > 0;
  const broken = statedOrder.filter((each) => !holds(each));
  const mirrored = x?.map((each, index) =>
    index % 2 === 0 && index < 2 * drawing.figure.points.length ? -each : each,
  );
  const isOpen = ({ points, formula }: Constraint): boolean =>
    broken.some((other) => new Set(points.filter((point) => other.points.includes(point))).size > 1) &&
    formula.at(mirrored as Float64Array) < 0;
  return statedOrder
    .flatMap((each) => {
      const options = each.options?.filter((option) => option.every(holds));
      return options ? (options[Math.floor(random() * options.length)] ?? []) : each;
    })
    .filter((each) => each.least !== undefined && holds(each) && !isOpen(each))
    .map(({ formula, points }) => ({ formula, least: LEAST_DISTANCE, points }));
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
    .map(apart);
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
    satisfyThinly(x, [...system.exact, ...measurements], inequalities, budget) &&
    found.system.assumed.every((claim) => found.system.holds(claim, x)) &&
    laidOut.givens.every(({ claim }) => claim.kind !== 'relation' || system.holds(claim, x));
  return isMet ? { system, x } : undefined;
}

function keepsPolygons({ givens, drawing }: FigureClaims): boolean {
  return givens.every(({ claim }) => claim.kind !== 'relation' || holdsInFigure(drawing.figure, claim) !== false);
}

function hasOtherAnswer(found: Construction, { system, x }: OtherFigure): boolean {
  const { goal } = system.problem;
  if (goal && 'prove' in goal) return refutesGoal({ system, x });
  return !isSameOnFigure(system.goal?.at(x) ?? 0, found.system.goal?.at(found.x) ?? 0);
}
