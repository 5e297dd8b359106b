import { getOrInsert } from '../../common/lists.ts';
import { idsOf, plus } from '../../common/polynomial.ts';
import { degreeOf, type Expression, evaluate, isQuantity, type Quantity, quantitiesIn } from '../algebra/expression.ts';
import type { Form } from '../algebra/form.ts';
import { LinearTable } from '../algebra/linear.ts';
import { degree, fromForm } from '../algebra/polynomial.ts';
import { Substitution } from '../algebra/substitution.ts';
import { signature } from '../algebra/systems.ts';
import { type Claim, type Equation, expressionsOf } from '../facts/claim.ts';
import { gapOf } from '../facts/knowledge.ts';
import { relationKey } from '../facts/relations.ts';
import type { Figure } from '../figure/figure.ts';
import { isTrigonometric } from '../proof/working/rewrite.ts';
import type { Derivation, Rule } from './derivations.ts';

/** All claims that say the same, with the cheapest derivation that is known of any of them. */
export interface Lemma {
  readonly claim: Claim;
  readonly quantities: readonly Quantity[];
  /** The difference of the sides, if the claim is a linear equation once its denominators are cleared. */
  readonly form: Form | undefined;
  /** If the claim is written as a quantity and its value. */
  readonly value: number | undefined;
  readonly rules: Rule[];
  readonly neededBy: Rule[];
  isGiven: boolean;
  best: Derivation | undefined;
  /** Kept once it is worked out, since looking for a closed form is slow. */
  costOfNumbers?: number;
}

/** Gives each claim its lemma. */
export class Lemmas {
  readonly #figure: Figure;
  readonly #byKey = new Map<string | Quantity, Lemma>();
  readonly #nothingKnown: LinearTable;

  constructor(figure: Figure) {
    this.#figure = figure;
    this.#nothingKnown = new LinearTable(figure.quantities);
  }

  get all(): Lemma[] {
    return [...this.#byKey.values()];
  }

  valueOf(quantity: Quantity): Lemma | undefined {
    return this.#byKey.get(quantity);
  }

  of(claim: Claim): Lemma {
    const { key, form, value } = this.#identify(claim);
    return getOrInsert(this.#byKey, key, () => {
      const quantities = [...quantitiesIn(expressionsOf(claim))];
      return { claim, quantities, form, value, rules: [], neededBy: [], isGiven: false, best: undefined };
    });
  }

  #identify(claim: Claim): { key: string | Quantity; form?: Form; value?: number } {
    if (claim.kind === 'relation') return { key: relationKey(this.#figure, claim) };
    if (claim.kind === 'bound') return { key: `${claim.quantity.id} ${claim.side} ${claim.limit}` };
    const { left, right } = claim as Equation;
    const form = gapOf(claim as Equation);
    const [named, constant] = isQuantity(left) ? [left, right] : [right, left];
    if (isQuantity(named) && degreeOf(constant) === 0)
      return { key: named, form, value: evaluate(constant, () => Number.NaN) };
    if (form) return { key: signature(fromForm(form)), form };
    const substitution = new Substitution(this.#nothingKnown, this.#figure.quantities, 'forms');
    const cleared = plus(...substitution.sides(claim as Equation), -1);
    if (substitution.opaque.length > 0) return { key: [left, right].map(spelling).sort().join('=') };
    if (degree(cleared) > 1) return { key: signature(cleared) };
    const terms = new Map([...cleared].flatMap(([monomial, factor]) => idsOf(monomial).map((id) => [id, factor])));
    return { key: signature(cleared), form: { terms, constant: cleared.get('') ?? 0 } };
  }
}

function spelling(expression: Expression): string {
  if (typeof expression === 'number') return expression.toPrecision(9);
  return isQuantity(expression) ? `#${expression.id}` : `${expression.op}(${expression.args.map(spelling)})`;
}

/** Such as AB = AB, which needs no reason. */
export const isTrivial = ({ form }: Lemma): boolean => form?.terms.size === 0;

export const isNonlinear = ({ claim, form }: Lemma): boolean => claim.kind === 'equation' && !form;

/** Such as tan ∠A = 3/4. */
export const isValueOfRatio = ({ claim }: Lemma): boolean =>
  claim.kind === 'equation' && isTrigonometric(claim.left) && degreeOf(claim.right) === 0;

/** Neither a value nor a given. */
export const isDerivedEquation = ({ value, isGiven }: Lemma): boolean => value === undefined && !isGiven;
