import { getOrInsert } from '../../common/lists.ts';
import type { RelationName } from '../../relations/definitions.ts';
import { type Expression, isQuantity, isSameExpression, type Quantity, quantitiesIn } from '../algebra/expression.ts';
import { type Claim, equal, expressionsOf, type Fact, premisesOf } from '../facts/claim.ts';
import { standsForArc } from '../reading/arc-labels.ts';
import type { FigureClaims } from '../reading/problem.ts';
import { folded } from './fold.ts';
import { substituted } from './working/rewrite.ts';

/** A checked proof, without the steps that a reader takes in at a glance. */
export interface ReadableProof {
  facts: Fact[];
  /** For each angle that has a number in the picture, the quantity that the number names. */
  numbered: Map<Quantity, Quantity>;
}

/** Each kind of figure, with those that it is a special case of. */
const GENERAL_KINDS: Partial<Record<RelationName, RelationName[]>> = {
  square: ['rectangle', 'rhombus', 'regular', 'parallelogram', 'kite'],
  rectangle: ['parallelogram'],
  rhombus: ['parallelogram', 'kite'],
  equilateral: ['regular'],
};

/**
 * An angle and its number become one quantity, and no step says only that a square is a rectangle. What a step needs
 * comes just before it, the longest derivation first, and an equation after the values that are put into it.
 */
export function readable(proof: readonly Fact[], problem: FigureClaims): ReadableProof {
  const numbered = numberedAngles(proof, problem);
  const angles = new Map([...numbered, ...anglesForArcs(proof, problem)]);
  const needed = Map.groupBy(proof.flatMap(premisesOf), (premise) => premise);
  const usedOnce = new Set<Fact>();
  const rewritten = new Map<Fact, Fact>();
  for (const fact of proof) {
    const premises = [...new Set(premisesOf(fact).map((premise) => rewritten.get(premise) as Fact))].filter(
      ({ claim }) => !isTautology(claim),
    );
    const claim = withAngles(fact.claim, angles);
    const [only, another] = premises;
    const isPassedOver =
      only &&
      !another &&
      (fact.reason.by === 'algebra'
        ? (fact.claim !== claim || needed.has(fact)) && isSameEquation(only.claim, claim)
        : needed.has(fact) && isSpecialCase(only.claim, claim));
    const reason = 'premises' in fact.reason ? { ...fact.reason, premises } : fact.reason;
    const own = isPassedOver ? only : folded({ ...fact, claim, reason }, usedOnce);
    rewritten.set(fact, own);
    if (!isPassedOver && needed.get(fact)?.length === 1) usedOnce.add(own);
  }
  const first = proof.filter((fact) => premisesOf(fact).length === 0 && fact.reason.by === 'literal');
  const roots = [...first, ...proof.filter((fact) => !needed.has(fact))];
  return {
    facts: inTellingOrder(roots.map((fact) => rewritten.get(fact) as Fact)),
    numbered: new Map([...numbered].map(([label, angle]) => [angle, label])),
  };
}

/**
 * By the quantity that a number names, the angle between points that a literal says it is. An angle that the question calls
 * by its points keeps that name, unless the proof needs the number too.
 */
function numberedAngles(proof: readonly Fact[], { givens, goal }: FigureClaims): Map<Quantity, Quantity> {
  const labelOf = ({ claim, reason }: Pick<Fact, 'claim' | 'reason'>): [Quantity, Quantity] | undefined => {
    if (claim.kind !== 'equation' || reason.by !== 'literal' || reason.drawnChoice) return undefined;
    const sides = [claim.left, claim.right].filter(isQuantity).filter(({ kind }) => kind === 'angle');
    const [label, angle] = [0, 3].map((count) => sides.find(({ points }) => points.length === count));
    return label && angle && [label, angle];
  };
  const spelledOut = quantitiesIn([
    ...proof
      .filter((fact) => fact.reason.by === 'literal' && !labelOf(fact))
      .flatMap(({ claim }) => expressionsOf(claim)),
    ...(goal && 'find' in goal ? [goal.find] : []),
  ]);
  const used = proof.map(labelOf).filter((pair) => pair !== undefined);
  const others = givens.map(labelOf).filter((pair) => pair !== undefined);
  const angles = new Map<Quantity, Quantity>();
  for (const [label, angle] of [...used, ...others.filter((pair) => !pair.some((each) => spelledOut.has(each)))])
    if (!angles.has(label) && ![...angles.values()].includes(angle)) angles.set(label, angle);
  return angles;
}

/** A central angle that only stands for its arc, and is not otherwise used, becomes the arc. */
function anglesForArcs(proof: readonly Fact[], problem: FigureClaims): Map<Quantity, Quantity> {
  const { goal } = problem;
  const theorems = proof.filter(({ reason }) => reason.by === 'theorem');
  const sought = quantitiesIn(goal && 'find' in goal ? [goal.find] : []);
  const speaksOf = (fact: Fact, angle: Quantity): boolean =>
    quantitiesIn([fact, ...premisesOf(fact)].flatMap(({ claim }) => expressionsOf(claim))).has(angle);
  return new Map(
    theorems.flatMap(({ claim }) => {
      const sides = expressionsOf(claim).filter(isQuantity);
      const [angle, arc] = ['angle', 'arc'].map((wanted) => sides.find(({ kind }) => kind === wanted));
      if (!angle || !arc || sought.has(angle) || theorems.filter((fact) => speaksOf(fact, angle)).length > 1) return [];
      return standsForArc(angle, problem) ? [[angle, arc] as const] : [];
    }),
  );
}

function withAngles(claim: Claim, angles: ReadonlyMap<Quantity, Quantity>): Claim {
  if (claim.kind === 'bound') return { ...claim, quantity: angles.get(claim.quantity) ?? claim.quantity };
  if (claim.kind !== 'equation') return claim;
  const [left, right] = [substituted(claim.left, angles), substituted(claim.right, angles)];
  return left === claim.left && right === claim.right ? claim : equal(left, right);
}

const isTautology = (claim: Claim): boolean =>
  claim.kind === 'equation' && isQuantity(claim.left) && claim.left === claim.right;

function isSameEquation(one: Claim, other: Claim): boolean {
  if (one.kind !== 'equation' || other.kind !== 'equation') return false;
  const has = (left: Expression, right: Expression): boolean =>
    isSameExpression(one.left, left) && isSameExpression(one.right, right);
  return has(other.left, other.right) || has(other.right, other.left);
}

function isSpecialCase(special: Claim, general: Claim): boolean {
  if (special.kind !== 'relation' || general.kind !== 'relation') return false;
  return GENERAL_KINDS[special.name]?.includes(general.name) ?? false;
}

const isOpenEquation = ({ claim, reason }: Fact): boolean =>
  reason.by === 'theorem' && quantitiesIn(expressionsOf(claim)).size > 1;

function inTellingOrder(roots: readonly Fact[]): Fact[] {
  const depths = new Map<Fact, number>();
  const depthOf = (fact: Fact): number =>
    getOrInsert(depths, fact, () => 1 + Math.max(0, ...premisesOf(fact).map(depthOf)));
  const ordered = new Set<Fact>();
  const visit = (fact: Fact): void => {
    if (ordered.has(fact)) return;
    const isSolved = (premise: Fact): number => Number(fact.reason.by === 'algebra' && isOpenEquation(premise));
    const premises = premisesOf(fact).toSorted((a, b) => isSolved(a) - isSolved(b) || depthOf(b) - depthOf(a));
    for (const premise of premises) visit(premise);
    ordered.add(fact);
  };
  for (const root of roots) visit(root);
  return [...ordered];
}
