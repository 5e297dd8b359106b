import type { Account } from '../../audit/account/entries.ts';
import type { LaidFigure } from '../../audit/account/figure.ts';
import { leastBy, sidesOf } from '../../common/lists.ts';
import { distanceToBox } from '../../geometry/boxes.ts';
import { isLooseEnd, spanOf, type TracedFigure, type TracedLine } from '../../vision/figure/traced.ts';
import { nameLines } from '../../vision/meaning/names.ts';
import type { ReadPoint } from '../../vision/reading.ts';
import { Inking } from './inking.ts';
import { endsOf, type Outline, type OutlineLine } from './outline.ts';

/** Books put a dot on all their named points or on none. Crossing strokes can look like one, so most must have it. */
const DOTTED_SHARE = 0.6;
const HEADED_SHARE = 0.33;

/** The labels' figure as the page shows it. */
export function readOutline(figure: LaidFigure, { items }: Account): Outline {
  const { traced } = figure;
  const inking = new Inking(figure);
  const names = new Set(
    items.filter(({ kind, status }) => kind === 'name' && status === 'used').map(({ content }) => content),
  );
  const named = traced.points.filter(({ name }) => names.has(name));
  const isDotted = named.filter((point) => inking.hasDot(point)).length > DOTTED_SHARE * named.length;
  const hasDot = (point: ReadPoint): boolean => {
    const lines = traced.lines.filter(({ points }) => points.includes(point));
    const strokes = lines.length + traced.circles.filter(({ points }) => points.includes(point)).length;
    if (traced.circles.some(({ center }) => center === point))
      return !point.implied && (lines.length < 2 || inking.hasDot(point));
    // Nothing else would show where such a point is.
    const isHidden = strokes < 2 && !isLooseEnd(traced, point);
    return isHidden || (isDotted && names.has(point.name));
  };
  const lineNames = lineNamesIn(figure);
  return {
    points: traced.points.map((point) => {
      const { name, x, y } = point;
      return { name, x, y, isNamed: names.has(name), hasDot: hasDot(point) };
    }),
    lines: withLikeEnds(
      traced,
      traced.lines.map((line): OutlineLine => {
        const { from, to } = spanOf(line);
        const endAt = (end: ReadPoint, other: ReadPoint) => ({
          ...inking.endOf({ from: other, to: end }, isLooseEnd(traced, end)),
          name: lineNames.find((each) => each.line === line && each.end === end)?.name,
        });
        return {
          points: line.points.map(({ name }) => name),
          isDashed: sidesOf(line.points)
            .slice(0, -1)
            .map(([a, b]) => inking.isDashed({ from: a, to: b })),
          ends: [endAt(from, to), endAt(to, from)],
        };
      }),
    ),
    circles: traced.circles.map((circle) => ({
      center: circle.center.name,
      radius: circle.radius,
      points: circle.points.map(({ name }) => name),
      parts: inking.partsOf(circle),
    })),
  };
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

function lineNamesIn({ traced, reading, page }: LaidFigure): { name: string; line: TracedLine; end: ReadPoint }[] {
  return (nameLines(traced, reading.texts, page.em) ?? []).flatMap(({ name, points }) => {
    const line = traced.lines.find((each) => each.points.map((point) => point.name).join() === points.join());
    const text = reading.texts.find((each) => each.kind === 'line' && each.text === name);
    const end = line && text && leastBy(Object.values(spanOf(line)), (point) => distanceToBox(text.box, point));
    return line && end ? { name, line, end } : [];
  });
}
