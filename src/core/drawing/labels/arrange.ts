import { getOrInsert } from '../../common/lists.ts';
import type { Segment } from '../../geometry/plane.ts';
import { clearance, crossingCount, gapBetween } from '../clearance.ts';
import { segmentsOf } from '../strokes.ts';
import { CLEAR, type Place } from './page.ts';

/** In ems, between two labels. Side by side they need more, or they would be read as one. */
const APART = { least: 0.25, inRow: 0.7, ample: 1 };
const COST_OF_TOUCHING = 100;
const COSTS = { near: 1, crossing: 1.5 };
const MOST_ROUNDS = 5;

export interface Arrangement {
  /** One for each label, unless it has no place at all. */
  places: (Place | undefined)[];
  /** Whether every label has a place, and none touches another. */
  isClear: boolean;
}

/** Each label in turn moves to its cheapest place beside the others, until none wants to move. */
export function arrange(options: readonly Place[][], em: number): Arrangement {
  const sorted = options.map((own) => own.toSorted((a, b) => a.cost - b.cost));
  const places: (Place | undefined)[] = options.map(() => undefined);
  const pieces = new Map<Place, Segment[]>();
  const guidesOf = (place: Place): Segment[] => getOrInsert(pieces, place, () => place.guides.flatMap(segmentsOf));
  const costBeside = (a: Place, b: Place): number => {
    const gap = gapBetween(a.box, b.box) / em;
    const isInRow = a.box.top < b.box.bottom && b.box.top < a.box.bottom;
    const least = CLEAR * em;
    const touches =
      gap < (isInRow ? APART.inRow : APART.least) ||
      Math.min(clearance(a.box, guidesOf(b), least), clearance(b.box, guidesOf(a), least)) < least;
    if (touches) return COST_OF_TOUCHING;
    const crossings = guidesOf(a).reduce((sum, piece) => sum + crossingCount(piece, guidesOf(b)), 0);
    return COSTS.near * Math.max(0, 1 - gap / APART.ample) + COSTS.crossing * crossings;
  };
  const costAmongOthers = (place: Place, label: number): number =>
    places.reduce((sum, other, index) => sum + (other && index !== label ? costBeside(place, other) : 0), place.cost);
  const bestFor = (label: number): Place | undefined => {
    let [best, least]: [Place | undefined, number] = [undefined, Infinity];
    for (const place of sorted[label] ?? []) {
      if (place.cost >= least) break;
      const cost = costAmongOthers(place, label);
      if (cost < least) [best, least] = [place, cost];
    }
    return best;
  };

  // Guides take much room and can go many ways, so their labels come after the others.
  const hasGuides = (label: number): number => Number((sorted[label]?.[0]?.guides.length ?? 0) > 0);
  const order = [...options.keys()].sort(
    (a, b) => hasGuides(a) - hasGuides(b) || (options[a]?.length ?? 0) - (options[b]?.length ?? 0),
  );
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = [...places];
    for (const label of order) places[label] = bestFor(label);
    if (places.every((place, label) => place === before[label])) break;
  }
  return { places, isClear: places.every((place, label) => place && costAmongOthers(place, label) < COST_OF_TOUCHING) };
}
