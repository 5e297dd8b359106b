import { addedBy, type Change, type Edit, removedBy } from '../editing/edits.ts';
import { isSameValue } from '../grading/value.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import { closeGaps } from './closing.ts';
import { redrawn, withDraft } from './draft.ts';
import type { Solved } from './harm.ts';
import type { Mending } from './mending.ts';
import { PARSER, type Reference, referencesOf } from './references.ts';
import { leadsFrom, quickVerdict, settledValue } from './search.ts';
import { shiftCorrections } from './shift.ts';

/**
 * What the labels could become, the best first. Each is worked out only when it is asked for. None is shaped by the
 * key: `isProven` only says that the labels reach it as they are, and so need no other value.
 */
export function* candidatesFor(original: Solved, isProven: boolean): Generator<Solved> {
  const { problem } = original.mending;
  // Gaps are closed from the page, so only other formalizations are needed for that.
  const references = problem.others?.length ? referencesOf(problem) : [];
  const fixed = original.mending.withMechanicalFixes().with(shiftCorrections(problem));
  const start = withDraft(fixed);
  const proven = isProven ? textsAt(original, original.verdict.usedLiterals) : undefined;
  const closed = withGapsClosed(start, references, original, proven);
  const followed = (): Reference[] => (references.length > 0 ? references : referencesOf(problem));
  const parser = closed.mending.account.gaps.length === 0 ? undefined : followed().find(({ name }) => name === PARSER);
  const anew = parser && redrawn(closed.mending, parser, isProven);
  if (anew?.account.gaps.length === 0) yield solved(anew, closed);
  yield closed;
  const made = closed.mending.corrections.slice(start.corrections.length).map(({ edits }) => edits);
  const hasChangedLabels = made.flat().some(({ kind }) => kind === 'rename' || kind === 'replace');
  const hasRemoved = made.some((edits) => edits.every(({ kind }) => kind === 'remove'));
  const clashesAnew = closed.verdict.status === 'inconsistent' && original.verdict.status !== 'inconsistent';

  if (isProven || hasRemoved || clashesAnew || settledValue(closed.verdict) !== null)
    yield* withFewerClosed(start, closed, references, proven);
  if (isProven) return;

  // A gap that was closed wrongly may stand in the way of a reference, so the labels as they were get a turn too.
  const beginnings = new Map([[closed.mending, followed()]]);
  if (hasChangedLabels || clashesAnew) beginnings.set(start, followed());
  // Another formalization may have its own figure, where the parser's draft is wrong.
  if (start !== fixed)
    beginnings.set(
      fixed,
      references.filter(({ family, figure }) => family !== PARSER && figure.points.length > 0),
    );
  for (const [from, own] of beginnings)
    for (const lead of leadsFrom(from, own)) {
      if (isSameValue(lead.value, settledValue(closed.verdict))) continue;
      const led = lead.mended();
      if (!led) continue;
      const whole = withGapsClosed(led, references, closed);
      yield whole;
      yield* withFewerClosed(led, whole, references);
    }
  if (anew && anew.account.gaps.length > 0) yield solved(anew, closed);
}

/** A proof that leans on the drawing may be making up for an unmarked label that was removed, so those are then kept. */
function withGapsClosed(start: Mending, references: Reference[], known: Solved, proven?: string[]): Solved {
  const isProven = proven !== undefined;
  const whole = solved(closeGaps(start, references, { proven }), known, isProven);
  if (whole.verdict.assumptions.length === 0) return whole;
  return solved(closeGaps(start, references, { proven, keepsUnmarked: true }), whole, isProven);
}

/** Without the changes that can cost a proof, then without renaming too, and last with only the keypoints put right. */
function* withFewerClosed(
  start: Mending,
  whole: Solved,
  references: Reference[],
  proven?: string[],
): Generator<Solved> {
  const clashing = textsAt(whole, whole.verdict.clashingLiterals);
  const mayCostProof = (edit: Edit): boolean =>
    clashing.includes(addedBy(edit)?.text ?? '') || removedBy(edit) !== undefined || edit.kind === 'erase';
  const bars: ((change: Change) => boolean)[] = [
    ({ edits }) => edits.some(mayCostProof),
    ({ edits }) => edits.some((edit) => mayCostProof(edit) || edit.kind === 'rename'),
    ({ edits }) => edits.some((edit) => edit.kind !== 'place'),
  ];
  let last = whole;
  for (const isBarred of bars) {
    const made = last.mending.corrections.slice(start.corrections.length);
    if (!made.some(isBarred)) continue;
    last = solved(closeGaps(start, references, { proven, isBarred }), last);
    yield last;
  }
}

function textsAt({ mending }: Solved, indices: readonly number[]): string[] {
  return indices.flatMap((index) => mending.figure.literals[index]?.text ?? []);
}

/** The `known` verdict is used again if it is on the same labels. */
export function solved(mending: Mending, known: Solved, isInFull = false): Solved {
  const input = solverInput(mending.figure);
  const isKnown = JSON.stringify(input) === JSON.stringify(solverInput(known.mending.figure));
  if (isKnown) return { mending, verdict: known.verdict };
  return { mending, verdict: isInFull ? solve(input) : quickVerdict(input, () => true) };
}
