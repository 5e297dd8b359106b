import { getOrInsert, type Pair } from '../../common/lists.ts';
import { type Expression, isQuantity, type Quantity, quantitiesIn } from '../algebra/expression.ts';
import { type Claim, expressionsOf, type Reason } from '../facts/claim.ts';
import type { Figure } from '../figure/figure.ts';
import { isSupposed } from '../proof/cases.ts';
import { standsForArc } from '../reading/arc-labels.ts';
import type { FigureClaims } from '../reading/problem.ts';
import { centralAngle } from '../theorems/arcs.ts';
import { angleOfChords } from '../theorems/chords.ts';
import { similarParts } from '../theorems/similarity.ts';
import { costOfAlgebra } from './algebra-costs.ts';
import type { Burden } from './derivations.ts';
import type { Lemma } from './lemmas.ts';
import { costOfTheorem } from './theorem-costs.ts';

/** The unit is one step by a theorem that every pupil knows. */
const COSTS = {
  given: 0.02,
  numericalScan: 8,
  addedSegment: 0.6,
  addedPoint: 2,
  assumption: 2,
  /** What one case supposes. A proof that uses it must go through the other cases too. */
  supposition: 12,
  undrawnHeight: 1.2,
  /** In a problem that speaks of no arc. */
  arc: 1.3,
  /** A theorem on a central angle that is not drawn, where the picture labels its arc. */
  arcAsAngle: 1.5,
  /** An angle of over 180°, written as the rest of 360°. */
  reflex: 1.5,
  /** Similar triangles are a long way round to an angle that angle sums give. */
  angleBySimilarity: 1.5,
  /** A theorem on any two chords, where they are diameters. */
  specialCase: 3,
};

export function segmentsOf({ kind, points }: Quantity): Pair[] {
  if (kind === 'length') return [points as Pair];
  return kind === 'angle' && points.length === 3 ? [points.slice(0, 2) as Pair, points.slice(1) as Pair] : [];
}

/** What each step of one problem costs a reader. */
export class Costs {
  readonly #problem: FigureClaims;
  readonly #arcLabels: ReadonlySet<Quantity>;
  readonly #hasArcs: boolean;
  readonly #ofQuantities = new Map<Quantity, Burden[]>();
  readonly #ofSegments = new Map<string, Burden>();

  constructor(problem: FigureClaims) {
    this.#problem = problem;
    const { givens, goal } = problem;
    const sought = goal && 'find' in goal ? [goal.find] : [];
    const mentioned = quantitiesIn([...givens.flatMap(({ claim }) => expressionsOf(claim)), ...sought]);
    this.#arcLabels = new Set([...mentioned].filter((quantity) => standsForArc(quantity, problem)));
    this.#hasArcs =
      this.#arcLabels.size > 0 || [...mentioned].some((quantity) => problem.drawing.figure.arcs.has(quantity));
  }

  burdensOf(gives: Lemma, needs: readonly Lemma[], claim: Claim, reason: Reason): Burden[] {
    const own = { cost: this.#ofStep(gives, needs, claim, reason), holders: 0 };
    if (reason.by !== 'theorem') return [own];
    const quantities = [...quantitiesIn(expressionsOf(claim)), ...needs.flatMap((need) => need.quantities)];
    if (reason.theorem !== centralAngle && quantities.some((each) => this.#arcLabels.has(each)))
      own.cost += COSTS.arcAsAngle;
    return [own, ...quantities.flatMap((quantity) => this.#ofQuantity(quantity))];
  }

  #ofStep(gives: Lemma, needs: readonly Lemma[], claim: Claim, reason: Reason): number {
    if (reason.by === 'theorem')
      return costOfTheorem(reason.theorem) + surchargeOn(this.#problem.drawing.figure, reason, claim);
    if (reason.by === 'literal') {
      if (isSupposed(reason, this.#problem)) return COSTS.supposition;
      if (reason.drawnChoice) return COSTS.assumption;
      return this.#problem.added?.has(reason.literal) ? COSTS.addedPoint : COSTS.given;
    }
    if (reason.by !== 'algebra') return 0;
    return reason.example ? COSTS.numericalScan : costOfAlgebra(gives, needs);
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
