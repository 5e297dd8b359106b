import { type Box, boxAround, centreOf } from '../../geometry/boxes.ts';
import {
  along,
  bearing,
  distance,
  distanceTo,
  footOn,
  type Position,
  polar,
  type Segment,
  shareAlong,
} from '../../geometry/plane.ts';
import { clearance, crossingCount } from '../clearance.ts';
import type { FigurePoint } from '../diagram.ts';
import { isDrawn, isOnArc, ON_STROKE, raysAt } from '../figure.ts';
import { placesOnDimensionLine } from './dimensions.ts';
import { extentOf, type Page, type Place } from './page.ts';
import { placesWithPointer } from './pointers.ts';

const SHARES = [0.5, 0.44, 0.56, 0.37, 0.63, 0.3, 0.7];
/** In ems, between the segment and its text. */
const GAP = { least: 0.27, pastTick: 0.66, most: 0.8 };
const OFF_MARKS = 0.32;
const SPOTS = [...SHARES.map((share) => ({ share, near: GAP.least })), { share: 0.5, near: GAP.pastTick }];
/** In ems: every other stroke is so much further from the text than its own. */
const LEAD = { least: 0.2, enough: 0.45, ample: 0.8 };
/** In ems. A tangent seems to cross a circle this near to where it touches. */
const END = 0.6;
const COSTS = { gap: 2, offMiddle: 15, rival: 3, inside: 1.5, nearMark: 2.5 };

/** Beside the middle of a segment, or on a dimension line where it could be taken for another length. */
export function placesOfLength(page: Page, segment: Segment, half: Position): Place[] {
  if (isDivided(page, segment) || isMiddlePiece(page, segment) || !isDrawn(page.diagram, segment))
    return placesOnDimensionLine(page, segment, half);
  const heading = bearing(segment.from, segment.to);
  const beside = placesBeside(page, segment, half);
  return beside.length > 2 ? beside : [...beside, ...placesWithPointer(page, along(segment, 0.5), heading, half)];
}

/** Whether a point or a crossing lies between its ends, so that a text beside it could be for a part. */
function isDivided({ diagram, strokes, em }: Page, segment: Segment): boolean {
  const heading = bearing(segment.from, segment.to);
  const inner = { from: polar(segment.from, END * em, heading), to: polar(segment.to, -END * em, heading) };
  // A circle's centre may have neither a name nor a dot.
  const isSeen = (point: FigurePoint): boolean =>
    point.isNamed ||
    point.hasDot ||
    raysAt(diagram, point).length > 2 ||
    diagram.arcs.some((arc) => isOnArc(arc, point));
  return (
    diagram.points.some((point) => distanceTo(inner, point) < ON_STROKE && isSeen(point)) ||
    crossingCount(inner, rivalsOf(segment, strokes)) > 0
  );
}

/** Whether it lies inside a side of the figure, and has no names that would set it off from the whole side. */
function isMiddlePiece({ diagram }: Page, { from, to }: Segment): boolean {
  const isAt = (place: Position) => (point: Position) => distance(point, place) < ON_STROKE;
  const isFoot = (end: Position): boolean =>
    raysAt(diagram, end).length === 3 && !diagram.points.find(isAt(end))?.isNamed;
  const holds = (line: Segment, end: Position): boolean =>
    distanceTo(line, end) < ON_STROKE && ![line.from, line.to].some(isAt(end));
  return diagram.lines.some((line) => [from, to].every((end) => holds(line, end) && isFoot(end)));
}

/** The strokes that do not run along the segment. */
function rivalsOf(segment: Segment, strokes: readonly Segment[]): Segment[] {
  return strokes.filter(({ from, to }) => [from, to].some((end) => distance(footOn(segment, end), end) > ON_STROKE));
}

function placesBeside(page: Page, segment: Segment, half: Position): Place[] {
  const { em, diagram } = page;
  const rivals = rivalsOf(segment, page.strokes);
  return [1, -1].flatMap((side) => {
    const across = bearing(segment.from, segment.to) + (side * Math.PI) / 2;
    const extent = extentOf(half, across);
    const isInside = diagram.points.some(
      (point) => distance(segment.from, point) * Math.cos(bearing(segment.from, point) - across) > em,
    );
    return SPOTS.flatMap(({ share, near }) => {
      const foot = along(segment, share);
      const box = page.firstClear(half, foot, across, [extent + near * em, extent + GAP.most * em]);
      if (!box) return [];
      const middle = centreOf(box);
      const gap = distance(middle, foot) - extent;
      // A wide text touches a slanting segment with a corner, while its middle may be nearer to another.
      const leadOver = (spot: Box, own: number): number => (clearance(spot, rivals, own + LEAD.ample * em) - own) / em;
      const lead = Math.min(leadOver(box, gap), leadOver(boxAround(middle, 0), gap + extent));
      if (lead < LEAD.least || crossingCount({ from: middle, to: foot }, rivals) > 0) return [];
      const cost =
        (COSTS.gap * gap) / em +
        COSTS.offMiddle * Math.abs(shareAlong(segment, middle) - 0.5) +
        COSTS.rival * (1 - lead / LEAD.ample) +
        COSTS.inside * Number(isInside) +
        // A tick close beside a text looks like a minus sign.
        COSTS.nearMark * Number(clearance(box, page.marks, OFF_MARKS * em) < OFF_MARKS * em);
      return { box, cost, guides: [], isStrained: lead < LEAD.enough };
    });
  });
}
