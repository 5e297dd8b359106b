import { seededRandom } from '../../common/random.ts';
import { type Expression, evaluate, isQuantity, type Quantity, quantitiesIn, rangeOf } from '../algebra/expression.ts';
import { type Claim, type Equation, expressionsOf } from '../facts/claim.ts';
import { CHECKER_AGREES, CHECKER_MEETS } from '../tolerances.ts';

// The solver eliminates symbols. This does the opposite: it looks for numbers that meet the premises and not the
// conclusion, by Newton's method from scattered starts.

const STARTS = 16;
const MAX_STARTS = 64;
const LINEAR_STARTS = 2;
const MAX_ITERATIONS = 60;

type Values = Map<Quantity, number>;

/** The premises have a solution within the quantities' ranges, and every one that is found meets the conclusion. */
export function entails(premises: readonly Claim[], conclusion: Claim): boolean {
  const system = new System(premises, conclusion);
  const wanted = system.isLinear ? LINEAR_STARTS : STARTS;
  let found = 0;
  for (let start = 0; start < (found > 0 ? wanted : MAX_STARTS); start++) {
    const values = system.solve(start);
    if (!values || !(system.isLinear || system.admits(values))) continue;
    if (!holds(conclusion, values, CHECKER_AGREES)) return false;
    found++;
  }
  return found > 0;
}

export function haveNoSolution(premises: readonly Claim[]): boolean {
  const system = new System(premises, { kind: 'contradiction' });
  for (let start = 0; start < STARTS; start++) {
    const values = system.solve(start);
    if (values && system.admits(values)) return false;
  }
  return true;
}

const at = (expression: Expression, values: Values): number =>
  evaluate(expression, (each) => values.get(each) as number);

/** The size of the terms before they cancel. */
function size(expression: Expression, values: Values): number {
  if (typeof expression === 'number' || isQuantity(expression)) return Math.abs(at(expression, values));
  const sizes = (): number[] => expression.args.map((arg) => size(arg, values));
  if (expression.op === 'Add' || expression.op === 'Sub') return sizes().reduce((a, b) => a + b);
  if (expression.op === 'Mul') return sizes().reduce((a, b) => a * b);
  return Math.max(Math.abs(at(expression, values)), expression.op === 'CosOf' ? 1 : 0);
}

function holds(claim: Claim, values: Values, tolerance: number): boolean {
  if (claim.kind === 'bound') return (at(claim.quantity, values) - claim.limit) * (claim.side === 'below' ? -1 : 1) > 0;
  if (claim.kind !== 'equation') return false;
  const gap = Math.abs(at(claim.left, values) - at(claim.right, values));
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
    this.isLinear = conclusion.kind === 'equation' && expressions.every((each) => this.#degree(each) < 2);
  }

  admits(values: Values): boolean {
    const isInside = ([quantity, value]: [Quantity, number]): boolean =>
      value > rangeOf(quantity)[0] + (quantity.kind === 'angle' ? 1e-2 : 1e-6) && value < rangeOf(quantity)[1] + 1e-6;
    return (
      [...values].every(isInside) && this.#premises.every((each) => each.kind !== 'bound' || holds(each, values, 0))
    );
  }

  solve(start: number): Values | undefined {
    const values = this.#start(start);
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
    const units = this.#unknowns.map(
      (unknown) => Math.abs(values.get(unknown) as number) + (unknown.kind === 'variable' ? 1 : 1e-3),
    );
    const move = units.map(() => 0);
    const directions: number[][] = [];
    const dot = (a: number[], b: number[]): number => a.reduce((total, each, i) => total + each * (b[i] as number), 0);
    for (const { left, right } of this.#equations) {
      const gap = (): number => at(left, values) - at(right, values);
      const [here, involved] = [gap(), quantitiesIn([left, right])];
      const delta = this.isLinear ? 1 : 1e-7;
      const gradient = this.#unknowns.map((unknown, i) => {
        if (!involved.has(unknown)) return 0;
        const value = values.get(unknown) as number;
        values.set(unknown, value + delta * (units[i] as number));
        const slope = (gap() - here) / delta;
        values.set(unknown, value);
        return slope;
      });
      const direction = directions.reduce((rest, earlier) => {
        const overlap = dot(rest, earlier);
        return rest.map((each, i) => each - overlap * (earlier[i] as number));
      }, gradient);
      const norm = Math.sqrt(dot(direction, direction));
      if (!(norm > (this.isLinear ? 1e-10 : 1e-6) * Math.sqrt(dot(gradient, gradient)))) continue;
      const length = -(here + dot(gradient, move)) / norm;
      directions.push(direction.map((each) => each / norm));
      for (const [i, each] of direction.entries()) move[i] = (move[i] as number) + (length * each) / norm;
    }
    for (const [i, unknown] of this.#unknowns.entries()) {
      const value = values.get(unknown) as number;
      const [low, high] = this.isLinear ? [-Infinity, Infinity] : rangeOf(unknown);
      const moved = value + (move[i] as number) * (units[i] as number);
      values.set(unknown, moved <= low ? low + (value - low) / 4 : moved > high ? (value + high) / 2 : moved);
    }
    return Math.sqrt(dot(move, move)) || 0;
  }

  /** 0 for a constant, 1 for a linear expression, and more for any other. */
  #degree(expression: Expression): number {
    if (typeof expression === 'number') return 0;
    if (isQuantity(expression)) return this.#fixed.has(expression) ? 0 : 1;
    const degrees = expression.args.map((arg) => this.#degree(arg));
    if (expression.op === 'Mul') return degrees.reduce((a, b) => a + b);
    const staysLinear = ['Add', 'Sub', 'Neg'].includes(expression.op) || (expression.op === 'Div' && degrees[1] === 0);
    return Math.max(...degrees) * (staysLinear ? 1 : 2);
  }
}
