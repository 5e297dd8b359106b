import { only, pairsOf } from '../../common/lists.ts';
import { bearing, type Segment, sweep } from '../../geometry/plane.ts';
import type { SketchCircle, SketchLine, TracedFigure } from '../figure/sketch.ts';
import { spanOf } from '../figure/sketch.ts';
import type { ReadPoint } from '../reading.ts';

interface Part {
  /** Points inside a segment or arc, or rays inside an angle. */
  inner: number;
}

export interface Stretch extends Part, Segment {
  kind: 'stretch';
  from: ReadPoint;
  to: ReadPoint;
  line?: SketchLine;
  /** The circle that it spans, where a dimension line gives a diameter that is not drawn. */
  across?: SketchCircle;
}

/** Runs clockwise from the bearing `start`. */
interface Turn extends Part {
  from: ReadPoint;
  to: ReadPoint;
  start: number;
  sweep: number;
}

export interface Wedge extends Turn {
  kind: 'wedge';
  vertex: ReadPoint;
}

export interface Bow extends Turn {
  kind: 'bow';
  circle: SketchCircle;
}

/** The segments, angles and arcs that a text or a mark may speak of. */
export interface Parts {
  stretches: Stretch[];
  wedges: Wedge[];
  /** Angles of more than 180° that no ray divides. */
  reflexes: Wedge[];
  bows: Bow[];
}

/** The sine of 3°. */
const SQUARE = 0.052;
const NEARLY_STRAIGHT = Math.PI - 0.06;

export function partsOf(sketch: TracedFigure): Parts {
  const angles = sketch.points.flatMap((vertex) => wedgesAt(vertex, sketch.lines));
  return {
    stretches: sketch.lines.flatMap((line) =>
      pairsOf(line.points).map(([from, to]): Stretch => {
        const between = line.points.slice(line.points.indexOf(from) + 1, line.points.indexOf(to));
        return {
          kind: 'stretch',
          from,
          to,
          line,
          inner: between.filter((point) => !isOnlyCrossing(sketch, point) && !isFootOfHeight(sketch, point)).length,
        };
      }),
    ),
    wedges: angles.filter((turn) => turn.sweep < NEARLY_STRAIGHT),
    reflexes: angles.filter((turn) => turn.sweep > 2 * Math.PI - NEARLY_STRAIGHT && turn.inner === 0),
    bows: sketch.circles.flatMap((circle) =>
      turnsAround(circle.center, circle.points)
        .filter(({ start, sweep }) => circle.isDrawnAt(start + sweep / 2))
        .map((turn): Bow => ({ ...turn, kind: 'bow', circle })),
    ),
  };
}

/** Where a polygon's radius crosses its inscribed circle. The radius's label is not meant for either piece. */
export function isOnlyCrossing({ lines, circles }: TracedFigure, point: ReadPoint): boolean {
  const linesAt = (at: ReadPoint): SketchLine[] => lines.filter(({ points }) => points.includes(at));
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

/** Where the height of a parallelogram or a trapezoid meets its base. A label there is mostly for the whole base. */
export function isFootOfHeight({ lines }: TracedFigure, point: ReadPoint): boolean {
  const own = lines.filter(({ points }) => points.includes(point));
  const isEnd = ({ points }: SketchLine): boolean => points[0] === point || points.at(-1) === point;
  const [height, base] = [own.find(isEnd), own.find((line) => !isEnd(line))];
  if (point.printed || own.length !== 2 || !height || !base) return false;
  const heading = (line: SketchLine): number => bearing(spanOf(line).from, spanOf(line).to);
  const meetsHeight = (line: SketchLine): boolean =>
    line !== base && line.points.some((each) => height.points.includes(each));
  return (
    Math.abs(Math.cos(heading(height) - heading(base))) < SQUARE &&
    lines.some((line) => meetsHeight(line) && Math.abs(Math.sin(heading(line) - heading(base))) < SQUARE)
  );
}

function wedgesAt(vertex: ReadPoint, lines: readonly SketchLine[]): Wedge[] {
  const rays = lines.flatMap(({ points }) => {
    const at = points.indexOf(vertex);
    const ways = at < 0 ? [] : [points.slice(0, at).reverse(), points.slice(at + 1)];
    return ways.flatMap((way) => way.find((point) => point.printed) ?? way[0] ?? []);
  });
  rays.sort((a, b) => bearing(vertex, a) - bearing(vertex, b));
  return turnsAround(vertex, rays).map((turn) => ({ ...turn, kind: 'wedge', vertex }));
}

function turnsAround(centre: ReadPoint, clockwise: readonly ReadPoint[]): Turn[] {
  return clockwise.flatMap((from, index) =>
    [...clockwise.slice(index + 1), ...clockwise.slice(0, index)].map((to, inner) => {
      const start = bearing(centre, from);
      return { from, to, inner, start, sweep: sweep(start, bearing(centre, to)) };
    }),
  );
}

/** How far a bearing is from the middle of a turn, in radians. */
export function offMiddle({ start, sweep: whole }: Turn, angle: number): number {
  const turn = sweep(start + whole / 2, angle);
  return Math.min(turn, 2 * Math.PI - turn);
}

export function lineTerm({ from, to }: { from: ReadPoint; to: ReadPoint }): string {
  return `Line(${[from.name, to.name].sort().join(', ')})`;
}

export function measureTerm(part: Stretch | Wedge | Bow, as: 'LengthOf' | 'MeasureOf', major = false): string {
  if (part.kind === 'stretch' && part.across) return `DiameterOf(Circle(${part.across.center.name}))`;
  if (part.kind === 'stretch') return `LengthOf(${lineTerm(part)})`;
  if (part.kind === 'wedge') {
    const angle = `Angle(${part.from.name}, ${part.vertex.name}, ${part.to.name})`;
    return `MeasureOf(${part.sweep > Math.PI ? `Reflex(${angle})` : angle})`;
  }
  const arc = `Arc(${part.from.name}, ${part.to.name})`;
  return `${as}(${major ? `Major(${arc})` : arc})`;
}
