import { uniqueBy } from '../common/lists.ts';
import { type Box, boundsOf } from '../geometry/boxes.ts';
import {
  along,
  bearing,
  DEGREE,
  distance,
  distanceTo,
  type Position,
  polar,
  type Segment,
  sweep,
} from '../geometry/plane.ts';
import { alongArc } from '../geometry/polygon.ts';
import { type Angle, type Arc, type Figure, FULL_TURN, type Sweep } from './diagram.ts';

/** In pixels. A figure is exact, but its coordinates may have been rounded. */
export const ON_STROKE = 0.3;
export const SAME_BEARING = 0.5 * DEGREE;

/** The smaller angle between two bearings. */
export function turnBetween(a: number, b: number): number {
  return Math.min(sweep(a, b), sweep(b, a));
}

export function middleBearing({ start, sweep: whole }: Sweep): number {
  return start + whole / 2;
}

/** Whether the bearing lies between the two ends, and at neither of them. */
export function isWithin({ start, sweep: whole }: Sweep, angle: number): boolean {
  const turn = sweep(start, angle);
  return turn > SAME_BEARING && turn < whole - SAME_BEARING;
}

export function pathOf(arc: Arc): Position[] {
  return [...alongArc(arc, arc.start, arc.sweep), polar(arc.center, arc.radius, arc.start + arc.sweep)];
}

export function isOnArc(arc: Arc, place: Position): boolean {
  const turn = sweep(arc.start - SAME_BEARING, bearing(arc.center, place));
  return distanceTo(arc, place) < ON_STROKE && turn < arc.sweep + 2 * SAME_BEARING;
}

/** The bearings in which straight strokes leave a place. */
export function raysAt({ lines }: Figure, place: Position): number[] {
  const ends = lines.flatMap((line) => (distanceTo(line, place) < ON_STROKE ? [line.from, line.to] : []));
  const all = ends.filter((end) => distance(end, place) > ON_STROKE).map((end) => sweep(0, bearing(place, end)));
  return all.filter((ray, index) => all.findIndex((other) => turnBetween(ray, other) < SAME_BEARING) === index);
}

export function innerRays(figure: Figure, angle: Angle): number[] {
  return raysAt(figure, angle.vertex).filter((ray) => isWithin(angle, ray));
}

/** How far it is from the vertex to the nearest keypoint on one of the sides. */
export function shorterArm({ points }: Figure, { vertex, start, sweep: whole }: Angle): number {
  const onSides = points.filter(
    (point) =>
      distance(point, vertex) > ON_STROKE &&
      [start, start + whole].some((side) => turnBetween(bearing(vertex, point), side) < SAME_BEARING),
  );
  return Math.min(...onSides.map((point) => distance(point, vertex)));
}

export function isDrawn({ lines }: Figure, segment: Segment): boolean {
  return [0.1, 0.3, 0.5, 0.7, 0.9].every((share) =>
    lines.some((line) => distanceTo(line, along(segment, share)) < ON_STROKE),
  );
}

export function boundsOfFigure({ points, lines, arcs }: Figure): Box {
  return boundsOf([...points, ...lines.flatMap(({ from, to }) => [from, to]), ...arcs.flatMap(pathOf)]);
}

/** The whole circles that the arcs are parts of. */
export function circlesOf({ arcs }: Figure): Arc[] {
  const whole = arcs.map((arc) => ({ ...arc, start: 0, sweep: FULL_TURN }));
  return uniqueBy(whole, ({ center, radius }) => `${center.x} ${center.y} ${radius}`);
}
