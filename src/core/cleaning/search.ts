import { dropInHalves, uniqueBy } from '../common/lists.ts';
import { addedBy, removedBy } from '../editing/edits.ts';
import { isSameValue } from '../grading/value.ts';
import { literalTexts } from '../problem/formalization.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import { blankVerdict, type Verdict } from '../solver/verdict.ts';
import type { Correction } from './case.ts';
import { type Candidate, followed, waysToFollow } from './following.ts';
import type { Mending } from './mending.ts';
import type { Reference } from './references.ts';

/** For each reference. After this many trials a problem keeps its remaining corrections, or goes without. */
const MOST_TRIALS = 24;
const UNTRIED: Verdict = { ...blankVerdict(), status: 'unsolved', message: '' };

/** The value that a verdict stands behind. A textbook's impossible figure may be labelled faithfully. */
export function settledValue({ status, value, intended, notes }: Verdict): number | null {
  return status === 'solved' ? value : notes.some(({ kind }) => kind === 'impossible-figure') ? intended : null;
}

/** The labels following one reference as far as its value needs. */
export interface Lead {
  value: number;
  mended(): Mending;
}

/** Follows each reference to its value. The value that most of them reach comes first. */
export function leadsFrom(mending: Mending, references: readonly Reference[]): Lead[] {
  const leads = references.flatMap((reference) => {
    const verdictOf = trials(mending);
    const way = waysToFollow(mending, reference).find((each) => settledValue(verdictOf(each)) !== null);
    if (!way) return [];
    const mended = (): Mending => followed(mending, { ...way, corrections: fewest(mending, way, verdictOf) });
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

/** Drops corrections while the value holds: first those that cost a label, and last those that the proof cites. */
function fewest(mending: Mending, way: Candidate, verdictOf: (candidate: Candidate) => Verdict): Correction[] {
  const whole = verdictOf(way);
  let kept = way.corrections;
  const tryDropping = (some: Correction[]): boolean => {
    const corrections = kept.filter((each) => !some.includes(each));
    const verdict = verdictOf({ ...way, corrections });
    const holds =
      isSameValue(settledValue(verdict), settledValue(whole)) &&
      (verdict.status === 'solved' || verdict.status === whole.status);
    if (holds) kept = corrections;
    return holds;
  };
  const texts = literalTexts(followed(mending, way).figure);
  const used = whole.usedLiterals.map((index) => texts[index]);
  const rankOf = ({ edits }: Correction): number =>
    edits.some((edit) => used.includes(addedBy(edit)?.text ?? '')) ? 2 : edits.some(removedBy) ? 0 : 1;
  for (const rank of [0, 1, 2])
    dropInHalves(
      way.corrections.filter((each) => rankOf(each) === rank),
      tryDropping,
    );
  return kept;
}
