import { diagonal, distance } from '../geometry/plane.ts';
import type { Renaming } from '../language/rename.ts';
import { pointsIn } from '../language/rename.ts';
import type { Formalization, Keypoint } from '../problem/formalization.ts';

const LEAST_REACH_PX = 10;
const REACH_AS_SHARE_OF_FIGURE = 0.04;
/** Two points with one name may lie this many reaches apart, and still be one point that was placed carelessly. */
const NAMESAKE_REACHES = 3;

export type Comparable = Pick<Formalization, 'points' | 'literals'> & Partial<Pick<Formalization, 'lines'>>;

/** Pairs points by position, closest first. Gives each of `ours` that has a partner the partner's name. */
export function pairPoints(ours: readonly Keypoint[], theirs: readonly Keypoint[]): Map<string, string> {
  const reach = reachOf(ours, theirs);
  const pairs = ours
    .flatMap((our) => theirs.map((their) => ({ our: our.name, their: their.name, apart: distance(our, their) })))
    .filter(({ apart }) => apart <= reach)
    .sort((a, b) => a.apart - b.apart || Number(b.our === b.their) - Number(a.our === a.their));
  const partners = new Map<string, string>();
  const taken = new Set<string>();
  for (const { our, their } of pairs) {
    if (partners.has(our) || taken.has(their)) continue;
    partners.set(our, their);
    taken.add(their);
  }
  return partners;
}

/**
 * The names that the points of `from` have in `to`. A point without a partner keeps its name, primed if that name means
 * another point there. Where one is an edit of the other (`isEdit`), a point that has only moved is still the same.
 */
export function translatePoints(from: Comparable, to: Comparable, isEdit = false): Renaming {
  const names = pairPoints(from.points, to.points);
  const taken = new Set(names.values());
  const reach = isEdit ? Infinity : NAMESAKE_REACHES * reachOf(from.points, to.points);
  const isAnotherPoint = ({ name, ...at }: Keypoint): boolean =>
    to.points.some((other) => other.name === name && distance(other, at) > reach);
  const apart = isEdit ? [] : unplacedNamesakesApart(from, to, names);
  const clashing = [...taken, ...from.points.filter(isAnotherPoint).map(({ name }) => name), ...apart].filter(
    (name) => !names.has(name),
  );
  if (clashing.length === 0) return names;

  const inUse = new Set(
    [from, to].flatMap(({ points, literals }) => [
      ...points.map(({ name }) => name),
      ...literals.flatMap(({ text }) => pointsIn(text)),
    ]),
  );
  for (const name of new Set(clashing)) {
    let primed = `${name}'`;
    while (inUse.has(primed)) primed += "'";
    inUse.add(primed);
    names.set(name, primed);
  }
  return names;
}

/**
 * The names that both sides use, and at least one without a position, for what must be two points: on each side it is
 * joined to a paired point that it is not joined to on the other.
 */
function unplacedNamesakesApart(from: Comparable, to: Comparable, paired: Renaming): string[] {
  const joinedTo = ({ lines = [] }: Comparable, name: string): string[] =>
    lines.flatMap(([a, b]) => (a === name ? b : b === name ? a : []));
  const isPlaced = (name: string): boolean =>
    [from, to].every(({ points }) => points.some((each) => each.name === name));
  const partners = [...paired.values()];
  return [...new Set(from.lines?.flat())].filter((name) => {
    if (isPlaced(name)) return false;
    const here = joinedTo(from, name).flatMap((end) => paired.get(end) ?? []);
    const there = joinedTo(to, name).filter((end) => partners.includes(end));
    return here.some((end) => !there.includes(end)) && there.some((end) => !here.includes(end));
  });
}

/** Whether some place has one name here and another there. */
export function namesDiffer(first: Comparable, second: Comparable): boolean {
  return [...pairPoints(first.points, second.points)].some(([name, other]) => name !== other);
}

function reachOf(ours: readonly Keypoint[], theirs: readonly Keypoint[]): number {
  return Math.max(LEAST_REACH_PX, (REACH_AS_SHARE_OF_FIGURE * (diagonal(ours) + diagonal(theirs))) / 2);
}
