import { only, pairsOf } from '../../common/lists.ts';
import { bearing, type Segment, sineBetween, sweep } from '../../geometry/plane.ts';
import type { TracedCircle, TracedFigure, TracedLine } from '../figure/traced.ts';
import { spanOf } from '../figure/traced.ts';
import type { ReadPoint } from '../reading.ts';

interface Divisible {
  /** How many points lie inside a segment or an arc, or how many rays inside an angle. */
  inner: number;
}

export interface SegmentPart extends Divisible, Segment {
  kind: 'segment';
  from: ReadPoint;
  to: ReadPoint;
  line?: TracedLine;
  /** The circle that it spans, where a dimension line gives a diameter that is not drawn. */
  across?: TracedCircle;
}

/** Runs clockwise from the bearing `start`. */
interface Sweep extends Divisible {
  from: ReadPoint;
  to: ReadPoint;
  start: number;
  sweep: number;
}

export interface AnglePart extends Sweep {
  kind: 'angle';
  vertex: ReadPoint;
}

export interface ArcPart extends Sweep {
  kind: 'arc';
  circle: TracedCircle;
}

export type Part = SegmentPart | AnglePart | ArcPart;

/** The segments, angles and arcs that a text or a mark may speak of. */
export interface Parts {
  segments: SegmentPart[];
  angles: AnglePart[];
  /** Angles of more than 180° that no ray divides. */
  reflexAngles: AnglePart[];
  arcs: ArcPart[];
}

/** The sine of 3°. */
const SINE_OF_TOLERANCE = 0.052;
/** Two rays that are within about 3° of a straight line make no angle. */
const NEARLY_STRAIGHT = Math.PI - 0.06;

export function partsOf(traced: TracedFigure): Parts {
  const all = traced.points.flatMap((vertex) => anglesAt(vertex, traced.lines));
  return {
    segments: traced.lines.flatMap((line) =>
      pairsOf(line.points).map(([from, to]): SegmentPart => {
        const between = line.points.slice(line.points.indexOf(from) + 1, line.points.indexOf(to));
        return {
          kind: 'segment',
          from,
          to,
          line,
          inner: between.filter((point) => !isOnlyCrossing(traced, point) && !isFootOfHeight(traced, point)).length,
        };
      }),
    ),
    angles: all.filter((turn) => turn.sweep < NEARLY_STRAIGHT),
    reflexAngles: all.filter((turn) => turn.sweep > 2 * Math.PI - NEARLY_STRAIGHT && turn.inner === 0),
    arcs: traced.circles.flatMap((circle) =>
      sweepsAround(circle.center, circle.points)
        .filter(({ start, sweep }) => circle.isDrawnAt(start + sweep / 2))
        .map((turn): ArcPart => ({ ...turn, kind: 'arc', circle })),
    ),
  };
}

/** Whether a polygon's radius merely crosses its inscribed circle here. Its label is then for the whole radius. */
export function isOnlyCrossing({ lines, circles }: TracedFigure, point: ReadPoint): boolean {
  const linesAt = (at: ReadPoint): TracedLine[] => lines.filter(({ points }) => points.includes(at));
  const [start, middle, end, more] = only(linesAt(point))?.points ?? [];
  const circle = circles.find(({ points, center }) => points.includes(point) && (center === start || center === end));
  return (
    !point.printed &&
    middle === point &&
    !more &&
    circle !== undefined &&
    linesAt((circle.center === start ? end : start) as ReadPoint).length > 2
  );
}

/** Whether a parallelogram's or trapezoid's height meets its base here. A label nearby is mostly for the whole base. */
export function isFootOfHeight({ lines }: TracedFigure, point: ReadPoint): boolean {
  const own = lines.filter(({ points }) => points.includes(point));
  const isEnd = ({ points }: TracedLine): boolean => points[0] === point || points.at(-1) === point;
  const [height, base] = [own.find(isEnd), own.find((line) => !isEnd(line))];
  if (point.printed || own.length !== 2 || !height || !base) return false;
  const heading = (line: TracedLine): number => bearing(spanOf(line).from, spanOf(line).to);
  const meetsHeight = (line: TracedLine): boolean =>
    line !== base && line.points.some((each) => height.points.includes(each));
  return (
    Math.abs(Math.cos(heading(height) - heading(base))) < SINE_OF_TOLERANCE &&
    lines.some((line) => meetsHeight(line) && sineBetween(spanOf(line), spanOf(base)) < SINE_OF_TOLERANCE)
  );
}

function anglesAt(vertex: ReadPoint, lines: readonly TracedLine[]): AnglePart[] {
  const rays = lines.flatMap(({ points }) => {
    const at = points.indexOf(vertex);
    const ways = at < 0 ? [] : [points.slice(0, at).reverse(), points.slice(at + 1)];
    return ways.flatMap((way) => way.find((point) => point.printed) ?? way[0] ?? []);
  });
  rays.sort((a, b) => bearing(vertex, a) - bearing(vertex, b));
  return sweepsAround(vertex, rays).map((turn) => ({ ...turn, kind: 'angle', vertex }));
}

function sweepsAround(centre: ReadPoint, clockwise: readonly ReadPoint[]): Sweep[] {
  return clockwise.flatMap((from, index) =>
    [...clockwise.slice(index + 1), ...clockwise.slice(0, index)].map((to, inner) => {
      const start = bearing(centre, from);
      return { from, to, inner, start, sweep: sweep(start, bearing(centre, to)) };
    }),
  );
}

/** How far a bearing is from the middle of an angle or an arc, in radians. */
export function offMiddle({ start, sweep: whole }: Sweep, angle: number): number {
  const turn = sweep(start + whole / 2, angle);
  return Math.min(turn, 2 * Math.PI - turn);
}

export function lineTerm({ from, to }: { from: ReadPoint; to: ReadPoint }): string {
  return `Line(${[from.name, to.name].sort().join(', ')})`;
}

export function measureTerm(part: Part, as: 'LengthOf' | 'MeasureOf', major = false): string {
  if (part.kind === 'segment' && part.across) return `DiameterOf(Circle(${part.across.center.name}))`;
  if (part.kind === 'segment') return `LengthOf(${lineTerm(part)})`;
  if (part.kind === 'angle') {
    const angle = `Angle(${part.from.name}, ${part.vertex.name}, ${part.to.name})`;
    return `MeasureOf(${part.sweep > Math.PI ? `Reflex(${angle})` : angle})`;
  }
  const arc = `Arc(${part.from.name}, ${part.to.name})`;
  return `${as}(${major ? `Major(${arc})` : arc})`;
}
