import type { View } from '../../chat/chat.ts';
import { leastBy, pairsOf } from '../../common/lists.ts';
import { statedIn } from '../../compare/stated.ts';
import { deletePoints, placePoint, renamePoints } from '../../editing/figure-edits.ts';
import { along, crossings, diagonal, distance, nearest, type Position, shareAlong } from '../../geometry/plane.ts';
import { pointsIn } from '../../language/rename.ts';
import { isCall } from '../../language/term.ts';
import type { Formalization, Keypoint, Literal } from '../../problem/formalization.ts';
import { similarity } from '../../similarity/similarity.ts';
import { isSaidBy, partsOfLines, type WholeLine, wholeLinesOf } from './lines.ts';
import type { Correction } from './read-correction.ts';
import { outOfView } from './view.ts';

/** As a share of the figure's diagonal: how far off a model's coordinates may be. */
const AIM = 0.04;

/** The figure after a model's reply. `seen` are the points that the diagram parser found. */
export function corrected(
  before: Formalization,
  reply: Correction,
  view: View | undefined,
  seen: readonly Position[],
): Formalization {
  const figure = withKeypoints(before, reply, view, seen);
  const lines = reply.lines.length > 0 ? reply.lines : linesAfter(before, figure);
  const drawn = partsOfLines(lines, before);
  const own = withOrigins(reply.literals, before).filter((literal) => !isSaidBy(lines, literal));
  const centres = statedIn(own).flatMap(({ term: { name, args } }) =>
    name === 'PointLiesOnCircle' && isCall(args[1], 'Circle') ? (args[1].args[0]?.name ?? []) : [],
  );
  const added = figure.points.filter(
    ({ name }) => centres.includes(name) && figure.circles.every(({ center }) => center !== name),
  );
  return {
    ...before,
    points: figure.points,
    lines: drawn.lines,
    circles: [...figure.circles, ...added.map(({ name }) => ({ center: name }))],
    arcs: figure.arcs,
    literals: [...drawn.literals, ...own],
  };
}

interface Moved extends Formalization {
  /** Each former name with the name that its strokes now have, or null if they are gone. */
  became: Map<string, string | null>;
}

/** For a reply that lists no lines. */
function linesAfter(before: Formalization, { became }: Moved): WholeLine[] {
  return wholeLinesOf(before)
    .map((line) => line.flatMap((name) => (became.has(name) ? (became.get(name) ?? []) : name)))
    .filter((line) => line.length > 1);
}

/** A point that is put where another has just left is that point under a new name, so it takes over its strokes. */
function withKeypoints(
  before: Formalization,
  reply: Correction,
  view: View | undefined,
  seen: readonly Position[],
): Moved {
  const asked = reply.points.map((point): Keypoint => ({ name: point.name, ...outOfView(view, point) }));
  const reach = AIM * diagonal([...before.points, ...asked]);
  const isAsked = (name: string): boolean => asked.some((point) => point.name === name);
  const used = new Set([...reply.lines.flat(), ...reply.literals.flatMap((text) => pointsIn(text))]);
  const free = new Set(
    before.points.filter(
      ({ name }) => isAsked(name) || reply.drop.includes(name) || (reply.lines.length > 0 && !used.has(name)),
    ),
  );
  const renaming = new Map<string, string>();
  const loose: Keypoint[] = [];
  for (const point of asked) {
    const former = nearest([...free], (each) => distance(each, point), reach);
    // A small move of a point is meant, unless it only comes from rounding.
    const isNudged = former?.name === point.name && distance(former, point) > 1 / (view?.scale ?? 1);
    if (former) free.delete(former);
    if (former) renaming.set(former.name, point.name);
    if (!former || isNudged) loose.push(point);
  }
  const isTaken = (name: string): boolean => [...renaming.values()].includes(name);
  const gone = [
    ...reply.drop.filter((name) => !isAsked(name)),
    ...before.points.map(({ name }) => name).filter(isTaken),
  ];
  const dropped = gone.filter((name) => !renaming.has(name));
  let figure = renamePoints(deletePoints(before, dropped), renaming);
  const settled = figure.points.filter(({ name }) => loose.every((point) => point.name !== name));
  for (const point of loose) {
    const unclaimed = seen.filter((place) =>
      figure.points.every((other) => other.name === point.name || distance(other, place) > reach / 2),
    );
    const place =
      nearest(unclaimed, (each) => distance(each, point), reach) ?? onItsLines(point, reply.lines, settled, reach);
    figure = placePoint(figure, point.name, place ?? point);
  }
  return { ...figure, became: new Map([...dropped.map((name) => [name, null] as const), ...renaming]) };
}

/** Where the point's lines cross, or else its foot on one of them, if that is near. */
function onItsLines(point: Keypoint, lines: WholeLine[], settled: Keypoint[], reach: number): Position | undefined {
  const segments = lines.flatMap((line) => {
    const known = line.includes(point.name) ? settled.filter(({ name }) => line.includes(name)) : [];
    const ends = leastBy(pairsOf(known), ([a, b]) => -distance(a, b));
    return ends && distance(...ends) > 0 ? [{ from: ends[0], to: ends[1] }] : [];
  });
  const closest = (places: Position[]): Position | undefined => nearest(places, (each) => distance(each, point), reach);
  return (
    closest(pairsOf(segments).flatMap(([a, b]) => crossings(a, b))) ??
    closest(segments.map((segment) => along(segment, shareAlong(segment, point))))
  );
}

/** Goals, and what was the question's before, are the question's. */
function withOrigins(texts: string[], before: Formalization): Literal[] {
  const literals = texts.map((text): Literal => ({ text, origin: 'diagram' }));
  const fromText = { points: [], literals: before.literals.filter(({ origin }) => origin === 'text') };
  const isFromText = (literal: Literal): boolean =>
    /^(?:find|determine|prove)/i.test(literal.text) ||
    similarity({ points: [], literals: [literal] }, fromText, 'canonical').shared > 0;
  return literals.map((literal) => (isFromText(literal) ? { ...literal, origin: 'text' } : literal));
}
