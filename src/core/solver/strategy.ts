import { only } from '../common/lists.ts';
import { quantitiesIn } from './algebra/expression.ts';
import { appliedIn, attempt, type ProofAttempt } from './attempt.ts';
import { isWorkCap, type WorkLimit } from './budget.ts';
import { expressionsOf, type Fact } from './facts/claim.ts';
import type { ClaimReader, FigureClaims } from './reading/problem.ts';
import { diameter, radii } from './theorems/arcs.ts';
import { THEOREMS } from './theorems/catalogue.ts';
import { angleAddition, anglesAroundPoint, perpendicularLines, segmentAddition } from './theorems/lines.ts';
import type { Theorem } from './theorems/theorem.ts';
import { pythagoras, triangleAngleSum } from './theorems/triangles.ts';
import type { SolverOptions } from './verdict.ts';

const TRIGONOMETRY = THEOREMS.filter(({ isTrigonometric }) => isTrigonometric);

export interface Result extends ProofAttempt {
  /** A contradiction that only trigonometry shows, beside an answer that needs none. */
  despite?: ProofAttempt;
}

/** Tries the literals as they stand, and another reading of the diagram only where that gives no answer. */
export function bestAttempt(reader: ClaimReader, options: SolverOptions, budget: WorkLimit): Result {
  const tried = (problem: FigureClaims): Result => {
    const full = attempt(problem, options, budget);
    const clash = full.outcome === 'contradiction' ? full : full.outcome === 'open' && full.doubted;
    if (!clash || options.textbookFigures === false || !isTrigonometricClash(clash)) return full;
    const plain = attempt(problem, options, budget, TRIGONOMETRY);
    return plain.outcome === 'answer' ? { ...plain, despite: clash } : plain.outcome === 'open' ? full : plain;
  };
  const first = tried(reader.asStated());
  if (first.outcome === 'answer' || first.search.isCapped) return first;
  if (
    first.outcome === 'contradiction' &&
    theoremsOf(first).some((each) => each === angleAddition || each === anglesAroundPoint)
  ) {
    const doubted = tried(reader.withDoubt());
    if (doubted.outcome !== 'contradiction') return doubted;
  }
  const other =
    first.problem.goal && (first.outcome === 'open' ? reader.asDrawn(first.problem) : reader.withLinesApart());
  const second = other && tried(other);
  if (second?.outcome === 'answer') return second;
  if (first.outcome !== 'open' || !first.problem.goal) return first;
  try {
    const possible = reader
      .byConvention(first.problem)
      .map(tried)
      .filter(({ outcome }) => outcome !== 'contradiction');
    const sole = only(possible);
    return sole?.outcome === 'answer' ? sole : first;
  } catch (thrown) {
    if (!isWorkCap(thrown)) throw thrown;
    return first;
  }
}

function theoremsOf({ proof }: ProofAttempt): Theorem[] {
  return appliedIn(proof).map(({ theorem }) => theorem);
}

/**
 * Whether a contradiction takes trigonometry, across more than one triangle. Lengths alone that are given for one
 * triangle or circle, and do not fit it, are plainly inconsistent.
 */
function isTrigonometricClash(clash: ProofAttempt): boolean {
  const theorems = theoremsOf(clash);
  const givesAngle = ({ claim, reason }: Fact): boolean =>
    reason.by === 'literal' &&
    [...quantitiesIn(expressionsOf(claim))].filter(({ kind }) => kind === 'angle' || kind === 'arc').length === 1;
  const leavesTriangle = (theorem: Theorem): boolean =>
    !theorem.isTrigonometric && ![perpendicularLines, triangleAngleSum, pythagoras].includes(theorem);
  const isBookkeeping = (theorem: Theorem): boolean => [segmentAddition, radii, diameter].includes(theorem);
  return (
    theorems.some(({ isTrigonometric }) => isTrigonometric) &&
    theorems.some(leavesTriangle) &&
    (clash.proof.some(givesAngle) || theorems.some((theorem) => !isBookkeeping(theorem) && leavesTriangle(theorem)))
  );
}
