import { leastBy } from '../common/lists.ts';
import type { Drawing } from '../geometry/drawing.ts';
import { bearing, type Position, sweep } from '../geometry/plane.ts';
import { alongArc, encloses, signedArea } from '../geometry/polygon.ts';
import { type Edge, edgesOf, slackOf } from './edges.ts';
/** A part of the plane that no stroke crosses. */
export interface Face {
  /** Each edge has the face on its right, so they run clockwise around it, and anticlockwise around its holes. */
  edges: Edge[];
  /** The outer border, then each hole's. */
  borders: Position[][];
  /** Places well inside it, the farthest from every border first. */
  inside: Position[];
}

interface Cycle {
  edges: Edge[];
  border: Position[];
  area: number;
}

/** No real figure has so many. The time to find the faces grows with the square of the number of strokes. */
const MOST_STROKES = 300;
/** Inner places are sought on a grid of this many steps a side. */
const GRID = 16;

/** The bounded faces into which the lines, circles and arcs cut the plane, from top to bottom. */
export function facesOf(drawing: Drawing): Face[] {
  if (drawing.lines.length + drawing.circles.length + drawing.arcs.length > MOST_STROKES) return [];
  const cycles = cyclesOf(edgesOf(drawing));
  const least = slackOf(drawing) ** 2;
  const outer = cycles.filter(({ area }) => area > least);
  const around = (hole: Cycle): Cycle | undefined =>
    leastBy(
      outer.filter(
        ({ edges, border, area }) =>
          area > -hole.area &&
          !edges.some((edge) => hole.edges.some(({ from }) => from === edge.from)) &&
          encloses(border, hole.border[0] as Position),
      ),
      ({ area }) => area,
    );
  const holes = Map.groupBy(
    cycles.filter(({ area }) => area < -least),
    around,
  );
  return outer
    .map((cycle): Face => {
      const all = [cycle, ...(holes.get(cycle) ?? [])];
      const borders = all.map(({ border }) => border);
      return { edges: all.flatMap(({ edges }) => edges), borders, inside: innerPlaces(borders) };
    })
    .filter(({ inside }) => inside.length > 0)
    .sort((a, b) => middleOf(a).y - middleOf(b).y || middleOf(a).x - middleOf(b).x);
}

export function middleOf({ inside }: Face): Position {
  return inside[0] as Position;
}

export function holds({ borders }: Pick<Face, 'borders'>, place: Position): boolean {
  return borders.filter((border) => encloses(border, place)).length % 2 === 1;
}

/** Walks along the edges, turning as far to the right as possible at every vertex. */
function cyclesOf(edges: Edge[]): Cycle[] {
  const leaving = Map.groupBy(edges, ({ from }) => from);
  for (const fan of leaving.values()) {
    // An arc and its tangent leave in one direction, so they are compared a little way along.
    const way = Math.min(
      ...fan.map(({ arc }) => (arc ? arc.circle.radius * Math.min(Math.abs(arc.turn) / 2, 0.7) : Infinity)),
    );
    fan.sort((a, b) => headingOf(a, way) - headingOf(b, way));
  }
  const left = new Set(edges);
  const cycles: Cycle[] = [];
  for (const first of left) {
    const walked: Edge[] = [];
    for (let edge = first; left.delete(edge); ) {
      walked.push(edge);
      const fan = leaving.get(edge.to) as Edge[];
      edge = fan.at(fan.indexOf(edge.reverse) - 1) as Edge;
    }
    const border = walked.flatMap(({ from, arc }) => [
      from,
      ...(arc ? alongArc(arc.circle, bearing(arc.circle.center, from), arc.turn).slice(1) : []),
    ]);
    cycles.push({ edges: walked, border, area: signedArea(border) });
  }
  return cycles;
}

function headingOf({ from, to, arc }: Edge, way: number): number {
  if (!arc) return sweep(0, bearing(from, to));
  return sweep(0, bearing(arc.circle.center, from) + Math.sign(arc.turn) * (Math.PI / 2 + way / arc.circle.radius / 2));
}

/** The distance to the nearest border. It runs for hundreds of places in every face, so it is written out. */
export function clearanceOf({ x, y }: Position, borders: readonly Position[][]): number {
  let least = Infinity;
  for (const border of borders)
    for (let index = 0; index < border.length; index++) {
      const from = border[index] as Position;
      const to = border[(index + 1) % border.length] as Position;
      const dx = to.x - from.x;
      const dy = to.y - from.y;
      const share = Math.min(Math.max(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
      least = Math.min(least, (from.x + share * dx - x) ** 2 + (from.y + share * dy - y) ** 2);
    }
  return Math.sqrt(least);
}

function innerPlaces(borders: Position[][]): Position[] {
  const steps = (axis: 'x' | 'y'): number[] => {
    const values = (borders[0] as Position[]).map((place) => place[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return Array.from({ length: GRID }, (_, step) => least + ((most - least) * (step + 0.5)) / GRID);
  };
  const places = steps('x')
    .flatMap((x) => steps('y').map((y) => ({ x, y })))
    .filter((place) => holds({ borders }, place))
    .map((place) => ({ place, clearance: clearanceOf(place, borders) }))
    .sort((a, b) => b.clearance - a.clearance);
  return places.filter(({ clearance }) => clearance > (places[0]?.clearance ?? 0) / 3).map(({ place }) => place);
}
