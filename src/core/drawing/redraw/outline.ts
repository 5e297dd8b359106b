import { sidesOf } from '../../common/lists.ts';
import type { Box } from '../../geometry/boxes.ts';
import { bearing, DEGREE, type Position, polar, type Segment, sweep } from '../../geometry/plane.ts';
import type { Renaming } from '../../language/rename.ts';
import { type Figure, type FigureLine, type FigurePoint, wholeCircle } from '../diagram.ts';
import { boundsOfFigure } from '../figure.ts';

/** As a sine. Books draw their tangents by eye. */
const TANGENT_WITHIN = Math.sin(12 * DEGREE);

/** How a line goes on beyond one of its outer points. */
export interface LineEnd {
  /** In ems. */
  overhang: number;
  hasArrowhead: boolean;
  /** The line's name, if it is printed at this end. */
  name?: string;
}

export interface OutlineLine {
  /** In order from one end to the other. */
  points: string[];
  /** For each piece between two neighbours. */
  isDashed: boolean[];
  ends: [LineEnd, LineEnd];
}

export interface OutlineCircle {
  center: string;
  radius: number;
  points: string[];
  /** The parts that are drawn, each clockwise. Undefined for a whole circle. */
  parts?: [from: string, to: string][];
}

/** A figure by the names of its points, so that they can be moved. */
export interface Outline {
  points: FigurePoint[];
  lines: OutlineLine[];
  circles: OutlineCircle[];
}

export function placesIn({ points }: Outline): (name: string) => FigurePoint {
  const byName = new Map(points.map((point) => [point.name, point]));
  return (name) => byName.get(name) as FigurePoint;
}

export function printedNamesIn({ points }: Outline): string[] {
  return points.flatMap(({ name, isNamed }) => (isNamed ? name : []));
}

export function endsOf({ points }: OutlineLine): [string, string] {
  return [points[0] as string, points.at(-1) as string];
}

export function spanIn(outline: Outline, line: OutlineLine): Segment {
  const [from, to] = endsOf(line).map(placesIn(outline));
  return { from, to } as Segment;
}

/** Where a line seems to be a tangent: it has one point on the circle, and is about square to the radius there. */
export function touchesIn(outline: Outline): { point: string; center: string; line: OutlineLine }[] {
  const at = placesIn(outline);
  return outline.circles.flatMap(({ center, points }) =>
    outline.lines.flatMap((line) => {
      const [point, another] = line.points.filter((name) => points.includes(name));
      if (point === undefined || another !== undefined) return [];
      const { from, to } = spanIn(outline, line);
      const slant = Math.cos(bearing(from, to) - bearing(at(center), at(point)));
      return Math.abs(slant) < TANGENT_WITHIN ? { point, center, line } : [];
    }),
  );
}

/** Without overhangs, whose lengths go by the lettering. */
export function boundsOfOutline(outline: Outline): Box {
  return boundsOfFigure(figureOf(outline, 0));
}

export function renamedOutline({ points, lines, circles }: Outline, renaming: Renaming): Outline {
  const named = (name: string): string => renaming.get(name) ?? name;
  return {
    points: points.map((point) => ({ ...point, name: named(point.name) })),
    lines: lines.map((line) => ({ ...line, points: line.points.map(named) })),
    circles: circles.map(({ center, radius, points: on, parts }) => ({
      center: named(center),
      radius,
      points: on.map(named),
      parts: parts?.map(([from, to]) => [named(from), named(to)]),
    })),
  };
}

/** `move` must keep shapes and their sense, and multiply lengths by `zoom`. */
export function movedOutline(outline: Outline, move: (place: Position) => Position, zoom = 1): Outline {
  return {
    ...outline,
    points: outline.points.map((point) => ({ ...point, ...move(point) })),
    circles: outline.circles.map((circle) => ({ ...circle, radius: zoom * circle.radius })),
  };
}

/** Left and right change places. */
export function mirroredOutline(outline: Outline): Outline {
  return {
    ...outline,
    points: outline.points.map((point) => ({ ...point, x: -point.x })),
    circles: outline.circles.map((circle) => ({ ...circle, parts: circle.parts?.map(([from, to]) => [to, from]) })),
  };
}

export function figureOf(outline: Outline, em: number): Figure {
  const at = placesIn(outline);
  const lines = outline.lines.map((line) => strokesOf(line, at, em));
  const arcs = outline.circles.flatMap(({ center: name, radius, parts }) => {
    const center = at(name);
    if (!parts) return wholeCircle({ center, radius });
    return parts.map(([from, to]) => {
      const start = bearing(center, at(from));
      return { center, radius, start, sweep: sweep(start, bearing(center, at(to))) };
    });
  });
  return {
    points: outline.points,
    lines: lines.flatMap(({ strokes }) => strokes),
    arcs,
    namedLines: lines.flatMap(({ names }) => names),
  };
}

function strokesOf(
  { points, isDashed, ends }: OutlineLine,
  at: (name: string) => Position,
  em: number,
): { strokes: FigureLine[]; names: Figure['namedLines'] } {
  const places = points.map(at);
  const [first, last] = [places[0], places.at(-1)] as [Position, Position];
  const tips = [
    polar(first, ends[0].overhang * em, bearing(last, first)),
    polar(last, ends[1].overhang * em, bearing(first, last)),
  ] as const;
  // Neighbouring pieces of one kind make one stroke.
  const turning = [...isDashed.keys()].filter((piece) => piece === 0 || isDashed[piece] !== isDashed[piece - 1]);
  const stops = [tips[0], ...turning.slice(1).map((piece) => places[piece] as Position), tips[1]];
  const strokes = sidesOf(stops)
    .slice(0, -1)
    .map(
      ([from, to], index): FigureLine => ({
        from,
        to,
        isDashed: isDashed[turning[index] as number],
        arrowheads: [index === 0 && ends[0].hasArrowhead, index === turning.length - 1 && ends[1].hasArrowhead],
      }),
    );
  const names = ends.flatMap(({ name }, end) =>
    name ? { name, from: tips[end === 0 ? 1 : 0], to: tips[end === 0 ? 0 : 1] } : [],
  );
  return { strokes, names };
}
