import { degreeOf, isQuantity, quantitiesIn } from '../algebra/expression.ts';
import { type Claim, expressionsOf, type Fact, premisesOf } from '../facts/claim.ts';
import { isConstant, isOperation, isVariable } from './working/rewrite.ts';
import { workingOf } from './working/working.ts';

/** A claim that a person would write down for its own sake: a value, a measure in terms of x, or two equal measures. */
function isMilestone(claim: Claim): boolean {
  if (claim.kind !== 'equation') return true;
  const { left, right } = claim;
  if (isConstant(right)) return isQuantity(left) || (isOperation(left, 'Add') && left.args.every(isQuantity));
  return isQuantity(left) && !isVariable(left) && (isQuantity(right) || [...quantitiesIn([right])].every(isVariable));
}

const nonlinearIn = (fact: Fact): number =>
  premisesOf(fact).filter(({ claim }) => expressionsOf(claim).some((side) => degreeOf(side) > 1)).length;

/**
 * An algebra step that takes in those of its premises that are mere stages of the search, such as x = 0.125 · ∠A. It
 * stays as it is unless the whole can be worked in no more lines, and from no more nonlinear equations at once.
 */
export function folded(fact: Fact, usedOnce: ReadonlySet<Fact>): Fact {
  const { reason } = fact;
  if (reason.by !== 'algebra') return fact;
  const stages = reason.premises.filter(
    (each) => each.reason.by === 'algebra' && !isMilestone(each.claim) && usedOnce.has(each),
  );
  if (stages.length === 0) return fact;
  const premises = [...new Set(reason.premises.flatMap((each) => (stages.includes(each) ? premisesOf(each) : each)))];
  const whole: Fact = { ...fact, reason: { by: 'algebra', name: reason.name, premises } };
  if (nonlinearIn(whole) > Math.max(...[fact, ...stages].map(nonlinearIn))) return fact;
  const linesOf = (each: Fact): number => workingOf(each)?.chains.length ?? Infinity;
  const [together, apart] = [linesOf(whole), [fact, ...stages].reduce((total, each) => total + linesOf(each) + 1, 0)];
  return together < Infinity && together <= apart ? whole : fact;
}
