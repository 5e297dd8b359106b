import type { Drawing, StrokeId } from '../geometry/drawing.ts';
import {
  bearing,
  crossings,
  distance,
  distanceTo,
  nearest,
  nearestOn,
  type Position,
  sweep,
} from '../geometry/plane.ts';
import type { Keypoint } from '../problem/formalization.ts';

type Stroke = Drawing['lines' | 'circles' | 'arcs'][number];

export function pointAt(drawing: Drawing, at: Position, reach: number): Keypoint | undefined {
  return nearest(drawing.points.values(), (point) => distance(point, at), reach);
}

export function strokeAt(drawing: Drawing, at: Position, reach: number): StrokeId | undefined {
  // Of collinear segments that overlap, the shortest is the one that could not be picked otherwise.
  const awayFrom = (stroke: Stroke): number =>
    distanceTo(stroke, at) + ('from' in stroke ? distance(stroke.from, stroke.to) / 200 : 0);
  const stroke = nearest(strokesNear(drawing, at, reach), awayFrom, Infinity);
  return stroke && { kind: stroke.kind, index: stroke.index };
}

/** A detected point or the crossing of two strokes within reach; failing that, with `alongStrokes`, the nearest place on one. */
export function snap(
  drawing: Drawing,
  at: Position,
  reach: number,
  alongStrokes: boolean,
  detected: readonly Position[] = [],
): Position | undefined {
  const strokes = strokesNear(drawing, at, reach);
  const closest = (places: readonly Position[]): Position | undefined =>
    nearest(places, (place) => distance(place, at), reach);
  const crossing = closest(strokes.flatMap((a, index) => strokes.slice(index + 1).flatMap((b) => crossings(a, b))));
  return (
    closest(detected) ??
    crossing ??
    (alongStrokes ? closest(strokes.map((stroke) => nearestOn(stroke, at))) : undefined)
  );
}

function strokesNear({ lines, circles, arcs }: Drawing, at: Position, reach: number): Stroke[] {
  const passing = arcs.filter((arc) => sweep(arc.start, bearing(arc.center, at)) <= arc.sweep);
  return [...lines, ...passing, ...circles].filter((stroke) => distanceTo(stroke, at) <= reach);
}
