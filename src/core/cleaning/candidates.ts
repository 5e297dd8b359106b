import { addedBy, type Change, type Edit, removedBy } from '../editing/edits.ts';
import { isSameValue } from '../grading/value.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import { closeGaps } from './closing.ts';
import { withDraft } from './draft.ts';
import type { Solved } from './harm.ts';
import type { Mending } from './mending.ts';
import { type Reference, referencesOf } from './references.ts';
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
  const start = withDraft(original.mending.withMechanicalFixes().with(shiftCorrections(problem)));
  const proven = isProven ? textsAt(original, original.verdict.usedLiterals) : undefined;
  const closed = solved(closeGaps(start, references, { proven }), original, isProven);
  yield closed;
  const hasRemoved = closed.mending.corrections.some(({ edits }) => edits.every(({ kind }) => kind === 'remove'));
  const clashesAnew = closed.verdict.status === 'inconsistent' && original.verdict.status !== 'inconsistent';
  if (isProven || hasRemoved || clashesAnew || settledValue(closed.verdict) !== null)
    yield* withFewerClosed(start, closed, references, proven);
  if (isProven) return;

  // A gap that was closed wrongly may stand in the way of a reference, so the labels as they were get a turn too.
  const hasChangedLabels = closed.mending.corrections
    .slice(start.corrections.length)
    .some(({ edits }) => edits.some((edit) => edit.kind === 'rename' || edit.kind === 'replace'));
  const followed = references.length > 0 ? references : referencesOf(problem);
  for (const from of hasChangedLabels || clashesAnew ? new Set([closed.mending, start]) : [closed.mending])
    for (const lead of leadsFrom(from, followed)) {
      if (isSameValue(lead.value, settledValue(closed.verdict))) continue;
      const led = lead.mended();
      if (!led) continue;
      const whole = solved(closeGaps(led, references), closed);
      yield whole;
      yield* withFewerClosed(led, whole, references);
    }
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
