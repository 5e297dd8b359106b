import type { ProofAttempt } from './attempt.ts';
import { appliedIn, attempt } from './attempt.ts';
import { auxiliaryPoints } from './auxiliary.ts';
import { isWorkCap, type WorkLimit } from './budget.ts';
import { valueOfAnswer } from './conclusions.ts';
import { isSameOnFigure } from './construction/freedom.ts';
import type { ClaimReader, FigureClaims, Given } from './reading/problem.ts';
import { isoscelesApex, rightCorner } from './theorems/readings.ts';
import type { Trial } from './trial.ts';
import { GUESSES, proofOnFigure, witnessOf } from './trial.ts';
import type { SolverOptions } from './verdict.ts';

// Ways to a proof where a figure shows that the goal is fixed, and the plain search misses it or leans on the drawing.

/** The work, in the units of the budget, that is spent on auxiliary points before giving up. */
const MOST_WORK = 1_500_000;

/** The index of a supposition, which is no literal of the input. */
const SUPPOSED = -1;

const CONSTRUCTED_ORDER = 'The points lie in the order that they have in the constructed figure';

/** A proof for each way in which one statement can hold: all that are possible end in the same answer. */
function proofByCases(
  { attempt: { problem }, figure }: Trial,
  options: SolverOptions,
  budget: WorkLimit,
): ProofAttempt[] | undefined {
  for (const choice of figure?.system.choices ?? []) {
    const literal = figure?.system.literalOf.get(choice);
    if (literal === undefined || !choice.every(({ claims }) => claims)) continue;
    const alongWith = [literal];
    const cases = choice.map(({ claims = [] }) => {
      const supposed = claims.map(
        (claim): Given => ({ claim, reason: { by: 'literal', literal: SUPPOSED, alongWith } }),
      );
      const added = new Map([[SUPPOSED, 'Case']]);
      return attempt({ ...problem, givens: [...problem.givens, ...supposed], added }, options, budget, {
        banned: GUESSES,
      });
    });
    const [first, ...others] = cases.filter(({ outcome }) => outcome !== 'contradiction');
    const agrees = (each: ProofAttempt): boolean =>
      each.outcome === 'answer' && isSameOnFigure(valueOfAnswer(each) ?? 0, valueOfAnswer(first as ProofAttempt) ?? 0);
    if (first && [first, ...others].every(agrees)) return cases;
  }
  return undefined;
}

export function furtherTrial(
  reader: ClaimReader,
  stated: Trial,
  options: SolverOptions,
  budget: WorkLimit,
): Trial | undefined {
  const { figure, rival, attempt: first } = stated;
  const isOpen = first.outcome === 'open' && first.problem.goal && !first.search.isCapped;
  const isGuessed = appliedIn(first.proof).some(({ theorem }) => theorem === isoscelesApex || theorem === rightCorner);
  if (!figure || rival || !(isOpen || isGuessed) || options.deduction === false) return undefined;
  try {
    const cases = stated.isOneOfSeveral ? undefined : proofByCases(stated, options, budget);
    const holding = cases?.find((each) => witnessOf(each, figure, options, budget));
    if (holding) return { ...stated, attempt: holding, witness: figure, cases };

    if (!isOpen || (options.diagramFacts === false && !first.problem.drawing.figure.layout.isDrawn)) return undefined;

    // The drawing is not to scale, and may have misled the search. The constructed figure cannot.
    const { problem } = first;
    const assumptions = [...problem.assumptions, ...(problem.drawing.figure.layout.isDrawn ? [] : [CONSTRUCTED_ORDER])];
    const tryOn = (laidOut: FigureClaims): Trial | undefined => {
      const proved = proofOnFigure({ ...laidOut, assumptions }, options, budget);
      return proved && { ...stated, ...proved };
    };
    let found = tryOn(reader.laidOutAs(problem, figure.x.slice(0, figure.system.unknowns.scaleAt)));
    const limit = budget.work + MOST_WORK;
    for (const points of found ? [] : auxiliaryPoints(figure)) {
      found = tryOn(reader.withPoints(figure.x, points));
      if (found || budget.work > limit) break;
    }
    return found;
  } catch (thrown) {
    if (!isWorkCap(thrown)) throw thrown;
    return undefined;
  }
}
