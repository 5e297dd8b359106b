import { type Box, centreOf, distanceToBox } from '../../geometry/boxes.ts';
import { along, bearing, DEGREE, distance, type Position, polar, sweep as turn } from '../../geometry/plane.ts';
import { crossingCount, segmentsNear } from '../clearance.ts';
import { type AnglePart, FULL_TURN } from '../diagram.ts';
import { innerRays, middleBearing, raysAt, SAME_BEARING, shorterArm } from '../figure.ts';
import { isSamePart } from '../printed.ts';
import { extentOf, type Page, type Place } from './page.ts';
import { placesWithPointer } from './pointers.ts';

const SHARES = [0.5, 0.42, 0.58, 0.34, 0.66, 0.25, 0.75, 0.15, 0.85];
/** In ems: how far from the vertex the text's ink may begin, and how far from the arc of a divided angle. */
const GAP = { least: 0.4, most: 3.3, inWide: 1.6, fromArc: 0.7 };
/** In ems from a vertex: a reader takes a text for the angle's. */
const MISTAKEN_WITHIN = 5;
const WIDE = 80 * DEGREE;
/** The text is at least so many times as far from every other corner as from its own. */
const LEAD = { least: 1.35, enough: 1.9 };
/** In ems: a pointer ends where the angle is `width` wide, within these distances from the vertex. */
const TIP = { width: 1.3, least: 1, most: 4.5, ofArm: 0.65 };
const COSTS = { gap: 1.2, offMiddle: 2.5, tightness: 0.8 };

function isVisible({ strokes }: Page, place: Position, from: Position): boolean {
  return crossingCount({ from: place, to: along({ from, to: place }, 0.03) }, strokes) === 0;
}

/** Whether a text in this box stands where that of some angle could. */
export function isInAngle(page: Page, box: Box): boolean {
  const middle = centreOf(box);
  return page.diagram.points.some((vertex) => {
    if (distanceToBox(box, vertex) > MISTAKEN_WITHIN * page.em) return false;
    const turns = raysAt(page.diagram, vertex).map((ray) => turn(bearing(vertex, middle), ray));
    const opening = Math.min(...turns) + FULL_TURN - Math.max(...turns);
    return opening < Math.PI - SAME_BEARING && isVisible(page, middle, vertex);
  });
}

/** Between the sides, as near the vertex as it fits, or else outside with a pointer. */
export function placesOfAngle(page: Page, angle: AnglePart, half: Position): Place[] {
  const { em, diagram } = page;
  const { vertex, start, sweep } = angle;
  const arc = page.markedAngles.find((marked) => isSamePart(marked.angle, angle))?.radius ?? 0;
  const isDivided = innerRays(diagram, angle).length > 0;
  const most = isDivided ? arc + GAP.fromArc * em : sweep > WIDE ? arc + GAP.inWide * em : GAP.most * em;
  const reach = most + 2 * Math.hypot(half.x, half.y);
  const ink = segmentsNear(page.ink, vertex, reach + em);
  const corners = diagram.points.filter((point) => distance(point, vertex) > 1 && raysAt(diagram, point).length > 1);
  const leadAt = (middle: Position): number =>
    Math.min(...corners.filter((corner) => isVisible(page, middle, corner)).map((corner) => distance(middle, corner))) /
    distance(middle, vertex);
  const inside = SHARES.flatMap((share): Place | [] => {
    const heading = start + share * sweep;
    const near = Math.max(arc, GAP.least * em) + extentOf(half, heading);
    const box = page.firstClear(half, vertex, heading, [near, most + Math.hypot(half.x, half.y)], ink);
    if (!box || distanceToBox(box, vertex) > most || !isVisible(page, centreOf(box), vertex)) return [];
    const lead = leadAt(centreOf(box));
    if (lead < LEAD.least) return [];
    const cost =
      (COSTS.gap * distanceToBox(box, vertex)) / em +
      COSTS.offMiddle * Math.abs(share - 0.5) * sweep +
      COSTS.tightness * page.tightness(box, ink);
    return { box, cost, guides: [], isStrained: lead < LEAD.enough };
  });

  const depth = Math.min(
    TIP.ofArm * shorterArm(diagram, angle),
    em * Math.max(TIP.least, Math.min(TIP.most, TIP.width / sweep)),
  );
  const tip = polar(vertex, isDivided ? arc + 2 : Math.max(arc + 2, depth), middleBearing(angle));
  // An arrow comes to a divided or a wide angle from the front, and to a narrow angle from the side.
  const alongside = middleBearing(angle) + (isDivided || sweep > Math.PI / 2 ? Math.PI / 2 : 0);
  return inside.length > 2 ? inside : [...inside, ...placesWithPointer(page, tip, alongside, half)];
}
