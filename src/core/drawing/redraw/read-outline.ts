import type { Account } from '../../audit/account/entries.ts';
import type { LaidFigure } from '../../audit/account/figure.ts';
import { leastBy, sidesOf } from '../../common/lists.ts';
import { distanceToBox } from '../../geometry/boxes.ts';
import { bearing, distanceTo } from '../../geometry/plane.ts';
import { pointsIn } from '../../language/rename.ts';
import {
  isLooseEnd,
  spanOf,
  type TracedCircle,
  type TracedFigure,
  type TracedLine,
} from '../../vision/figure/traced.ts';
import { nameLines } from '../../vision/meaning/names.ts';
import type { ReadPoint } from '../../vision/reading.ts';
import type { FigurePoint } from '../diagram.ts';
import { Inking } from './inking.ts';
import { endsOf, type LineEnd, type Outline, type OutlineLine, touchesIn } from './outline.ts';

/** Books put a dot on all their named points or on none. Crossing strokes can look like one, so most must have it. */
const DOTTED_SHARE = 0.6;
const HEADED_SHARE = 0.33;

/** The labels' figure as the page shows it. A centre among the question's points, `asked`, gets its name in any case. */
export function readOutline(figure: LaidFigure, { items }: Account, asked: readonly string[]): Outline {
  const inking = new Inking(figure);
  const lines = withLikeEnds(figure.traced, readLines(figure, inking));
  const circles = circlesIn(figure).map((circle) => ({
    center: circle.center.name,
    radius: circle.radius,
    points: circle.points.map(({ name }) => name),
    parts: inking.partsOf(circle),
  }));
  const names = new Set([
    ...items.filter(({ kind, status }) => kind === 'name' && status === 'used').map(({ content }) => content),
    ...circles.map(({ center }) => center).filter((name) => asked.includes(name)),
  ]);
  return withDottedTouches({ points: readPoints(figure.traced, names, lines, inking), lines, circles });
}

/** A tangent runs with its circle for a while, so only a dot or a further stroke shows the point where it touches. */
function withDottedTouches(outline: Outline): Outline {
  const touches = touchesIn(outline).map(({ point }) => point);
  const isHidden = (name: string): boolean =>
    touches.includes(name) && outline.lines.filter(({ points }) => points.includes(name)).length === 1;
  return {
    ...outline,
    points: outline.points.map((point) => ({ ...point, hasDot: point.hasDot || isHidden(point.name) })),
  };
}

function readPoints(
  traced: TracedFigure,
  names: ReadonlySet<string>,
  lines: readonly OutlineLine[],
  inking: Inking,
): FigurePoint[] {
  const named = traced.points.filter(({ name }) => names.has(name));
  const isLoneLine = lines.length === 1 && traced.circles.length === 0;
  const isDotted = isLoneLine || named.filter((point) => inking.hasDot(point)).length > DOTTED_SHARE * named.length;
  const hasDot = (point: ReadPoint): boolean => {
    const own = lines.filter(({ points }) => points.includes(point.name));
    if (traced.circles.some(({ center }) => center === point))
      return names.has(point.name) || (!point.implied && (own.length < 2 || inking.hasDot(point)));
    const strokes = own.length + traced.circles.filter(({ points }) => points.includes(point)).length;
    const isTip = own.some((line) => line.ends[endsOf(line).indexOf(point.name)]?.overhang === 0);
    // Nothing else would show where on its one stroke such a point is.
    const isHidden = strokes < 2 && !isTip;
    return names.has(point.name) ? isHidden || isDotted : isHidden && inking.hasDot(point);
  };
  return traced.points.map((point) => ({
    name: point.name,
    x: point.x,
    y: point.y,
    isNamed: names.has(point.name),
    hasDot: hasDot(point),
  }));
}

function readLines(figure: LaidFigure, inking: Inking): OutlineLine[] {
  const lineNames = lineNamesIn(figure);
  return figure.traced.lines.map((line) => {
    const { from, to } = spanOf(line);
    const endAt = (end: ReadPoint, other: ReadPoint): LineEnd => ({
      ...inking.endOf({ from: other, to: end }, isLooseEnd(figure.traced, end)),
      name: lineNames.find((each) => each.line === line && each.end === end)?.name,
    });
    const pieces = sidesOf(line.points).slice(0, -1);
    return {
      points: line.points.map(({ name }) => name),
      isDashed: pieces.map(([a, b]) => inking.isDashed({ from: a, to: b })),
      ends: [endAt(from, to), endAt(to, from)],
    };
  });
}

/** A book gives arrowheads to all its loose ends or to none, and a small one is easily missed. */
function withLikeEnds(traced: TracedFigure, lines: OutlineLine[]): OutlineLine[] {
  const isOpen = (line: OutlineLine, end: number): boolean => {
    const point = traced.points.find(({ name }) => name === endsOf(line)[end]) as ReadPoint;
    return (line.ends[end]?.overhang ?? 0) > 0 || (isLooseEnd(traced, point) && !point.printed);
  };
  const open = lines.flatMap((line) => line.ends.filter((_, end) => isOpen(line, end)));
  const haveHeads = open.filter(({ hasArrowhead }) => hasArrowhead).length >= HEADED_SHARE * open.length;
  return lines.map((line) => ({
    ...line,
    ends: line.ends.map((end) => ({ ...end, hasArrowhead: haveHeads && open.includes(end) })) as OutlineLine['ends'],
  }));
}

/** A scanned circle may miss a point that the labels put on it. */
function circlesIn({ traced, labels }: LaidFigure): TracedCircle[] {
  const stated = labels.literals.flatMap(({ text }) =>
    /^(?:PointLiesOnCircle|Is(?:Diameter|Chord)Of)/.test(text) ? [pointsIn(text)] : [],
  );
  return traced.circles.map((circle) => {
    const { center } = circle;
    const concentric = traced.circles.filter((other) => other.center === center);
    const isOn = (point: ReadPoint): boolean =>
      circle.points.includes(point) ||
      (stated.some((names) => names.at(-1) === center.name && names.slice(0, -1).includes(point.name)) &&
        leastBy(concentric, (each) => distanceTo(each, point)) === circle);
    return { ...circle, points: traced.points.filter(isOn).sort((a, b) => bearing(center, a) - bearing(center, b)) };
  });
}

function lineNamesIn({ traced, reading, page }: LaidFigure): { name: string; line: TracedLine; end: ReadPoint }[] {
  return (nameLines(traced, reading.texts, page.em) ?? []).flatMap(({ name, points }) => {
    const line = traced.lines.find((each) => each.points.map((point) => point.name).join() === points.join());
    const text = reading.texts.find((each) => each.kind === 'line' && each.text === name);
    const end = line && text && leastBy(Object.values(spanOf(line)), (point) => distanceToBox(text.box, point));
    return line && end ? { name, line, end } : [];
  });
}
