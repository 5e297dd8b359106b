import type { Account } from '../audit/account/entries.ts';
import { leastBy } from '../common/lists.ts';
import { placing } from '../editing/edits.ts';
import { distance } from '../geometry/plane.ts';
import type { ReadPoint } from '../vision/reading.ts';
import type { Mending } from './mending.ts';

/** In heights of a line of text: a point of the picture is free if no keypoint is this near. */
const TAKEN_WITHIN = 0.3;
/** In heights of a line of text: how far a keypoint moves where no literal gains by it, as along a ray to its tip. */
const SHORT_MOVE = 2.5;
const LEAST_CONFIDENCE = 0.7;
const MOST_TRIED = 3;

/**
 * For a keypoint that is at no point of the picture, or has no position: tries the free points, and takes the one with
 * which the page bears out most of the labels as they are written.
 */
export function withBestPlace(mending: Mending, name: string): Mending | undefined {
  const { figure, account, problem } = mending;
  const { points = [], page } = problem.reading ?? {};
  if (!page) return undefined;
  const own = figure.points.find((point) => point.name === name);
  const isAt = (seen: ReadPoint, point: { x: number; y: number }): boolean =>
    distance(point, seen) <= TAKEN_WITHIN * page.em;
  if (own?.name && points.some((seen) => seen.printed?.name === name && isAt(seen, own))) return undefined;
  const printed = points.filter((seen) => seen.printed?.name === name);
  const free = (printed.length > 0 ? printed : points)
    .filter((seen) => seen.confidence >= LEAST_CONFIDENCE && (!seen.printed || seen.printed.name === name))
    .filter((seen) => !figure.points.some((point) => point !== own && isAt(seen, point)))
    .sort((a, b) => (own ? distance(a, own) - distance(b, own) : 0));
  const support = `The picture has ${own ? `no point at ${name}, but` : 'a point that no keypoint is at, and'} the labels fit it with ${name} there.`;
  const isNear = (seen: ReadPoint): boolean => own !== undefined && distance(own, seen) <= SHORT_MOVE * page.em;
  // A keypoint beside a free point means that one, even if a wrong literal would fit it elsewhere.
  const fitting = (free.some(isNear) ? free.filter(isNear) : free).slice(0, MOST_TRIED).flatMap((seen) => {
    const after = mending.with([{ edits: [placing({ ...seen, name })], support, isSure: false }]);
    const gain = unsupportedIn(account) - unsupportedIn(after.account);
    const isSettled = !after.account.gaps.some(({ kind, points }) => kind === 'keypoint' && points.includes(name));
    const isBetter =
      gain > 0 || (gain === 0 && (isNear(seen) || !own) && faultsIn(after.account) < faultsIn(account) - Number(!own));
    return isSettled && isBetter ? { after, gain } : [];
  });
  return leastBy(fitting, ({ after, gain }) => faultsIn(after.account) - 2 * gain)?.after;
}

export function unsupportedIn({ supports }: Account): number {
  return supports.filter(({ kind }) => kind === 'unsupported').length;
}

/** A point in its right place may show incidences that were left out, which is no fault of the place. */
function faultsIn({ gaps }: Account): number {
  return gaps.filter(({ kind }) => kind !== 'incidence').length;
}
