import { leastBy, pairsOf, sidesOf, uniqueBy } from '../common/lists.ts';
import type { Drawing, DrawnArc, DrawnCircle } from '../geometry/drawing.ts';
import {
  bearing,
  crossings,
  diagonal,
  distance,
  distanceTo,
  footOn,
  type Position,
  polar,
  type Ring,
  type Segment,
  sortedAlong,
  sweep,
} from '../geometry/plane.ts';
import type { Keypoint } from '../problem/formalization.ts';
/** Where strokes end or meet. Without a name, there is no keypoint yet. */
export interface Vertex extends Position {
  name?: string;
}

/** A circle, or those arcs of one that are drawn. */
export interface CircleStroke extends Ring {
  center: Keypoint;
  /** The circle's term in a literal, such as `Circle(O)`. */
  literal: string;
  /** Empty if the whole circle is drawn. */
  arcs: DrawnArc[];
}

type Stroke = Segment | CircleStroke;

/** A piece of a stroke between two vertices, in one of its two directions. */
export interface Edge {
  from: Vertex;
  to: Vertex;
  /** `turn` is in radians, and negative where the edge runs anticlockwise. */
  arc?: { circle: CircleStroke; turn: number };
  reverse: Edge;
}

const LEAST_SLACK_PX = 3;
const SLACK_AS_SHARE_OF_FIGURE = 0.015;
/** A keypoint is on a circle within this share of the radius, since the centre's keypoint is a little off too. */
const RADIUS_SHARE = 0.05;

/** How far a keypoint may lie from a stroke that it is on. */
export function slackOf({ points, circles }: Drawing): number {
  const size = Math.max(diagonal([...points.values()]), ...circles.map(({ radius }) => 2 * radius));
  return Math.max(LEAST_SLACK_PX, SLACK_AS_SHARE_OF_FIGURE * size);
}

/** The drawing's strokes, cut wherever they meet. Every piece is there in both directions. */
export function edgesOf(drawing: Drawing): Edge[] {
  const slack = slackOf(drawing);
  const circleStrokes = circleStrokesOf(drawing);
  const lines = drawing.lines.filter(({ from, to }) => distance(from, to) > slack);
  const reachOf = (stroke: Stroke): number =>
    'from' in stroke ? slack : Math.max(slack, RADIUS_SHARE * stroke.radius);
  const isOn = (stroke: Stroke, place: Position): boolean =>
    distanceTo(stroke, place) <= reachOf(stroke) &&
    ('from' in stroke || isDrawnAt(stroke, bearing(stroke.center, place), slack / stroke.radius));

  const vertices: Vertex[] = [...drawing.points.values()];
  for (const [first, second] of pairsOf<Stroke>([...lines, ...circleStrokes])) {
    const shared = vertices.filter((vertex) => isOn(first, vertex) && isOn(second, vertex));
    const places = meetings(first, second, Math.max(reachOf(first), reachOf(second)));
    // Strokes that meet at a flat angle may have their keypoint far from where they cross.
    const unmarked = shared.reduce(
      (left, vertex) => left.filter((place) => place !== leastBy(left, (each) => distance(each, vertex))),
      places,
    );
    vertices.push(
      ...unmarked.filter(
        (place) =>
          isOn(first, place) && isOn(second, place) && vertices.every((vertex) => distance(vertex, place) > 2 * slack),
      ),
    );
  }

  const pieces = lines.flatMap((line) => {
    const on = vertices.filter((vertex) => isOn(line, vertex));
    return sidesOf(sortedAlong(line, on)).slice(0, -1);
  });
  const straight = uniqueBy(pieces, (ends) => `${ends.map((end) => vertices.indexOf(end)).sort()}`);
  const curved = circleStrokes.flatMap((circle) => {
    const at = (vertex: Position): number => bearing(circle.center, vertex);
    const on = vertices.filter((vertex) => isOn(circle, vertex)).sort((a, b) => at(a) - at(b));
    return sidesOf<Vertex>(on.length > 0 ? on : [polar(circle.center, circle.radius, 0)]).flatMap(([from, to]) => {
      const turn = from === to ? 2 * Math.PI : sweep(at(from), at(to));
      return isDrawnAt(circle, at(from) + turn / 2, 0) ? bothWays(from, to, { circle, turn }) : [];
    });
  });
  return [...straight.flatMap(([from, to]) => bothWays(from, to)), ...curved];
}

function bothWays(from: Vertex, to: Vertex, arc?: Edge['arc']): Edge[] {
  const edge = { from, to, arc } as Edge;
  edge.reverse = { from: to, to: from, arc: arc && { ...arc, turn: -arc.turn }, reverse: edge };
  return [edge, edge.reverse];
}

function circleStrokesOf({ circles, arcs }: Drawing): CircleStroke[] {
  const circleStrokes: CircleStroke[] = [];
  for (const stroke of [...circles, ...arcs]) {
    const { center, radius } = stroke as DrawnCircle;
    let circle = circleStrokes.find(
      (other) => other.center === center && Math.abs(other.radius - radius) < 2 * RADIUS_SHARE * radius,
    );
    if (!circle) {
      const literal = ('literal' in stroke && stroke.literal) || `Circle(${center.name})`;
      circle = { center, radius, literal, arcs: [] };
      circleStrokes.push(circle);
    }
    if ('sweep' in stroke) circle.arcs.push(stroke);
  }
  return circleStrokes.filter(({ radius }) => radius > LEAST_SLACK_PX);
}

function isDrawnAt({ arcs }: CircleStroke, angle: number, margin: number): boolean {
  return arcs.length === 0 || arcs.some((arc) => sweep(arc.start - margin, angle) <= arc.sweep + 2 * margin);
}

/** Strokes that nearly touch meet once, whether the keypoints make them cross twice or not at all. */
function meetings(first: Stroke, second: Stroke, reach: number): Position[] {
  if ('from' in second) return crossings(first, second);
  if ('from' in first) {
    const foot = footOn(first, second.center);
    return distanceTo(second, foot) <= reach ? [foot] : crossings(first, second);
  }
  if (distance(first.center, second.center) <= reach) return [];
  const heading = bearing(first.center, second.center);
  const touching = [heading, heading + Math.PI]
    .map((angle) => polar(first.center, first.radius, angle))
    .filter((place) => distanceTo(second, place) <= reach);
  return touching.length > 0 ? touching : crossings(first, second);
}
