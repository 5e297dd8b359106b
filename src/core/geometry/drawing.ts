import { parseLiteral } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { isCall } from '../language/term.ts';
import type { Formalization, Keypoint } from '../problem/formalization.ts';
import { bearing, distance, type Ring, type Segment, sweep } from './plane.ts';

/** An entry of a formalization's `lines`, `circles` or `arcs`. */
export interface StrokeId {
  kind: 'lines' | 'circles' | 'arcs';
  index: number;
}

interface DrawnLine extends Segment, StrokeId {
  from: Keypoint;
  to: Keypoint;
}

export interface DrawnCircle extends Ring, StrokeId {
  center: Keypoint;
  /** The circle's term, if a literal names it: `Circle(O, radius_0_1)`. */
  literal?: string;
}

export interface DrawnArc extends Ring, StrokeId {
  start: number;
  sweep: number;
}

/** What can be drawn of a formalization: everything whose points have positions. */
export interface Drawing {
  points: Map<string, Keypoint>;
  lines: DrawnLine[];
  circles: DrawnCircle[];
  arcs: DrawnArc[];
}

export function drawingOf(formalization: Formalization): Drawing {
  const points = new Map(formalization.points.map((point) => [point.name, point]));
  const lines = formalization.lines.flatMap(([a, b], index): DrawnLine[] => {
    const [from, to] = [points.get(a), points.get(b)];
    return from && to ? [{ kind: 'lines', index, from, to }] : [];
  });
  const arcs = formalization.arcs.flatMap((arc, index): DrawnArc[] => {
    const [center, from, to] = [points.get(arc.center), points.get(arc.from), points.get(arc.to)];
    if (!center || !from || !to) return [];
    const start = bearing(center, from);
    return [
      { kind: 'arcs', index, center, radius: distance(center, from), start, sweep: sweep(start, bearing(center, to)) },
    ];
  });
  return { points, lines, circles: drawnCircles(formalization, points), arcs };
}

function drawnCircles(formalization: Formalization, points: Map<string, Keypoint>): DrawnCircle[] {
  const stated = formalization.circles.length > 0 ? statedCircles(formalization, points) : [];
  return formalization.circles.flatMap(({ center: name, radius }, index): DrawnCircle[] => {
    const center = points.get(name);
    if (!center) return [];
    const own = stated.filter((circle) => circle.center === center);
    if (radius === undefined) return own.map((circle) => ({ ...circle, kind: 'circles', index }));
    const alike = own.find((circle) => Math.abs(circle.radius - radius) < 0.1 * radius);
    return [{ ...alike, kind: 'circles', index, center, radius }];
  });
}

/** The circles that PointLiesOnCircle literals speak of, each at the median distance of its points. */
function statedCircles(
  formalization: Formalization,
  points: Map<string, Keypoint>,
): Omit<DrawnCircle, keyof StrokeId>[] {
  const found = new Map<string, { center: Keypoint; radii: number[] }>();
  for (const { text } of formalization.literals) {
    const { term } = parseLiteral(text);
    const [on, circle] = term?.name === 'PointLiesOnCircle' ? term.args : [];
    if (!on || !isCall(circle, 'Circle')) continue;
    const [point, center] = [points.get(on.name), points.get(circle.args[0]?.name ?? '')];
    if (!point || !center) continue;
    const literal = printLiteral(circle);
    found.set(literal, { center, radii: [...(found.get(literal)?.radii ?? []), distance(point, center)] });
  }
  return [...found].map(([literal, { center, radii }]) => ({
    literal,
    center,
    radius: radii.sort((a, b) => a - b)[radii.length >> 1] as number,
  }));
}
