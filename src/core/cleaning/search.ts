import { dropInHalves, leastBy } from '../common/lists.ts';
import { addedBy, applyChanges } from '../editing/edits.ts';
import { isSameValue } from '../grading/value.ts';
import { pointsIn } from '../language/rename.ts';
import { type Formalization, literalTexts, pointNames } from '../problem/formalization.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import { blankVerdict, type Verdict } from '../solver/verdict.ts';
import { type Candidate, Candidates } from './candidates.ts';
import { type CleaningCase, type Correction, standsAlone } from './case.ts';
import { LABELS } from './references.ts';

/** After this many trials a problem keeps its remaining weak corrections, or goes without a proposal. */
const MOST_TRIALS = 28;
const UNTRIED: Verdict = { ...blankVerdict(), status: 'unsolved', message: '' };

/** The value that a verdict stands behind. A textbook's impossible figure may be labelled faithfully. */
export function settledValue({ status, value, intended, notes }: Verdict): number | null {
  return status === 'solved' ? value : notes.some(({ kind }) => kind === 'impossible-figure') ? intended : null;
}

/** Only the corrections whose evidence is enough without a proof that needs them. */
export function standingCorrections(problem: CleaningCase): Correction[] {
  const candidates = new Candidates(problem);
  const fullest =
    candidates.references.length > 0
      ? candidates.references.map((reference) => candidates.following(reference))
      : [candidates.own()];
  const strong = fullest.flatMap(([candidate]) =>
    candidate ? [{ ...candidate, corrections: candidate.corrections.filter(standsAlone) }] : [],
  );
  return [
    ...candidates.first,
    ...candidates.completed(leastBy(strong, ({ corrections }) => -corrections.length) as Candidate),
  ];
}

/**
 * Follows each reference to its value, takes the value that most of them reach, and then gives up
 * every weakly supported correction that this value does not need.
 */
export function provingCorrections(problem: CleaningCase): Correction[] | undefined {
  const candidates = new Candidates(problem);
  const verdicts = new Map<string, Verdict>();
  const after = (candidate: Candidate): Formalization => applyChanges(candidates.ours, candidates.completed(candidate));
  const verdictOf = (candidate: Candidate): Verdict => {
    const figure = after(candidate);
    const input = solverInput(figure);
    const name = JSON.stringify(input);
    const losesPoint = candidate.corrections.some(({ edits }) =>
      edits.some((edit) => edit.kind === 'unplace' && pointNames(figure).has(edit.unplace)),
    );
    if (!verdicts.has(name) && !losesPoint && verdicts.size < MOST_TRIALS)
      verdicts.set(name, solve(input, { isTrial: true }));
    return verdicts.get(name) ?? UNTRIED;
  };
  const firstSettled = (all: Candidate[]): (Candidate & { value: number })[] => {
    for (const candidate of all) {
      const value = settledValue(verdictOf(candidate));
      if (value !== null) return [{ ...candidate, value }];
    }
    return [];
  };

  const settled = candidates.references.flatMap((reference) => firstSettled(candidates.following(reference)));
  const alike = ({ value }: { value: number }): typeof settled =>
    settled.filter((other) => isSameValue(other.value, value));
  // The labels have a vote only where the others do not decide.
  if (!settled[0] || alike(settled[0]).length < settled.length) settled.push(...firstSettled(candidates.own()));
  const winner = leastBy(settled, (candidate) => -new Set(alike(candidate).map(({ family }) => family)).size);
  if (!winner) return undefined;

  const weakEdits = ({ corrections }: Candidate): number =>
    corrections.flatMap((each) => (standsAlone(each) ? [] : each.edits)).length;
  const best = leastBy(alike(winner), (candidate) =>
    candidate.family === LABELS ? Infinity : weakEdits(candidate),
  ) as Candidate;
  const { status, usedLiterals } = verdictOf(best);
  const holds = (corrections: Correction[]): boolean => {
    const verdict = verdictOf({ ...best, corrections });
    return (
      isSameValue(settledValue(verdict), winner.value) && (verdict.status === 'solved' || verdict.status === status)
    );
  };
  const texts = literalTexts(after(best));
  const kept = fewest(
    best.corrections,
    usedLiterals.map((index) => texts[index] as string),
    holds,
  );

  // A keypoint that the reference does not see goes with the last literal that named it.
  const [before, now] = [candidates.ours, after({ ...best, corrections: kept })].map((figure) =>
    literalTexts(figure).flatMap(pointsIn),
  ) as [string[], string[]];
  const orphans = best.corrections.filter(
    (each) =>
      !kept.includes(each) &&
      each.edits.some(
        (edit) => edit.kind === 'unplace' && before.includes(edit.unplace) && !now.includes(edit.unplace),
      ),
  );
  return [...candidates.first, ...candidates.completed({ ...best, corrections: [...kept, ...orphans] })];
}

/** Drops weak corrections while the rest still holds: first those that the proof does not cite. */
function fewest(
  corrections: Correction[],
  used: readonly string[],
  holds: (kept: Correction[]) => boolean,
): Correction[] {
  let kept = corrections;
  const tryDropping = (some: Correction[]): boolean => {
    const rest = kept.filter((each) => !some.includes(each));
    if (holds(rest)) kept = rest;
    return kept === rest;
  };
  const isCited = ({ edits }: Correction): boolean =>
    edits.map(addedBy).some((added) => added && used.includes(added.text));
  const weak = corrections.filter((each) => !standsAlone(each)).sort((a, b) => a.margin - b.margin);
  for (const some of [weak.filter((each) => !isCited(each)), weak.filter(isCited)]) dropInHalves(some, tryDropping);
  return kept;
}
