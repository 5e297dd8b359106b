import type { Formula } from '../../relations/formula.ts';
import { CONVERGED, DEPENDENT } from '../tolerances.ts';

/** `formula` must equal `shift`, or else zero. */
export interface Condition {
  formula: Formula;

  shift?: number;
}

/** `formula` must be at least `least`. */
export interface Inequality {
  formula: Formula;
  least: number;
}

const MOST_STEPS = 80;
/** Steps in a row that gain next to nothing, after which no solution is near. */
const MOST_IDLE_STEPS = 6;
const LONGEST_MOVE = 0.6;
/** An inequality that fails is aimed at this multiple of its bound, or the steps would only ever approach it. */
const AIM = 4;

/**
 * Levenberg–Marquardt, which moves `x` as little as it can to where all conditions hold. Each residual is divided by the
 * size of its gradient, so that lengths, areas and degrees count alike. False if it finds no such place.
 */
export function satisfy(
  x: Float64Array,
  conditions: readonly Condition[],
  inequalities: readonly Inequality[],
  work: { spend(work: number): void },
  tolerance = CONVERGED,
): boolean {
  const size = x.length;
  const [normal, factor] = [new Float64Array(size * size), new Float64Array(size * size)];
  const [slope, row, step, next] = [0, 1, 2, 3].map(() => new Float64Array(size)) as [
    Float64Array,
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  const weights = new Float64Array(conditions.length);
  // An inequality that held before a step is charged only for what it then lacks, or no step could reach its edge.
  const aims = new Uint8Array(inequalities.length);
  const used = new Int32Array(size);
  let damping = 0.1;
  let idle = 0;

  for (let steps = 0; steps < MOST_STEPS && idle < MOST_IDLE_STEPS; steps++) {
    work.spend((size * size * size) / 300 + conditions.length + inequalities.length / 4);
    normal.fill(0);
    slope.fill(0);
    let error = 0;
    for (let index = 0; index < conditions.length; index++) {
      const condition = conditions[index] as Condition;
      const residual = excess(condition, x);
      row.fill(0);
      condition.formula.addGradient(x, 1, row);
      const weight = 1 / Math.max(lengthOf(row), 1e-9);
      weights[index] = weight;
      error += (weight * residual) ** 2;
      addRow(normal, slope, row, used, weight, residual);
    }
    for (let index = 0; index < inequalities.length; index++) {
      const inequality = inequalities[index] as Inequality;
      const residual = shortfall(inequality, x, AIM);
      aims[index] = residual === 0 ? 1 : AIM;
      if (residual === 0) continue;
      row.fill(0);
      inequality.formula.addGradient(x, 1, row);
      error += residual ** 2;
      addRow(normal, slope, row, used, 1, residual);
    }
    if (!(error > tolerance ** 2)) return error >= 0;

    let after = Infinity;
    for (let tries = 0; !(after < error); tries++) {
      if (tries === 8) return false;
      damping *= tries === 0 ? 0.3 : 8;
      solveDamped(normal, factor, slope, damping * Math.min(error, Math.sqrt(error)) + 1e-13, step);
      const share = Math.min(1, LONGEST_MOVE / longestOf(step));
      for (let i = 0; i < size; i++) next[i] = (x[i] as number) - share * (step[i] as number);
      after = 0;
      for (let index = 0; index < conditions.length; index++)
        after += ((weights[index] as number) * excess(conditions[index] as Condition, next)) ** 2;
      for (let index = 0; index < inequalities.length; index++)
        after += shortfall(inequalities[index] as Inequality, next, aims[index] as number) ** 2;
    }
    x.set(next);
    idle = after > 0.9 * error ? idle + 1 : Math.max(0, idle - 1);
  }
  return false;
}

const excess = ({ formula, shift = 0 }: Condition, x: Float64Array): number => formula.at(x) - shift;

function shortfall({ formula, least }: Inequality, x: Float64Array, aim: number): number {
  const value = formula.at(x);
  return value >= least ? 0 : value - aim * least;
}

export function lengthOf(vector: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += (vector[i] as number) ** 2;
  return Math.sqrt(sum);
}

function longestOf(vector: Float64Array): number {
  let most = 0;
  for (let i = 0; i < vector.length; i++) most = Math.max(most, Math.abs(vector[i] as number));
  return most;
}

/** Adds one residual to the lower half of JᵀJ and to Jᵀr. Most of a row is zero. */
function addRow(
  normal: Float64Array,
  slope: Float64Array,
  row: Float64Array,
  used: Int32Array,
  weight: number,
  residual: number,
): void {
  let count = 0;
  for (let i = 0; i < row.length; i++) if (row[i] !== 0) used[count++] = i;
  for (let k = 0; k < count; k++) {
    const i = used[k] as number;
    const scaled = weight * weight * (row[i] as number);
    slope[i] = (slope[i] as number) + scaled * residual;
    for (let l = 0; l <= k; l++) {
      const at = i * row.length + (used[l] as number);
      normal[at] = (normal[at] as number) + scaled * (row[used[l] as number] as number);
    }
  }
}

/** Solves (normal + damping · I) · step = slope by Cholesky's method. */
function solveDamped(
  normal: Float64Array,
  factor: Float64Array,
  slope: Float64Array,
  damping: number,
  step: Float64Array,
): void {
  const size = slope.length;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = normal[i * size + j] as number;
      for (let k = 0; k < j; k++) sum -= (factor[i * size + k] as number) * (factor[j * size + k] as number);
      factor[i * size + j] = i === j ? Math.sqrt(Math.max(sum, 0) + damping) : sum / (factor[j * size + j] as number);
    }
    let sum = slope[i] as number;
    for (let k = 0; k < i; k++) sum -= (factor[i * size + k] as number) * (step[k] as number);
    step[i] = sum / (factor[i * size + i] as number);
  }
  for (let i = size - 1; i >= 0; i--) {
    let sum = step[i] as number;
    for (let k = i + 1; k < size; k++) sum -= (factor[k * size + i] as number) * (step[k] as number);
    step[i] = sum / (factor[i * size + i] as number);
  }
}

/** The directions that some conditions hold still, as an orthonormal basis of their gradients. */
export class GradientSpan {
  readonly #x: Float64Array;
  readonly #basis: Float64Array[];

  constructor(x: Float64Array, basis: Float64Array[] = []) {
    this.#x = x;
    this.#basis = basis;
  }

  copy(): GradientSpan {
    return new GradientSpan(this.#x, [...this.#basis]);
  }

  /** The part of the formula's unit gradient that lies outside the span. */
  outside(formula: Formula): Float64Array {
    const rest = new Float64Array(this.#x.length);
    formula.at(this.#x);
    formula.addGradient(this.#x, 1, rest);
    scaleBy(rest, 1 / Math.max(lengthOf(rest), 1e-9));
    for (const axis of this.#basis) {
      let along = 0;
      for (let i = 0; i < rest.length; i++) along += (rest[i] as number) * (axis[i] as number);
      for (let i = 0; i < rest.length; i++) rest[i] = (rest[i] as number) - along * (axis[i] as number);
    }
    return rest;
  }

  /** False if the formula is held still already. */
  add(formula: Formula): boolean {
    const rest = this.outside(formula);
    const length = lengthOf(rest);
    if (!(length > DEPENDENT)) return false;
    scaleBy(rest, 1 / length);
    this.#basis.push(rest);
    return true;
  }
}

function scaleBy(vector: Float64Array, factor: number): void {
  for (let i = 0; i < vector.length; i++) vector[i] = (vector[i] as number) * factor;
}
