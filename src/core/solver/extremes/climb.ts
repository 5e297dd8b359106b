import { type Formula, total, unknown } from '../../relations/formula.ts';
import type { WorkLimit } from '../budget.ts';
import { type Condition, GradientSpan, lengthOf, satisfy } from '../construction/least-squares.ts';

const MOST_STEPS = 200;
const MOST_SHORTENINGS = 14;
/** As a share of the height's usual size: a smaller gain is the noise of meeting the conditions. */
const LEAST_GAIN = 1e-11;
const IDLE_STEPS = 2;
/** The length of a step that knows nothing of the curvature, as a share of the figure's size. */
const FIRST_STEP = 0.2;

export interface Slope {
  height: Formula;
  /** The usual size of the height. */
  magnitude: number;
  conditions: readonly Condition[];
  /** A step to where this is false is taken back. */
  isAllowed(x: Float64Array): boolean;
  /** The climb ends where this is true. */
  isOutOfSight(x: Float64Array): boolean;
}

/**
 * Moves `x` uphill among the figures that meet the conditions, by the method of Broyden, Fletcher, Goldfarb and Shanno.
 * Each step goes along the tangent and then back onto the conditions. True if it ended where no step gains anything.
 */
export function climb(x: Float64Array, slope: Slope, budget: WorkLimit): boolean {
  const size = x.length;
  let tangent = tangentAt(x, slope, budget);
  let inverse: Float64Array[] | undefined;
  for (let steps = 0, idle = 0; steps < MOST_STEPS; steps++) {
    const { ascent, project } = tangent;
    const steepness = lengthOf(ascent);
    if (!(steepness > LEAST_GAIN * slope.magnitude)) return steepness >= 0;
    const reach = Math.max(1, ...x.map(Math.abs));
    const direction = inverse
      ? project(Float64Array.from(inverse, (row) => dot(row, ascent)))
      : ascent.map((each) => (each * FIRST_STEP * reach) / steepness);
    const next = stepAlong(x, direction, Math.min(1, reach / lengthOf(direction)), ascent, slope, budget);
    const gain = next ? slope.height.at(next) - slope.height.at(x) : 0;
    idle = gain > LEAST_GAIN * slope.magnitude ? 0 : idle + 1;
    if (next) {
      const moved = next.map((each, i) => each - (x[i] as number));
      x.set(next);
      if (slope.isOutOfSight(x)) return false;
      tangent = tangentAt(x, slope, budget);
      const flattening = tangent.project(ascent.map((each, i) => each - (tangent.ascent[i] as number)));
      inverse = updated(inverse, moved, flattening);
      budget.spend((size * size) / 20);
    }
    if (idle === IDLE_STEPS) return true;
    // What was learnt of the curvature may be what stops the climb, so the last try goes without it.
    if (idle > 0) inverse = undefined;
  }
  return false;
}

function stepAlong(
  x: Float64Array,
  direction: Float64Array,
  longest: number,
  ascent: Float64Array,
  slope: Slope,
  budget: WorkLimit,
): Float64Array | undefined {
  const [before, expected] = [slope.height.at(x), dot(direction, ascent)];
  for (let tries = 0, share = longest; tries < MOST_SHORTENINGS; tries++, share /= 3) {
    if (!(share * expected > LEAST_GAIN * slope.magnitude)) break;
    const next = x.map((each, i) => each + share * (direction[i] as number));
    const isMet = satisfy(next, slope.conditions, [], budget) && slope.isAllowed(next);
    if (isMet && slope.height.at(next) > before + 0.1 * share * expected) return next;
  }
  return undefined;
}

/** The steepest way up that keeps the conditions, and the part of any other move that does. */
function tangentAt(
  x: Float64Array,
  { conditions, height }: Slope,
  budget: WorkLimit,
): { ascent: Float64Array; project(move: Float64Array): Float64Array } {
  budget.spend((conditions.length ** 2 * x.length) / 300);
  const held = new GradientSpan(x.slice());
  for (const { formula } of conditions) held.add(formula);
  const project = (move: Float64Array): Float64Array => {
    const length = lengthOf(move);
    const along = total(Array.from(move, (each, i) => unknown(i).times(each / (length || 1))));
    return held.outside(along).map((each) => each * length);
  };
  const gradient = new Float64Array(x.length);
  height.at(x);
  height.addGradient(x, 1, gradient);
  return { ascent: project(gradient), project };
}

/** The estimate of the inverse Hessian after a step. Undefined where the ground does not curve downwards. */
function updated(
  inverse: Float64Array[] | undefined,
  moved: Float64Array,
  flattening: Float64Array,
): Float64Array[] | undefined {
  const curvature = dot(moved, flattening);
  if (!(curvature > 0)) return undefined;
  const first = curvature / dot(flattening, flattening);
  const rows = inverse ?? Array.from(moved, (_, i) => moved.map((__, j) => (i === j ? first : 0)));
  const image = rows.map((row) => dot(row, flattening));
  const weight = 1 + dot(Float64Array.from(image), flattening) / curvature;
  return rows.map((row, i) =>
    row.map((each, j) => {
      const [si, sj] = [moved[i] as number, moved[j] as number];
      return each + (weight * si * sj - si * (image[j] as number) - (image[i] as number) * sj) / curvature;
    }),
  );
}

function dot(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, each, i) => sum + each * (b[i] as number), 0);
}
