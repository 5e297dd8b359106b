import { heightOf, widthOf } from '../../geometry/boxes.ts';
import { DEGREE } from '../../geometry/plane.ts';
import { gapsOf } from './gaps.ts';
import { boundsOfOutline, type Outline } from './outline.ts';

/** In pixels: the room that a plain figure fills. */
const ROOM = { width: 400, height: 290 };
/** A figure with small gaps or many labels may grow by so much. Any larger, its lettering would look tiny. */
const MOST_GROWTH = 1.75;
const GROWTH_STEP = 1.22;
/** In pixels and in radians: the least gaps that the eye can tell apart. */
const LEAST = { points: 24, line: 11, circle: 9, rim: 6.5, angle: 10.5 * DEGREE, bend: 4 * DEGREE };
/** The shorter side of the figure's box over the longer. */
const LEAST_ASPECT = 0.18;
/** In a roomy figure, all of these are at least so many times as large. */
const ROOMY = 2;
/** A figure grows until its gaps are this many times the least, if it may. */
const COMFORT = 1.4;

/** The zooms at which the figure could be drawn, the best first. There are none for a sliver or for crowded points. */
export function zoomsFor(outline: Outline, roominess: number): number[] {
  const margin = ROOMY ** roominess;
  const bounds = boundsOfOutline(outline);
  const aspect = Math.min(widthOf(bounds), heightOf(bounds)) / Math.max(widthOf(bounds), heightOf(bounds));
  if (outline.lines.length > 1 && aspect < margin * LEAST_ASPECT) return [];
  const plain = Math.min(ROOM.width / widthOf(bounds), ROOM.height / heightOf(bounds));
  const most = MOST_GROWTH * plain;
  const needed = Math.max(
    ...gapsOf(outline).map(({ kind, size }) => {
      if (kind === 'angle' || kind === 'bend') return size < margin * LEAST[kind] ? Infinity : 0;
      return LEAST[kind] / size;
    }),
  );
  if (!(margin * needed <= most) || !Number.isFinite(most)) return [];
  const zooms: number[] = [];
  for (let zoom = Math.max(plain, COMFORT * needed); zoom * Math.sqrt(GROWTH_STEP) < most; zoom *= GROWTH_STEP)
    zooms.push(zoom);
  return [...zooms, most];
}
