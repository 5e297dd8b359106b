import { uniqueBy } from '../common/lists.ts';
import { decimal } from '../common/numbers.ts';
import { printLiteral } from '../language/print.ts';
import { CapReached, WorkLimit } from './budget.ts';
import { inconsistent, solved, unsolved, WORK_CAP } from './conclusions.ts';
import { toScale } from './construction/to-scale.ts';
import { extremeVerdict, NO_FIGURE_FOR_EXTREME, soughtExtreme } from './extremes/extreme.ts';
import { bestTrial } from './fallbacks.ts';
import { intendedValue, isTrigonometricClash } from './intended.ts';
import { namesInUse, type ParsedInput, parseEntries, quoted, unknownPointNotes } from './reading/entries.ts';
import { isGoal, isStatementGoal } from './reading/goal.ts';
import { ClaimReader } from './reading/problem.ts';
import { inOneUnit } from './reading/units.ts';
import { inStandardPose } from './standard-pose.ts';
import type { PartialVerdict } from './verdict.ts';
import {
  blankVerdict,
  DEFAULT_TIMEOUT_MS,
  type SolverInput,
  type SolverNote,
  type SolverOptions,
  type Verdict,
} from './verdict.ts';
import { inGivenUnit, inWorkingUnit } from './working-unit.ts';

const MAX_POINTS = 80;
const MAX_LITERALS = 5000;

/** Never throws on bad input. Apart from `ms` and a time-out, the verdict depends only on the input. */
export function solve(input: SolverInput, options: SolverOptions = {}): Verdict {
  const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const budget = new WorkLimit(timeoutMs, options.isTrial);
  const notes: SolverNote[] = [];
  let finding: PartialVerdict;
  try {
    finding = examine(input, options, budget, notes);
  } catch (thrown) {
    if (!(thrown instanceof CapReached)) throw thrown;
    finding =
      thrown.cap === 'work'
        ? WORK_CAP
        : { status: 'timeout', message: `The time limit of ${timeoutMs / 1000} s was reached.` };
  }
  return {
    ...blankVerdict(),
    ...finding,
    notes: [...notes, ...(finding.notes ?? [])].sort(
      (a, b) => (a.literal ?? MAX_LITERALS) - (b.literal ?? MAX_LITERALS),
    ),
    ms: budget.elapsedMs,
  };
}

function examine(input: SolverInput, options: SolverOptions, budget: WorkLimit, notes: SolverNote[]): PartialVerdict {
  const { entries, unreadable } = parseEntries(inOneUnit(input.literals.slice(0, MAX_LITERALS), notes), notes);
  if (namesInUse(input, entries).size > MAX_POINTS || input.literals.length > MAX_LITERALS)
    return {
      status: 'timeout',
      message: `The solver takes ${MAX_POINTS} points and ${MAX_LITERALS} literals at most.`,
    };
  const unit = inWorkingUnit(entries);
  const posed = inStandardPose(input, entries);
  const concluded = conclude(posed.input, unit?.entries ?? entries, options, budget, notes);
  const shown = { ...concluded, figures: concluded.figures?.map(posed.asGiven) ?? [] };
  const finding = unit ? inGivenUnit(shown, unit) : shown;
  if (unreadable.length === 0 || finding.status === 'inconsistent') return finding;
  // What the unreadable literal says might change the answer.
  const message = unreadable
    .slice(0, 3)
    .map((note) => note.message)
    .join(' ');
  return { status: 'invalid', message, intended: finding.value ?? finding.computed ?? null };
}

function conclude(
  input: SolverInput,
  entries: ParsedInput[],
  asked: SolverOptions,
  budget: WorkLimit,
  notes: SolverNote[],
): PartialVerdict {
  // A theorem holds for every figure that meets its givens, so the drawing adds nothing to them.
  const options = entries.some(isStatementGoal) ? { ...asked, diagramFacts: false } : asked;
  const goalNotes = notesOnGoals(entries, input);
  notes.push(...unknownPointNotes(input, entries), ...goalNotes);
  const sought = soughtExtreme(entries);
  const reader = new ClaimReader(
    input,
    goalNotes.length > 0 ? entries.filter((entry) => !isGoal(entry)) : (sought?.entries ?? entries),
    options,
    budget,
  );
  const extreme = sought && options.construction !== false && extremeVerdict(sought.extreme, reader, input, budget);
  if (extreme) return extreme;
  const { stated, best } = bestTrial({ reader, options, budget });
  const { attempt: tried, figure } = best;
  notes.push(...tried.problem.notes);

  const clash = tried.outcome === 'contradiction' ? tried : figure ? undefined : tried.doubted;
  if (clash) {
    const intended = sought ? null : intendedValue(tried.problem, { reader, options, budget });
    if (intended !== null && isTrigonometricClash(clash)) {
      const message = `Only trigonometry shows that no figure has these measures, as with many in textbooks. Without it the answer is ${decimal(intended)}.`;
      notes.push({ kind: 'impossible-figure', message });
    }
    return { ...inconsistent(clash, input, entries, options, budget), intended };
  }
  if (!tried.problem.goal) {
    const goals = new Set(entries.filter(isGoal).map(({ index }) => index));
    const reasons =
      goalNotes.length > 0 ? goalNotes : tried.problem.notes.filter(({ literal }) => goals.has(literal as number));
    return {
      status: 'invalid',
      message: reasons[0]?.message ?? '',
      figures: figure ? [toScale(figure.system, figure.x, input.points)] : [],
    };
  }
  if (sought) return NO_FIGURE_FOR_EXTREME;
  const finding =
    tried.outcome === 'answer'
      ? solved(stated, best, input, options, budget)
      : unsolved(stated, best, input, notes, budget);
  if (!figure && options.construction !== false)
    notes.push({
      kind: 'no-figure',
      message: 'No figure was found that meets all the literals, so nothing was tried on one.',
    });
  if (figure?.rounded === 'whole numbers')
    notes.push({
      kind: 'rounded-whole-numbers',
      message: 'The literals hold together only if their whole numbers are rounded.',
    });
  return finding;
}

function notesOnGoals(entries: readonly ParsedInput[], input: SolverInput): SolverNote[] {
  const goals = uniqueBy(entries.filter(isGoal), ({ term }) => printLiteral(term));
  if (goals.length === 0) return [{ kind: 'goal', message: 'There is no goal: add one literal such as Find(x).' }];
  const listed = goals.map(({ index }) => quoted(input.literals[index] as string)).join(', ');
  const message = `There are ${goals.length} goals (${listed}): keep one.`;
  return goals.length > 1 ? goals.map(({ index }) => ({ kind: 'goal', literal: index, message })) : [];
}
