import { pairsOf } from '../../common/lists.ts';
import { seededRandom } from '../../common/random.ts';
import { type Formula, span } from '../../relations/formula.ts';
import type { WorkLimit } from '../budget.ts';
import { SKETCH_MEETS } from '../tolerances.ts';
import { type Sketch, xOf } from './layout.ts';

/** A condition on a sketch whose size is about 1. */
export interface Constraint {
  points: readonly number[];
  /** It must be zero, or else at least `least`. */
  formula: Formula;
  least?: number;
  /** A measure is left out if no sketch can meet it. */
  isMeasure?: boolean;
  /** Alternatives, one of which stands in for this constraint in each sketch. */
  options?: readonly (readonly Constraint[])[];
}

const SKETCHES = 24;
const ENOUGH_SKETCHES = 12;
const MAX_TRIES = 120;
/** A run of this many failures at the start means that the conditions cannot be met. */
const HOPELESS = 24;
const MAX_SWEEPS = 150;
const SHAKE = 0.35;
const FAILURES_BEFORE_SHAKING = 2;
const MIN_GAP = 0.06;
/** A try is given up if its error has not fallen by a third in this many sweeps. */
const PATIENCE = 10;

/** Places the points that have no position in many different ways, each of which meets the constraints. */
export function sketchesOf(
  given: Sketch,
  constraints: readonly Constraint[],
  polygons: readonly (readonly number[])[],
  budget: WorkLimit,
): Sketch[] {
  const isFree = (point: number): boolean => Number.isNaN(xOf(given, point));
  const relevant = constraints.filter(({ points }) => points.some(isFree));
  const free = new Set(relevant.flatMap(({ points }) => points.filter(isFree)));
  if (free.size === 0) return [given];
  const apart = pairsOf([...new Set(relevant.flatMap(({ points }) => points))])
    .filter((pair) => pair.some(isFree))
    .map(([a, b]): Constraint => ({ points: [a, b], formula: span(a, b), least: MIN_GAP }));
  const rings = polygons.filter((corners) => corners.length > 4 && corners.every(isFree));
  const structural = relevant.filter(({ isMeasure }) => !isMeasure);
  for (const conditions of structural.length < relevant.length ? [relevant, structural] : [relevant]) {
    const sketches = sample(given, free, [...conditions, ...apart], rings, budget);
    if (sketches.length >= ENOUGH_SKETCHES) return sketches;
  }
  return [given];
}

function sample(
  given: Sketch,
  free: Set<number>,
  constraints: Constraint[],
  rings: (readonly number[])[],
  budget: WorkLimit,
): Sketch[] {
  const random = seededRandom(1);
  const movable = new Map<Constraint, number[]>();
  for (const each of constraints.flatMap((one) => one.options?.flat() ?? one))
    movable.set(
      each,
      [...new Set(each.points)].flatMap((p) => (free.has(p) ? [2 * p, 2 * p + 1] : [])),
    );
  const sketches: Sketch[] = [];
  let failures = 0;
  for (let tries = 0; tries < (sketches.length > 0 ? MAX_TRIES : HOPELESS) && sketches.length < SKETCHES; tries++) {
    // Where scattered points seldom untangle, a sketch that is shaken hard gives another sooner.
    const earlier = failures >= FAILURES_BEFORE_SHAKING ? sketches[Math.floor(random() * sketches.length)] : undefined;
    const sketch = (earlier ?? given).slice();
    for (const point of free)
      for (const at of [2 * point, 2 * point + 1])
        sketch[at] = earlier ? (earlier[at] as number) + SHAKE * (2 * random() - 1) : 2 * random() - 1;
    for (const ring of earlier ? [] : rings) placeOnCircle(sketch, ring, random);
    const chosen = constraints.flatMap((each) => each.options?.[Math.floor(random() * each.options.length)] ?? each);
    const isMet = settle(
      sketch,
      chosen,
      chosen.map((each) => movable.get(each) as number[]),
      budget,
    );
    if (isMet) sketches.push(sketch);
    failures = isMet ? 0 : failures + 1;
  }
  return sketches;
}

function settle(
  sketch: Sketch,
  constraints: readonly Constraint[],
  movable: readonly number[][],
  budget: WorkLimit,
): boolean {
  const gradient = new Float64Array(sketch.length);
  let [best, bestAt] = [Infinity, 0];
  for (let sweep = 0; sweep < MAX_SWEEPS && sweep - bestAt < PATIENCE; sweep++) {
    budget.spend(constraints.length / 16);
    let worst = 0;
    for (let i = 0; i < constraints.length; i++)
      worst = Math.max(worst, relax(sketch, constraints[i] as Constraint, movable[i] as number[], gradient));
    if (!(worst >= SKETCH_MEETS)) return worst < SKETCH_MEETS;
    if (worst < (2 / 3) * best) [best, bestAt] = [worst, sweep];
  }
  return false;
}

/** Scattered corners of a large polygon seldom untangle, so they start in order round a circle. */
function placeOnCircle(sketch: Sketch, corners: readonly number[], random: () => number): void {
  const [start, way] = [2 * Math.PI * random(), random() < 0.5 ? -1 : 1];
  corners.forEach((corner, index) => {
    const bearing = start + (way * 2 * Math.PI * (index + 0.6 * random())) / corners.length;
    sketch.set([Math.cos(bearing), Math.sin(bearing)], 2 * corner);
  });
}

/** Moves the points the shortest way to where the constraint is met, to first order. Returns its error before. */
function relax(sketch: Sketch, { formula, least }: Constraint, movable: number[], gradient: Float64Array): number {
  const error = least === undefined ? formula.at(sketch) : Math.min(0, formula.at(sketch) - least);
  if (Math.abs(error) < SKETCH_MEETS / 4) return Math.abs(error);
  for (const index of movable) gradient[index] = 0;
  formula.addGradient(sketch, 1, gradient);
  let squared = 1e-12;
  for (const index of movable) squared += (gradient[index] as number) ** 2;
  const norm = Math.sqrt(squared);
  const move = Math.max(-0.5, Math.min(0.5, (1.2 * error) / norm)) / norm;
  for (const index of movable) sketch[index] = (sketch[index] as number) - move * (gradient[index] as number);
  return Math.abs(error);
}
