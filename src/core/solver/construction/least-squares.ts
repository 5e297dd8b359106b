import type { Formula } from '../../relations/formula.ts';
import { CONVERGED, DEPENDENT } from '../tolerances.ts';
import { NormalEquations } from './normal-equations.ts';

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
  const next = x.slice();
  const residuals = new Residuals(conditions, inequalities);
  residuals.evaluate(x);
  let damping = 0.1;
  let idle = 0;

  for (let steps = 0; steps < MOST_STEPS && idle < MOST_IDLE_STEPS; steps++) {
    work.spend((size * size * size) / 300 + conditions.length + inequalities.length / 4);
    const error = residuals.linearize(x, EQUATIONS.reset(size));
    if (!(error > tolerance ** 2)) return error >= 0;

    let after = Infinity;
    for (let tries = 0; !(after < error); tries++) {
      if (tries === 8) return false;
      damping *= tries === 0 ? 0.3 : 8;
      EQUATIONS.step(x, damping * Math.min(error, Math.sqrt(error)) + 1e-13, LONGEST_MOVE, next);
      after = residuals.evaluate(next);
    }
    x.set(next);
    idle = after > 0.9 * error ? idle + 1 : Math.max(0, idle - 1);
  }
  return false;
}

/** One set serves every call, since making its arrays anew would cost more than a small problem does. */
const EQUATIONS = new NormalEquations();

/** How far one place is from meeting each condition and inequality. */
class Residuals {
  readonly #conditions: readonly Condition[];
  readonly #inequalities: readonly Inequality[];
  readonly #weights: number[];
  /** An inequality that held before a step is charged only for what it then lacks, or no step could reach its edge. */
  readonly #aims: number[];

  constructor(conditions: readonly Condition[], inequalities: readonly Inequality[]) {
    this.#conditions = conditions;
    this.#inequalities = inequalities;
    this.#weights = Array(conditions.length).fill(0.5);
    this.#aims = Array(inequalities.length).fill(1);
  }

  /** The sum of squares at `x`, with the weights of the last `linearize`. */
  evaluate(x: Float64Array): number {
    let error = 0;
    for (let index = 0; index < this.#conditions.length; index++) {
      const { formula, shift = 0 } = this.#conditions[index] as Condition;
      error += ((this.#weights[index] as number) * (formula.at(x) - shift)) ** 2;
    }
    for (let index = 0; index < this.#inequalities.length; index++) {
      const { formula, least } = this.#inequalities[index] as Inequality;
      const value = formula.at(x);
      if (!(value >= least)) error += (value - (this.#aims[index] as number) * least) ** 2;
    }
    return error;
  }

  /** Fills the equations for a step from `x`, which must be the place that was evaluated last. Returns the sum of squares. */
  linearize(x: Float64Array, equations: NormalEquations): number {
    let error = 0;
    for (let index = 0; index < this.#conditions.length; index++) {
      const { formula, shift = 0 } = this.#conditions[index] as Condition;
      const weight = 1 / Math.max(equations.takeGradient(formula, x), 1e-9);
      this.#weights[index] = weight;
      error += equations.addRow(weight, formula.value - shift);
    }
    for (let index = 0; index < this.#inequalities.length; index++) {
      const { formula, least } = this.#inequalities[index] as Inequality;
      this.#aims[index] = formula.value >= least ? 1 : AIM;
      if (formula.value >= least) continue;
      equations.takeGradient(formula, x);
      error += equations.addRow(1, formula.value - AIM * least);
    }
    return error;
  }
}

export function lengthOf(vector: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += (vector[i] as number) ** 2;
  return Math.sqrt(sum);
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
