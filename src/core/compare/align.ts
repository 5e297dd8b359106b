import { disjointPairs, isSameJson, leastBy } from '../common/lists.ts';
import { renamePoints } from '../editing/figure-edits.ts';
import { diagonal, distance } from '../geometry/plane.ts';
import { freshPointName } from '../language/names.ts';
import type { Renaming } from '../language/rename.ts';
import { atomsOf, pointNamesIn } from '../language/term.ts';
import { type Formalization, type Keypoint, type Literal, pointNames } from '../problem/formalization.ts';
import { isRadiusPlaceholder } from '../solver/reading/circles.ts';
import { factsOf } from './differences.ts';
import { keysAmong, statedIn } from './stated.ts';

const LEAST_REACH_PX = 10;
const REACH_AS_SHARE_OF_FIGURE = 0.04;
/** Two points with one name may lie this many reaches apart, and still be one point that was placed carelessly. */
const NAMESAKE_REACHES = 3;
/**
 * Two leftover points are one if they lie within `share` of the figure. Each neighbour that they have in common, up to
 * `mostNeighbours`, allows `perNeighbour` more. A point without a position counts as `unplaced` away.
 */
const STRAY = { share: 0.11, perNeighbour: 0.1, mostNeighbours: 3, unplaced: 0.2 };

type Pair = [theirs: string, ours: string];

export interface MatchOptions {
  /**
   * Which keypoints may lie far from their points. `none` suits two annotations that are scored against each other.
   * With `named`, a shared name makes two points one at any distance. With `any`, so does being near or joined alike,
   * which is a guess that the caller has to check.
   */
  misplaced?: 'none' | 'named' | 'any';
  /** Names of theirs that are printed nowhere, so that having one in common with a keypoint means nothing. */
  madeUp?: ReadonlySet<string>;
  /** Names that a made-up one must give way to, beside ours. */
  reserved?: readonly string[];
}

/** Pairs points by position alone, closest first. Gives each of `theirs` that has a partner the partner's name. */
export function pairByPlace(theirs: readonly Keypoint[], ours: readonly Keypoint[]): Map<string, string> {
  return disjointPairs(nearPairs(theirs, ours));
}

/** Which of our points each of theirs is: by place, then by name, then by what it is joined to. */
export function matchPoints(
  theirs: Formalization,
  ours: Formalization,
  { misplaced = 'none', madeUp }: MatchOptions = {},
): Map<string, string> {
  const near = nearPairs(theirs.points, ours.points);
  const sides = [theirs, ours].map(sideOf) as [Side, Side];
  const canBeOne =
    misplaced === 'none'
      ? whereWellPlaced(...sides, disjointPairs(near))
      : ([their, our]: Pair) => misplaced === 'any' || (their === our && !madeUp?.has(their));
  const { names, places } = sides[1];
  // The question may have given an unlabelled point the name that we have no position for.
  const isChance = (name: string): boolean => madeUp?.has(name) === true && places.has(name);
  const namesakes = [...sides[0].names]
    .filter((name) => names.has(name) && !isChance(name))
    .map((name): Pair => [name, name])
    .filter(canBeOne);
  const byPlace = withStrays(disjointPairs([...near, ...namesakes]), ...sides, canBeOne);
  if (misplaced !== 'any') return byPlace;

  // Either the names or the places are wrong where the two disagree. The literals and lines tell which.
  const byName = withStrays(disjointPairs([...namesakes, ...near]), ...sides, canBeOne);
  if (isSameJson([...byPlace].sort(), [...byName].sort())) return byPlace;
  const agreement = (partners: Renaming): number =>
    sharedItems(renamePoints(theirs, translatePoints(theirs, ours, {}, partners)), ours);
  return agreement(byName) > agreement(byPlace) ? byName : byPlace;
}

/**
 * Our names for their points. One without a partner keeps its name, unless that means another point here. It is then
 * primed. In the diagram parser's points and in cleaning, a prime would pass for a printed one, so it gets a new letter.
 */
export function translatePoints(
  theirs: Formalization,
  ours: Formalization,
  options: MatchOptions = {},
  partners: Renaming = matchPoints(theirs, ours, options),
): Renaming {
  const { misplaced = 'none', madeUp, reserved = [] } = options;
  const [theirNames, given] = [pointNames(theirs), new Set(partners.values())];
  const inUse = new Set([...pointNames(ours), ...reserved]);
  const clashes = (name: string): boolean =>
    given.has(name) || (inUse.has(name) && (misplaced === 'none' || madeUp?.has(name) === true));
  const displaced = [...theirNames].filter((name) => !partners.has(name) && clashes(name));
  return withNewNames(
    partners,
    displaced,
    [...inUse, ...theirNames],
    misplaced === 'any' || madeUp ? freshPointName : primed,
  );
}

/** Extends a renaming with names for the `displaced` points that are not `inUse`. */
export function withNewNames(
  renaming: Renaming,
  displaced: readonly string[],
  inUse: Iterable<string>,
  nameFor: (taken: ReadonlySet<string>, name: string) => string = freshPointName,
): Renaming {
  const [names, taken] = [new Map(renaming), new Set(inUse)];
  for (const name of displaced) {
    const fresh = nameFor(taken, name);
    names.set(name, fresh);
    taken.add(fresh);
  }
  return names;
}

/**
 * Each side numbers its circles' radii in its own way, and two numbers would make two circles. This gives `literals`
 * our numbers. They are some or all of `theirs`, whose points have our names already.
 */
export function inOurCircles<Each extends Pick<Literal, 'text'>>(
  literals: readonly Each[],
  ours: Formalization,
  theirs: readonly Pick<Literal, 'text'>[] = literals,
): Each[] {
  const radiiOf = (own: typeof theirs): [placeholder: string, circle: string][] => {
    const stated = statedIn(own);
    const keyOf = keysAmong(stated);
    const radii = stated
      .flatMap(({ term }) => atomsOf(term, 'variable'))
      .filter(({ name }) => isRadiusPlaceholder(name));
    return [...new Map(radii.map((radius) => [radius.name, keyOf(radius)]))];
  };
  const [our, their] = [radiiOf(ours.literals), radiiOf(theirs)];
  const named = (radius: string): string => {
    const index = their.findIndex(([name]) => name === radius);
    const same = our.find(([, circle]) => circle === their[index]?.[1]);
    return same?.[0] ?? (our.some(([name]) => name === radius) ? `radius_${our.length + index}_0` : radius);
  };
  return literals.map((literal) => ({ ...literal, text: literal.text.replace(/\bradius_\d+_\d+/g, named) }));
}

/** The points of one formalization. */
interface Side {
  names: Set<string>;
  points: Keypoint[];
  places: Map<string, Keypoint>;
  /** The points that a line joins it to, and the ends of the lines that it lies on. */
  neighbours(name: string): string[];
}

function sideOf(figure: Formalization): Side {
  const { points, lines, literals } = figure;
  const onLines = statedIn(literals).flatMap(({ term }) =>
    term.name === 'PointLiesOnLine' ? [pointNamesIn(term)] : [],
  );
  const joins = Map.groupBy([...lines, ...lines.map((ends) => ends.toReversed()), ...onLines], ([name]) => name);
  return {
    names: pointNames(figure),
    points,
    places: new Map(points.map((point) => [point.name, point])),
    neighbours: (name) => [...new Set(joins.get(name)?.flat())].filter((other) => other !== name),
  };
}

/** Whether two points that are not at one place can still be one, where keypoints are taken to be about right. */
function whereWellPlaced(theirs: Side, ours: Side, byPlace: Renaming): (pair: Pair) => boolean {
  const reach = NAMESAKE_REACHES * reachOf(theirs.points, ours.points);
  const partnered = new Set(byPlace.values());
  return ([their, our]) => {
    const [there, here] = [theirs.places.get(their), ours.places.get(our)];
    if (there && here) return their === our && distance(there, here) <= reach;
    if (byPlace.size === 0) return their === our;
    // Without a position, they are two if each is joined to a matched point that the other is not joined to.
    const theirEnds = theirs.neighbours(their).flatMap((end) => byPlace.get(end) ?? []);
    const ourEnds = ours.neighbours(our).filter((end) => partnered.has(end));
    return theirEnds.every((end) => ourEnds.includes(end)) || ourEnds.every((end) => theirEnds.includes(end));
  };
}

/** Pairs the points that are left, where one is near the other or both are joined to the same points. */
function withStrays(
  partners: Map<string, string>,
  theirs: Side,
  ours: Side,
  canBeOne: (pair: Pair) => boolean,
): Map<string, string> {
  const size = diagonal(theirs.points);
  const slackOf = ([their, our]: Pair): number => {
    const [there, here] = [theirs.places.get(their), ours.places.get(our)];
    if (!there && !here) return -Infinity;
    const joined = ours.neighbours(our);
    const shared = theirs.neighbours(their).filter((name) => joined.includes(partners.get(name) ?? ''));
    const apart = there && here ? distance(there, here) / size : STRAY.unplaced;
    return STRAY.share + STRAY.perNeighbour * Math.min(shared.length, STRAY.mostNeighbours) - apart;
  };
  for (;;) {
    const taken = new Set(partners.values());
    const free = [...ours.names].filter((name) => !taken.has(name));
    const fitting = [...theirs.names]
      .flatMap((their) => (partners.has(their) ? [] : free.map((our): Pair => [their, our])))
      .filter((pair) => canBeOne(pair) && slackOf(pair) >= 0);
    const best = leastBy(fitting, (pair) => -slackOf(pair));
    if (!best) return partners;
    partners.set(...best);
  }
}

/** How many lines and facts two formalizations in the same names have in common. */
function sharedItems(theirs: Formalization, ours: Formalization): number {
  const [ourFacts, theirFacts] = factsOf(ours.literals, theirs.literals);
  const lines = theirs.lines.filter((ends) => ours.lines.some((our) => ends.every((end) => our.includes(end))));
  return lines.length + new Set(theirFacts.all.filter((fact) => ourFacts.say(fact)).map(({ key }) => key)).size;
}

function nearPairs(theirs: readonly Keypoint[], ours: readonly Keypoint[]): Pair[] {
  const reach = reachOf(theirs, ours);
  return theirs
    .flatMap((their) => ours.map((our) => ({ their: their.name, our: our.name, apart: distance(their, our) })))
    .filter(({ apart }) => apart <= reach)
    .sort((a, b) => a.apart - b.apart || Number(b.our === b.their) - Number(a.our === a.their))
    .map(({ their, our }) => [their, our]);
}

function reachOf(theirs: readonly Keypoint[], ours: readonly Keypoint[]): number {
  return Math.max(LEAST_REACH_PX, (REACH_AS_SHARE_OF_FIGURE * (diagonal(theirs) + diagonal(ours))) / 2);
}

export function primed(taken: ReadonlySet<string>, name: string): string {
  return taken.has(`${name}'`) ? primed(taken, `${name}'`) : `${name}'`;
}
