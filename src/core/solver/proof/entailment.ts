import { seededRandom } from '../../common/random.ts';
import {
  degreeOf,
  type Expression,
  evaluate,
  isQuantity,
  type Quantity,
  quantitiesIn,
  rangeOf,
} from '../algebra/expression.ts';
import { type Claim, type Equation, type Example, expressionsOf } from '../facts/claim.ts';
import { CHECKER_AGREES, CHECKER_MEETS } from '../tolerances.ts';

// The solver eliminates symbols. This does the opposite: it looks for numbers that meet the premises and not the
// conclusion, by Newton's method from scattered starts.

const STARTS = 16;
const MAX_STARTS = 64;
const LINEAR_STARTS = 2;
const MAX_ITERATIONS = 60;

type Values = Map<Quantity, number>;

/** The premises have a solution within the quantities' ranges, and every one that is found meets the conclusion. */
export function entails(premises: readonly Claim[], conclusion: Claim, example?: Example): boolean {
  const system = new System(premises, conclusion);
  const wanted = system.isLinear ? LINEAR_STARTS : STARTS;
  let found = 0;
  for (let start = 0; start < (found > 0 ? wanted : MAX_STARTS); start++) {
    const values = system.solve(start, start === 0 ? example : undefined);
    if (!values) continue;
    const agrees = holds(conclusion, values, CHECKER_AGREES);
    if (!system.isLinear && !system.admits(values, agrees ? 1e-6 : undefined)) continue;
    if (!agrees) return false;
    found++;
  }
  return found > 0;
}

/** Numbers that meet the premises and the conclusion, within the quantities' ranges. */
export function solutionOf(premises: readonly Claim[], conclusion: Claim, example?: Example): Example | undefined {
  const system = new System(premises, conclusion);
  for (let start = 0; start < MAX_STARTS; start++) {
    const values = system.solve(start, start === 0 ? example : undefined);
    if (values && holds(conclusion, values, CHECKER_AGREES) && (system.isLinear || system.admits(values, 1e-6)))
      return values;
  }
  return undefined;
}

export function haveNoSolution(premises: readonly Claim[]): boolean {
  const system = new System(premises, { kind: 'contradiction' });
  for (let start = 0; start < STARTS; start++) {
    const values = system.solve(start);
    if (values && system.admits(values)) return false;
  }
  return true;
}

function at(expression: Expression, values: Values): number {
  if (typeof expression === 'number') return expression;
  return isQuantity(expression)
    ? (values.get(expression) as number)
    : evaluate(expression, (each) => values.get(each) as number);
}

const gapAt = ({ left, right }: Equation, values: Values): number => at(left, values) - at(right, values);

/** Each unknown moves in units of its own size. */
const unitOf = ({ kind }: Quantity, value: number): number => Math.abs(value) + (kind === 'variable' ? 1 : 1e-3);

/** The size of the terms before they cancel. */
function size(expression: Expression, values: Values): number {
  if (typeof expression === 'number' || isQuantity(expression)) return Math.abs(at(expression, values));
  const { op, args } = expression;
  if (op !== 'Add' && op !== 'Sub' && op !== 'Mul')
    return Math.max(Math.abs(at(expression, values)), op === 'CosOf' ? 1 : 0);
  let total = op === 'Mul' ? 1 : 0;
  for (const arg of args) total = op === 'Mul' ? total * size(arg, values) : total + size(arg, values);
  return total;
}

function holds(claim: Claim, values: Values, tolerance: number): boolean {
  if (claim.kind === 'bound') return (at(claim.quantity, values) - claim.limit) * (claim.side === 'below' ? -1 : 1) > 0;
  if (claim.kind !== 'equation') return false;
  const gap = Math.abs(gapAt(claim, values));
  const floor = claim.left === 0 || claim.right === 0 ? 10 : 0;
  return Number.isFinite(gap) && gap <= tolerance * (size(claim.left, values) + size(claim.right, values) + floor);
}

class System {
  readonly isLinear: boolean;
  readonly #premises: readonly Claim[];
  readonly #conclusion: Claim;
  readonly #fixed: Values = new Map();
  readonly #equations: Equation[] = [];
  readonly #unknowns: Quantity[];
  /** For each equation, the places of its quantities among the unknowns. */
  readonly #involved: number[][];
  readonly #random = seededRandom(7);

  constructor(premises: readonly Claim[], conclusion: Claim) {
    this.#premises = premises;
    this.#conclusion = conclusion;
    for (const premise of premises) {
      if (premise.kind !== 'equation') continue;
      const { left, right } = premise;
      if (isQuantity(left) && !this.#fixed.has(left) && quantitiesIn([right]).size === 0) {
        this.#fixed.set(left, at(right, this.#fixed));
      } else this.#equations.push(premise);
    }
    const expressions = [...premises, conclusion].flatMap(expressionsOf);
    this.#unknowns = [...quantitiesIn(expressions)].filter((quantity) => !this.#fixed.has(quantity));
    this.#involved = this.#equations.map(({ left, right }) =>
      [...quantitiesIn([left, right])]
        .map((quantity) => this.#unknowns.indexOf(quantity))
        .filter((place) => place >= 0),
    );
    this.isLinear = conclusion.kind === 'equation' && expressions.every((each) => degreeOf(each, this.#fixed) < 2);
  }

  /** A counterexample with a smaller angle than `leastAngle` is only a figure that has collapsed. */
  admits(values: Values, leastAngle = 1e-2): boolean {
    const isInside = ([quantity, value]: [Quantity, number]): boolean =>
      value > rangeOf(quantity)[0] + (quantity.kind === 'angle' ? leastAngle : 1e-6) &&
      value < rangeOf(quantity)[1] + 1e-6;
    return (
      [...values].every(isInside) && this.#premises.every((each) => each.kind !== 'bound' || holds(each, values, 0))
    );
  }

  solve(start: number, example?: Example): Values | undefined {
    const values = this.#start(start);
    for (const unknown of example ? this.#unknowns : []) values.set(unknown, example?.get(unknown) as number);
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      if (this.#equations.every((equation) => holds(equation, values, CHECKER_MEETS))) return values;
      if (this.#step(values) < 1e-14) break;
    }
    // Premises that say the same twice agree only as closely as the solver's own arithmetic.
    return this.#equations.every((equation) => holds(equation, values, 1e-9)) ? values : undefined;
  }

  #start(start: number): Values {
    const lengths = [...this.#fixed].flatMap(([quantity, value]) =>
      rangeOf(quantity)[1] === Infinity ? [Math.abs(value)] : [],
    );
    const scale = (lengths[start % lengths.length] || 10) * 5 ** (2 * this.#random() - 1);
    const values = new Map(this.#fixed);
    for (const unknown of this.#unknowns) {
      const [low, high] = rangeOf(unknown);
      const sign = low < 0 && this.#random() < 0.35 ? -1 : 1;
      values.set(
        unknown,
        high < Infinity ? high * (0.02 + 0.96 * this.#random()) : sign * scale * 3 ** (2 * this.#random() - 1),
      );
    }
    // One start is at the claimed value, so that a true conclusion is not refused for want of any solution.
    const { left, right } = this.#conclusion as Partial<Equation>;
    if (start === 0 && isQuantity(left) && typeof right === 'number' && !this.#fixed.has(left)) values.set(left, right);
    return values;
  }

  /** The shortest move that meets the linearized equations, by Gram-Schmidt. Returns its relative length. */
  #step(values: Values): number {
    const unknowns = this.#unknowns;
    const count = unknowns.length;
    const rows = new Float64Array(count * (this.#equations.length + 1));
    const move = rows.subarray(0, count);
    const directions: Float64Array[] = [];
    const delta = this.isLinear ? 1 : 1e-7;
    this.#equations.forEach((equation, row) => {
      const here = gapAt(equation, values);
      const gradient = rows.subarray((row + 1) * count, (row + 2) * count);
      for (const i of this.#involved[row] as number[]) {
        const unknown = unknowns[i] as Quantity;
        const value = values.get(unknown) as number;
        values.set(unknown, value + delta * unitOf(unknown, value));
        gradient[i] = (gapAt(equation, values) - here) / delta;
        values.set(unknown, value);
      }
      const steepness = Math.sqrt(dot(gradient, gradient));
      const left = here + dot(gradient, move);
      for (const earlier of directions) addMultiple(gradient, earlier, -dot(gradient, earlier) / dot(earlier, earlier));
      const squaredNorm = dot(gradient, gradient);
      if (!(Math.sqrt(squaredNorm) > (this.isLinear ? 1e-10 : 1e-6) * steepness)) return;
      directions.push(gradient);
      addMultiple(move, gradient, -left / squaredNorm);
    });
    unknowns.forEach((unknown, i) => {
      const value = values.get(unknown) as number;
      const [low, high] = this.isLinear ? [-Infinity, Infinity] : rangeOf(unknown);
      const moved = value + (move[i] as number) * unitOf(unknown, value);
      values.set(unknown, moved <= low ? low + (value - low) / 4 : moved > high ? (value + high) / 2 : moved);
    });
    return Math.sqrt(dot(move, move)) || 0;
  }
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] as number) * (b[i] as number);
  return total;
}

function addMultiple(target: Float64Array, other: Float64Array, factor: number): void {
  for (let i = 0; i < target.length; i++) target[i] = (target[i] as number) + factor * (other[i] as number);
}
