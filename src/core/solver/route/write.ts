import { isSameExpression } from '../algebra/expression.ts';
import type { Claim, Equation, Fact, Reason } from '../facts/claim.ts';
import type { Figure } from '../figure/figure.ts';
import { operationOn } from '../proof/extract.ts';
import type { Derivation, Rule } from './derivations.ts';
import type { Lemma } from './lemmas.ts';
import { narrowedPremises } from './small-steps.ts';

/** A proof, premises first, and the rule that each of its facts comes from. */
export class WrittenRoute {
  readonly proof: Fact[] = [];
  readonly ruleOf = new Map<Fact, Rule>();
  readonly #figure: Figure;
  readonly #written = new Map<Lemma, Fact>();

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  /** The last step says the goal in the problem's own terms. */
  end(derivation: Derivation, claim: Claim): Fact {
    const { rule } = derivation;
    if (rule.reason.by === 'algebra') return this.#write({ ...derivation, rule: { ...rule, claim } });
    const fact = this.#write(derivation);
    const isSaid =
      claim.kind !== 'equation' ||
      isSameExpression(claim.left, (fact.claim as Equation).left) ||
      typeof claim.right !== 'number';
    return isSaid ? fact : this.#push(rule, claim, { by: 'algebra', name: 'Evaluation', premises: [fact] });
  }

  #write({ rule, from }: Derivation): Fact {
    const earlier = this.#written.get(rule.gives);
    if (earlier) return earlier;
    // The longest branch comes first, so that an equation stands just before the step that solves it.
    for (const each of from.toSorted((a, b) => b.cost - a.cost)) this.#write(each);
    const fact =
      this.#written.get(rule.gives) ??
      this.#step(
        rule,
        from.map((each) => this.#write(each)),
      );
    this.#written.set(rule.gives, fact);
    return fact;
  }

  #step(rule: Rule, premises: Fact[]): Fact {
    const { gives, needs, claim, reason } = rule;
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
