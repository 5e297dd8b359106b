import type { Quantity } from '../algebra/expression.ts';
import { type AlgebraName, type Claim, equal, type Fact, premisesOf, type Reason } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import type { FigureClaims } from '../reading/problem.ts';
import { Costs } from './costs.ts';
import { Derivations } from './derivations.ts';
import { isTrivial, type Lemma, Lemmas } from './lemmas.ts';
import { costOfTheorem } from './theorem-costs.ts';

/** Turns the facts of searches, and steps of algebra, into rules with their costs. */
export class Rulebook {
  readonly lemmas: Lemmas;
  readonly goals: Lemma[];
  readonly derivations: Derivations;
  readonly #costs: Costs;
  readonly #lemmaOf = new Map<Claim, Lemma>();

  constructor(problem: FigureClaims, ends: readonly Fact[]) {
    this.lemmas = new Lemmas(problem.drawing.figure);
    this.goals = ends.map(({ claim }) => this.#lemma(claim));
    this.derivations = new Derivations(this.goals);
    this.#costs = new Costs(problem);
  }

  /** A consequence of the linear table comes without a rule, since the table's own sources are seldom the cheapest. */
  addFact(fact: Fact): void {
    const { claim, reason } = fact;
    if (
      reason.by === 'table' ||
      (reason.by === 'theorem' && costOfTheorem(reason.theorem) > this.derivations.costOfGoals)
    )
      return;
    const gives = this.#lemma(claim);
    if (reason.by === 'literal') gives.isGiven = true;
    const needs = premisesOf(fact).map((premise) => this.#lemma(premise.claim));
    this.#add(gives, needs, claim, reason);
  }

  addAlgebra(gives: Lemma, name: AlgebraName, needs: readonly Lemma[]): void {
    this.#add(gives, needs, gives.claim, { by: 'algebra', name, premises: [] });
  }

  /** Undefined unless a search found the value. */
  valueLemma(quantity: Quantity, known: Knowledge): Lemma | undefined {
    const lemma = this.lemmas.valueOf(quantity);
    const value = lemma ? undefined : known.value(quantity);
    return value === undefined ? lemma : this.lemmas.of(equal(quantity, value));
  }

  #add(gives: Lemma, premises: readonly Lemma[], claim: Claim, reason: Reason): void {
    const needs = [...new Set(premises)].filter((need) => !isTrivial(need));
    if (needs.includes(gives)) return;
    this.derivations.add({ gives, needs, claim, reason, burdens: this.#costs.burdensOf(gives, needs, claim, reason) });
  }

  #lemma(claim: Claim): Lemma {
    const lemma = this.#lemmaOf.get(claim) ?? this.lemmas.of(claim);
    this.#lemmaOf.set(claim, lemma);
    return lemma;
  }
}
