import { getOrInsert, type Pair } from '../../common/lists.ts';
import { closedForm } from '../algebra/exact.ts';
import { type Expression, isQuantity, type Quantity, quantitiesIn } from '../algebra/expression.ts';
import { type Claim, expressionsOf, type Reason } from '../facts/claim.ts';
import type { Figure } from '../figure/figure.ts';
import type { FigureClaims } from '../reading/problem.ts';
import { angleOfChords } from '../theorems/chords.ts';
import { similarParts } from '../theorems/similarity.ts';
import { DUST } from '../tolerances.ts';
import type { Burden } from './derivations.ts';
import { isDerivedEquation, isNonlinear, type Lemma } from './lemmas.ts';
import { costOfTheorem } from './theorem-costs.ts';

/** The unit is one step by a theorem that every pupil knows. */
export const COSTS = {
  given: 0.02,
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
  numericalScan: 8,
  surd: 0.5,
  /** A value that can only be written as a rounded decimal. */
  inexact: 2.5,
  addedSegment: 0.6,
  addedPoint: 2,
  assumption: 2,
  undrawnHeight: 0.6,
  /** In a problem that speaks of no arc. */
  arc: 1.3,
  /** An angle of over 180°, written as the rest of 360°. */
  reflex: 1.5,
  /** Similar triangles are a long way round to an angle that angle sums give. */
  angleBySimilarity: 1.5,
  /** An angle that is looked up from its sine, cosine or tangent. */
  inverseRatio: 1.5,
  /** Equal lengths from a proportion, where congruent triangles would give them. */
  equalityByProportion: 1.5,
  /** A theorem on any two chords, where they are diameters. */
  specialCase: 3,
};

/** A step that combines more equations than this, besides values and givens, is hard to follow. */
export const PLAIN_EQUATIONS = 2;

/** A fraction with a larger denominator reads no better than a surd. */
const PLAIN_DENOMINATORS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 20, 25, 100];

export function segmentsOf({ kind, points }: Quantity): Pair[] {
  if (kind === 'length') return [points as Pair];
  return kind === 'angle' && points.length === 3 ? [points.slice(0, 2) as Pair, points.slice(1) as Pair] : [];
}

/** What a linear equation adds to a step that has one already. */
export function costOfUsing({ value, isGiven, form }: Lemma): number {
  if (value !== undefined) return COSTS.value;
  return isGiven ? COSTS.givenEquation : form?.terms.size === 2 ? COSTS.link : COSTS.equation;
}

/** What each step of one problem costs a reader. */
export class Costs {
  readonly #problem: FigureClaims;
  readonly #hasArcs: boolean;
  readonly #ofQuantities = new Map<Quantity, Burden[]>();
  readonly #ofSegments = new Map<string, Burden>();
  readonly #ofValues = new Map<Lemma, number>();

  constructor(problem: FigureClaims) {
    this.#problem = problem;
    const { givens, goal } = problem;
    const sought = goal && 'find' in goal ? [goal.find] : [];
    const mentioned = quantitiesIn([...givens.flatMap(({ claim }) => expressionsOf(claim)), ...sought]);
    this.#hasArcs = [...mentioned].some((quantity) => problem.drawing.figure.arcs.has(quantity));
  }

  burdensOf(gives: Lemma, needs: readonly Lemma[], claim: Claim, reason: Reason): Burden[] {
    const own = { cost: this.#ofStep(gives, needs, claim, reason), holders: 0 };
    if (reason.by !== 'theorem') return [own];
    const quantities = [...quantitiesIn(expressionsOf(claim)), ...needs.flatMap((need) => need.quantities)];
    return [own, ...quantities.flatMap((quantity) => this.#ofQuantity(quantity))];
  }

  #ofStep(gives: Lemma, needs: readonly Lemma[], claim: Claim, reason: Reason): number {
    if (reason.by === 'theorem')
      return costOfTheorem(reason.theorem) + surchargeOn(this.#problem.drawing.figure, reason, claim);
    if (reason.by === 'literal')
      return reason.drawnChoice
        ? COSTS.assumption
        : this.#problem.added?.has(reason.literal)
          ? COSTS.addedPoint
          : COSTS.given;
    if (reason.by !== 'algebra') return 0;
    return reason.example ? COSTS.numericalScan : this.ofAlgebra(gives, needs);
  }

  ofAlgebra(gives: Lemma, needs: readonly Lemma[]): number {
    const combining = needs.some(isNonlinear) ? costOfSolving(gives, needs) : costOfCombining(needs);
    const numbers = getOrInsert(this.#ofValues, gives, () => costOfNumbers(gives));
    return (findsVariable(gives, needs) ? 2 : 1) * COSTS.algebra + combining + numbers;
  }

  #ofQuantity(quantity: Quantity): Burden[] {
    return getOrInsert(this.#ofQuantities, quantity, () => {
      if (quantity.kind === 'distance') return [{ cost: COSTS.undrawnHeight, holders: 0 }];
      if (quantity.kind === 'arc' && !this.#hasArcs) return [{ cost: COSTS.arc, holders: 0 }];
      const { drawing } = this.#problem;
      return segmentsOf(quantity)
        .filter((ends) => !drawing.joins(...ends))
        .map((ends) =>
          getOrInsert(this.#ofSegments, `${ends.toSorted()}`, () => ({ cost: COSTS.addedSegment, holders: 0 })),
        );
    });
  }
}

/** What a linear step costs beyond its dearest equation. */
function costOfCombining(needs: readonly Lemma[]): number {
  const uses = needs.map(costOfUsing);
  const crowding = Math.max(0, needs.filter(isDerivedEquation).length - PLAIN_EQUATIONS) * COSTS.crowding;
  return uses.reduce((total, each) => total + each, crowding) - Math.max(0, ...uses);
}

/** What a step costs beyond its first nonlinear equation, into which the linear ones are only put. */
function costOfSolving({ value, form, quantities }: Lemma, needs: readonly Lemma[]): number {
  const uses = needs.map((need) => (isNonlinear(need) ? COSTS.nonlinear : Math.min(costOfUsing(need), COSTS.putIn)));
  const [first = 0, second] = form?.terms.values() ?? [];
  const isInverse = value !== undefined && quantities[0]?.kind === 'angle';
  const isEquality = form?.terms.size === 2 && Math.abs(first + (second as number)) < DUST;
  const surcharge = isInverse ? COSTS.inverseRatio : isEquality ? COSTS.equalityByProportion : 0;
  return uses.reduce((total, each) => total + each, surcharge) - COSTS.nonlinear;
}

/** A variable that a step finds on its way to another value is written as a step of its own. */
function findsVariable(gives: Lemma, needs: readonly Lemma[]): boolean {
  const isOpen = (variable: Quantity): boolean =>
    ![gives, ...needs].some(({ value, quantities }) => value !== undefined && quantities[0] === variable);
  return gives.value !== undefined && needs.some(({ quantities }) => quantities.filter(isUnknownLetter).some(isOpen));
}

export const isUnknownLetter = ({ kind }: Quantity): boolean => kind === 'variable';

function surchargeOn(figure: Figure, { theorem, args }: Extract<Reason, { by: 'theorem' }>, claim: Claim): number {
  if (theorem === angleOfChords && figure.circle(args[0] as number).centre === args[1]) return COSTS.specialCase;
  const sides = expressionsOf(claim);
  if (theorem === similarParts && sides.every(isQuantity)) return COSTS.angleBySimilarity;
  return sides.some(hasReflexAngle) ? COSTS.reflex : 0;
}

function hasReflexAngle(expression: Expression): boolean {
  if (typeof expression === 'number' || expression.op === 'quantity') return false;
  const [whole, part] = expression.args;
  const isReflex = expression.op === 'Sub' && whole === 360 && isQuantity(part) && part.kind === 'angle';
  return isReflex || expression.args.some(hasReflexAngle);
}

export const isWhole = (number: number): boolean => Math.abs(number - Math.round(number)) <= DUST * Math.abs(number);

/** Of a value, or of the ratio that an equation gives to two quantities. */
function costOfNumbers({ value, form }: Lemma): number {
  const [first, second] = form?.terms.values() ?? [];
  const number = value ?? (first && second ? first / second : 0);
  if (PLAIN_DENOMINATORS.some((denominator) => isWhole(number * denominator))) return 0;
  return closedForm(number) === undefined ? COSTS.inexact : COSTS.surd;
}
