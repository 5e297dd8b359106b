import { leastBy } from '../../common/lists.ts';
import { isSameExpression } from '../algebra/expression.ts';
import type { Claim, Equation, Fact, Reason } from '../facts/claim.ts';
import type { Figure } from '../figure/figure.ts';
import { entails } from '../proof/entailment.ts';
import { operationOn } from '../proof/extract.ts';
import { DUST } from '../tolerances.ts';
import type { Burden, Derivation, Rule } from './derivations.ts';
import type { Lemma } from './lemmas.ts';
import { narrowedPremises } from './small-steps.ts';

type Way = Pick<Derivation, 'rule' | 'from'>;

/** A proof, premises first, and the rule that each of its facts comes from. */
export class WrittenRoute {
  readonly proof: Fact[] = [];
  readonly ruleOf = new Map<Fact, Rule>();
  readonly #figure: Figure;
  readonly #written = new Map<Lemma, Fact>();
  readonly #begun = new Set<Lemma>();
  readonly #paid = new Set<Burden>();

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  /** The last step says the goal in the problem's own terms. */
  end(derivation: Derivation, claim: Claim): Fact {
    const { rule } = derivation;
    if (rule.reason.by === 'algebra') return this.#writeAnew(derivation, claim);
    const fact = this.#write(derivation);
    const isSaid =
      claim.kind !== 'equation' ||
      typeof claim.right !== 'number' ||
      (isSameExpression(claim.left, (fact.claim as Equation).left) && entails([fact.claim], claim));
    return isSaid ? fact : this.#push(rule, claim, { by: 'algebra', name: 'Evaluation', premises: [fact] });
  }

  #write(derivation: Derivation): Fact {
    return this.#written.get(derivation.rule.gives) ?? this.#writeAnew(this.#cheapestNow(derivation));
  }

  /** Each lemma's derivation was chosen on its own. Beside what is written already, another may cost less. */
  #cheapestNow(derivation: Derivation): Way {
    const others = derivation.rule.gives.rules
      .filter(({ isRefused, needs }) => !isRefused && needs.every(({ best }) => best))
      .map((rule) => ({ rule, from: rule.needs.map(({ best }) => best as Derivation) }));
    const costOf = (way: Way): number => this.#furtherCost(way, new Set(), derivation.rule.gives);
    const cheapest = leastBy(others, costOf);
    return cheapest && costOf(cheapest) < costOf(derivation) - DUST ? cheapest : derivation;
  }

  /** Infinite where the way leads through a lemma that waits for this one. */
  #furtherCost({ rule, from }: Way, counted: Set<Burden | Lemma>, wanted: Lemma): number {
    let cost = 0;
    for (const burden of rule.burdens) {
      if (!this.#paid.has(burden) && !counted.has(burden)) cost += burden.cost;
      counted.add(burden);
    }
    for (const each of from) {
      const { gives } = each.rule;
      if (this.#written.has(gives) || counted.has(gives)) continue;
      if (gives === wanted || this.#begun.has(gives)) return Infinity;
      cost += this.#furtherCost(each, counted.add(gives), wanted);
    }
    return cost;
  }

  #writeAnew({ rule, from }: Way, claim = rule.claim): Fact {
    this.#begun.add(rule.gives);
    for (const burden of rule.burdens) this.#paid.add(burden);
    // The dearest branch is written first, so that the others can reuse its steps.
    for (const each of from.toSorted((a, b) => b.cost - a.cost)) this.#write(each);
    const premises = from.map((each) => this.#write(each));
    const fact = this.#step(rule, claim, premises);
    this.#written.set(rule.gives, fact);
    return fact;
  }

  #step(rule: Rule, claim: Claim, premises: Fact[]): Fact {
    const { gives, needs, reason } = rule;
    if (!('premises' in reason)) return this.#push(rule, claim, reason);
    if (reason.by === 'theorem' || !gives.form || !needs.every(({ form }) => form))
      return this.#push(rule, claim, { ...reason, premises });
    const write = (each: Claim, from: Fact[]): Fact =>
      this.#push(rule, each, { by: 'algebra', name: operationOn(from), premises: from });
    const equations = needs.flatMap(({ form }, index) => (form ? [{ fact: premises[index] as Fact, form }] : []));
    return write(claim, narrowedPremises(gives.form, equations, this.#figure.quantities, write));
  }

  #push(rule: Rule, claim: Claim, reason: Reason): Fact {
    const fact = { id: this.proof.length, claim, reason };
    this.proof.push(fact);
    this.ruleOf.set(fact, rule);
    return fact;
  }
}
