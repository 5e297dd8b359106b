import { pairsOf } from '../../common/lists.ts';
import { angleAt, DEGREE, distance, distanceTo, footOn, shareAlong } from '../../geometry/plane.ts';
import type { FigurePoint } from '../diagram.ts';
import { endsOf, type Outline, placesIn, spanIn } from './outline.ts';

/** Something that must not get too small for the eye. An `angle` is in radians, and the others are lengths. */
export type Gap = { size: number } & (
  | { kind: 'points'; points: [string, string] }
  | { kind: 'line'; points: [point: string, from: string, to: string] }
  | { kind: 'circle'; points: [point: string]; circle: number }
  | { kind: 'rim'; points: [from: string, to: string]; circle: number }
  | { kind: 'angle' | 'bend'; points: [string, vertex: string, string] }
);

/** As a share of the figure's size: what the literals make coincide does so this exactly. */
const COINCIDENT = 1e-6;
/** In radians. It is wider, since an angle near 180° is computed less exactly. */
const STRAIGHT = 1e-4;

/** The gaps between points, from points to the strokes that they are not on, from lines to circles, and between rays. */
export function gapsOf(outline: Outline): Gap[] {
  const { lines, circles } = outline;
  const at = placesIn(outline);
  const points = outline.points.filter(
    ({ name, isNamed, hasDot }) => isNamed || hasDot || lines.some((line) => line.points.includes(name)),
  );
  const size = Math.max(
    ...pairsOf(outline.points).map(([a, b]) => distance(a, b)),
    ...circles.map(({ radius }) => radius),
  );
  const toStrokes = points.flatMap((point): Gap[] => {
    const { name } = point;
    const toLines = lines.flatMap((line): Gap | [] => {
      const [from, to] = endsOf(line).map(at) as [FigurePoint, FigurePoint];
      const share = shareAlong({ from, to }, point);
      if (share <= 0 || share >= 1) return [];
      return { kind: 'line', points: [name, from.name, to.name], size: distance(footOn({ from, to }, point), point) };
    });
    const toCircles = circles.map(
      ({ center, radius }, circle): Gap => ({
        kind: 'circle',
        points: [name],
        circle,
        size: distanceTo({ center: at(center), radius }, point),
      }),
    );
    return [...toLines, ...toCircles].filter((gap) => gap.size > COINCIDENT * size);
  });
  return [
    ...pairsOf(points).map(([a, b]): Gap => ({ kind: 'points', points: [a.name, b.name], size: distance(a, b) })),
    ...toStrokes,
    ...rimsOf(outline).filter((gap) => gap.size > COINCIDENT * size),
    ...points.flatMap(({ name }) => anglesAt(outline, name)),
  ];
}

/** How far each line is from touching each circle. A short chord makes a sliver, and a near miss looks like a tangent. */
function rimsOf(outline: Outline): Gap[] {
  const at = placesIn(outline);
  return outline.circles.flatMap(({ center, radius }, circle) =>
    outline.lines.flatMap((line): Gap | [] => {
      const span = spanIn(outline, line);
      const share = shareAlong(span, at(center));
      const size = Math.abs(distanceTo(span, at(center)) - radius);
      return share > 0 && share < 1 ? { kind: 'rim', points: endsOf(line), circle, size } : [];
    }),
  );
}

function anglesAt(outline: Outline, vertex: string): Gap[] {
  const at = placesIn(outline);
  const ends = outline.lines
    .filter(({ points }) => points.includes(vertex))
    .flatMap(endsOf)
    .filter((end) => end !== vertex);
  return pairsOf(ends).flatMap(([a, b]): Gap | [] => {
    const angle = angleAt(at(a), at(vertex), at(b)) * DEGREE;
    const gap =
      angle < Math.PI / 2 ? { kind: 'angle' as const, size: angle } : { kind: 'bend' as const, size: Math.PI - angle };
    return gap.kind === 'bend' && gap.size < STRAIGHT ? [] : { ...gap, points: [a, vertex, b] };
  });
}
