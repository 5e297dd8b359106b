import { centreOf } from '../../geometry/boxes.ts';
import { bearing, distance, type Position, polar } from '../../geometry/plane.ts';
import { crossingCount } from '../clearance.ts';
import type { Arc } from '../diagram.ts';
import { isOnArc, isWithin, middleBearing, pathOf } from '../figure.ts';
import { arrowhead, type Stroke, segmentsOf } from '../strokes.ts';
import { isInAngle } from './angles.ts';
import { extentOf, type Page, type Place } from './page.ts';
import { placesWithPointer } from './pointers.ts';

const SHARES = [0.5, 0.43, 0.57, 0.35, 0.65];
/** In ems, between an arc and its text. */
const GAP = { least: 0.25, most: 0.65 };
/** In ems: how far outside the circle the arrow that spans a divided arc may run. */
const OFFSETS = [0.5, 1, 1.5, 1.9];
const COSTS = { gap: 2, offMiddle: 6, tightness: 1, offset: 0.7, crossing: 0.6, inside: 3 };

/** Beside the middle of the arc, outside if that is plain. Where points divide it, a curved arrow shows how far it reaches. */
export function placesOfArc(page: Page, arc: Arc, half: Position): Place[] {
  const { em, diagram } = page;
  const isDivided = diagram.points.some((point) => isOnArc(arc, point) && isWithin(arc, bearing(arc.center, point)));
  if (!isDivided) {
    const middle = middleBearing(arc);
    const pointed = placesWithPointer(page, polar(arc.center, arc.radius, middle), middle + Math.PI / 2, half);
    const inside = placesBeside(page, arc, half, -1).map((place) => ({ ...place, cost: place.cost + COSTS.inside }));
    return [...[...placesBeside(page, arc, half, 1), ...inside].filter(({ box }) => !isInAngle(page, box)), ...pointed];
  }
  return OFFSETS.flatMap((offset) => {
    const outer = { ...arc, radius: arc.radius + offset * em };
    const path = pathOf(outer);
    const heads = [path, path.toReversed()].map(([to, from]) =>
      arrowhead({ from: from as Position, to: to as Position }, 'guide', em),
    );
    const guides: Stroke[] = [{ path, role: 'guide' }, ...heads];
    const crossings = segmentsOf({ path }).reduce((sum, piece) => sum + crossingCount(piece, page.ink), 0);
    const extra = COSTS.offset * offset + COSTS.crossing * crossings;
    return placesBeside(page, outer, half, 1).map(({ box, cost }) => ({ box, cost: cost + extra, guides }));
  });
}

/** `side` is 1 for outside the circle, and −1 for inside. */
function placesBeside(page: Page, { center, radius, start, sweep }: Arc, half: Position, side: 1 | -1): Place[] {
  const { em } = page;
  return SHARES.flatMap((share) => {
    const heading = start + share * sweep;
    const [foot, touching] = [polar(center, radius, heading), extentOf(half, heading)];
    const away = side > 0 ? heading : heading + Math.PI;
    const box = page.firstClear(half, foot, away, [touching + GAP.least * em, touching + GAP.most * em]);
    if (!box) return [];
    const middle = centreOf(box);
    if (crossingCount({ from: middle, to: polar(foot, 1, away) }, page.diagram.lines) > 0) return [];
    const cost =
      (COSTS.gap * (distance(foot, middle) - touching)) / em +
      COSTS.offMiddle * Math.abs(share - 0.5) +
      COSTS.tightness * page.tightness(box, page.diagram.lines);
    return { box, cost, guides: [] };
  });
}
