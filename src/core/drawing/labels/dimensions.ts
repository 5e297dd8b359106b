import { type Box, boxAround } from '../../geometry/boxes.ts';
import {
  along,
  bearing,
  distance,
  distanceTo,
  type Position,
  polar,
  type Ring,
  type Segment,
} from '../../geometry/plane.ts';
import { clearance, crossingCount } from '../clearance.ts';
import { arrowhead, crossStroke, type Stroke } from '../strokes.ts';
import { CLEAR, edgeOf, extentOf, type Page, type Place } from './page.ts';

/** In ems: how far from what it measures a dimension line may run. */
const OFFSETS = [0.75, 1.1, 1.5, 1.9, 2.4, 2.9, 3.5];
const OFFSETS_BEYOND = [0.75, 1.6];
/** In ems. A stop reaches so far past the line, and an extension begins so far from its point. */
const STOP = 0.28;
const GAP_TO_POINT = 0.25;
/** In ems: the least that is left of the line on each side of a text that stands in a break of it. */
const LEAST_ARM = 0.8;
const OFF_POINTS = 0.4;
const SHARES = [0.5, 0.4, 0.6];
const COSTS = { offset: 0.7, beyond: 0.25, crossing: 1.2, offMiddle: 8, noExtensions: 0.9, beside: 0.4, tightness: 1 };

/** A line beside the segment or beyond the whole figure, with an arrowhead and a stop level with each of its ends. */
export function placesOnDimensionLine(page: Page, segment: Segment, half: Position): Place[] {
  const { em } = page;
  const sides = [1, -1].map((side) => {
    const across = bearing(segment.from, segment.to) + (side * Math.PI) / 2;
    const rise = ({ x, y }: Position): number =>
      (x - segment.from.x) * Math.cos(across) + (y - segment.from.y) * Math.sin(across);
    const beyond = Math.max(0, ...page.strokes.flatMap(({ from, to }) => [rise(from), rise(to)])) / em;
    return { across, beyond };
  });
  // That of a figure's edge runs outside it.
  const outer = sides.filter(({ beyond }) => beyond <= 1);
  return (outer.length > 0 ? outer : sides).flatMap(({ across, beyond }) => {
    const offsets = [
      ...OFFSETS.map((offset) => ({ offset, cost: COSTS.offset * offset })),
      ...(beyond > 1 ? OFFSETS_BEYOND : []).map((offset) => ({
        offset: beyond + offset,
        cost: COSTS.offset * offset + COSTS.beyond * beyond,
      })),
    ];
    return offsets.flatMap(({ offset, cost }) =>
      placesAt(page, segment, across, offset * em, half).map((place) => ({ ...place, cost: place.cost + cost })),
    );
  });
}

/** Level or upright. */
export function placesOfDiameter(page: Page, { center, radius }: Ring, half: Position): Place[] {
  return [0, Math.PI / 2].flatMap((heading) => {
    const diameter = { from: polar(center, -radius, heading), to: polar(center, radius, heading) };
    return placesOnDimensionLine(page, diameter, half);
  });
}

function placesAt(page: Page, segment: Segment, across: number, offset: number, half: Position): Place[] {
  const { em } = page;
  const line = { from: polar(segment.from, offset, across), to: polar(segment.to, offset, across) };
  if (page.diagram.points.some((point) => distanceTo(line, point) < OFF_POINTS * em)) return [];
  if (crossingCount(line, page.marks) > 0) return [];
  const heading = bearing(line.from, line.to);
  const heads = [line, { from: line.to, to: line.from }].map((each) => arrowhead(each, 'guide', em));
  const stops = [line.from, line.to].map((end) => crossStroke(end, heading, STOP * em, 'guide'));
  const extensions = [segment.from, segment.to].map((end) => ({
    from: polar(end, GAP_TO_POINT * em, across),
    to: polar(end, offset + STOP * em, across),
  }));
  const crossed = (paths: Segment[]): number =>
    COSTS.crossing * paths.reduce((sum, path) => sum + crossingCount(path, page.strokes), 0);
  const endings = [
    { strokes: extensions.map(({ from, to }) => guide(from, to)), cost: crossed([line, ...extensions]) },
    { strokes: stops, cost: crossed([line]) + (COSTS.noExtensions * offset) / em },
  ];
  return textsOn(line, across, half, em).flatMap(({ box, cost, guides }) => {
    if (clearance(box, page.ink, CLEAR * em) < CLEAR * em) return [];
    const own = cost + COSTS.tightness * page.tightness(box);
    return endings.map((ending) => ({
      box,
      cost: own + ending.cost,
      guides: [...guides, ...heads, ...ending.strokes],
    }));
  });
}

const guide = (...path: Position[]): Stroke => ({ path, role: 'guide' });

/** In a break of the line if it is long enough, and beside it. */
function textsOn(line: Segment, across: number, half: Position, em: number): Place[] {
  const { from, to } = line;
  const heading = bearing(from, to);
  const boxAt = (middle: Position): Box => boxAround(middle, half.x, half.y);
  const margin = CLEAR * em;
  const gap = edgeOf({ x: half.x + margin, y: half.y + margin }, heading);
  return SHARES.flatMap((share) => {
    const middle = along(line, share);
    const cost = COSTS.offMiddle * Math.abs(share - 0.5);
    const outside = polar(middle, extentOf(half, across) + STOP * em, across);
    const beside = { box: boxAt(outside), cost: cost + COSTS.beside, guides: [guide(from, to)] };
    if (Math.min(distance(middle, from), distance(middle, to)) < gap + LEAST_ARM * em) return [beside];
    const guides = [guide(from, polar(middle, -gap, heading)), guide(polar(middle, gap, heading), to)];
    return [{ box: boxAt(middle), cost, guides }, beside];
  });
}
