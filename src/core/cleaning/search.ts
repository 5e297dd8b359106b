import { dropInHalves, uniqueBy } from '../common/lists.ts';
import { isIncidence } from '../compare/facts.ts';
import { statedIn } from '../compare/stated.ts';
import { addedBy, type Edit, removedBy } from '../editing/edits.ts';
import { isSameValue } from '../grading/value.ts';
import { literalTexts } from '../problem/formalization.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import { blankVerdict, type SolverInput, type Verdict } from '../solver/verdict.ts';
import type { Correction } from './case.ts';
import { type Candidate, followed, waysToFollow } from './following.ts';
import type { Mending } from './mending.ts';
import type { Reference } from './references.ts';

/** For each reference. It bounds the time for labels that are far from all of them. */
const MOST_TRIALS = 24;
const UNTRIED: Verdict = { ...blankVerdict(), status: 'unsolved', message: '' };

/** The value that a verdict stands behind. A textbook's impossible figure may be labelled faithfully. */
export function settledValue({ status, value, intended, notes }: Verdict): number | null {
  return status === 'solved' ? value : notes.some(({ kind }) => kind === 'impossible-figure') ? intended : null;
}

/**
 * Explaining why labels give no value takes most of the solver's time, so a trial comes first. One without a value
 * stands where `isFinal` says so: by default, where more work could not find one.
 */
export function quickVerdict(
  input: SolverInput,
  isFinal = ({ status, determined }: Verdict): boolean => status === 'invalid' || determined === false,
): Verdict {
  const trial = solve(input, { isTrial: true });
  const stands =
    trial.status === 'solved' ? trial.assumptions.length === 0 : settledValue(trial) === null && isFinal(trial);
  return stands ? trial : solve(input);
}

/** The labels following one reference as far as its value needs. */
export interface Lead {
  value: number;
  /** Undefined if the trials ran out before each removal was shown to be needed. */
  mended(): Mending | undefined;
}

/** Follows each reference to its value. The value that most of them reach comes first. */
export function leadsFrom(mending: Mending, references: readonly Reference[]): Lead[] {
  const leads = references.flatMap((reference) => {
    const verdictOf = trials(mending);
    const way = waysToFollow(mending, reference).find(
      (each) => each.corrections.length > 0 && settledValue(verdictOf(each)) !== null,
    );
    if (!way) return [];
    const mended = (): Mending | undefined => {
      const corrections = fewest(mending, way, verdictOf);
      return corrections && followed(mending, { ...way, corrections });
    };
    return { family: way.family, value: settledValue(verdictOf(way)) as number, mended };
  });
  const votes = ({ value }: Lead): number =>
    uniqueBy(
      leads.filter((other) => isSameValue(other.value, value)),
      ({ family }) => family,
    ).length;
  return leads.toSorted((a, b) => votes(b) - votes(a));
}

function trials(mending: Mending): (candidate: Candidate) => Verdict {
  const verdicts = new Map<string, Verdict>();
  return (candidate) => {
    const input = solverInput(followed(mending, candidate).figure);
    const name = JSON.stringify(input);
    if (!verdicts.has(name) && verdicts.size < MOST_TRIALS) verdicts.set(name, solve(input, { isTrial: true }));
    return verdicts.get(name) ?? UNTRIED;
  };
}

/** Drops corrections while the value holds. Each one that costs a label is tried, since it must be needed. */
function fewest(
  mending: Mending,
  way: Candidate,
  verdictOf: (candidate: Candidate) => Verdict,
): Correction[] | undefined {
  const whole = verdictOf(way);
  let kept = way.corrections;
  let isCutShort = false;
  const tryDropping = (some: Correction[]): boolean => {
    const corrections = kept.filter((each) => !some.includes(each));
    const verdict = verdictOf({ ...way, corrections });
    isCutShort ||= verdict === UNTRIED;
    const holds =
      isSameValue(settledValue(verdict), settledValue(whole)) &&
      (verdict.status === 'solved' || verdict.status === whole.status);
    if (holds) kept = corrections;
    return holds;
  };
  const texts = literalTexts(followed(mending, way).figure);
  const used = whole.usedLiterals.map((index) => texts[index]);
  const isCited = ({ edits }: Correction): boolean => edits.some((edit) => used.includes(addedBy(edit)?.text ?? ''));
  const { costly = [], spare = [] } = Object.groupBy(way.corrections, (each) =>
    each.edits.some(removedBy) ? 'costly' : isCited(each) ? 'needed' : 'spare',
  );
  const uncited = costly.filter((each) => !isCited(each));
  if (!tryDropping([...uncited, ...spare])) {
    dropInHalves(uncited, tryDropping);
    // A proof does not cite every stroke and incidence that it needs.
    if (!tryDropping(spare)) tryDropping(spare.filter(({ edits }) => edits.some(addsGiven)));
  }
  for (const each of costly.filter(isCited)) tryDropping([each]);
  return isCutShort ? undefined : kept;
}

function addsGiven(edit: Edit): boolean {
  return edit.kind === 'add' && !statedIn([edit.add]).some(({ term }) => isIncidence(term));
}
