import { pairsOf } from '../../common/lists.ts';
import { along, bearing, distance, distanceTo, type Position, polar, shareAlong } from '../../geometry/plane.ts';
import { centreOf, distanceToBox, heightOf, widthOf } from '../boxes.ts';
import type { TracedFigure } from '../figure/sketch.ts';
import type { ReadText } from '../reading.ts';
import type { Sign } from '../symbols.ts';
import { assign, type Option } from './assign.ts';
import type { Parts, Stretch } from './parts.ts';

/** Where arrows lead from the texts that have one. */
export function pointedPlaces(texts: readonly ReadText[], marks: readonly Sign[], em: number): Map<ReadText, Position> {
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
    const { box } = heads[index] as Sign;
    const heading = bearing(centreOf(choice.target.box), centreOf(box));
    places.set(choice.target, polar(centreOf(box), 0.1 * (widthOf(box) + heightOf(box)), heading));
  });
  return places;
}

/** A dimension line runs beside what it measures, with the text at its middle and a stop level with each end. */
export function dimensionOptions(
  text: ReadText,
  marks: readonly Sign[],
  sketch: TracedFigure,
  { stretches }: Parts,
  em: number,
): Option<Stretch>[] {
  const middle = centreOf(text.box);
  const stops = marks
    .filter(({ family }) => family === 'dimension' || family === 'head')
    .map(({ box }) => centreOf(box));
  // A stop on the way makes two dimension lines of it.
  const stopsWithin = (from: Position, to: Position): number =>
    stops.filter(
      (stop) => distanceTo({ from, to }, stop) < 0.3 * em && Math.min(distance(stop, from), distance(stop, to)) > em,
    ).length;
  const rulers = [
    ...pairsOf(stops).map(([from, to]) => ({ from, to, doubt: 3 * stopsWithin(from, to) })),
    ...stops.map((from) => ({ from, to: along({ from, to: middle }, 2), doubt: 3.5 })),
  ].flatMap((ruler) => {
    const length = distance(ruler.from, ruler.to);
    const aside = distanceToBox(text.box, along(ruler, shareAlong(ruler, middle))) / em;
    const cost =
      ruler.doubt + 4 * aside + (8 * Math.abs(shareAlong(ruler, middle) - 0.5) * length) / Math.max(length, 3 * em);
    return cost < 4 && length > 0.7 * em ? [{ ...ruler, length, cost }] : [];
  });
  if (rulers.length === 0) return [];
  const between = pairsOf(sketch.points).map(([from, to]): Option<Stretch> => {
    const drawn = stretches.find((each) => [from, to].every((end) => each.from === end || each.to === end));
    const costs = rulers.map((ruler) => {
      const [first, second] = [shareAlong(ruler, from), shareAlong(ruler, to)].sort((a, b) => a - b) as [
        number,
        number,
      ];
      const offEnds = ((Math.abs(first) + Math.abs(second - 1)) * ruler.length) / em;
      const slant = Math.abs(Math.sin(bearing(from, to) - bearing(ruler.from, ruler.to)));
      const away = distanceTo({ from, to }, middle) / em;
      return ruler.cost + 2 * offEnds + 12 * slant + 0.3 * away + (drawn ? 0 : 0.7) - 3.5;
    });
    return { target: drawn ?? { kind: 'stretch', from, to, inner: 0 }, cost: Math.min(...costs) };
  });
  const across = sketch.circles
    .filter(({ center }, _, all) => all.filter((other) => other.center === center).length === 1)
    .map((circle): Option<Stretch> => {
      const costs = rulers.map((ruler) => {
        const offEnds =
          Math.abs(shareAlong(ruler, circle.center) - 0.5) * ruler.length + Math.abs(ruler.length - 2 * circle.radius);
        return ruler.cost + (2 * offEnds + 0.3 * distanceTo(circle, middle)) / em - 2;
      });
      return {
        target: { kind: 'stretch', from: circle.center, to: circle.center, inner: 0, across: circle },
        cost: Math.min(...costs),
      };
    });
  return [...between, ...across];
}
