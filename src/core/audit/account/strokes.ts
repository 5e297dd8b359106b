import { pairsOf } from '../../common/lists.ts';
import { inOurCircles } from '../../compare/align.ts';
import { figureDifferences, neededEdits } from '../../compare/differences.ts';
import type { Edit } from '../../editing/edits.ts';
import {
  type Box,
  boundsOf,
  boxAround,
  centreOf,
  distanceToBox,
  heightOf,
  padded,
  widthOf,
} from '../../geometry/boxes.ts';
import { drawingOf } from '../../geometry/drawing.ts';
import {
  along,
  bearing,
  distance,
  distanceTo,
  footOn,
  type Position,
  polar,
  type Ring,
  type Segment,
} from '../../geometry/plane.ts';
import { type Face, facesOf, holds as isInside } from '../../regions/faces.ts';
import { tinted } from '../../regions/shapes.ts';
import { isLooseEnd, spanOf } from '../../vision/figure/traced.ts';
import { asFormalization, type Rated } from '../../vision/reading.ts';
import type { Gap } from './entries.ts';
import type { LaidFigure } from './figure.ts';
import type { Ledger } from './ledger.ts';

/** In heights of a line of text: how far from a stroke, a dot or a symbol its own ink reaches. */
const REACH = { stroke: 0.22, dot: 0.35, symbol: 0.15, dimensionLine: 0.4 };
/** In heights of a line of text. Anything smaller is a speck. */
const LEAST_EXTENT = 0.45;
/** In heights of a line of text: so much ink must lie on a stroke that the parser sees, for that to be its cause. */
const LEAST_LENGTH = 0.6;
/** In cells. Dashes that are this near to each other are one stroke. */
const JOINING_REACH = 3;
const LEAST_CELLS = 3;
/** In heights of a line of text: the size of the arrowhead that may end a ray. */
const ARROWHEAD = { length: 1, wing: 0.45 };
/** As a share of the radius. A circle in a scan is seldom quite round. */
const OUT_OF_ROUND = 0.025;
/** In heights of a line of text: how long the stroke from a dimension line to what it measures may be. */
const LONGEST_EXTENSION = 4;

/** The ink that is not on the labels' lines, circles and points. */
export class LooseInk {
  readonly places: Position[];

  constructor(figure: LaidFigure) {
    const { points, lines, circles } = figure.traced;
    const [nearStroke, nearDot] = [figure.reach(REACH.stroke), figure.reach(REACH.dot)];
    const spans = lines.map(spanOf);
    // A centre is often drawn a little off, so the circle is taken where the parser sees it.
    const rings = [...circles, ...figure.rings.filter((ring) => circles.some(({ radius }) => radius === ring.radius))];
    const tests = [
      ...spans.map((span) => isNear(span, nearStroke)),
      ...rings.map((ring) => isNear(ring, nearStroke + OUT_OF_ROUND * ring.radius)),
      ...points.map((center) => isNear({ center, radius: 0 }, nearDot)),
    ];
    this.places = tests.reduce((left, test) => left.filter((place) => !test(place)), figure.ink.places);
  }

  /** False for a text that the parser saw in the strokes themselves. */
  isIn(box: Box): boolean {
    return this.places.filter((place) => distanceToBox(box, place) === 0).length >= LEAST_CELLS;
  }
}

/** A test that runs for every inked cell, so it first rules out by the stroke's box. */
function isNear(curve: Segment | Ring, reach: number): (place: Position) => boolean {
  const { left, top, right, bottom } =
    'from' in curve ? padded(boundsOf([curve.from, curve.to]), reach) : boxAround(curve.center, curve.radius + reach);
  return (place) =>
    place.x >= left && place.x <= right && place.y >= top && place.y <= bottom && distanceTo(curve, place) <= reach;
}

/** Each stroke of the labels must be drawn, and all ink must belong to a stroke, a text, a mark or an arrow. */
export function accountForStrokes(ledger: Ledger, figure: LaidFigure, loose: LooseInk): void {
  const { traced, page } = figure;
  for (const line of traced.lines) {
    const { from, to } = spanOf(line);
    ledger.item('stroke', `line ${from.name}${to.name}`, 'used', { boxes: [boundsOf([from, to])] });
  }
  for (const { center, radius } of traced.circles)
    ledger.item('stroke', `circle ${center.name}`, 'used', { boxes: [boxAround(center, radius)] });
  for (const erase of figure.undrawnLines) {
    const more = { points: erase, edits: [{ kind: 'erase' as const, erase }] };
    ledger.gap('undrawn', `The diagram has no line ${erase.join('')}.`, more);
  }
  for (const centre of figure.undrawnCircles)
    ledger.gap('undrawn', `The diagram has no circle about ${centre}.`, { points: [centre] });

  const blots = strokesAmong(figure, unexplained(figure, loose)).filter((places) => {
    const box = boundsOf(places);
    return places.length >= LEAST_CELLS && Math.max(widthOf(box), heightOf(box)) >= LEAST_EXTENT * page.em;
  });
  if (blots.length === 0) return;
  const lacking = lackingStrokes(figure);
  const reach = figure.reach(REACH.stroke);
  const isOn = (places: readonly Position[], { curve }: LackingStroke): boolean =>
    places.filter((place) => distanceTo(curve, place) <= reach).length * figure.ink.cell >= LEAST_LENGTH * page.em;
  const found = lacking.filter((stroke) => blots.some((places) => isOn(places, stroke)));
  for (const { name, box, points, edits, confidence } of found) {
    ledger.item('stroke', name, 'unaccounted', { boxes: [box] });
    ledger.gap('stroke', `The diagram has the ${name}, and the labels do not.`, {
      boxes: [box],
      points,
      edits,
      confidence,
    });
  }
  for (const places of blots.filter((each) => !found.some((stroke) => isOn(each, stroke)))) {
    const boxes = [boundsOf(places)];
    ledger.item('stroke', 'ink', 'unaccounted', { boxes });
    ledger.gap('stroke', 'No line, circle, text or mark explains this ink.', { boxes, confidence: 0.5 });
  }
}

interface LackingStroke extends Pick<Gap, 'points' | 'edits' | 'confidence'> {
  name: string;
  box: Box;
  curve: Segment | Ring;
}

/** The parser's whole lines and its circles, each with the edits that would give the labels all of it. */
function lackingStrokes(figure: LaidFigure): LackingStroke[] {
  const { labels, inOurNames: reading } = figure;
  const read = asFormalization({ ...reading, literals: inOurCircles(reading.literals, labels) });
  const { lines, circles } = drawingOf(read);
  const missing = figureDifferences(labels, read).map(({ edit }) => edit);
  const withPoints = (edits: Edit[]): Edit[] => [
    ...neededEdits(edits, labels.points, read).filter(({ kind }) => kind === 'place'),
    ...edits,
  ];
  const holds = (line: Segment, ends: readonly Position[]): boolean =>
    ends.every((end) => distanceTo(line, end) <= figure.reach(REACH.stroke));
  const wholeLines = lines.filter(
    (line) =>
      !lines.some(
        (other) =>
          other !== line &&
          holds(other, [line.from, line.to]) &&
          distance(other.from, other.to) > distance(line.from, line.to),
      ),
  );
  return [
    ...wholeLines.map((line) => {
      const { from, to, index } = line;
      const pieces = lines
        .filter((piece) => holds(line, [piece.from, piece.to]))
        .map((piece) => read.lines[piece.index]);
      const edits = withPoints(missing.filter((edit) => edit.kind === 'line' && pieces.includes(edit.line)));
      const { confidence } = reading.lines[index] as Rated;
      return {
        name: `line ${from.name}${to.name}`,
        box: boundsOf([from, to]),
        curve: line,
        points: [from.name, to.name],
        edits,
        confidence,
      };
    }),
    ...circles.map((circle) => {
      const { center, radius, index } = circle;
      const edits = withPoints([{ kind: 'circle', circle: { center: center.name, radius } }]);
      const { confidence } = reading.circles[index] as Rated;
      return {
        name: `circle about ${center.name}`,
        box: boxAround(center, radius),
        curve: circle,
        points: [center.name],
        edits,
        confidence,
      };
    }),
  ];
}

function unexplained(figure: LaidFigure, loose: LooseInk): Position[] {
  const { traced, page, reading } = figure;
  const nearStroke = figure.reach(REACH.stroke);
  const boxes = [...reading.texts, ...page.marks].map(({ box }) => padded(box, figure.reach(REACH.symbol)));
  const spans = traced.lines.map(spanOf);
  const dimensions = dimensionLines(figure);
  const hatched = hatchedFaces(figure);
  const arrowheads = spans
    .flatMap(({ from, to }) => [
      { from, to },
      { from: to, to: from },
    ])
    .filter(({ from }) => isLooseEnd(traced, from))
    .map(({ from, to }) =>
      isNear({ from, to: polar(from, ARROWHEAD.length * page.em, bearing(from, to)) }, figure.reach(ARROWHEAD.wing)),
    );
  return loose.places.filter(
    (place) =>
      !boxes.some((box) => distanceToBox(box, place) === 0) &&
      !arrowheads.some((holds) => holds(place)) &&
      !hatched.some((face) => isInside(face, place)) &&
      // A line may run on beyond its last keypoint.
      !spans.some((span) => distance(footOn(span, place), place) <= nearStroke) &&
      !dimensions.some((line) => distanceTo(line, place) <= figure.reach(REACH.dimensionLine)),
  );
}

function hatchedFaces({ reading }: LaidFigure): Face[] {
  const hatchings = reading.tints.filter(({ isHatched }) => isHatched);
  return hatchings.length > 0 ? tinted(facesOf(drawingOf(asFormalization(reading))), hatchings) : [];
}

/** The strokes from an arrowhead or a dimension line's stop to another or to a text, and on to what is measured. */
function dimensionLines(figure: LaidFigure): Segment[] {
  const { page, reading, traced } = figure;
  const stops = page.marks
    .filter(({ family }) => family === 'head' || family === 'dimension')
    .map(({ box }) => centreOf(box));
  const isDrawn = ({ from, to }: Segment): boolean =>
    figure.isInked({ from, to }) ||
    // The text stands in a break of the line, with some space around it.
    [from, to].every((end) =>
      figure.isInked({ from: end, to: along({ from: end, to: end === from ? to : from }, 0.25) }),
    );
  const between = pairsOf(stops)
    .map(([from, to]) => ({ from, to }))
    .filter(isDrawn);
  const toTexts = stops.flatMap((from) => reading.texts.map(({ box }) => ({ from, to: centreOf(box) })));
  const extensions = between.flatMap(({ from, to }) =>
    [from, to].map((stop) => {
      const across = bearing(from, to) + Math.PI / 2;
      const length = LONGEST_EXTENSION * page.em + Math.max(0, ...traced.circles.map(({ radius }) => radius));
      return { from: polar(stop, -length, across), to: polar(stop, length, across) };
    }),
  );
  const toPoints = stops.flatMap((from) => traced.points.map((to) => ({ from, to })));
  return [
    ...between,
    ...extensions,
    ...toTexts.filter((line) => figure.isInked(line)),
    ...toPoints.filter(({ from, to }) => distance(from, to) < (LONGEST_EXTENSION * page.em) / 2),
  ];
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
