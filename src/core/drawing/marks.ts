import { leastBy } from '../common/lists.ts';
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
import { angleArcs, arcsFit, type MarkedAngle } from './angle-arcs.ts';
import type { Angle, Diagram, Mark, Part } from './diagram.ts';
import { isWithin, middleBearing, ON_STROKE, raysAt, SAME_BEARING, shorterArm, turnBetween } from './figure.ts';
import { arrowhead, arrowheadLength, crossStroke, type Stroke } from './strokes.ts';

/** In ems. */
const SQUARE = { side: 0.6, least: 0.4 };
const TICK = { half: 0.32, spacing: 0.22 };
/** In ems: enough room from points, crossings and other marks. An arrow leaves room for the texts of angles. */
const ROOM = { tick: 1.1, arrow: 2.6 };
/** Where along its part a tick or an arrow may stand, the best first. */
const TICK_SHARES = [0.5, 0.44, 0.56, 0.38, 0.62];
const ARROW_SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.12, 0.88];

export interface DrawnMarks {
  strokes: Stroke[];
  /** The angles that have arcs. */
  angles: MarkedAngle[];
  /** False if the figure is too small for its angles' arcs. */
  fits: boolean;
}

/** Right angles, the arcs of angles, ticks and parallel arrows. */
export function drawMarks(diagram: Diagram, em: number): DrawnMarks {
  const { marks } = diagram;
  const { strokes, angles } = angleArcs(diagram, em);
  for (const mark of marks) if (mark.kind === 'right-angle') strokes.push(square(mark, diagram, em));

  const taken: Position[] = [...diagram.points];
  const roomiest = (places: Position[], room: number): number => {
    const roomAt = (place: Position): number => {
      const crossing = diagram.lines.map((line) => distanceTo(line, place)).filter((away) => away > ON_STROKE);
      return Math.min(room * em, ...taken.map((other) => distance(other, place)), ...crossing.map((away) => 2 * away));
    };
    const best = leastBy(places, (place) => -roomAt(place)) as Position;
    taken.push(best);
    return places.indexOf(best);
  };
  const ticked = marks.flatMap((mark) =>
    mark.kind === 'equal' && mark.parts[0]?.kind !== 'angle' ? [mark.parts] : [],
  );
  for (const [index, parts] of ticked.entries())
    for (const part of parts) {
      const spots = TICK_SHARES.flatMap((share) => spotOn(part, share));
      const spot =
        spots[
          roomiest(
            spots.map(({ place }) => place),
            ROOM.tick,
          )
        ];
      if (spot) strokes.push(...ticks(spot, index + 1, em));
    }
  for (const [index, { lines }] of marks.filter((mark) => mark.kind === 'parallel').entries())
    for (const line of lines) {
      const places = ARROW_SHARES.map((share) => along(line, share));
      const place = places[roomiest(places, ROOM.arrow)] as Position;
      strokes.push(...arrows({ place, heading: forwardOf(lines[0] as Segment) }, index + 1, em));
    }
  return { strokes, angles, fits: arcsFit(angles, diagram, em) };
}

interface Spot {
  place: Position;
  heading: number;
}

function spotOn(part: Part, share: number): Spot[] {
  if (part.kind === 'segment') return [{ place: along(part, share), heading: bearing(part.from, part.to) }];
  if (part.kind !== 'arc') return [];
  const angle = part.start + share * part.sweep;
  return [{ place: polar(part.center, part.radius, angle), heading: angle + Math.PI / 2 }];
}

function ticks({ place, heading }: Spot, count: number, em: number): Stroke[] {
  return Array.from({ length: count }, (_, index) =>
    crossStroke(polar(place, (index - (count - 1) / 2) * TICK.spacing * em, heading), heading, TICK.half * em, 'mark'),
  );
}

function arrows({ place, heading }: Spot, count: number, em: number): Stroke[] {
  const length = arrowheadLength('mark', em);
  return Array.from({ length: count }, (_, index) => {
    const to = polar(place, (index + 1 - count / 2) * length, heading);
    return arrowhead({ from: polar(to, -length, heading), to }, 'mark', em);
  });
}

/** Arrows point to the right, or upwards on a steep line. */
function forwardOf({ from, to }: Segment): number {
  const heading = bearing(from, to);
  return turnBetween(heading, -40 * DEGREE) < Math.PI / 2 ? heading : heading + Math.PI;
}

/** In the given corner, unless another corner of the same two lines is free of the rays and texts that this one has. */
function square({ vertex, sides }: Extract<Mark, { kind: 'right-angle' }>, diagram: Diagram, em: number): Stroke {
  const rays = raysAt(diagram, vertex);
  const ways = (side: number): number[] => [
    side,
    ...rays.filter((ray) => turnBetween(ray, side + Math.PI) < SAME_BEARING),
  ];
  const labelled = [
    ...diagram.texts.map(({ part }) => part),
    ...diagram.marks.flatMap((mark) => (mark.kind === 'equal' ? mark.parts : [])),
  ].flatMap((part) => (part.kind === 'angle' && distance(part.vertex, vertex) < ON_STROKE ? middleBearing(part) : []));
  const corners = ways(sides[0]).flatMap((a) =>
    ways(sides[1]).map((b): Angle => ({ vertex, start: sweep(a, b) < Math.PI ? a : b, sweep: Math.PI / 2 })),
  );
  const sideOf = (corner: Angle): number =>
    Math.max(SQUARE.least * em, Math.min(SQUARE.side * em, shorterArm(diagram, corner) / 3));
  const corner = leastBy(
    corners,
    (each) => [...rays, ...labelled].filter((angle) => isWithin(each, angle)).length - sideOf(each) / em,
  ) as Angle;
  const side = sideOf(corner);
  const first = polar(vertex, side, corner.start);
  const across = corner.start + Math.PI / 2;
  return { path: [first, polar(first, side, across), polar(vertex, side, across)], role: 'mark' };
}
