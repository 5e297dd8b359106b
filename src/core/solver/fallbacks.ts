import { firstResult, getOrInsert, only } from '../common/lists.ts';
import { appliedIn, attempt, type ProofAttempt } from './attempt.ts';
import { type AuxiliaryPoint, auxiliaryPoints } from './auxiliary.ts';
import { unlessCapped, type WorkLimit } from './budget.ts';
import { valueOfAnswer } from './conclusions.ts';
import type { Construction } from './construction/construct.ts';
import { isGoalFixed, isSameOnFigure, measuresIn } from './construction/freedom.ts';
import { holdsInFigure } from './facts/relations.ts';
import type { Sketch } from './figure/layout.ts';
import { solveForOneUnknown } from './one-unknown.ts';
import { figuresInAnyOrder, figureWithOtherAnswer, keepsStatedOrder, type OtherFigure } from './other-figures.ts';
import { CASE } from './proof/cases.ts';
import type { ClaimReader, FigureClaims, Given } from './reading/problem.ts';
import { acuteOrObtuse, drawnHeight, isoscelesApex, positiveRoot, rightCorner } from './theorems/from-diagram.ts';
import { angleAddition, anglesAroundPoint } from './theorems/lines.ts';
import {
  figureOfProof,
  GUESSES,
  type Planner,
  proofOnFigure,
  refutesGoal,
  type Trial,
  tryClaims,
  withoutProof,
} from './trial.ts';
import type { SolverOptions } from './verdict.ts';

export interface Solving {
  reader: ClaimReader;
  options: SolverOptions;
  budget: WorkLimit;
}

/** Gives a better trial, or nothing if it does not apply or does not help. */
type Fallback = (trial: Trial, solving: Solving) => Trial | undefined;

/** So many auxiliary points are tried before one unknown is, since they give the plainer proof. */
const LIKELY_POINTS = 4;

/** Where a figure shows that the goal is fixed, and the plain search misses it or leans on the drawing. */
const FURTHER_PROOFS: Fallback[] = [byCases, inConstructedOrder, withPointsOrOneUnknown];

/** Where the literals, as they stand, leave the goal open or contradict each other. */
const OTHER_CLAIMS: Fallback[] = [withoutDoubtfulOrder, withLinesApart, withDrawnIncidences, byConvention];

const CONVENTIONS = [positiveRoot, drawnHeight];

/**
 * The work, in the units of the budget, that auxiliary points may take. A point that helps is
 * nearly always among the first. Most of the work for a value goes into constructing its figure again.
 */
const MOST_WORK = { find: 400_000, prove: 130_000 };

/** The index of a supposition, which is no literal of the input. */
const SUPPOSED = -1;

const CONSTRUCTED_ORDER = 'The points lie in the order that they have in the constructed figure';

/** Tries the literals as they stand, and then each fallback in turn until one helps. */
export function bestTrial(solving: Solving): { stated: Trial; best: Trial } {
  const sketched = tryClaims(solving.reader.asStated(), solving.options, solving.budget);
  const stated = inAnyOrder(sketched, solving) ?? sketched;
  const firstOf = (fallbacks: Fallback[], trial: Trial): Trial | undefined =>
    firstResult(fallbacks, (fallback) => fallback(trial, solving));
  const otherAnswers = new Map<Construction, OtherFigure | null>();
  // The search has work of its own to spend, or a long proof would leave an answer untried.
  const inOtherOrder = (figure: Construction, tried: ProofAttempt): OtherFigure | null =>
    getOrInsert(otherAnswers, figure, () =>
      isDrawn(sketched)
        ? null
        : (unlessCapped(() => figureWithOtherAnswer(figure, tried, solving.reader, solving.budget.renewed())) ?? null),
    );
  const further = (trial: Trial): Trial | undefined =>
    isWorthMore(trial, solving.options) &&
    !(trial.attempt.outcome === 'open' && inOtherOrder(trial.figure as Construction, trial.attempt))
      ? unlessCapped(() => firstOf(FURTHER_PROOFS, trial))
      : undefined;
  const other = (trial: Trial): Trial | undefined => {
    const found =
      (trial.attempt.outcome === 'answer' && trial.figure) || trial.attempt.search.isCapped
        ? undefined
        : firstOf(OTHER_CLAIMS, trial);
    return (found?.attempt.outcome === 'open' && further(found)) || found;
  };
  // Without keypoints, a convention says better than one figure does in which order the points lie.
  const best = firstOf(isDrawn(sketched) ? [further, other] : [other, further], stated) ?? stated;
  // A convention may have chosen between figures that the literals allow.
  const isChosen = stated.figure && !stated.rival && best.figure !== stated.figure;
  const otherOrder = (isChosen && inOtherOrder(stated.figure as Construction, stated.attempt)) || undefined;
  return { stated: { ...stated, otherOrder }, best: unlessOrderDecides(best, solving.reader, inOtherOrder) };
}

/** An answer stands only if no other order of the points that lack keypoints gives another one. */
function unlessOrderDecides(
  trial: Trial,
  reader: ClaimReader,
  inOtherOrder: (figure: Construction, tried: ProofAttempt) => OtherFigure | null,
): Trial {
  const { attempt: tried, figure, rival, proofFigure } = trial;
  if (!figure || !tried.problem.goal || (rival && tried.outcome !== 'answer')) return trial;
  // Conventions and real keypoints may choose between figures. A figure that the solver drew may not.
  const isPlaced = (point: number): boolean => reader.isPlaced(point);
  const isFounded = appliedIn(tried.proof).every(({ theorem, args }) => {
    if (theorem.stage !== 'diagram' || CONVENTIONS.includes(theorem)) return true;
    return theorem === acuteOrObtuse ? args.every(isPlaced) : args.some(isPlaced);
  });
  const own = isFounded && proofFigure?.system.problem.drawing === figure.system.problem.drawing ? proofFigure : figure;
  const otherOrder = inOtherOrder(own, tried);
  return otherOrder ? { attempt: withoutProof(tried), figure: own, rival: undefined, otherOrder } : trial;
}

const isDrawn = ({ attempt }: Trial): boolean => attempt.problem.drawing.figure.layout.isDrawn;

function isWorthMore({ figure, rival, attempt: first }: Trial, options: SolverOptions): boolean {
  const isOpen = first.outcome === 'open' && first.problem.goal !== undefined && !first.search.isCapped;
  const isGuessed = appliedIn(first.proof).some(({ theorem }) => theorem === isoscelesApex || theorem === rightCorner);
  return figure !== undefined && !rival && !refutesGoal(figure) && (isOpen || isGuessed) && options.deduction !== false;
}

/** A proof for each way in which one statement can hold: all that are possible end in the same answer. */
function byCases(trial: Trial, { options, budget }: Solving): Trial | undefined {
  const [{ problem }, figure] = [trial.attempt, trial.figure as Construction];
  for (const choice of trial.notDrawn ? [] : figure.system.choices) {
    const literal = figure.system.literalOf.get(choice);
    if (literal === undefined || !choice.every(({ claims }) => claims)) continue;
    const reason: Given['reason'] = { by: 'literal', literal: SUPPOSED, alongWith: [literal] };
    const added = new Map([[SUPPOSED, CASE]]);
    const cases = choice.map(({ claims = [] }) => {
      const givens = [...problem.givens, ...claims.map((claim) => ({ claim, reason }))];
      return attempt({ ...problem, givens, added }, options, budget, { banned: GUESSES });
    });
    const possible = cases.filter(({ outcome }) => outcome !== 'contradiction');
    const values = possible.map((each) => (each.outcome === 'answer' ? (valueOfAnswer(each) ?? 0) : Number.NaN));
    if (values.length === 0 || !values.every((value) => isSameOnFigure(value, values[0] as number))) continue;
    const holding = cases.find((each) => figureOfProof(each, figure, options, budget));
    return holding && { ...trial, attempt: holding, proofFigure: figure, cases };
  }
  return undefined;
}

/** The drawing is not to scale, and may have misled the search. The constructed figure cannot. */
function inConstructedOrder(trial: Trial, solving: Solving, planFor?: Planner): Trial | undefined {
  const { x, system } = trial.figure as Construction;
  if (!mayTakeOrder(trial, solving.options)) return undefined;
  return provedAs(
    trial,
    solving.reader.laidOutAs(trial.attempt.problem, x.slice(0, system.unknowns.scaleAt)),
    solving,
    planFor,
  );
}

function forOneUnknown(trial: Trial, solving: Solving): Trial | undefined {
  const { goal } = trial.attempt.problem;
  if (!goal || !('find' in goal) || solving.options.algebra === false) return undefined;
  return inConstructedOrder(trial, solving, (figure) => ({
    whenStuck: (known) => solveForOneUnknown(known, measuresIn(figure)),
  }));
}

function withPointsOrOneUnknown(trial: Trial, solving: Solving): Trial | undefined {
  const [{ reader, options, budget }, figure] = [solving, trial.figure as Construction];
  const proposed = mayTakeOrder(trial, options) ? auxiliaryPoints(figure) : [];
  let workLeft = MOST_WORK[figure.system.goal ? 'find' : 'prove'];
  const withPoints = (points: AuxiliaryPoint[]): Trial | undefined => {
    const before = budget.work;
    // A search with one point more costs no less than the one without it.
    const found =
      workLeft > trial.attempt.search.work ? provedAs(trial, reader.withPoints(figure.x, points), solving) : undefined;
    workLeft -= budget.work - before;
    return found;
  };
  return (
    firstResult(proposed.slice(0, LIKELY_POINTS), withPoints) ??
    forOneUnknown(trial, solving) ??
    firstResult(proposed.slice(LIKELY_POINTS), withPoints)
  );
}

function mayTakeOrder(trial: Trial, { diagramFacts }: SolverOptions): boolean {
  return trial.attempt.outcome === 'open' && (diagramFacts !== false || isDrawn(trial));
}

function provedAs(
  trial: Trial,
  laidOut: FigureClaims,
  { options, budget }: Solving,
  planFor?: Planner,
): Trial | undefined {
  const assumptions = [...trial.attempt.problem.assumptions, ...(isDrawn(trial) ? [] : [CONSTRUCTED_ORDER])];
  const proved = proofOnFigure({ ...laidOut, assumptions }, options, budget, planFor);
  return proved && { ...trial, ...proved };
}

/** The sketches may all have an order in which the literals cannot be met. */
function inAnyOrder(trial: Trial, { reader, options, budget }: Solving): Trial | undefined {
  const { problem } = trial.attempt;
  const isExact = ({ figure }: Trial): boolean =>
    figure !== undefined && figure.rounded !== 'whole numbers' && keepsStatedOrder(figure, reader);
  if (isExact(trial) || isDrawn(trial) || options.construction === false) return undefined;
  const inOrderOf = (positions: Sketch): Trial | undefined => {
    const laidOut = { ...reader.laidOutAs(problem, positions), assumptions: [CONSTRUCTED_ORDER] };
    const second = tryClaims(laidOut, options, budget, GUESSES);
    return isExact(second) ? { ...second, notDrawn: undefined } : undefined;
  };
  return unlessCapped(() => firstResult(figuresInAnyOrder(problem, reader, budget), inOrderOf));
}

/** The literals are not to blame for a contradiction that rests on the order of rays which are drawn nearly in line. */
function withoutDoubtfulOrder({ attempt: first }: Trial, { reader, options, budget }: Solving): Trial | undefined {
  const usesOrder =
    first.outcome === 'contradiction' &&
    appliedIn(first.proof).some(({ theorem }) => theorem === angleAddition || theorem === anglesAroundPoint);
  const doubting = usesOrder ? reader.withDoubt() : undefined;
  const second = doubting && !standsIn(doubting, first) ? tryClaims(doubting, options, budget) : undefined;
  return second?.attempt.outcome === 'contradiction' ? undefined : second;
}

/** Whether the order and the triangles that a proof uses are there in another layout of the same claims. */
function standsIn({ drawing: { figure } }: FigureClaims, { proof }: ProofAttempt): boolean {
  return appliedIn(proof).every(({ theorem, args }) => {
    const { layout, needs } = theorem.state(figure, ...args);
    return layout !== false && needs.every((need) => need.kind !== 'relation' || holdsInFigure(figure, need) !== false);
  });
}

function withLinesApart({ attempt: first }: Trial, { reader, options, budget }: Solving): Trial | undefined {
  const claims = first.outcome === 'contradiction' && first.problem.goal && reader.withLinesApart();
  const second = claims ? tryClaims(claims, options, budget) : undefined;
  return second?.attempt.outcome === 'answer' ? second : undefined;
}

/** It helps if it proves the goal, or at least fixes one that was open. */
function withDrawnIncidences(trial: Trial, { reader, options, budget }: Solving): Trial | undefined {
  const { outcome, problem } = trial.attempt;
  const claims = outcome === 'open' && problem.goal && reader.asDrawn(problem);
  const second = claims ? tryClaims(claims, options, budget) : undefined;
  const isFixed = ({ figure, rival }: Trial): boolean => figure !== undefined && !rival;
  const goalIn = ({ figure }: Trial): number => figure?.system.goal?.at(figure.x) ?? 0;
  // Where the literals fix the goal, the drawing may help to a proof, but not to another value.
  if (
    isFixed(trial) &&
    isGoalFixed(trial.figure as Construction) &&
    !(second && isFixed(second) && isSameOnFigure(goalIn(trial), goalIn(second)))
  )
    return undefined;
  // What only appears so must leave the literals a figure.
  if (trial.figure && !second?.figure) return undefined;
  return second && (second.attempt.outcome === 'answer' || (isFixed(second) && !isFixed(trial))) ? second : undefined;
}

/** It helps if just one of the figures that convention allows is possible, and that proves the goal. */
function byConvention({ attempt: first, figure }: Trial, { reader, options, budget }: Solving): Trial | undefined {
  if (first.outcome !== 'open' || !first.problem.goal) return undefined;
  const trials = unlessCapped(() => reader.byConvention(first.problem).map((each) => tryClaims(each, options, budget)));
  const sole = only(trials?.filter(({ attempt }) => attempt.outcome !== 'contradiction') ?? []);
  // A convention must leave the literals a figure, and is no ground for a contradiction.
  const isUsable = sole?.attempt.outcome === 'answer' && (sole.figure || !(figure || sole.attempt.doubted));
  return isUsable ? sole : undefined;
}
