import { along, distance, type Position, polar } from '../../core/geometry/plane.ts';
import { parseLiteral } from '../../core/language/parse.ts';
import { isCall } from '../../core/language/term.ts';
import type { Formalization, Keypoint } from '../../core/problem/formalization.ts';

/** The pixels where a figure should have ink, as x, y, x, y, …. Every prefix is spread over the whole figure. */
export type FigureSamples = Int32Array;

const SPACING = 6;
const MAX_SPOTS_A_STROKE = 80;
const MAX_STROKES = 400;
const MAX_SPOTS = 240;
/** Keypoints count for more than the lines between them: they alone stop a figure sliding along its lines. */
const KEYPOINT_WEIGHT = 3;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export function sampleFigure(figure: Formalization): FigureSamples {
  const byName = new Map(figure.points.map((point) => [point.name, point]));
  const strokes = [
    ...figure.lines.slice(0, MAX_STROKES).flatMap(([from, to]) => alongLine(byName.get(from), byName.get(to))),
    ...[...rimsByCentre(figure, byName)].flatMap(([centre, rim]) => alongCircle(centre, rim)),
  ];
  // Lines overlap (AB, BC and AC), and a piece that they share should count once.
  const cells = new Map(
    strokes.map((spot) => [`${Math.round(spot.x / SPACING)},${Math.round(spot.y / SPACING)}`, spot]),
  );
  const keypoints = figure.points.slice(0, MAX_SPOTS).flatMap((point) => Array<Position>(KEYPOINT_WEIGHT).fill(point));
  const spots = scattered([...scattered([...cells.values()]).slice(0, MAX_SPOTS), ...keypoints]);
  return Int32Array.from(spots.flatMap(({ x, y }) => [Math.round(x), Math.round(y)]));
}

function scattered(spots: Position[]): Position[] {
  return spots
    .map((spot, index) => ({ spot, rank: (index * GOLDEN_RATIO) % 1 }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ spot }) => spot);
}

function sample(length: number, at: (share: number) => Position): Position[] {
  const count = Math.min(Math.ceil(length / SPACING), MAX_SPOTS_A_STROKE);
  return Array.from({ length: count }, (_, index) => at((index + 0.5) / count));
}

function alongLine(from?: Keypoint, to?: Keypoint): Position[] {
  return from && to ? sample(distance(from, to), (share) => along({ from, to }, share)) : [];
}

function alongCircle(centre: Keypoint, rim: Keypoint[]): Position[] {
  const radii = rim.map((point) => distance(point, centre)).sort((a, b) => a - b);
  const radius = radii[radii.length >> 1] ?? 0;
  const turn = 2 * Math.PI;
  return sample(turn * radius, (share) => polar(centre, radius, turn * share));
}

function rimsByCentre({ literals }: Formalization, byName: Map<string, Keypoint>): Map<Keypoint, Keypoint[]> {
  const rims = new Map<Keypoint, Keypoint[]>();
  for (const { text } of literals) {
    const term = text.includes('PointLiesOnCircle') ? parseLiteral(text).term : null;
    const [onRim, circle] = term?.args ?? [];
    const point = byName.get(onRim?.name ?? '');
    const centre = isCall(circle, 'Circle') ? byName.get(circle.args[0]?.name ?? '') : undefined;
    if (point && centre) rims.set(centre, [...(rims.get(centre) ?? []), point]);
  }
  return rims;
}
