import { chunks, leastBy } from '../common/lists.ts';
import { isSameValue } from '../grading/value.ts';
import { pointsIn } from '../language/rename.ts';
import { type Formalization, literalTexts, pointNames } from '../problem/formalization.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import { blankVerdict, type Verdict } from '../solver/verdict.ts';
import { type CleaningCase, type Correction, corrected, standsAlone } from './case.ts';
import { type Route, Routes } from './routes.ts';
import { LABELS } from './witnesses.ts';

/** After this many trials a problem keeps its remaining weak corrections, or goes without a proposal. */
const MOST_TRIALS = 28;
const UNTRIED: Verdict = { ...blankVerdict(), status: 'unsolved', message: '' };

/** The value that a verdict stands behind. A textbook's impossible figure may be labelled faithfully. */
export function settledValue({ status, value, intended, notes }: Verdict): number | null {
  return status === 'solved' ? value : notes.some(({ kind }) => kind === 'impossible-figure') ? intended : null;
}

/** Only the corrections whose evidence is enough without a proof that needs them. */
export function standingCorrections(problem: CleaningCase): Correction[] {
  const routes = new Routes(problem);
  const fullest =
    routes.witnesses.length > 0 ? routes.witnesses.map((witness) => routes.following(witness)) : [routes.own()];
  const strong = fullest.flatMap(([route]) =>
    route ? [{ ...route, corrections: route.corrections.filter(standsAlone) }] : [],
  );
  return [...routes.first, ...routes.completed(leastBy(strong, ({ corrections }) => -corrections.length) as Route)];
}

/**
 * Follows each other reading of the problem to its value, takes the value that most of them reach, and then gives up
 * every weakly supported correction that this value does not need.
 */
export function provingCorrections(problem: CleaningCase): Correction[] | undefined {
  const routes = new Routes(problem);
  const verdicts = new Map<string, Verdict>();
  const after = (route: Route): Formalization => corrected(routes.ours, routes.completed(route));
  const verdictOf = (route: Route): Verdict => {
    const figure = after(route);
    const input = solverInput(figure);
    const name = JSON.stringify(input);
    const losesPoint = route.corrections.some(({ edits }) =>
      edits.some(({ unplace }) => unplace && pointNames(figure).has(unplace)),
    );
    if (!verdicts.has(name) && !losesPoint && verdicts.size < MOST_TRIALS)
      verdicts.set(name, solve(input, { isTrial: true }));
    return verdicts.get(name) ?? UNTRIED;
  };
  const firstSettled = (all: Route[]): (Route & { value: number })[] => {
    for (const route of all) {
      const value = settledValue(verdictOf(route));
      if (value !== null) return [{ ...route, value }];
    }
    return [];
  };

  const settled = routes.witnesses.flatMap((witness) => firstSettled(routes.following(witness)));
  const alike = ({ value }: { value: number }): typeof settled =>
    settled.filter((other) => isSameValue(other.value, value));
  // The labels have a vote only where the others do not decide.
  if (!settled[0] || alike(settled[0]).length < settled.length) settled.push(...firstSettled(routes.own()));
  const winner = leastBy(settled, (route) => -new Set(alike(route).map(({ family }) => family)).size);
  if (!winner) return undefined;

  const weakEdits = ({ corrections }: Route): number =>
    corrections.flatMap((each) => (standsAlone(each) ? [] : each.edits)).length;
  const best = leastBy(alike(winner), (route) => (route.family === LABELS ? Infinity : weakEdits(route))) as Route;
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

  // A keypoint that the reading does not see goes with the last literal that named it.
  const [before, now] = [routes.ours, after({ ...best, corrections: kept })].map((figure) =>
    literalTexts(figure).flatMap(pointsIn),
  ) as [string[], string[]];
  const orphans = best.corrections.filter(
    (each) =>
      !kept.includes(each) && each.edits.some(({ unplace = '' }) => before.includes(unplace) && !now.includes(unplace)),
  );
  return [...routes.first, ...routes.completed({ ...best, corrections: [...kept, ...orphans] })];
}

/** Drops weak corrections while the rest still holds: first all that the proof does not cite, then half of them at a time. */
function fewest(
  corrections: Correction[],
  used: readonly string[],
  holds: (kept: Correction[]) => boolean,
): Correction[] {
  let kept = corrections;
  const drop = (some: Correction[]): void => {
    const rest = kept.filter((each) => !some.includes(each));
    if (some.length === 0 || holds(rest)) kept = rest;
    else if (some.length > 1) for (const half of chunks(some, Math.ceil(some.length / 2))) drop(half);
  };
  const isCited = ({ edits }: Correction): boolean => edits.some(({ add }) => add && used.includes(add.text));
  const weak = corrections.filter((each) => !standsAlone(each)).sort((a, b) => a.margin - b.margin);
  drop(weak.filter((each) => !isCited(each)));
  drop(weak.filter(isCited));
  return kept;
}
