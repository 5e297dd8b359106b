import { uniqueBy } from '../common/lists.ts';
import { impossibleRepeat } from '../language/collapse.ts';
import { printLiteral } from '../language/print.ts';
import type { ProofAttempt } from './attempt.ts';
import { CapReached, WorkLimit } from './budget.ts';
import { smallestClash } from './clash.ts';
import type { Equation } from './facts/claim.ts';
import { progressOf } from './progress.ts';
import { faultIn } from './proof/check.ts';
import { narrate } from './proof/narrate.ts';
import { Typesetter } from './proof/statement.ts';
import { namesInUse, type ParsedInput, parseEntries, quoted, unknownPointNotes } from './reading/entries.ts';
import { ClaimReader, isGoal } from './reading/problem.ts';
import { bestAttempt } from './strategy.ts';
import { DEFAULT_TIMEOUT_MS, type SolverInput, type SolverNote, type SolverOptions, type Verdict } from './verdict.ts';

const MAX_POINTS = 80;
const MAX_LITERALS = 5000;

type Finding = Pick<Verdict, 'status' | 'message'> & Partial<Verdict>;

/** Never throws on bad input. Apart from `ms` and a time-out, the verdict depends only on the input. */
export function solve(input: SolverInput, options: SolverOptions = {}): Verdict {
  const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const budget = new WorkLimit(timeoutMs);
  const notes: SolverNote[] = [];
  let finding: Finding;
  try {
    finding = withMalformed(examine(input, options, budget, notes), notes);
  } catch (thrown) {
    if (!(thrown instanceof CapReached)) throw thrown;
    finding =
      thrown.cap === 'work'
        ? WORK_CAP
        : { status: 'timeout', message: `The time limit of ${timeoutMs / 1000} s was reached.` };
  }
  return {
    value: null,
    exact: null,
    answer: null,
    proof: [],
    checked: false,
    usedLiterals: [],
    clashingLiterals: [],
    learned: [],
    openQuantities: [],
    ...finding,
    notes: [...notes, ...(finding.notes ?? [])].sort(
      (a, b) => (a.literal ?? MAX_LITERALS) - (b.literal ?? MAX_LITERALS),
    ),
    ms: budget.elapsedMs,
  };
}

const WORK_CAP: Finding = {
  status: 'timeout',
  message: 'The search reached its limit of work before it found the goal.',
};

function examine(input: SolverInput, options: SolverOptions, budget: WorkLimit, notes: SolverNote[]): Finding {
  const entries = parseEntries(input.literals.slice(0, MAX_LITERALS), notes);
  if (namesInUse(input, entries).size > MAX_POINTS || input.literals.length > MAX_LITERALS) {
    return {
      status: 'timeout',
      message: `The solver takes ${MAX_POINTS} points and ${MAX_LITERALS} literals at most.`,
    };
  }
  const collapsed = entries.flatMap(({ index, term }): SolverNote[] => {
    const point = impossibleRepeat(term);
    return point
      ? [
          {
            kind: 'malformed',
            literal: index,
            message: `${quoted(input.literals[index] as string)} has ${point} where another point must stand.`,
          },
        ]
      : [];
  });
  notes.push(...collapsed);
  if (collapsed.length > 0) return { status: 'invalid', message: '' };
  notes.push(...unknownPointNotes(input, entries));
  const goalNotes = notesOnGoals(entries, input);
  notes.push(...goalNotes);

  const reader = new ClaimReader(
    input,
    goalNotes.length > 0 ? entries.filter((entry) => !isGoal(entry)) : entries,
    options,
    budget,
  );
  const tried = bestAttempt(reader, options, budget);
  notes.push(...tried.problem.notes);

  const clashIn = (contradictory: ProofAttempt): Finding =>
    inconsistent(contradictory, input, entries, options, budget);
  if (tried.outcome === 'contradiction') return clashIn(tried);
  if (tried.outcome === 'answer') return tried.despite ? despite(clashIn(tried.despite), solved(tried)) : solved(tried);
  if (!tried.problem.goal) {
    const goals = new Set(entries.filter(isGoal).map(({ index }) => index));
    const reasons =
      goalNotes.length > 0 ? goalNotes : tried.problem.notes.filter(({ literal }) => goals.has(literal as number));
    return { status: 'invalid', message: reasons[0]?.message ?? '' };
  }
  return unsolved(tried, notes);
}

function notesOnGoals(entries: readonly ParsedInput[], input: SolverInput): SolverNote[] {
  const goals = uniqueBy(entries.filter(isGoal), ({ term }) => printLiteral(term));
  if (goals.length === 0) return [{ kind: 'goal', message: 'There is no goal: add one literal such as Find(x).' }];
  const listed = goals.map(({ index }) => quoted(input.literals[index] as string)).join(', ');
  const message = `There are ${goals.length} goals (${listed}): keep one.`;
  return goals.length > 1 ? goals.map(({ index }) => ({ kind: 'goal', literal: index, message })) : [];
}

/** A malformed literal makes the input invalid, unless the others settle the matter without it. */
function withMalformed(finding: Finding, notes: readonly SolverNote[]): Finding {
  const malformed = notes.filter(({ kind }) => kind === 'malformed');
  if (malformed.length === 0) return finding;
  const said = malformed
    .slice(0, 3)
    .map(({ message }) => message)
    .join(' ');
  const isSettled = finding.status === 'solved' || finding.status === 'inconsistent';
  return isSettled
    ? { ...finding, message: `${finding.message} ${said}` }
    : { ...finding, status: 'invalid', message: said };
}

function solved({ problem, proof, ends }: ProofAttempt): Finding {
  const claims = ends.map(({ claim }) => claim);
  const fault = faultIn(proof, problem, claims);
  if (fault) return { status: 'unsolved', message: `A proof was found, but the checker refused it: ${fault}.` };
  const typesetter = new Typesetter(problem.drawing.figure);
  const { steps, usedLiterals } = narrate(proof, problem, typesetter);
  const statements = claims.map((claim) => typesetter.claim(claim));
  const answer = {
    text: statements.map(({ text }) => text).join(', '),
    latex: statements.map(({ latex }) => latex).join(',\\ '),
  };
  const found = problem.goal && 'find' in problem.goal ? ((claims[0] as Equation).right as number) : null;
  return {
    status: 'solved',
    message: `${answer.text}, in ${steps.length} ${steps.length === 1 ? 'step' : 'steps'}.`,
    value: found === null ? null : Math.abs(found) < 1e-11 ? 0 : Number(found.toPrecision(12)),
    exact: found === null ? null : typesetter.exact(found),
    answer,
    proof: steps,
    checked: true,
    usedLiterals: [...new Set([...usedLiterals, problem.goal?.literal as number])].sort((a, b) => a - b),
  };
}

function inconsistent(
  first: ProofAttempt,
  input: SolverInput,
  entries: ParsedInput[],
  options: SolverOptions,
  budget: WorkLimit,
): Finding {
  const tell = ({ proof, problem }: ProofAttempt): ReturnType<typeof narrate> =>
    narrate(proof, problem, new Typesetter(problem.drawing.figure));
  const clash = smallestClash(input, entries, { literals: tell(first).usedLiterals, attempt: first }, options, budget);
  const { steps } = tell(clash.attempt);
  const listed = clash.literals.map((literal) => quoted(input.literals[literal] as string)).join(', ');
  const consequences = steps
    .at(-1)
    ?.premises.map(({ text }) => text)
    .join('; ');
  const theorems = new Set(steps.flatMap(({ kind, theorem }) => (kind === 'theorem' ? [theorem] : [])));
  const by = theorems.size > 0 ? ` (${[...theorems].slice(-3).join('; ')})` : '';
  const opening = clash.literals.length === 1 ? 'This literal cannot hold' : 'These literals cannot all hold';
  return {
    status: 'inconsistent',
    message: `${opening}: ${listed}. What follows${by} is impossible: ${consequences}. Correct or remove one.`,
    proof: steps,
    checked: !faultIn(clash.attempt.proof, clash.attempt.problem, [{ kind: 'contradiction' }]),
    usedLiterals: clash.literals,
    clashingLiterals: clash.literals,
  };
}

function despite({ message: clash, clashingLiterals = [] }: Finding, finding: Finding): Finding {
  const message = `By trigonometry, which the proof does not use, no real figure has these measures. ${clash}`;
  return {
    ...finding,
    message: `${finding.message} ${message}`,
    clashingLiterals,
    notes: [{ kind: 'impossible-figure', message }],
  };
}

function unsolved(tried: ProofAttempt, notes: readonly SolverNote[]): Finding {
  const progress = progressOf(tried, new Typesetter(tried.problem.drawing.figure));
  if (tried.search.isCapped) return { ...progress, ...WORK_CAP };
  const unresolved = notes.find(({ kind }) => kind === 'unresolved');
  if (unresolved)
    return { ...progress, status: 'invalid', message: `The goal does not follow, and ${unresolved.message}` };
  const open = progress.openQuantities
    .slice(0, 4)
    .map(({ text }) => text)
    .join(', ');
  const remark = progress.notes[0] ?? notes.find(({ kind }) => kind !== 'malformed');
  const message = ['No proof of the goal was found.', open && `Still unknown: ${open}.`, remark?.message]
    .filter(Boolean)
    .join(' ');
  return { ...progress, status: 'unsolved', message };
}
