import { quantitiesIn } from './algebra/expression.ts';
import { type Attempt, attempt } from './attempt.ts';
import type { Budget } from './budget.ts';
import { expressionsOf, type Fact } from './facts/claim.ts';
import type { Problem, ProblemReader } from './reading/problem.ts';
import { THEOREMS } from './theorems/catalogue.ts';
import { angleAddition, anglesAroundPoint, perpendicularLines } from './theorems/lines.ts';
import type { Theorem } from './theorems/theorem.ts';
import { pythagoras, triangleAngleSum } from './theorems/triangles.ts';
import type { SolverOptions } from './verdict.ts';

const TRIGONOMETRY = THEOREMS.filter(({ isTrigonometric }) => isTrigonometric);

export interface Result extends Attempt {
  /** A contradiction that only trigonometry shows, beside an answer that needs none. */
  despite?: Attempt;
}

/** Tries the literals as they stand, and another reading of the diagram only where that gives no answer. */
export function bestAttempt(reader: ProblemReader, options: SolverOptions, budget: Budget): Result {
  const tried = (problem: Problem): Result => {
    const full = attempt(problem, options, budget);
    if (full.outcome !== 'contradiction' || options.textbookFigures === false || !isTrigonometricClash(full))
      return full;
    const plain = attempt(problem, options, budget, TRIGONOMETRY);
    return plain.outcome === 'answer' ? { ...plain, despite: full } : plain.outcome === 'open' ? full : plain;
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
  return second?.outcome === 'answer' ? second : first;
}

function theoremsOf({ proof }: Attempt): Theorem[] {
  return proof.flatMap(({ reason }) => (reason.by === 'theorem' ? [reason.theorem] : []));
}

/** Whether a contradiction comes only from setting given angles against lengths, across more than one triangle. */
function isTrigonometricClash(clash: Attempt): boolean {
  const theorems = theoremsOf(clash);
  const givesAngle = ({ claim, reason }: Fact): boolean =>
    reason.by === 'literal' &&
    [...quantitiesIn(expressionsOf(claim))].filter(({ kind }) => kind === 'angle' || kind === 'arc').length === 1;
  const leavesTriangle = (theorem: Theorem): boolean =>
    !theorem.isTrigonometric && ![perpendicularLines, triangleAngleSum, pythagoras].includes(theorem);
  return (
    theorems.some(({ isTrigonometric }) => isTrigonometric) &&
    theorems.some(leavesTriangle) &&
    clash.proof.some(givesAngle)
  );
}
