import type { ProofAttempt } from './attempt.ts';
import { attempt, isLinearProof } from './attempt.ts';
import type { WorkLimit } from './budget.ts';
import type { Construction } from './construction/construct.ts';
import { construct } from './construction/construct.ts';
import { isGoalFixed, isTheOneDrawn, rivalFigure } from './construction/freedom.ts';
import { withoutRedundancy } from './construction/rounding.ts';
import { ratioOfLengths } from './construction/sizes.ts';
import { System } from './construction/system.ts';
import type { Claim } from './facts/claim.ts';
import type { OtherFigure } from './other-figures.ts';
import type { FigureClaims } from './reading/problem.ts';
import type { SearchPlan } from './search.ts';
import { THEOREMS } from './theorems/catalogue.ts';
import { acuteOrObtuse } from './theorems/from-diagram.ts';
import { LEAST_RATIO } from './tolerances.ts';
import type { SolverOptions } from './verdict.ts';

/** One version of a problem's claims, put to both engines. */
export interface Trial {
  attempt: ProofAttempt;
  /** Undefined where no figure was found. */
  figure: Construction | undefined;
  /** A second figure, in which the goal has another value. */
  rival: Float64Array | undefined;
  /** A figure with the points in another order, which the literals allow too, and with another answer. */
  otherOrder?: OtherFigure;
  /** With an answer: the figure that its proof holds on, which also meets what the proof read from the diagram. */
  proofFigure?: Construction;
  /** A separate figure with another answer, which the literals allow too, but which the keypoints plainly do not show. */
  notDrawn?: Float64Array;
  /** With a proof by cases: each of them. `attempt` is then the one that holds on the figure. */
  cases?: ProofAttempt[];
}

const TRIGONOMETRY = new Set(THEOREMS.filter(({ isTrigonometric }) => isTrigonometric));
const FROM_DIAGRAM = new Set(THEOREMS.filter(({ stage }) => stage === 'diagram'));

/** A constructed figure may look tangent or regular by chance. Whether an angle is acute, it does show. */
export const GUESSES = new Set([...FROM_DIAGRAM].filter((theorem) => theorem !== acuteOrObtuse));

/** Constructs a figure, searches for a proof, and keeps only what the figure bears out. */
export function tryClaims(
  problem: FigureClaims,
  options: SolverOptions,
  budget: WorkLimit,
  banned?: SearchPlan['banned'],
): Trial {
  const figure = options.construction === false ? undefined : exactFigure(new System(problem), options, budget);
  if (!figure) return { attempt: attemptWithoutFigure(problem, options, budget, banned), figure, rival: undefined };
  let nearby: { rival: Float64Array | undefined } | undefined;
  const nearbyRival = (): Float64Array | undefined => {
    nearby ??= { rival: rivalFigure(figure, 'nearby', budget) };
    return nearby.rival;
  };
  const plan = { figure: figure.x, isUndetermined: () => nearbyRival() !== undefined || refutesGoal(figure), banned };
  const first = attempt(withMetGivens(figure), options, budget, plan);
  const proofFigure = figureOfProof(first, figure, options, budget);
  // A proof from the literals alone, in the order of real keypoints, shows that no figure nearby has another value.
  const isFixed = proofFigure && problem.drawing.figure.layout.isDrawn && readIn(first.proof).length === 0;
  const rival = isFixed ? undefined : nearbyRival();
  if (proofFigure) return { attempt: first, figure, rival, proofFigure };
  // A figure that only whole numbers far from their values allow is no reason to drop a proof from the numbers as written.
  const asWritten = figure.rounded === 'whole numbers' ? attempt(problem, options, budget) : undefined;
  if (asWritten?.outcome === 'answer') return { attempt: asWritten, figure: undefined, rival: undefined };
  const open = withoutProof(first);
  if (rival) return { attempt: open, figure, rival };

  const far = rivalFigure(figure, 'far', budget);
  // Construction need not have ended at the one of the two that is drawn.
  const both: [Construction, Float64Array][] =
    far && options.diagramFacts !== false
      ? [
          [figure, far],
          [{ ...figure, x: far }, figure.x],
        ]
      : [];
  const [drawn, notDrawn] = both.find(([one, other]) => isTheOneDrawn(one, other)) ?? [];
  if (drawn) return { attempt: open, figure: drawn, rival: undefined, notDrawn };
  return { attempt: open, figure, rival: far };
}

/** Decimals that disagree only within their rounding are no contradiction, though no figure was found for all the givens. */
function attemptWithoutFigure(
  problem: FigureClaims,
  options: SolverOptions,
  budget: WorkLimit,
  banned?: SearchPlan['banned'],
): ProofAttempt {
  const tried = attempt(problem, options, budget, { banned });
  if (tried.outcome !== 'contradiction') return tried;
  const clashing = problem.givens.filter(({ claim }) => tried.proof.some((fact) => fact.claim === claim));
  // Where one length dwarfs another, a cosine cannot be told from 1, nor a sum of squares from its larger part.
  if (ratioOfLengths(clashing.map(({ claim }) => claim)) < LEAST_RATIO && !isLinearProof(tried))
    return attempt(problem, options, budget, { banned, ignoresClashes: true });
  if (options.construction === false || !clashing.some(({ reason }) => reason.roundedBy)) return tried;
  const part = construct(new System({ ...problem, givens: clashing, goal: undefined }), budget, 'quick');
  const met = part ? withMetGivens(withoutRedundancy(part, budget)).givens : clashing;
  const givens = problem.givens.filter((given) => met.includes(given) || !clashing.includes(given));
  return met.length < clashing.length ? attemptWithoutFigure({ ...problem, givens }, options, budget, banned) : tried;
}

/** Whether the statement that is to be proved is false in this figure. */
export function refutesGoal({ system, x }: OtherFigure): boolean {
  const { goal } = system.problem;
  return goal !== undefined && 'prove' in goal && !goal.prove.every((claim) => system.holds(claim, x));
}

export function withoutProof(tried: ProofAttempt): ProofAttempt {
  return { ...tried, outcome: 'open', ends: [], proof: [], doubted: undefined };
}

export type Planner = (figure: Construction) => SearchPlan;

/** For a problem that is laid out as a constructed figure. */
export function proofOnFigure(
  problem: FigureClaims,
  options: SolverOptions,
  budget: WorkLimit,
  planFor?: Planner,
): Pick<Trial, 'attempt' | 'proofFigure'> | undefined {
  const figure = exactFigure(new System(problem), options, budget);
  if (!figure) return undefined;
  const plan = { figure: figure.x, banned: GUESSES, ...planFor?.(figure) };
  const tried = attempt(withMetGivens(figure), options, budget, plan);
  const proofFigure = figureOfProof(tried, figure, options, budget);
  return proofFigure && { attempt: tried, proofFigure };
}

/** A figure that meets exactly all givens but the rounded ones that are redundant. */
function exactFigure(system: System, options: SolverOptions, budget: WorkLimit): Construction | undefined {
  const found = construct(system, budget);
  if (!found || found.rounded === 'none') return found;
  // No whole number looks more rounded than another, so those stay exact that the plainest route uses.
  const route = found.rounded === 'whole numbers' ? schoolbookRoute(system.problem, options, budget) : undefined;
  return withoutRedundancy(
    found,
    budget,
    route?.proof.map(({ claim }) => claim),
  );
}

/** The proof of someone who avoids trigonometry where they can, and does not notice that the givens clash. */
export function schoolbookRoute(
  problem: FigureClaims,
  options: SolverOptions,
  budget: WorkLimit,
): ProofAttempt | undefined {
  for (const banned of problem.goal ? [TRIGONOMETRY, undefined] : []) {
    const tried = attempt(problem, options, budget, { ignoresClashes: true, banned });
    if (tried.outcome === 'answer') return tried;
  }
  return undefined;
}

/** The problem without the rounded measurements that the others make redundant. */
function withMetGivens({ system: { problem, measurements: all }, measurements }: Construction): FigureClaims {
  const dropped = new Set(all.filter((each) => !measurements.includes(each)).map(({ given }) => given));
  return { ...problem, givens: problem.givens.filter((given) => !dropped.has(given)) };
}

/** What a proof takes from the diagram. */
function readIn(proof: ProofAttempt['proof']): Claim[] {
  return proof.flatMap(({ claim, reason }) =>
    reason.by === 'theorem' && FROM_DIAGRAM.has(reason.theorem) ? [claim] : [],
  );
}

/** A figure on which every step of the proof holds. */
export function figureOfProof(
  { outcome, proof, problem }: ProofAttempt,
  figure: Construction,
  options: SolverOptions,
  budget: WorkLimit,
): Construction | undefined {
  if (outcome !== 'answer') return undefined;
  const read = readIn(proof);
  const proofFigure = read.length === 0 ? figure : exactFigure(new System(problem, read), options, budget);
  if (!proofFigure || !proof.every(({ claim }) => proofFigure.system.holds(claim, proofFigure.x))) return undefined;
  // A fact from the diagram gives way to the literals, and never makes their whole numbers count as rounded.
  if (proofFigure.rounded === 'whole numbers' && figure.rounded !== 'whole numbers' && isGoalFixed(figure))
    return undefined;
  // The numbers are no less rounded for the redundant ones having been left out.
  return figure.rounded === 'whole numbers' ? { ...proofFigure, rounded: figure.rounded } : proofFigure;
}
