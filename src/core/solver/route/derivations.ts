import type { Claim, Reason } from '../facts/claim.ts';
import { DUST } from '../tolerances.ts';
import type { Lemma } from './lemmas.ts';

/** Something that a reader has to take in, such as a step or an added segment. It is paid for once, however often it is used. */
export interface Burden {
  readonly cost: number;
  /** How many of the derivations in the tally hold it. */
  holders: number;
}

/** One step that derives a lemma from others. */
export interface Rule {
  readonly gives: Lemma;
  readonly needs: readonly Lemma[];
  readonly claim: Claim;
  /** Its premises are replaced when the step is written. */
  readonly reason: Reason;
  readonly burdens: readonly Burden[];
  isRefused?: true;
}

/** A derivation never changes, and rests only on older ones, so no proof can be circular. */
export interface Derivation {
  readonly rule: Rule;
  readonly from: readonly Derivation[];
  readonly burdens: readonly Burden[];
  readonly cost: number;
}

/** Returns what these burdens cost beyond those that are in the tally already. */
export function addToTally(burdens: readonly Burden[]): number {
  let cost = 0;
  for (const burden of burdens) if (burden.holders++ === 0) cost += burden.cost;
  return cost;
}

export function takeFromTally(burdens: readonly Burden[]): void {
  for (const burden of burdens) burden.holders--;
}

/** The rules, and for each lemma the cheapest derivation that they allow. */
export class Derivations {
  readonly #rules: Rule[] = [];
  readonly #goals: readonly Lemma[];

  constructor(goals: readonly Lemma[]) {
    this.#goals = goals;
  }

  get costOfGoals(): number {
    let cost = 0;
    for (const goal of this.#goals) cost += goal.best?.cost ?? Infinity;
    return cost;
  }

  /** What a new derivation of the lemma must cost less than, to be of use. */
  limitFor(lemma: Lemma): number {
    return Math.min(lemma.best?.cost ?? Infinity, this.costOfGoals) - DUST;
  }

  add(rule: Rule): void {
    this.#rules.push(rule);
    rule.gives.rules.push(rule);
    for (const need of rule.needs) need.neededBy.push(rule);
    this.#spread([rule]);
  }

  /** Derives everything again without these rules. */
  refuse(rules: readonly Rule[]): void {
    for (const rule of rules) rule.isRefused = true;
    for (const { gives } of this.#rules) gives.best = undefined;
    this.#spread(this.#rules);
  }

  #spread(rules: readonly Rule[]): void {
    const waiting = new Set(rules);
    for (const rule of waiting) {
      waiting.delete(rule);
      if (this.#improves(rule)) for (const next of rule.gives.neededBy) waiting.add(next);
    }
  }

  #improves(rule: Rule): boolean {
    const limit = this.limitFor(rule.gives);
    if (rule.isRefused || !rule.needs.every(({ best }) => best && best.cost < limit)) return false;
    const from = rule.needs.map(({ best }) => best as Derivation);
    const all = new Set(rule.burdens);
    for (const { burdens } of from) for (const burden of burdens) all.add(burden);
    let cost = 0;
    for (const burden of all) cost += burden.cost;
    if (cost >= limit) return false;
    rule.gives.best = { rule, from, burdens: [...all], cost };
    return true;
  }
}
