import { degreeOf, isQuantity } from './algebra/expression.ts';
import type { WorkLimit } from './budget.ts';
import { expressionsOf, type Fact, premisesOf } from './facts/claim.ts';
import { extractProof } from './proof/extract.ts';
import type { FigureClaims } from './reading/problem.ts';
import type { SearchPlan } from './search.ts';
import { Search } from './search.ts';
import type { Theorem } from './theorems/theorem.ts';
import type { SolverOptions } from './verdict.ts';

export interface ProofAttempt {
  problem: FigureClaims;
  search: Search;
  outcome: 'answer' | 'contradiction' | 'open';
  /** The facts that the proof ends in. */
  ends: Fact[];
  proof: Fact[];
  /** A contradiction that ended the search, but rests on the order of added radii or diagonals. */
  doubted?: ProofAttempt;
}

/**
 * Searches for the goal and for a contradiction. The literals are not to blame for one that rests on a fact from the
 * diagram, which is taken back, or on the order of segments that the diagram does not have.
 */
export function attempt(
  problem: FigureClaims,
  options: SolverOptions,
  budget: WorkLimit,
  plan: SearchPlan = {},
): ProofAttempt {
  const banned = new Set(plan.banned);
  for (;;) {
    const search = new Search(problem, options, budget, { ...plan, banned });
    const { known } = search;
    const answered = (ends: Fact[] | undefined): ProofAttempt => {
      const proof = ends ? extractProof(known, ends, options.minimize !== false) : [];
      return { problem, search, outcome: ends ? 'answer' : 'open', ends: ends ?? [], proof };
    };
    if (!known.contradiction) return answered(search.answer());
    const ends = [known.contradiction];
    const proof = extractProof(known, ends, true);
    const fromDiagram = appliedIn(proof).findLast(({ theorem }) => theorem.stage === 'diagram');
    const clash: ProofAttempt = { problem, search, outcome: 'contradiction', ends, proof };
    if (fromDiagram) banned.add(fromDiagram.theorem);
    else if (!restsOnAddedSegments(clash)) return clash;
    else return { ...answered(search.plainAnswer), ...(!search.joinsAll && { doubted: clash }) };
  }
}

export function appliedIn(proof: readonly Fact[]): { id: number; theorem: Theorem; args: readonly number[] }[] {
  return proof.flatMap(({ id, reason }) => (reason.by === 'theorem' ? [{ id, ...reason }] : []));
}

export function isLinearProof({ proof }: ProofAttempt): boolean {
  return proof.length > 0 && proof.flatMap(({ claim }) => expressionsOf(claim)).every((each) => degreeOf(each) < 2);
}

/** Whether a contradiction trusts the order of segments that the diagram does not have. */
export function restsOnAddedSegments({ search, proof, ends }: ProofAttempt): boolean {
  const onAdded = appliedIn(proof).filter(({ id }) => id >= search.firstAuxiliary);
  return (
    search.joinsAll ||
    onAdded.some(({ theorem, args }) => theorem.state(search.known.figure, ...args).layout !== undefined) ||
    (onAdded.length > 0 && ends.flatMap(premisesOf).some(isZeroAngle))
  );
}

/** Between added segments, this shows only that three points are collinear. */
function isZeroAngle({ claim }: Fact): boolean {
  return claim.kind === 'equation' && isQuantity(claim.left) && claim.left.kind === 'angle' && claim.right === 0;
}
