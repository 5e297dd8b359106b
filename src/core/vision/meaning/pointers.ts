import { type Pair, pairsOf } from '../../common/lists.ts';
import { centreOf, distanceToBox, heightOf, widthOf } from '../../geometry/boxes.ts';
import {
  along,
  bearing,
  distance,
  distanceTo,
  footOn,
  type Position,
  polar,
  shareAlong,
  sineBetween,
} from '../../geometry/plane.ts';
import type { TracedFigure } from '../figure/traced.ts';
import type { ReadText } from '../reading.ts';
import type { DetectedSymbol } from '../symbols.ts';
import { assign, type Option } from './assign.ts';
import type { Parts, SegmentPart } from './parts.ts';

/** Where arrows lead from the texts that have one. */
export function pointedPlaces(
  texts: readonly ReadText[],
  marks: readonly DetectedSymbol[],
  em: number,
): Map<ReadText, Position> {
  const heads = marks.filter(({ family }) => family === 'head');
  const shafts = marks.filter(({ family }) => family === 'arrow');
  const options = heads.map((head) =>
    texts.map((text) => {
      const tip = centreOf(head.box);
      const byShaft = shafts.map(({ box }) => {
        const tail = along({ from: tip, to: centreOf(box) }, 2);
        const tails = [tail, { x: tail.x, y: centreOf(box).y }, { x: centreOf(box).x, y: tail.y }];
        const gap = Math.min(...tails.map((end, index) => distanceToBox(text.box, end) + (index ? 0.3 * em : 0)));
        return (4 * gap + 8 * distanceToBox(box, tip)) / em;
      });
      const bare = 2.5 + distanceToBox(text.box, tip) / em;
      return { target: text, cost: Math.min(bare, ...byShaft) + 3 * (1 - head.confidence) };
    }),
  );
  const places = new Map<ReadText, Position>();
  assign(options, 6).forEach((choice, index) => {
    if (!choice) return;
    const { box } = heads[index] as DetectedSymbol;
    const heading = bearing(centreOf(choice.target.box), centreOf(box));
    places.set(choice.target, polar(centreOf(box), 0.1 * (widthOf(box) + heightOf(box)), heading));
  });
  return places;
}

/** A dimension line runs beside what it measures, with the text at its middle and a stop level with each end. */
export function dimensionOptions(
  text: ReadText,
  marks: readonly DetectedSymbol[],
  traced: TracedFigure,
  { segments }: Parts,
  em: number,
): Option<SegmentPart>[] {
  const middle = centreOf(text.box);
  const stops = marks
    .filter(({ family }) => family === 'dimension' || family === 'head')
    .map(({ box }) => centreOf(box));
  // A further stop between two others divides the line, so those two are unlikely to be a pair.
  const stopsWithin = (from: Position, to: Position): number =>
    stops.filter(
      (stop) => distanceTo({ from, to }, stop) < 0.3 * em && Math.min(distance(stop, from), distance(stop, to)) > em,
    ).length;
  const dimensionLines = [
    ...pairsOf(stops).map(([from, to]) => ({ from, to, doubt: 3 * stopsWithin(from, to) })),
    ...stops.map((from) => ({ from, to: along({ from, to: middle }, 2), doubt: 3.5 })),
  ].flatMap((dimension) => {
    const length = distance(dimension.from, dimension.to);
    const aside = distanceToBox(text.box, footOn(dimension, middle)) / em;
    const cost =
      dimension.doubt +
      4 * aside +
      (8 * Math.abs(shareAlong(dimension, middle) - 0.5) * length) / Math.max(length, 3 * em);
    return cost < 4 && length > 0.7 * em ? [{ ...dimension, length, cost }] : [];
  });
  if (dimensionLines.length === 0) return [];
  const between = pairsOf(traced.points).map(([from, to]): Option<SegmentPart> => {
    const drawn = segments.find((each) => [from, to].every((end) => each.from === end || each.to === end));
    const costs = dimensionLines.map((dimension) => {
      const [first, second] = [shareAlong(dimension, from), shareAlong(dimension, to)].sort((a, b) => a - b) as Pair;
      const offEnds = ((Math.abs(first) + Math.abs(second - 1)) * dimension.length) / em;
      const slant = sineBetween({ from, to }, dimension);
      const away = distanceTo({ from, to }, middle) / em;
      return dimension.cost + 2 * offEnds + 12 * slant + 0.3 * away + (drawn ? 0 : 0.7) - 3.5;
    });
    return { target: drawn ?? { kind: 'segment', from, to, inner: 0 }, cost: Math.min(...costs) };
  });
  const across = traced.circles
    .filter(({ center }, _, all) => all.filter((other) => other.center === center).length === 1)
    .map((circle): Option<SegmentPart> => {
      const costs = dimensionLines.map((dimension) => {
        const offEnds =
          Math.abs(shareAlong(dimension, circle.center) - 0.5) * dimension.length +
          Math.abs(dimension.length - 2 * circle.radius);
        return dimension.cost + (2 * offEnds + 0.3 * distanceTo(circle, middle)) / em - 2;
      });
      return {
        target: { kind: 'segment', from: circle.center, to: circle.center, inner: 0, across: circle },
        cost: Math.min(...costs),
      };
    });
  return [...between, ...across];
}
