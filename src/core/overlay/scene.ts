import type { Gap } from '../audit/account/entries.ts';
import { type Box, boxAround, cornersOfBox } from '../geometry/boxes.ts';
import { type Drawing, drawingOf } from '../geometry/drawing.ts';
import { bearing, distance, distanceTo, type Position, type Ring, sweep } from '../geometry/plane.ts';
import { type FigureParts, noParts } from '../language/figure-parts.ts';
import { partsOfLiteral } from '../language/parts.ts';
import type { Formalization, Keypoint } from '../problem/formalization.ts';
import { type Face, middleOf } from '../regions/faces.ts';
import type { Selection } from '../tools/tool.ts';
import type { Size } from '../tools/viewport.ts';
import { DOUBTFUL_BELOW, type Reading } from '../vision/reading.ts';
import { type NamedDrawing, USUAL_OFFSET } from './names.ts';
import type { Ink, Pen } from './pen.ts';

// The diagram lies on white paper in both themes, so these colours are fixed. Textbooks draw in blue and pink.
const OURS = '#d9480f';
const THEIRS = '#7a2fd0';
const SELECTED = '#0b9a4b';
/** Red, green and blue of each highlighter. */
const MARKERS = { pointed: '255, 214, 0', removed: '255, 80, 80', added: '30, 200, 90', gap: '150, 50, 230' };
const ANGLE_RADIUS_PX = 34;

/** The corners of the image, and every keypoint, also those that lie off it. */
export function extentOf(image: Size | null, formalization: Formalization): Position[] {
  const { circles, points } = drawingOf(formalization);
  const boxes = image ? [boxOf(image)] : circles.map(({ center, radius }) => boxAround(center, radius));
  return [...boxes.flatMap(cornersOfBox), ...points.values()];
}

function boxOf({ width, height }: Size): Box {
  return { left: 0, top: 0, right: width, bottom: height };
}

export function drawPicture(pen: Pen, image: Size): void {
  pen.boxes([boxOf(image)], 0, { fill: '#fff', stroke: '#d5d9e0', strokeWidth: 1 });
  pen.picture(image);
}

function drawName(pen: Pen, { offsets }: NamedDrawing, point: Keypoint, fill: string): void {
  pen.label(point.name, point, offsets.get(point.name) ?? USUAL_OFFSET, fill);
}

export function drawFigure(pen: Pen, drawing: NamedDrawing): void {
  drawStrokes(pen, drawing, { stroke: OURS, strokeWidth: 1.5, opacity: 0.9 });
  for (const point of drawing.points.values()) {
    pen.dot(point, 4.5, { fill: OURS, stroke: '#fff', strokeWidth: 1.5 });
    drawName(pen, drawing, point, OURS);
  }
}

export function drawOverlay(pen: Pen, drawing: NamedDrawing): void {
  drawStrokes(pen, drawing, { stroke: THEIRS, strokeWidth: 2.5, strokeDashArray: [2, 7] });
  for (const point of drawing.points.values()) {
    pen.dot(point, 8, { stroke: THEIRS, strokeWidth: 2 });
    drawName(pen, drawing, point, THEIRS);
  }
}

/** Hollow rings, dashed where doubtful. `unknown` has the points that are no keypoints yet, which alone need a name. */
export function drawDetected(pen: Pen, { points }: Reading, unknown: NamedDrawing): void {
  for (const point of points) {
    const dashes = point.confidence < DOUBTFUL_BELOW ? [3, 4] : undefined;
    pen.dot(point, 8, { stroke: THEIRS, strokeWidth: 2, strokeDashArray: dashes });
    if (unknown.points.has(point.name)) drawName(pen, unknown, point, THEIRS);
  }
}

export function drawSelection(
  pen: Pen,
  drawing: Drawing,
  { points, stroke }: Selection,
  snappedTo: Position | undefined,
): void {
  const chosen = <Stroke extends Drawing['lines' | 'circles' | 'arcs'][number]>(strokes: Stroke[]): Stroke[] =>
    strokes.filter(({ kind, index }) => kind === stroke?.kind && index === stroke.index);
  drawStrokes(
    pen,
    { lines: chosen(drawing.lines), circles: chosen(drawing.circles), arcs: chosen(drawing.arcs) },
    { stroke: SELECTED, strokeWidth: 3.5 },
  );
  for (const point of placesOf(drawing, points, false))
    pen.dot(point, 6, { fill: SELECTED, stroke: '#fff', strokeWidth: 2 });
  if (snappedTo) pen.dot(snappedTo, 10, { stroke: SELECTED, strokeWidth: 2 });
}

export function drawHighlight(
  pen: Pen,
  drawing: Drawing,
  parts: FigureParts,
  kind: keyof typeof MARKERS = 'pointed',
): void {
  // A change is judged by the lettering under it, which must stay legible.
  const [ink, wash, solid] = (kind === 'pointed' ? [0.6, 0.2, 1] : [0.3, 0.12, 1]).map(
    (opacity) => `rgba(${MARKERS[kind]}, ${opacity})`,
  );
  const marker: Ink = { stroke: ink, strokeWidth: 8 };
  const located = (groups: string[][]): Position[][] =>
    groups.map((names) => placesOf(drawing, names, true)).filter((places) => places.length > 0);
  pen.paths(located(parts.polygons), { ...marker, fill: wash }, true);
  pen.paths(located([...parts.segments, ...parts.angles]), marker);
  for (const [a, vertex, b] of located(parts.angles) as [Position, Position, Position][]) {
    pen.arc(
      { center: vertex, radius: (pen.weight * ANGLE_RADIUS_PX) / pen.viewport.zoom },
      ...span(vertex, [a, b]),
      { fill: ink },
      true,
    );
  }
  for (const circle of drawing.circles) if (parts.circles.includes(circle.center.name)) pen.ring(circle, marker);
  for (const places of located(parts.arcs)) {
    const misfit = (ring: Ring): number => Math.max(...places.map((place) => distanceTo(ring, place)));
    const [ring] = [...drawing.circles, ...drawing.arcs].sort((a, b) => misfit(a) - misfit(b));
    if (ring)
      pen.arc(
        { center: ring.center, radius: distance(ring.center, places[0] as Position) },
        ...span(ring.center, places),
        marker,
      );
  }
  for (const point of placesOf(drawing, [...new Set(parts.points)], false)) {
    pen.dot(point, 9, { stroke: kind === 'pointed' ? '#f0b400' : solid, strokeWidth: 2.5 });
  }
}

/** Lights up the printed texts and marks that a literal comes from. */
export function drawSource(pen: Pen, boxes: readonly Box[]): void {
  pen.boxes(boxes, 4, { fill: `rgba(${MARKERS.pointed}, 0.35)`, stroke: '#f0b400', strokeWidth: 2 });
}

/** A dashed frame on what is printed and not labelled, and a wash on labels that the page does not bear out. */
export function drawGaps(pen: Pen, drawing: Drawing, gaps: readonly Gap[], literals: string[], current?: Gap): void {
  for (const gap of gaps) {
    const { boxes, points, literal, span } = gap;
    const frame: Ink = {
      stroke: `rgb(${MARKERS.gap})`,
      ...(gap === current ? { strokeWidth: 3 } : { strokeWidth: 2, strokeDashArray: [4, 4] }),
    };
    pen.boxes(boxes, 4, frame);
    if (boxes.length > 0 || span) continue;
    const parts = literal === undefined ? noParts() : partsOfLiteral(literals[literal] ?? '', literals);
    drawHighlight(pen, drawing, { ...parts, points: [] }, 'gap');
    const isMarked = Object.values({ ...parts, points: [] }).some((list) => list.length > 0);
    if (!isMarked)
      for (const point of placesOf(drawing, [...points, ...parts.points], false)) pen.dot(point, 11, frame);
  }
}

/** Lights up a region. `numbered` are all the faces, while they can be picked. */
export function drawRegion(pen: Pen, region: readonly Face[], numbered: readonly Face[]): void {
  for (const { borders } of region)
    pen.paths(borders, { fill: `rgba(${MARKERS.pointed}, 0.5)`, fillRule: 'evenodd' }, true);
  for (const [index, face] of numbered.entries())
    pen.label(String(index + 1), middleOf(face), { x: 0, y: 0 }, SELECTED);
}

function drawStrokes(pen: Pen, { lines, circles, arcs }: Omit<Drawing, 'points'>, ink: Ink): void {
  pen.paths(
    lines.map(({ from, to }) => [from, to]),
    ink,
  );
  for (const circle of circles) pen.ring(circle, ink);
  for (const arc of arcs) pen.arc(arc, arc.start, arc.sweep, ink);
}

function placesOf(drawing: Drawing, names: string[], allOrNone: boolean): Keypoint[] {
  const places = names.flatMap((name) => drawing.points.get(name) ?? []);
  return allOrNone && places.length < names.length ? [] : places;
}

/** From the first place to the last: through the middle one if there are three, else the short way. */
function span(center: Position, places: Position[]): [start: number, sweep: number] {
  const bearings = places.map((place) => bearing(center, place));
  const [first = 0, middle = 0] = bearings;
  const last = bearings.at(-1) ?? 0;
  const forward = sweep(first, last);
  const isForward = bearings.length > 2 ? sweep(first, middle) < forward : forward <= Math.PI;
  return isForward ? [first, forward] : [last, sweep(last, first)];
}
