import { only } from '../common/lists.ts';
import { quantitiesIn } from './algebra/expression.ts';
import type { ProofAttempt } from './attempt.ts';
import { appliedIn } from './attempt.ts';
import { isWorkCap, type WorkLimit } from './budget.ts';
import { valueOfAnswer } from './conclusions.ts';
import type { Fact } from './facts/claim.ts';
import { expressionsOf } from './facts/claim.ts';
import { furtherTrial } from './further.ts';
import type { ClaimReader, FigureClaims } from './reading/problem.ts';
import { diameter, radii } from './theorems/arcs.ts';
import { angleAddition, anglesAroundPoint, perpendicularLines, segmentAddition } from './theorems/lines.ts';
import type { Theorem } from './theorems/theorem.ts';
import { pythagoras, triangleAngleSum } from './theorems/triangles.ts';
import type { Trial } from './trial.ts';
import { schoolbookRoute, tryReading } from './trial.ts';
import type { SolverOptions } from './verdict.ts';

/** Tries the literals as they stand, and another reading of the diagram only where that gives no answer. */
export function bestTrial(
  reader: ClaimReader,
  options: SolverOptions,
  budget: WorkLimit,
): { stated: Trial; best: Trial } {
  const tried = (problem: FigureClaims): Trial => tryReading(problem, options, budget);
  const stated = tried(reader.asStated());
  const further = (trial: Trial): Trial | undefined => furtherTrial(reader, trial, options, budget);
  // Without keypoints, a convention says better than one figure does in which order the points lie.
  const first = stated.attempt.problem.drawing.figure.layout.isDrawn ? further(stated) : undefined;
  const other = first ?? otherTrial(reader, stated, tried) ?? stated;
  const isLeft =
    !first &&
    (other !== stated ? other.attempt.outcome === 'open' : !stated.attempt.problem.drawing.figure.layout.isDrawn);
  return { stated, best: (isLeft && further(other)) || other };
}

function otherTrial(
  reader: ClaimReader,
  { attempt: first, figure, rival }: Trial,
  tried: (problem: FigureClaims) => Trial,
): Trial | undefined {
  if (first.outcome === 'answer' || first.search.isCapped) return undefined;
  const isOfOrder = appliedIn(first.proof).some(
    ({ theorem }) => theorem === angleAddition || theorem === anglesAroundPoint,
  );
  const doubted = isOfOrder ? tried(reader.withDoubt()) : undefined;
  if (doubted && doubted.attempt.outcome !== 'contradiction') return doubted;
  if (!first.problem.goal) return undefined;
  const other = first.outcome === 'open' ? reader.asDrawn(first.problem) : reader.withLinesApart();
  const second = other && tried(other);
  if (second?.attempt.outcome === 'answer') return second;
  if (first.outcome !== 'open') return undefined;
  if (!(figure && !rival) && second?.figure && !second.rival) return second;
  try {
    const sole = only(
      reader
        .byConvention(first.problem)
        .map(tried)
        .filter(({ attempt }) => attempt.outcome !== 'contradiction'),
    );
    return sole?.attempt.outcome === 'answer' ? sole : undefined;
  } catch (thrown) {
    if (!isWorkCap(thrown)) throw thrown;
    return undefined;
  }
}

/** The value that the problem's author will have had in mind, though the givens clash. */
export function intendedValue(
  reader: ClaimReader,
  problem: FigureClaims,
  options: SolverOptions,
  budget: WorkLimit,
): number | null {
  try {
    const drawn = (): ProofAttempt | undefined => {
      const reading = problem.goal && reader.asDrawn(problem);
      return reading && schoolbookRoute(reading, options, budget);
    };
    const route = schoolbookRoute(problem, options, budget) ?? drawn();
    return route ? valueOfAnswer(route) : null;
  } catch (thrown) {
    if (!isWorkCap(thrown)) throw thrown;
    return null;
  }
}

/**
 * Whether a contradiction takes trigonometry, across more than one triangle. Lengths alone that are given for one
 * triangle or circle, and do not fit it, are plainly inconsistent.
 */
export function isTrigonometricClash(clash: ProofAttempt): boolean {
  const theorems = appliedIn(clash.proof).map(({ theorem }) => theorem);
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
