import { closedForm } from '../algebra/exact.ts';
import type { Quantity } from '../algebra/expression.ts';
import { isVariable, isWhole } from '../proof/working/rewrite.ts';
import { DUST } from '../tolerances.ts';
import { isDerivedEquation, isNonlinear, isValueOfRatio, type Lemma } from './lemmas.ts';

/** The unit is one step by a theorem that every pupil knows. */
export const COSTS = {
  /** One equation, with numbers put into it. */
  algebra: 0.3,
  /** Each further equation of the same step. It is more than a step of its own, so that chains are preferred to systems. */
  equation: 1.6,
  /** The same for an equation between two quantities, which only has to be put in. */
  link: 0.5,
  /** A given equation that is put in, such as AB = 2x + 1. */
  givenEquation: 0.1,
  value: 0.02,
  /** Each derived equation of a step beyond `PLAIN_EQUATIONS`. */
  crowding: 0.9,
  /** Each nonlinear equation beyond the first of a step. */
  nonlinear: 2.8,
  /** A linear equation that is put into a nonlinear one. */
  putIn: 0.25,
  /** Each quantity beyond two in what a step of algebra gives. */
  term: 0.6,
  surd: 0.5,
  /** A value that can only be written as a rounded decimal. */
  inexact: 3.5,
  /** An angle that is looked up from its sine, cosine or tangent. */
  inverseRatio: 1.5,
  /** Equal lengths from a proportion, where congruent triangles would give them. */
  equalityByProportion: 1.5,
};

/** A step that combines more equations than this, besides values and givens, is hard to follow. */
export const PLAIN_EQUATIONS = 2;

/** A fraction with a larger denominator reads no better than a surd. */
const PLAIN_DENOMINATORS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 20, 25, 100];

export function costOfAlgebra(gives: Lemma, needs: readonly Lemma[]): number {
  const combining = needs.some(isNonlinear) ? costOfSolving(gives, needs) : costOfCombining(needs);
  const terms = Math.max(0, (gives.form?.terms.size ?? 0) - 2) * COSTS.term;
  gives.costOfNumbers ??= costOfNumbers(gives);
  return (findsVariable(gives, needs) ? 2 : 1) * COSTS.algebra + combining + terms + gives.costOfNumbers;
}

/** What a linear equation adds to a step that has one already. */
export function costOfUsing({ value, isGiven, form }: Lemma): number {
  if (value !== undefined) return COSTS.value;
  return isGiven ? COSTS.givenEquation : form?.terms.size === 2 ? COSTS.link : COSTS.equation;
}

/** What a linear step costs beyond its dearest equation. */
function costOfCombining(needs: readonly Lemma[]): number {
  const uses = needs.map(costOfUsing);
  const crowding = Math.max(0, needs.filter(isDerivedEquation).length - PLAIN_EQUATIONS) * COSTS.crowding;
  return uses.reduce((total, each) => total + each, crowding) - Math.max(0, ...uses);
}

/** What a step costs beyond its first nonlinear equation, into which the linear ones and known sines are only put. */
function costOfSolving({ value, form, quantities }: Lemma, needs: readonly Lemma[]): number {
  const isPutIn = (need: Lemma): boolean => !isNonlinear(need) || isValueOfRatio(need);
  const uses = needs.filter(isPutIn).map((need) => Math.min(costOfUsing(need), COSTS.putIn));
  const further = Math.max(0, needs.length - uses.length - 1) * COSTS.nonlinear;
  const [first = 0, second] = form?.terms.values() ?? [];
  const isInverse = value !== undefined && quantities[0]?.kind === 'angle';
  const isEquality = form?.terms.size === 2 && Math.abs(first + (second as number)) < DUST;
  const surcharge = isInverse ? COSTS.inverseRatio : isEquality ? COSTS.equalityByProportion : 0;
  return uses.reduce((total, each) => total + each, surcharge + further);
}

/** A variable that a step finds on its way to another value is written as a step of its own. */
function findsVariable(gives: Lemma, needs: readonly Lemma[]): boolean {
  const isOpen = (variable: Quantity): boolean =>
    ![gives, ...needs].some(({ value, quantities }) => value !== undefined && quantities[0] === variable);
  return gives.value !== undefined && needs.some(({ quantities }) => quantities.filter(isVariable).some(isOpen));
}

/** Of a value, or of the ratio that an equation gives to two quantities. */
function costOfNumbers({ value, form }: Lemma): number {
  const [first, second] = form?.terms.values() ?? [];
  const number = value ?? (first && second ? first / second : 0);
  if (PLAIN_DENOMINATORS.some((denominator) => isWhole(number * denominator))) return 0;
  return closedForm(number) === undefined ? COSTS.inexact : COSTS.surd;
}
