import { type Pair, pairsOf } from '../../common/lists.ts';
import { quantitiesIn } from '../algebra/expression.ts';
import type { ProofAttempt } from '../attempt.ts';
import { unlessCapped, type WorkLimit } from '../budget.ts';
import { Deduction, usualAuxiliaries } from '../deduction.ts';
import { expressionsOf, type Fact } from '../facts/claim.ts';
import { Knowledge } from '../facts/knowledge.ts';
import type { Sketch } from '../figure/layout.ts';
import type { TheoremStage } from '../theorems/theorem.ts';
import { segmentsOf } from './costs.ts';

const PLAIN_STAGES: TheoremStage[] = ['basic', 'shortcut', 'ratio'];

/** On a circle with more points, drawing every chord would bury the useful ones. */
const MAX_POINTS_FOR_CHORDS = 6;

/**
 * Searches a solved problem again, past its goal, and records every derivation on the way. Plain theorems and the drawn
 * segments come first, since the budget may end it early. Of the diagram it takes only what the first proof took.
 */
export function explore({ problem, proof }: ProofAttempt, guide: Sketch | undefined, budget: WorkLimit): Knowledge {
  const known = new Knowledge(problem.drawing, budget, true);
  known.guide = guide;
  known.ignoresClashes = known.keepsAlternatives = true;
  if (problem.goal && 'prove' in problem.goal) known.toProve = problem.goal.prove;
  const deduction = new Deduction(known, {});
  const saturate = (stages: TheoremStage[]): void => {
    deduction.runTheorems('figure');
    while (stages.some((stage) => deduction.runTheorems(stage)) || known.solveSideBySide());
  };
  const adopt = (facts: Fact[]): void => {
    for (const { claim } of facts) if (claim.kind === 'bound' || !known.follows(claim)) known.add(claim, ADOPTED);
  };
  unlessCapped(() => {
    for (const { claim, reason } of problem.givens) known.add(claim, reason);
    adopt(proof.filter(({ reason }) => reason.by === 'theorem' && reason.theorem.stage === 'diagram'));
    saturate(PLAIN_STAGES);
    known.drawing = known.drawing.with([...usualAuxiliaries(known), ...chords(known), ...segmentsIn(proof)]);
    saturate(PLAIN_STAGES);
    deduction.combine();
    saturate([...PLAIN_STAGES, 'law']);
    adopt(proof);
    saturate([...PLAIN_STAGES, 'law']);
  });
  return known;
}

/** The reason for a fact that is taken from the first proof. It makes no rule, since that proof's own step does. */
const ADOPTED = { by: 'table' } as const;

function chords({ figure }: Knowledge): Pair[] {
  return figure.circles.flatMap(({ points }) => (points.length > MAX_POINTS_FOR_CHORDS ? [] : pairsOf(points)));
}

function segmentsIn(proof: readonly Fact[]): Pair[] {
  return [...quantitiesIn(proof.flatMap(({ claim }) => expressionsOf(claim)))].flatMap(segmentsOf);
}
