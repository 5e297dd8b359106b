import { quantitiesIn } from './algebra/expression.ts';
import type { ProofAttempt } from './attempt.ts';
import { appliedIn } from './attempt.ts';
import { unlessCapped } from './budget.ts';
import { valueOfAnswer } from './conclusions.ts';
import type { Fact } from './facts/claim.ts';
import { expressionsOf } from './facts/claim.ts';
import type { Solving } from './fallbacks.ts';
import type { FigureClaims } from './reading/problem.ts';
import { diameter, radii } from './theorems/arcs.ts';
import { perpendicularLines, segmentAddition } from './theorems/lines.ts';
import type { Theorem } from './theorems/theorem.ts';
import { pythagoras, triangleAngleSum } from './theorems/triangles.ts';
import { schoolbookRoute } from './trial.ts';

/** The value that the problem's author will have had in mind, though the givens clash. */
export function intendedValue(problem: FigureClaims, { reader, options, budget }: Solving): number | null {
  const routeIn = (claims: FigureClaims | undefined): ProofAttempt | undefined =>
    claims && schoolbookRoute(claims, options, budget);
  const route = unlessCapped(() => routeIn(problem) ?? routeIn(problem.goal && reader.asDrawn(problem)));
  return route ? valueOfAnswer(route) : null;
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
