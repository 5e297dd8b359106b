import { pairsOf } from '../../common/lists.ts';
import { seededRandom } from '../../common/random.ts';
import type { WorkLimit } from '../budget.ts';
import { SKETCH_MEETS } from '../tolerances.ts';
import { distance, type Sketch, xOf } from './layout.ts';

/** A condition on a sketch whose size is about 1. */
export interface Constraint {
  points: readonly number[];
  /** Zero when the condition is met. */
  error(sketch: Sketch): number;
  /** A measure is left out if no sketch can meet it. */
  isMeasure?: boolean;
  /** Alternatives, one of which stands in for this constraint in each sketch. */
  options?: readonly Constraint[];
}

const SKETCHES = 24;
const ENOUGH_SKETCHES = 12;
const MAX_TRIES = 120;
/** A run of this many failures at the start means that the conditions cannot be met. */
const HOPELESS = 24;
const MAX_SWEEPS = 150;
const MIN_GAP = 0.06;
const STEP = 1e-6;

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
    .map(([a, b]): Constraint => ({ points: [a, b], error: (s) => Math.max(0, MIN_GAP - distance(s, a, b)) }));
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
  const coordinates = constraints.map(({ points }) =>
    [...new Set(points)].flatMap((p) => (free.has(p) ? [2 * p, 2 * p + 1] : [])),
  );
  const sketches: Sketch[] = [];
  for (let tries = 0; tries < (sketches.length > 0 ? MAX_TRIES : HOPELESS) && sketches.length < SKETCHES; tries++) {
    const sketch = given.slice();
    for (const point of free) sketch.set([2 * random() - 1, 2 * random() - 1], 2 * point);
    for (const ring of rings) placeOnCircle(sketch, ring, random);
    const chosen = constraints.map((each) => each.options?.[Math.floor(random() * each.options.length)] ?? each);
    for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      budget.spend(constraints.length / 8);
      const worst = chosen.reduce(
        (most, each, i) => Math.max(most, relax(sketch, each, coordinates[i] as number[])),
        0,
      );
      if (worst < SKETCH_MEETS) sketches.push(sketch);
      if (!(worst >= SKETCH_MEETS)) break;
    }
  }
  return sketches;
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
function relax(sketch: Sketch, { error }: Constraint, coordinates: number[]): number {
  const before = error(sketch);
  if (Math.abs(before) < SKETCH_MEETS / 4) return Math.abs(before);
  const gradient = coordinates.map((index) => {
    const value = sketch[index] as number;
    sketch[index] = value + STEP;
    const slope = (error(sketch) - before) / STEP;
    sketch[index] = value;
    return slope;
  });
  const norm = Math.sqrt(gradient.reduce((total, slope) => total + slope * slope, 1e-12));
  const move = Math.max(-0.5, Math.min(0.5, (1.2 * before) / norm));
  coordinates.forEach((index, i) => {
    sketch[index] = (sketch[index] as number) - (move * (gradient[i] as number)) / norm;
  });
  return Math.abs(before);
}
