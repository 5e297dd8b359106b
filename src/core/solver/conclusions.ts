import { cycleKey } from '../common/lists.ts';
import { count, decimal } from '../common/numbers.ts';
import { isInRange, isQuantity } from './algebra/expression.ts';
import { attempt, type ProofAttempt } from './attempt.ts';
import { unlessCapped, type WorkLimit } from './budget.ts';
import { smallestClash } from './clash.ts';
import type { Construction } from './construction/construct.ts';
import {
  contrastingFigure,
  isSameOnFigure,
  missingMeasures,
  rivalFigure,
  rivalWithOtherRoot,
} from './construction/freedom.ts';
import { meetsAsWritten, rangeOfGoal } from './construction/rounding.ts';
import { toScale } from './construction/to-scale.ts';
import type { Equation, Fact } from './facts/claim.ts';
import { equal, relation } from './facts/claim.ts';
import { progressOf } from './progress.ts';
import { valueAlone } from './proof/answer.ts';
import { isSupposed } from './proof/cases.ts';
import { faultIn } from './proof/check.ts';
import type { Narration } from './proof/narrate.ts';
import { narrate, narrateCases } from './proof/narrate.ts';
import { Typesetter } from './proof/statement.ts';
import type { ParsedInput } from './reading/entries.ts';
import { quoted } from './reading/entries.ts';
import type { FigureClaims } from './reading/problem.ts';
import { schoolRoute } from './route/school-route.ts';
import { DUST } from './tolerances.ts';
import { refutesGoal, type Trial } from './trial.ts';
import type {
  FigureToScale,
  PartialVerdict,
  ProofStep,
  SolverInput,
  SolverNote,
  SolverOptions,
  Verdict,
} from './verdict.ts';

// Builds the verdict's status and message for each way that a search can end.

const MOST_MEASURES_SHOWN = 6;
const ONE_OF_SEVERAL = 'Of the figures that meet the literals, the one meant is the one that is drawn';

export function solved(
  stated: Trial,
  { attempt: tried, figure, proofFigure, notDrawn, cases }: Trial,
  input: SolverInput,
  options: SolverOptions,
  budget: WorkLimit,
): PartialVerdict {
  const { problem, proof, ends } = tried;
  const claims = ends.map(({ claim }) => claim);
  const fault = (cases ?? [tried])
    .map((each) =>
      faultIn(
        each.proof,
        each.problem,
        each.ends.map(({ claim }) => claim),
      ),
    )
    .find(Boolean);
  if (fault) return { status: 'unsolved', message: `A proof was found, but the checker refused it: ${fault}.` };

  const value = valueOfAnswer({ problem, ends });
  const onFigure = value === null ? null : proofFigure && rangeOfGoal(proofFigure, value, budget.renewed());
  const range = onFigure === undefined ? rangeByProofs(tried, value as number, options, budget) : onFigure;
  const typesetter = new Typesetter(problem.drawing.figure);

  const statements = claims.map((claim) => typesetter.claim(claim));
  const answer = {
    ...(statements.length === 1 && statements[0]),
    text: statements.map(({ text }) => text).join(', '),
    latex: statements.map(({ latex }) => latex).join(',\\ '),
    ...(options.forReaders && value !== null && valueAlone(claims[0] as Equation, typesetter)),
  };

  const narration = (facts: Fact[], how: SolverOptions): Narration => {
    if (!cases || (facts !== proof && !facts.some(({ reason }) => isSupposed(reason, problem))))
      return narrate(facts, problem, how);
    const all = cases.map((each) => (each === tried ? { ...each, proof: facts } : each));
    return narrateCases(all, answer, how);
  };
  // What a verdict assumes is worded alike for readers and for others.
  const { steps, usedLiterals, assumedLiterals } = narration(proof, {});
  const read = readFromDiagram(steps);
  // An incidence from the drawing may only have changed how a literal reads, and then no step cites it.
  const isUncited = read.length === 0 && problem.drawing !== stated.attempt.problem.drawing && stated.rival;
  const assumptions = [
    ...read,
    ...(isUncited && figure ? asDrawn(figure) : []),
    ...(notDrawn ? [ONE_OF_SEVERAL] : []),
    ...problem.assumptions,
    ...convexShapes(problem, input, typesetter),
  ];
  const rival =
    stated.figure && assumptions.length > 0
      ? (stated.rival ??
        rivalWithOtherRoot(stated.figure, stated.attempt.search.known, budget.renewed()) ??
        rivalFigure(stated.figure, 'far', budget.renewed()))
      : undefined;
  const shown = proofFigure && toScale(proofFigure.system, proofFigure.x, input.points);
  const otherOrder = stated.otherOrder && toScale(stated.otherOrder.system, stated.otherOrder.x, input.points);
  const both = [
    ...bothFigures(stated.figure, rival ?? (otherOrder && stated.figure?.x), input),
    ...(otherOrder ? [otherOrder] : []),
  ];
  // The search for a reader's proof comes last, so that nothing else in the verdict can depend on it.
  const assumesNoMore = (facts: Fact[]): boolean =>
    readFromDiagram(narration(facts, {}).steps).every((each) => read.includes(each));
  const isSearched = options.forReaders && ![options.deduction, options.algebra, options.minimize].includes(false);
  const route = isSearched ? schoolRoute(tried, proofFigure, assumesNoMore) : proof;
  const told = options.forReaders ? narration(route, options).steps : steps;
  return {
    status: 'solved',
    message: `${answer.text}, in ${count(told.length, 'step')}.`,
    value,
    exact: value === null || range ? null : typesetter.exact((claims[0] as Equation).right as number),
    ...{ range, assumptions, assumedLiterals, answer },
    determined: proofFigure ? !rival && !otherOrder : null,
    figures: shown ? [shown, ...unlike(shown, both)] : [],
    proof: told,
    checked: true,
    usedLiterals: [...new Set([...usedLiterals, problem.goal?.literal as number])].sort((a, b) => a - b),
  };
}

function readFromDiagram(steps: readonly ProofStep[]): string[] {
  return steps
    .filter(({ kind }) => kind === 'diagram')
    .map(({ theorem, conclusion }) => `${theorem}: ${conclusion.text}`);
}

function bothFigures(
  figure: Construction | undefined,
  rival: Float64Array | undefined,
  { points }: SolverInput,
): FigureToScale[] {
  return figure && rival ? [figure.x, rival].map((x) => toScale(figure.system, x, points, figure.x)) : [];
}

/** Of the figures that the literals allow, one that has another value than the figure of the answer. */
function unlike({ value }: FigureToScale, allowed: FigureToScale[]): FigureToScale[] {
  return allowed.filter((each) => !isSameOnFigure(each.value ?? 0, value ?? 0)).slice(0, 1);
}

/** Where no figure gives the range, each decimal that the proof uses is moved to the ends of its rounding, and the goal is proved again. */
function rangeByProofs(
  { problem, proof }: ProofAttempt,
  value: number,
  options: SolverOptions,
  budget: WorkLimit,
): [number, number] | null {
  const rounded =
    options.construction === false
      ? []
      : problem.givens.filter(
          ({ claim, reason }) =>
            reason.roundedBy &&
            claim.kind === 'equation' &&
            typeof claim.right === 'number' &&
            proof.some((fact) => fact.claim === claim),
        );
  const changes = rounded.map((given) =>
    [-1, 1].flatMap((way) => {
      const { left, right } = given.claim as Equation;
      const claim = equal(left, (right as number) + way * (given.reason.roundedBy as number));
      const givens = problem.givens.map((each) => (each === given ? { ...given, claim } : each));
      const again = unlessCapped(() => attempt({ ...problem, givens }, options, budget, { ignoresClashes: true }));
      return again?.outcome === 'answer' ? (valueOfAnswer(again) as number) - value : [];
    }),
  );
  const [low, high] = [Math.min, Math.max].map((extreme) =>
    changes.reduce((end, own) => end + extreme(0, ...own), value),
  ) as [number, number];
  return low < high ? [low, high] : null;
}

export function valueOfAnswer({ problem, ends }: Pick<ProofAttempt, 'problem' | 'ends'>): number | null {
  const found = problem.goal && 'find' in problem.goal ? ((ends[0] as Fact<Equation>).claim.right as number) : null;
  return found === null ? null : Math.abs(found) < DUST ? 0 : Number(found.toPrecision(12));
}

/** Without keypoints, a polygon that the literals only name is taken to be convex. */
export function convexShapes({ drawing, givens }: FigureClaims, input: SolverInput, typesetter: Typesetter): string[] {
  const isPlaced = (point: number): boolean => input.points.some(({ name }) => name === drawing.figure.names[point]);
  const isOfKind = (corners: readonly number[]): boolean =>
    givens.some(
      ({ claim }) =>
        claim.kind === 'relation' &&
        !['polygon', 'kite', 'equilateral'].includes(claim.name) &&
        cycleKey(claim.args) === cycleKey(corners),
    );
  return drawing.declared
    .filter((corners) => corners.length > 3 && !corners.every(isPlaced) && !isOfKind(corners))
    .map((corners) => `By convention, ${typesetter.claim(relation('polygon', ...corners)).text} is convex`);
}

export function inconsistent(
  first: ProofAttempt,
  input: SolverInput,
  entries: ParsedInput[],
  options: SolverOptions,
  budget: WorkLimit,
): PartialVerdict {
  const tell = ({ proof, problem }: ProofAttempt): Narration => narrate(proof, problem);
  const clash = smallestClash(input, entries, { literals: tell(first).usedLiterals, attempt: first }, options, budget);
  const { steps } = tell(clash.attempt);
  const named = clash.literals.map((literal) => quoted(input.literals[literal] as string)).join(', ');
  const consequences = steps
    .at(-1)
    ?.premises.map(({ text }) => text)
    .join('; ');
  const theorems = new Set(steps.flatMap(({ kind, theorem }) => (kind === 'theorem' ? [theorem] : [])));
  const by = theorems.size > 0 ? ` (${[...theorems].slice(-3).join('; ')})` : '';
  const lead = clash.literals.length === 1 ? 'This literal cannot hold' : 'These literals cannot all hold';
  return {
    status: 'inconsistent',
    message: `${lead}: ${named}. What follows${by} is impossible: ${consequences}. Correct or remove one.`,
    proof: steps,
    checked: !faultIn(clash.attempt.proof, clash.attempt.problem, [{ kind: 'contradiction' }]),
    usedLiterals: clash.literals,
    clashingLiterals: clash.literals,
  };
}

export const WORK_CAP: PartialVerdict = {
  status: 'timeout',
  message: 'The search reached its limit of work before it found the goal.',
};

export function unsolved(
  stated: Trial,
  best: Trial,
  input: SolverInput,
  notes: readonly SolverNote[],
  budget: WorkLimit,
): PartialVerdict {
  const { attempt: tried } = best;
  const typesetter = new Typesetter(tried.problem.drawing.figure);
  const progress = progressOf(tried, typesetter);
  const { says, ...built } = whatFiguresShow(stated, best, input, typesetter, budget);
  const known = { ...progress, ...built };
  if (typeof built.computed === 'number')
    return { ...known, status: 'unsolved', message: `No proof of the goal was found. ${says}` };
  if (tried.search.isCapped && built.determined !== false) return { ...known, ...WORK_CAP };
  const unresolved = notes.find(({ kind }) => kind === 'unresolved');
  if (unresolved)
    return { ...known, status: 'invalid', message: `The goal does not follow, and ${unresolved.message}` };
  const open = progress.openQuantities
    .slice(0, 4)
    .map(({ text }) => text)
    .join(', ');
  const remark = progress.notes[0] ?? notes.find(({ kind }) => kind !== 'malformed');
  const lead = says ? [says] : ['No proof of the goal was found.', open && `Still unknown: ${open}.`];
  return { ...known, status: 'unsolved', message: [...lead, remark?.message].filter(Boolean).join(' ') };
}

function whatFiguresShow(
  stated: Trial,
  { figure, rival, otherOrder, notDrawn }: Trial,
  input: SolverInput,
  typesetter: Typesetter,
  budget: WorkLimit,
): Partial<Verdict> & { says?: string } {
  if (!figure) return {};
  const { system, x } = figure;
  const { goal } = system.problem;
  const second = rival && !budget.isTrial ? contrastingFigure(figure, rival) : rival;
  const figures = [x, ...(second ? [second] : [])].map((each) => toScale(system, each, input.points, x));
  if (otherOrder) figures.push(toScale(otherOrder.system, otherOrder.x, input.points));
  if (goal && 'prove' in goal) {
    const isFalse = otherOrder !== undefined || refutesGoal(figure);
    return {
      figures,
      ...(isFalse && { determined: false, says: 'The statement is false in a figure that meets the literals.' }),
    };
  }
  const [value = null, other = null] = figures.map((each) => each.value);
  if (rival || otherOrder) {
    const { needed, measures } = missingMeasures(figure);
    const shown = measures.slice(0, MOST_MEASURES_SHOWN).map((each) => typesetter.expression(each));
    const advice =
      needed === 1
        ? `Any one of these would fix it: ${shown.map(({ text }) => text).join(', ')}.`
        : `These together would fix it: ${shown.map(({ text }) => text).join(', ')}.`;
    const says = `The literals do not fix the goal: it is ${decimal(value)} in one figure that meets them, and ${decimal(other)} in another.${needed > 0 ? ` ${advice}` : ''}`;
    return { figures, says, determined: false, missing: { needed, measures: shown } };
  }
  const isCollapsed = goal && 'find' in goal && isQuantity(goal.find) && !isInRange(goal.find, value ?? 0);
  if (value === null || !Number.isFinite(value) || isCollapsed) return { figures };
  const range = rangeOfGoal(figure, value, budget.renewed());
  // Without its range, a value from rounded numbers would pass for exact.
  if (range === undefined) return { figures };
  const assumptions = [
    ...(notDrawn ? [ONE_OF_SEVERAL] : []),
    ...asDrawn(figure),
    ...convexShapes(system.problem, input, typesetter),
  ];
  const says = `Every figure that was constructed gives ${decimal(value)}.`;
  const [open, unchosen] = stated.rival ? [stated.figure, stated.rival] : [figure, notDrawn];
  return {
    figures: [...figures, ...unlike(figures[0] as FigureToScale, bothFigures(open, unchosen, input))],
    says,
    assumptions,
    computed: value,
    determined: unchosen ? false : meetsAsWritten(figure) || null,
    range,
  };
}

/** What a figure meets because the diagram shows it, and not because a literal says so. */
function asDrawn({ chosen, system: { problem } }: Construction): string[] {
  const { figure: f } = problem.drawing;
  const typesetter = new Typesetter(f);
  const sighted = f.lines.flatMap(({ collinearities }) => collinearities.filter(({ source }) => source === undefined));
  return [
    ...chosen.flatMap(({ claims }) => claims ?? []),
    ...problem.givens.filter(({ reason }) => reason.drawnChoice).map(({ claim }) => claim),
    ...sighted.map(({ points: [a, p, b] }) => relation('between', p, a, b)),
    ...f.circles.flatMap(({ points, sources }, circle) =>
      points.filter((point) => !sources.has(point)).map((point) => relation('onCircle', circle, point)),
    ),
  ].map((claim) => `As drawn: ${typesetter.claim(claim).text}`);
}
