import { sidesOf } from '../../common/lists.ts';
import { inOurCircles } from '../../compare/align.ts';
import { boxAround } from '../../geometry/boxes.ts';
import { type Call, isCall, pointArgs, type Term } from '../../language/term.ts';
import { structureOf } from '../../vision/meaning/structure.ts';
import type { ReadPoint } from '../../vision/reading.ts';
import { type LaidFigure, LENIENCY } from './figure.ts';
import type { Ledger } from './ledger.ts';
import { isPlainPolygon } from './patterns.ts';

/** What lies on what in the picture, in the labels' names. */
export function drawnIncidences({ traced, labels }: LaidFigure): string[] {
  return inOurCircles(structureOf(traced).literals, labels).map(({ text }) => text);
}

/** Whether the ink bears out an incidence, or a mention of a figure that claims nothing of its measures. */
export function isDrawn(figure: LaidFigure, term: Call): boolean {
  const [first, second] = term.args;
  const corners = cornersOf(figure, term);
  switch (term.name) {
    case 'PointLiesOnLine':
    case 'PointLiesOnCircle':
      return liesOn(figure, first, second, true);
    case 'IntersectAt':
      return term.args.slice(0, -1).every((stroke) => liesOn(figure, term.args.at(-1), stroke, false));
    case 'Collinear':
      return (
        corners !== undefined &&
        figure.traced.lines.some(({ points }) => corners.every((point) => points.includes(point)))
      );
    case 'Concyclic':
      return (
        corners !== undefined &&
        figure.traced.circles.some(({ points }) => corners.every((point) => points.includes(point)))
      );
    case 'Point':
      return corners !== undefined;
    case 'Circle':
      return figure.traced.circles.some(({ center }) => center.name === first?.name);
    case 'Line':
    case 'Angle':
      return corners !== undefined && areStrokes(figure, sidesOf(corners).slice(0, -1));
    default:
      return (
        isPlainPolygon(term) && corners !== undefined && corners.length > 2 && areStrokes(figure, sidesOf(corners))
      );
  }
}

export function accountForIncidences(ledger: Ledger, figure: LaidFigure, drawn: readonly string[]): void {
  for (const fact of ledger.unsupported) if (isDrawn(figure, fact.term)) ledger.support(fact, 'drawn');
  for (const fact of ledger.factsOf(drawn).all) {
    if (ledger.ours.say(fact)) continue;
    const point = figure.point(fact.term.args[0]?.name) as ReadPoint;
    const boxes = [boxAround(point, figure.reach(0.3))];
    ledger.leaveOut({ kind: 'incidence', text: fact.text, origin: 'diagram', boxes });
  }
}

function cornersOf(figure: LaidFigure, term: Term | undefined): ReadPoint[] | undefined {
  const names = isCall(term) ? pointArgs(term) : null;
  const points = names?.flatMap((name) => figure.point(name) ?? []);
  return points?.length === names?.length ? points : undefined;
}

function areStrokes(figure: LaidFigure, sides: [ReadPoint, ReadPoint][]): boolean {
  return sides.every(([from, to]) => from !== to && figure.isStroke({ from, to }));
}

function liesOn(figure: LaidFigure, named: Term | undefined, stroke: Term | undefined, isInner: boolean): boolean {
  const point = figure.point(named?.name);
  if (!point || !isCall(stroke)) return false;
  if (stroke.name === 'Circle')
    return figure.traced.circles.some(
      (circle) =>
        circle.center.name === stroke.args[0]?.name &&
        (circle.points.includes(point) || figure.isOnRing(point, circle, LENIENCY)),
    );
  const [from, to] = (stroke.name === 'Line' && cornersOf(figure, stroke)) || [];
  if (!from || !to) return false;
  if (point === from || point === to) return !isInner;
  return (
    figure.isOnSegment(point, { from, to }, LENIENCY) &&
    areStrokes(figure, [
      [from, point],
      [point, to],
    ])
  );
}
