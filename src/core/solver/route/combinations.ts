import { getOrInsert } from '../../common/lists.ts';
import { addScaled } from '../../common/polynomial.ts';
import type { Sparse } from '../algebra/echelon.ts';
import type { Form } from '../algebra/form.ts';
import type { WorkLimit } from '../budget.ts';
import { DUST } from '../tolerances.ts';
import { COSTS, costOfAlgebra, costOfUsing } from './algebra-costs.ts';
import { addToTally, type Derivation, takeFromTally } from './derivations.ts';
import { isDerivedEquation, type Lemma } from './lemmas.ts';

/** A step with more premises could not be followed, even if most of them are numbers. */
const MAX_PREMISES = 12;

/** With the cost of using each premise, this adds up to the least that a step can cost. */
const LEAST_OF_STEP = COSTS.algebra - COSTS.equation;

/** In the units of the budget. */
const WORK_OF_ELIMINATION = 4;

/**
 * Finds the cheapest few linear equations from which another follows. It works backwards: one unknown after another is
 * eliminated from the wanted equation, in every way that stays under the limit.
 */
export class Combinations {
  /** For each quantity, the derived equations that speak of it, cheapest first. */
  readonly #holders = new Map<number, Lemma[]>();
  readonly #budget: WorkLimit;
  readonly #chosen: { lemma: Lemma; unknown: number; terms: Sparse }[] = [];
  #wanted: Lemma | undefined;
  #limit = 0;
  #found: Lemma[] | undefined;

  constructor(lemmas: readonly Lemma[], budget: WorkLimit) {
    this.#budget = budget;
    const derived = lemmas.filter(({ form, best }) => form && best);
    for (const lemma of derived.sort((a, b) => (a.best as Derivation).cost - (b.best as Derivation).cost))
      for (const id of (lemma.form as Form).terms.keys()) getOrInsert(this.#holders, id, () => []).push(lemma);
  }

  /** Values and givens do not count towards `mostEquations`. */
  cheapestFor(wanted: Lemma, limit: number, mostEquations: number): Lemma[] | undefined {
    [this.#wanted, this.#limit, this.#found] = [wanted, limit, undefined];
    this.#eliminateFrom((wanted.form as Form).terms, LEAST_OF_STEP, mostEquations);
    return this.#found;
  }

  #eliminateFrom(rest: Sparse, spent: number, equationsLeft: number): void {
    if (rest.size === 0) this.#keepIfCheaper(spent);
    if (rest.size === 0 || this.#chosen.length + rest.size > MAX_PREMISES) return;
    const unknown = this.#hardestIn(rest, equationsLeft);
    for (const lemma of this.#holders.get(unknown) ?? []) {
      const { cost, burdens } = lemma.best as Derivation;
      if (cost >= this.#limit) break;
      const left = equationsLeft - Number(isDerivedEquation(lemma));
      if (left < 0 || lemma === this.#wanted || this.#chosen.some((each) => each.lemma === lemma)) continue;
      this.#budget.spend(1);
      const total = spent + costOfUsing(lemma) + addToTally(burdens);
      try {
        if (total < this.#limit) this.#eliminateWith(lemma, unknown, rest, total, left);
      } finally {
        takeFromTally(burdens);
      }
    }
  }

  #keepIfCheaper(spent: number): void {
    const needs = this.#chosen.map(({ lemma }) => lemma);
    const estimate = needs.reduce((total, each) => total + costOfUsing(each), LEAST_OF_STEP);
    const cost = spent - estimate + costOfAlgebra(this.#wanted as Lemma, needs);
    if (cost < this.#limit - DUST) [this.#limit, this.#found] = [cost, needs];
  }

  #eliminateWith(lemma: Lemma, unknown: number, rest: Sparse, spent: number, equationsLeft: number): void {
    this.#budget.spend(WORK_OF_ELIMINATION);
    let { terms } = lemma.form as Form;
    for (const earlier of this.#chosen) terms = without(earlier.unknown, terms, earlier.terms);
    if (!terms.has(unknown)) return;
    this.#chosen.push({ lemma, unknown, terms });
    this.#eliminateFrom(without(unknown, rest, terms), spent, equationsLeft);
    this.#chosen.pop();
  }

  /** The unknown that is dearest to get rid of, so that a hopeless branch ends early. */
  #hardestIn(rest: Sparse, equationsLeft: number): number {
    let [hardest, most] = [0, -Infinity];
    for (const id of rest.keys()) {
      const holders = this.#holders.get(id) ?? [];
      const plain = holders.find((each) => !isDerivedEquation(each) && each !== this.#wanted);
      if (!plain && equationsLeft === 0) return id;
      const hardness = plain ? (plain.best as Derivation).cost : this.#limit + 1 / holders.length;
      if (hardness > most) [hardest, most] = [id, hardness];
    }
    return hardest;
  }
}

/** The terms, after the multiple of an equation is subtracted that removes the unknown. */
function without(unknown: number, terms: Sparse, equation: Sparse): Sparse {
  const coefficient = terms.get(unknown);
  if (coefficient === undefined) return terms;
  const rest = new Map(terms);
  addScaled(rest, equation, -coefficient / (equation.get(unknown) as number));
  return rest;
}
