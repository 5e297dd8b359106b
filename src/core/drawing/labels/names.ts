import { centreOf, distanceToBox } from '../../geometry/boxes.ts';
import { along, bearing, distance, distanceTo, type Position, type Segment } from '../../geometry/plane.ts';
import { crossingCount, segmentsNear } from '../clearance.ts';
import { isWithin, ON_STROKE, raysAt } from '../figure.ts';
import { directions, edgeOf, type Page, type Place } from './page.ts';

const DIRECTIONS = directions(24);
/** In ems: how far from its point a name's ink may begin. */
const GAP = { least: 0.33, most: 1.1 };
/** A name is at least so many times as far from every other point as from its own. */
const LEAD = 1.35;
const COSTS = { gap: 3, tightness: 0.8, nearStroke: 1.2, towardsRay: 0.15, inward: 0.15, offLine: 1.5, inAngle: 2 };

/** Close to the point, in the widest gap between the strokes, and outside the figure if that makes no difference. */
export function placesOfName(page: Page, point: Position, half: Position): Place[] {
  const { em, diagram } = page;
  const reach = GAP.most * em + 2 * Math.hypot(half.x, half.y);
  const [ink, strokes] = [page.ink, page.strokes].map((all) => segmentsNear(all, point, reach + em)) as [
    Segment[],
    Segment[],
  ];
  const others = diagram.points.filter((other) => distance(other, point) > 1 && distance(other, point) < 2 * reach);
  const rays = raysAt(diagram, point);
  // A name in an angle that has a text would push that text away from its vertex.
  const taken = diagram.texts.flatMap(({ part }) =>
    part.kind === 'angle' && distance(part.vertex, point) < ON_STROKE ? part : [],
  );
  return DIRECTIONS.flatMap((heading) => {
    const edge = edgeOf(half, heading);
    const box = page.firstClear(half, point, heading, [edge + GAP.least * em, edge + GAP.most * em], ink);
    if (!box) return [];
    const [middle, gap] = [centreOf(box), distanceToBox(box, point)];
    const isAmbiguous = others.some((other) => distanceToBox(box, other) < LEAD * gap);
    if (isAmbiguous || crossingCount({ from: middle, to: along({ from: point, to: middle }, 0.05) }, strokes) > 0)
      return [];
    const room =
      Math.min(em, ...strokes.map((stroke) => distanceTo(stroke, middle))) / Math.min(em, distance(point, middle));
    const cost =
      (COSTS.gap * (distance(middle, point) - edge)) / em +
      COSTS.towardsRay * rays.reduce((sum, ray) => sum + 1 + Math.cos(heading - ray), 0) +
      COSTS.tightness * page.tightness(box, ink) +
      COSTS.inAngle * Number(taken.some((angle) => isWithin(angle, heading))) +
      COSTS.nearStroke * (1 - room) +
      COSTS.inward * (1 + Math.cos(heading - bearing(point, page.middle)));
    return { box, cost, guides: [] };
  });
}

/** Beyond the line's end, or else beside it. */
export function placesOfLineName(page: Page, { from, to }: Segment, half: Position): Place[] {
  return placesOfName(page, to, half).map((place) => ({
    ...place,
    cost: place.cost + COSTS.offLine * (1 - Math.cos(bearing(to, centreOf(place.box)) - bearing(from, to))),
  }));
}
