import { isSameExpression } from '../algebra/expression.ts';
import { type Claim, type Fact, premisesOf, type Reason } from '../facts/claim.ts';
import { conflictsWith } from '../facts/conflicts.ts';
import { holdsInFigure, relationKey } from '../facts/relations.ts';
import type { Figure } from '../figure/figure.ts';
import type { FigureClaims } from '../reading/problem.ts';
import { THEOREMS } from '../theorems/catalogue.ts';
import { entails, haveNoSolution } from './entailment.ts';

/**
 * Confirms a proof from the problem, the figure and the theorems' statements alone. Returns what is wrong with it, or
 * undefined. `ends` are the claims that it must reach.
 */
export function faultIn(proof: readonly Fact[], problem: FigureClaims, ends: readonly Claim[]): string | undefined {
  const { figure } = problem.drawing;
  const confirmed = new Set<Fact>();
  for (const fact of proof) {
    const isGrounded = premisesOf(fact).every((premise) => confirmed.has(premise));
    const fault = isGrounded ? faultInStep(fact, problem) : 'a premise is neither given nor derived earlier';
    if (fault) return fault;
    confirmed.add(fact);
  }
  const claims = proof.map(({ claim }) => claim).reverse();
  return ends.every((end) => isAmong(figure, end, claims)) ? undefined : 'the proof does not reach the goal';
}

export function faultInStep(fact: Fact, { givens, drawing: { figure } }: FigureClaims): string | undefined {
  const { claim, reason } = fact;
  const premises = premisesOf(fact).map((premise) => premise.claim);
  switch (reason.by) {
    case 'literal': {
      const isGiven = givens.some(
        (given) => given.reason.literal === reason.literal && isSame(figure, given.claim, claim),
      );
      return isGiven ? undefined : 'a premise is not what its literal says';
    }
    case 'figure':
      return claim.kind === 'relation' && holdsInFigure(figure, claim)
        ? undefined
        : 'the figure does not show a premise';
    case 'theorem':
      return faultInTheorem(figure, reason, premises, claim);
    case 'algebra': {
      const follows =
        claim.kind === 'contradiction' ? areContradictory(figure, premises) : entails(premises, claim, reason.example);
      return follows ? undefined : `a step by "${reason.name}" does not follow from its premises`;
    }
    case 'table':
      return 'a step has no premises';
  }
}

function faultInTheorem(
  figure: Figure,
  { theorem, args }: Extract<Reason, { by: 'theorem' }>,
  premises: Claim[],
  conclusion: Claim,
): string | undefined {
  if (!THEOREMS.includes(theorem)) return `"${theorem.name}" is not a theorem`;
  const { needs, layout, gives } = theorem.state(figure, ...args);
  if (layout === false) return `the points do not lie as "${theorem.name}" requires`;
  const isMet = (need: Claim): boolean =>
    isAmong(figure, need, premises) || (need.kind === 'equation' && entails([], need));
  if (!needs.every(isMet)) return `a premise of "${theorem.name}" is missing`;
  return gives.some((claim) => isSame(figure, claim, conclusion))
    ? undefined
    : `"${theorem.name}" concludes something else`;
}

function areContradictory(figure: Figure, premises: Claim[]): boolean {
  const [first] = premises;
  if (first?.kind !== 'relation') return haveNoSolution(premises);
  return conflictsWith(figure, first).some((others) => others.every((each) => isAmong(figure, each, premises)));
}

/** One of the claims says it, perhaps with its sides rearranged. */
function isAmong(figure: Figure, claim: Claim, claims: readonly Claim[]): boolean {
  if (claims.some((each) => isSame(figure, each, claim))) return true;
  return claim.kind === 'equation' && claims.some((each) => each.kind === 'equation' && entails([each], claim));
}

function isSame(figure: Figure, a: Claim, b: Claim): boolean {
  if (a.kind === 'relation' && b.kind === 'relation') return relationKey(figure, a) === relationKey(figure, b);
  if (a.kind === 'equation' && b.kind === 'equation')
    return isSameExpression(a.left, b.left) && isSameExpression(a.right, b.right);
  if (a.kind === 'bound' && b.kind === 'bound')
    return a.quantity === b.quantity && a.side === b.side && a.limit === b.limit;
  return a.kind === 'contradiction' && b.kind === 'contradiction';
}
