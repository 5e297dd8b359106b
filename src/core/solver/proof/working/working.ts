import { leastBy } from '../../../common/lists.ts';
import {
  degreeOf,
  type Expression,
  evaluate,
  isInRange,
  isQuantity,
  isSameExpression,
  minus,
  type Quantity,
  quantitiesIn,
} from '../../algebra/expression.ts';
import { type Claim, type Equation, type Example, equal, type Fact } from '../../facts/claim.ts';
import { entails, solutionOf } from '../entailment.ts';
import { knownRatio } from './known-ratios.ts';
import { type Chain, evaluation, expressed, type Solving, solved, tidied, unknownsIn } from './one-equation.ts';
import {
  isConstant,
  isOperation,
  isVariable,
  polynomialOf,
  simplified,
  substituted,
  valueOfConstant,
} from './rewrite.ts';
import { byThirdQuantity, rewrittenSum } from './sums.ts';

/** How a person gets from an algebra step's premises to its claim. */
export interface Working {
  /** The last one ends in the claim. */
  chains: Chain[];
  /** A quadratic's other root, and the impossible measure that it would give. */
  rejected?: { root: Equation; gives?: Equation };
}

/**
 * The cheapest move is made first. The first four put in a value or a label, or solve for an equation's one unknown. The
 * others add up, for a quantity that is written in terms of other unknowns.
 */
const COSTS = {
  value: 0,
  label: 1,
  linear: 2,
  oneUnknown: 3,
  anyOthers: 10,
  newUnknown: 4,
  rearranging: 3,
  sought: 6,
  nonlinear: 20,
  variable: 50,
};

/** For an algebra step that concludes an equation. Undefined if its last line does not follow from the premises. */
export function workingOf(fact: Fact): Working | undefined {
  const { claim, reason } = fact;
  if (claim.kind !== 'equation' || reason.by !== 'algebra') return undefined;
  const [premises, { example }] = [reason.premises.map((premise) => premise.claim), reason];
  const equations = premises.filter((premise) => premise.kind === 'equation');
  const solution = solutionOf(premises, claim, example);
  if (!solution) return undefined;
  const chains = byThirdQuantity(equations, claim) ?? rewrittenSum(equations, claim);
  const working = chains ? { chains } : byRatios(equations, claim, solution);
  // Where both roots give the claim, neither follows, and the line that picks one is left out.
  const checked = working.chains.filter((chain) => follows(chain, premises, example));
  if (checked.at(-1) !== working.chains.at(-1)) return undefined;
  return checked.length === working.chains.length ? working : { chains: checked };
}

function byElimination(premises: readonly Equation[], claim: Equation, solution: Example): Working {
  const start = (): Elimination => new Elimination(premises, claim, solution);
  const isValue = isQuantity(claim.left) && isConstant(claim.right);
  return (isValue ? undefined : start().toOneEquation()) ?? start().toValues();
}

function byRatios(premises: readonly Equation[], claim: Equation, solution: Example): Working {
  const known = knownRatio(premises, claim, solution);
  if (!known) return byElimination(premises, claim, solution);
  const { ratio, sources, stated, rest } = known;
  const finding = stated
    ? [[ratio.left, stated.left, ratio.right]]
    : new Elimination(sources, ratio, solution).toValues().chains;
  const { chains, rejected } = byElimination(rest, claim, solution);
  return { chains: [...finding, ...chains], rejected };
}

/** The checker's verdict on each equals sign of a line. It knows nothing of how the line was found. */
export function follows(chain: Chain, premises: readonly Claim[], example?: Example): boolean {
  return chain.slice(1).every((right, index) => {
    const left = chain[index] as Expression;
    if (left === right) return true;
    return entails(isConstant(minus(left, right)) ? [] : premises, equal(left, right), example);
  });
}

/** One premise, used to remove one quantity from the others. */
interface Move {
  premise: Equation;
  quantity: Quantity;
  cost: number;
}

/** Solves by substitution, in the order that a person would: first whatever has one unknown. */
class Elimination {
  readonly #claim: Equation;
  readonly #solution: Example;
  readonly #premises: readonly Equation[];
  #unused: Equation[];
  readonly #chains: Chain[] = [];
  /** Each eliminated quantity as it was last written, which may be in terms of some that were found since. */
  readonly #written = new Map<Quantity, Expression>();
  /** The same, with all that is known put in. */
  readonly #values = new Map<Quantity, Expression>();
  #rejected: Working['rejected'];

  constructor(premises: readonly Equation[], claim: Equation, solution: Example) {
    this.#premises = premises;
    this.#unused = [...premises];
    this.#claim = claim;
    this.#solution = solution;
  }

  /** Removes what the claim does not speak of. Undefined unless that leaves one equation, which then is the claim. */
  toOneEquation(): Working | undefined {
    const { left, right } = this.#claim;
    this.#eliminateAllBut(quantitiesIn([left, right]));
    const [last, another] = this.#unused;
    if (!last || another) return undefined;
    const equation = this.#withValues(last);
    const isSought = (side: Expression): boolean => isSameExpression(side, left);
    const other = isSought(equation.left) ? equation.right : isSought(equation.right) ? equation.left : undefined;
    if (other === undefined) return this.#ending(...tidied(equation), [left, right]);
    return this.#ending([left, ...evaluation(other).slice(0, polynomialOf(other) ? -1 : undefined), right]);
  }

  /** Finds all that can be found, and works out the claim's sides. */
  toValues(): Working {
    const { left, right } = this.#claim;
    this.#eliminateAllBut(new Set());
    const sides = [left, right].filter((side) => !isConstant(side));
    for (const side of sides) {
      const value = this.#putIn(side);
      if (!isQuantity(side)) this.#chains.push([side, ...evaluation(value), ...this.#cancelled(value)]);
    }
    const last = this.#chains.at(-1);
    if (!isConstant(right) || last?.[0] !== left) return this.#ending([left, right]);
    if (isConstant(last.at(-1) as Expression)) last.pop();
    last.push(right);
    return this.#ending();
  }

  /** The number that a quotient such as 2 · DE/DE comes to, if it is one. */
  #cancelled(quotient: Expression): number[] {
    if (!isOperation(quotient, 'Div') || isConstant(quotient)) return [];
    const value = evaluate(quotient, (each) => this.#solution.get(each) as number);
    return entails([], equal(quotient, value)) ? [value] : [];
  }

  #ending(...chains: Chain[]): Working {
    return { chains: [...this.#chains, ...chains], rejected: this.#rejected };
  }

  #eliminateAllBut(kept: ReadonlySet<Quantity>): void {
    for (;;) {
      const current = (premise: Equation): Equation =>
        equal(substituted(premise.left, this.#values), substituted(premise.right, this.#values));
      this.#unused = this.#unused.filter((premise) => unknownsIn(current(premise)).length > 0);
      const moves = this.#unused.flatMap((premise) => this.#movesWith(premise, current(premise)));
      const move = leastBy(
        moves.filter(({ quantity }) => !kept.has(quantity)),
        ({ cost }) => cost,
      );
      if (!move) return;
      this.#make(move);
    }
  }

  #movesWith(premise: Equation, equation: Equation): Move[] {
    const unknowns = unknownsIn(equation);
    const [sought, inUse] = [
      quantitiesIn([this.#claim.left, this.#claim.right]),
      quantitiesIn([...this.#values.values()]),
    ];
    const sides = [equation.left, equation.right];
    const isRatio = unknowns.length === 2 && sides.some(isConstant) && sides.some((side) => isOperation(side, 'Div'));
    const isLinear = isRatio || degreeOf(minus(equation.left, equation.right)) < 2;
    return unknowns.flatMap((quantity) => {
      const isAlone = premise.left === quantity || premise.right === quantity;
      const isGiven = isAlone && (isConstant(premise.left) || isConstant(premise.right));
      if (unknowns.length === 1)
        return { premise, quantity, cost: isGiven ? COSTS.value : isLinear ? COSTS.linear : COSTS.oneUnknown };
      const inVariables = (side: Expression): boolean => [...quantitiesIn([side])].every(isVariable);
      const isLabel = isAlone && !isVariable(quantity) && [premise.left, premise.right].some(inVariables);
      if (isLabel) return { premise, quantity, cost: COSTS.label };
      if (!expressed(equation, quantity)) return [];
      const fresh = unknowns.filter((each) => each !== quantity && !isVariable(each) && !inUse.has(each));
      const cost =
        COSTS.anyOthers +
        COSTS.newUnknown * (fresh.length + Number(inUse.has(quantity))) +
        (isAlone ? 0 : COSTS.rearranging) +
        (sought.has(quantity) && fresh.length > 0 ? COSTS.sought : 0) +
        (isLinear ? 0 : COSTS.nonlinear) +
        (isVariable(quantity) ? COSTS.variable : 0);
      return { premise, quantity, cost };
    });
  }

  #make({ premise, quantity }: Move): void {
    this.#unused = this.#unused.filter((each) => each !== premise);
    const equation = this.#withValues(premise);
    const other = premise.left === quantity ? premise.right : premise.right === quantity ? premise.left : undefined;
    const isAsStated = equation.left === premise.left && equation.right === premise.right;
    if (other !== undefined && isAsStated && !quantitiesIn([other]).has(quantity)) {
      this.#note(quantity, other);
      return;
    }
    const { chains, value, otherRoot } =
      unknownsIn(equation).length === 1
        ? solved(equation, quantity, this.#solution.get(quantity) as number)
        : (expressed(equation, quantity) as Solving);
    const [only, more] = chains;
    if (isQuantity(other) && only && !more) only.splice(1, 0, other);
    this.#chains.push(...chains);
    if (otherRoot !== undefined) this.#reject(quantity, otherRoot);
    this.#note(quantity, value);
  }

  #note(quantity: Quantity, value: Expression): void {
    const found = new Map([[quantity, value]]);
    for (const [each, earlier] of this.#values) {
      const now = substituted(earlier, found);
      if (now !== earlier) this.#values.set(each, simplified(now));
    }
    this.#values.set(quantity, value);
    this.#written.set(quantity, value);
  }

  #withValues({ left, right }: Equation): Equation {
    return equal(this.#putIn(left), this.#putIn(right));
  }

  /** A quantity that was written in terms of one that has since been found gets a line first. */
  #putIn(expression: Expression): Expression {
    for (const quantity of quantitiesIn([expression])) {
      const earlier = this.#written.get(quantity);
      const now = earlier === undefined ? undefined : this.#putIn(earlier);
      if (earlier === undefined || now === undefined || now === earlier) continue;
      this.#chains.push([quantity, earlier, now, simplified(now)]);
      this.#written.set(quantity, simplified(now));
    }
    return substituted(expression, this.#written);
  }

  #reject(unknown: Quantity, root: number): void {
    const atRoot = new Map([[unknown, root]]);
    const spoken = quantitiesIn(this.#premises.flatMap(({ left, right }) => [left, right]));
    const impossible = [...spoken].flatMap((quantity) => {
      const value = valueOfConstant(substituted(this.#values.get(quantity) ?? quantity, atRoot));
      return Number.isNaN(value) || isInRange(quantity, value) ? [] : [equal(quantity, value)];
    });
    this.#rejected = { root: equal(unknown, root), gives: isInRange(unknown, root) ? impossible[0] : undefined };
  }
}
