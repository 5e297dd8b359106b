import type { Gap, GapKind } from '../audit/account/entries.ts';
import { firstResult } from '../common/lists.ts';
import { describeEdit } from '../editing/edits.ts';
import { RefusedEdit } from '../editing/figure-edits.ts';
import type { Correction } from './case.ts';
import type { Mending } from './mending.ts';
import { unsupportedIn, withBestPlace } from './places.ts';
import type { Reference } from './references.ts';
import { type Limits, Trust } from './trust.ts';

const MOST_STEPS = 40;
/** With more keypoints out of place than this, the labels cannot tell where any one of them belongs. */
const MOST_ADRIFT = 4;

/**
 * Closes each gap of the account that can be trusted to a machine, and takes the account again after each step. Texts
 * and marks are judged against the labels' own figure, so that is mended first, and removals come last.
 */
export function closeGaps(start: Mending, references: readonly Reference[], limits: Limits = {}): Mending {
  const tried = new Set<string>();
  const isNew = (words: string): boolean => !tried.has(words) && Boolean(tried.add(words));
  let mending = start;
  for (let step = 0; step < MOST_STEPS && mending.account.gaps.length > 0; step++) {
    const next = nextStep(mending, new Trust(mending, references, limits), isNew);
    if (!next) break;
    mending = next;
  }
  return mending;
}

function nextStep(mending: Mending, trust: Trust, isNew: (words: string) => boolean): Mending | undefined {
  const of = (...kinds: GapKind[]): Gap[] => mending.account.gaps.filter(({ kind }) => kinds.includes(kind));
  const trusted = (gaps: Gap[]): Correction[] => gaps.flatMap((gap) => trust.correctionFor(gap) ?? []);
  const isUntried = ({ edits }: Correction): boolean => isNew(edits.map(describeEdit).join());
  const together = (gaps: Gap[]): Mending | undefined => {
    const corrections = trusted(gaps).filter(isUntried);
    return (
      ifHarmless(mending, corrections) ??
      (corrections.length > 1 ? firstResult(corrections, (each) => ifHarmless(mending, [each])) : undefined)
    );
  };
  const oneOf = (gaps: Gap[]): Mending | undefined =>
    firstResult(trusted(gaps), (each) => (isUntried(each) ? ifHarmless(mending, [each]) : undefined));
  const isMove = ({ edits, points }: Gap): boolean =>
    edits.length > 0 &&
    edits.every(({ kind }) => kind === 'place') &&
    mending.figure.points.some(({ name }) => name === points[0]);
  // A place may fit only once another point has its own.
  const placed = mending.corrections.filter(({ edits }) => edits.some(({ kind }) => kind === 'place')).length;
  const bestPlace = (gaps: Gap[]): Mending | undefined =>
    firstResult(gaps.length > MOST_ADRIFT ? [] : gaps, ({ points: [name = ''] }) =>
      trust.figure.mayMove(name) && isNew(`${name} beside ${placed}`) ? withBestPlace(mending, name) : undefined,
    );
  const keypoints = of('keypoint');
  const isStray = ({ edits }: Gap): boolean => edits.some(({ kind }) => kind === 'unplace');
  return (
    oneOf(of('name')) ??
    together(keypoints.filter(isMove)) ??
    bestPlace(keypoints.filter((gap) => !isStray(gap))) ??
    ifHarmless(mending, apart(trusted(keypoints.filter(isStray))).filter(isUntried)) ??
    oneOf(keypoints) ??
    oneOf(of('stroke')) ??
    together(of('incidence', 'undrawn')) ??
    together(of('text', 'mark', 'clause')) ??
    together(of('unsupported'))
  );
}

/** Deletions of keypoints that can be made at once: none is an end of the line that bridges another. */
function apart(deletions: readonly Correction[]): Correction[] {
  const [ends, made] = [new Set<string>(), new Set<string>()];
  const deleted = new Set<string>();
  return deletions.flatMap((deletion) => {
    const own = deletion.edits.flatMap((edit) => (edit.kind === 'unplace' ? edit.unplace : []));
    const bridged = deletion.edits.flatMap((edit) => (edit.kind === 'line' ? edit.line : []));
    if (own.some((name) => ends.has(name)) || bridged.some((name) => deleted.has(name))) return [];
    for (const name of own) deleted.add(name);
    for (const name of bridged) ends.add(name);
    const edits = deletion.edits.filter((edit) => !made.has(describeEdit(edit)));
    for (const edit of edits) made.add(describeEdit(edit));
    return { ...deletion, edits };
  });
}

/** Undefined if the page would then bear out fewer of the literals. */
function ifHarmless(mending: Mending, corrections: readonly Correction[]): Mending | undefined {
  if (corrections.length === 0) return undefined;
  try {
    const after = mending.with(corrections);
    return unsupportedIn(after.account) <= unsupportedIn(mending.account) ? after : undefined;
  } catch (error) {
    // Two of the corrections are about one literal.
    if (error instanceof RefusedEdit) return undefined;
    throw error;
  }
}
