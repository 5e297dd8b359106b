import { boundsOf, centreOf } from '../../geometry/boxes.ts';
import { distance, type Position } from '../../geometry/plane.ts';
import { encloses } from '../../geometry/polygon.ts';
import { directions, type Page, type Place } from './page.ts';

const DIRECTIONS = directions(8);
/** In ems: how far from the middle of its polygon, or below it, the text may stand. */
const REACH = 3;
const COST_OF_OUTSIDE = 3;

/** In the middle of the polygon, or under it as a caption. */
export function placesOfArea(page: Page, corners: Position[], half: Position): Place[] {
  const bounds = boundsOf(corners);
  const middle = centreOf(bounds);
  const reach = REACH * page.em;
  const inside = DIRECTIONS.flatMap((heading) => {
    const box = page.firstClear(half, middle, heading, [0, reach]);
    const isInside = box && encloses(corners, centreOf(box));
    return isInside ? { box, cost: distance(centreOf(box), middle) / page.em + page.tightness(box), guides: [] } : [];
  });
  const below = [1, 2].flatMap((ems) => {
    const box = page.firstClear(half, { x: middle.x, y: bounds.bottom }, Math.PI / 2, [ems * page.em, reach]);
    return box ? { box, cost: COST_OF_OUTSIDE + ems, guides: [] } : [];
  });
  return [...inside, ...below];
}
