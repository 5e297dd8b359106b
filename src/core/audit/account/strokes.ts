import { pairsOf } from '../../common/lists.ts';
import { type Box, boundsOf, centreOf, distanceToBox, heightOf, padded, widthOf } from '../../geometry/boxes.ts';
import { drawingOf } from '../../geometry/drawing.ts';
import { distance, distanceTo, footOn, type Position, type Segment } from '../../geometry/plane.ts';
import { spanOf } from '../../vision/figure/traced.ts';
import { asFormalization } from '../../vision/reading.ts';
import type { LaidFigure } from './figure.ts';
import type { Ledger } from './ledger.ts';

/** In heights of a line of text: how far from a stroke, a dot or a symbol its own ink reaches. */
const REACH = { stroke: 0.22, dot: 0.35, symbol: 0.15 };
/** In heights of a line of text. Anything smaller is a speck. */
const LEAST_EXTENT = 0.6;
/** In cells. Dashes that are this near to each other are one stroke. */
const JOINING_REACH = 3;
const LEAST_CELLS_OF_TEXT = 3;

/** The ink that is not on the labels' lines, circles and points. */
export class LooseInk {
  readonly places: Position[];

  constructor(figure: LaidFigure) {
    const { points, lines, circles } = figure.traced;
    const [nearStroke, nearDot] = [figure.reach(REACH.stroke), figure.reach(REACH.dot)];
    const spans = lines.map(spanOf);
    const seen = drawingOf(asFormalization(figure.reading)).circles;
    // A centre is often drawn a little off, so the circle is taken where the parser sees it.
    const rings = [...circles, ...seen.filter((ring) => circles.some(({ radius }) => radius === ring.radius))];
    this.places = figure.ink.places.filter(
      (place) =>
        !spans.some((span) => distanceTo(span, place) <= nearStroke) &&
        !rings.some((ring) => distanceTo(ring, place) <= nearStroke) &&
        !points.some((point) => distance(point, place) <= nearDot),
    );
  }

  /** False for a text that the parser saw in the strokes themselves. */
  isIn(box: Box): boolean {
    return this.places.filter((place) => distanceToBox(box, place) === 0).length >= LEAST_CELLS_OF_TEXT;
  }
}

/** Each stroke of the labels must be drawn, and all ink must belong to a stroke, a text, a mark or an arrow. */
export function accountForStrokes(ledger: Ledger, figure: LaidFigure, loose: LooseInk): void {
  const { traced, page } = figure;
  for (const line of traced.lines) {
    const { from, to } = spanOf(line);
    ledger.item('stroke', `line ${from.name}${to.name}`, 'used', { boxes: [boundsOf([from, to])] });
  }
  for (const { center, radius } of traced.circles)
    ledger.item('stroke', `circle ${center.name}`, 'used', { boxes: [padded(boundsOf([center]), radius)] });
  for (const erase of figure.undrawnLines) {
    const more = { points: erase, edits: [{ kind: 'erase' as const, erase }] };
    ledger.gap('undrawn', `The diagram has no line ${erase.join('')}.`, more);
  }
  for (const centre of figure.undrawnCircles)
    ledger.gap('undrawn', `The diagram has no circle about ${centre}.`, { points: [centre] });

  for (const places of strokesAmong(figure, unexplained(figure, loose))) {
    const box = boundsOf(places);
    if (Math.max(widthOf(box), heightOf(box)) < LEAST_EXTENT * page.em) continue;
    ledger.item('stroke', 'ink', 'unaccounted', { boxes: [box] });
    ledger.gap('stroke', 'No line, circle, text or mark explains this ink.', { boxes: [box] });
  }
}

function unexplained(figure: LaidFigure, loose: LooseInk): Position[] {
  const { traced, page, reading } = figure;
  const nearStroke = figure.reach(REACH.stroke);
  const boxes = [...reading.texts, ...page.marks].map(({ box }) => padded(box, figure.reach(REACH.symbol)));
  const spans = traced.lines.map(spanOf);
  const dimensions = dimensionLines(figure);
  return loose.places.filter(
    (place) =>
      !boxes.some((box) => distanceToBox(box, place) === 0) &&
      // A line may run on beyond its last keypoint.
      !spans.some((span) => distance(footOn(span, place), place) <= nearStroke) &&
      !dimensions.some((line) => distanceTo(line, place) <= nearStroke),
  );
}

/** The strokes from an arrowhead or a dimension line's stop to another, or to a text. */
function dimensionLines(figure: LaidFigure): Segment[] {
  const { page, reading } = figure;
  const stops = page.marks
    .filter(({ family }) => family === 'head' || family === 'dimension')
    .map(({ box }) => centreOf(box));
  const toTexts = stops.flatMap((from) => reading.texts.map(({ box }) => ({ from, to: centreOf(box) })));
  return [...pairsOf(stops).map(([from, to]) => ({ from, to })), ...toTexts].filter((line) => figure.isStroke(line));
}

/** Groups the places that touch or nearly touch. */
function strokesAmong({ ink }: LaidFigure, places: readonly Position[]): Position[][] {
  const left = new Map(places.map((place) => [ink.indexOf(place), place]));
  const strokes: Position[][] = [];
  for (const [first, place] of left) {
    const stroke = [place];
    left.delete(first);
    for (const member of stroke)
      for (const index of ink.around(ink.indexOf(member), JOINING_REACH)) {
        const next = left.get(index);
        if (next && left.delete(index)) stroke.push(next);
      }
    strokes.push(stroke);
  }
  return strokes;
}
