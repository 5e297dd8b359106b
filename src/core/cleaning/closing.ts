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
  const bestPlace = (gaps: Gap[]): Mending | undefined =>
    firstResult(gaps, ({ points: [name = ''] }) =>
      trust.mayMove(name) && isNew(`${name} among ${mending.figure.points.length}`)
        ? withBestPlace(mending, name)
        : undefined,
    );
  const keypoints = of('keypoint');
  const isStray = ({ edits }: Gap): boolean => edits.some(({ kind }) => kind === 'unplace');
  return (
    oneOf(of('name')) ??
    together(keypoints.filter(isMove)) ??
    bestPlace(keypoints.filter((gap) => !isStray(gap))) ??
    oneOf(keypoints) ??
    oneOf(of('stroke')) ??
    together(of('incidence', 'undrawn')) ??
    together(of('text', 'mark', 'clause')) ??
    together(of('unsupported'))
  );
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
