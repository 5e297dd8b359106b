import { boxAround } from '../../geometry/boxes.ts';
import { along, bearing, distance, distanceTo, type Position, polar, type Segment } from '../../geometry/plane.ts';
import { clearance, crossingCount } from '../clearance.ts';
import { arrowhead, arrowheadLength, type Stroke } from '../strokes.ts';
import { directions, edgeOf, type Page, type Place } from './page.ts';

const DIRECTIONS = directions(16);
/** In ems. */
const LENGTHS = [1.3, 2, 2.9, 4];
const GAP_TO_TEXT = 0.15;
const BULGE = 0.2;
const PIECES = 6;
/** In ems: a text with a pointer keeps well away from strokes, or it would seem to label them. */
const ROOM = 0.5;
const OFF_POINTS = 0.45;
/** A pointer that runs nearly along its target does not show where it ends. This is a sine. */
const LEAST_SLANT = 0.55;

const MOST_CROSSINGS = 1;
const COSTS = { pointer: 6, length: 0.4, crossing: 0.8, slant: 1 };

/** Places from which an arrow leads to `tip`. It comes in across the direction `alongside`. */
export function placesWithPointer(page: Page, tip: Position, alongside: number, half: Position): Place[] {
  const { em } = page;
  return DIRECTIONS.flatMap((heading) => {
    const slant = Math.abs(Math.sin(heading - alongside));
    if (slant < LEAST_SLANT) return [];
    const edge = edgeOf(half, heading);
    return LENGTHS.flatMap((length) => {
      const box = boxAround(polar(tip, (length + GAP_TO_TEXT) * em + edge, heading), half.x, half.y);
      const shaft = { from: polar(tip, length * em, heading), to: polar(tip, 1, heading) };
      const crossings = crossingCount(shaft, page.strokes);
      const isBlocked =
        crossings > MOST_CROSSINGS ||
        clearance(box, page.ink, ROOM * em) < ROOM * em ||
        crossingCount(shaft, page.marks) > 0 ||
        page.diagram.points.some((point) => distanceTo(shaft, point) < OFF_POINTS * em);
      if (isBlocked) return [];
      const cost = COSTS.pointer + COSTS.length * length + COSTS.crossing * crossings + COSTS.slant * (1 - slant);
      return { box, cost, guides: curvedArrow(shaft, em), isStrained: true };
    });
  });
}

/** A straight one would look like a line of the figure, or like a tick where it crosses one. */
function curvedArrow(shaft: Segment, em: number): Stroke[] {
  const across = bearing(shaft.from, shaft.to) + Math.PI / 2;
  const at = (share: number): Position => polar(along(shaft, share), 4 * share * (1 - share) * BULGE * em, across);
  const neck = 1 - arrowheadLength('guide', em) / distance(shaft.from, shaft.to);
  const path = Array.from({ length: PIECES + 1 }, (_, step) => at((neck * step) / PIECES));
  return [{ path, role: 'guide' }, arrowhead({ from: at(neck), to: shaft.to }, 'guide', em)];
}
