import { areaOf, type Box, overlap } from '../geometry/boxes.ts';
import { centreOfCell, type Heatmap, neighbourhood, type Peak, peaksOf } from './heatmap.ts';
import { FAMILIES, type Maps, type SymbolFamily } from './maps.ts';
import type { Rated, TextKind } from './reading.ts';

/** In the order of `training/detector/vocabulary.py`. */
export const TEXT_KINDS: readonly TextKind[] = ['point', 'length', 'degree', 'angle', 'line', 'area', 'other'];
const COUNTS = 4;
const COUNTED: readonly SymbolFamily[] = ['bar', 'angle', 'parallel'];

const CELLS_PER_EXTENT = 2;
const LEAST_HEAT: Record<SymbolFamily, number> = {
  text: 0.25,
  perpendicular: 0.25,
  bar: 0.25,
  angle: 0.25,
  parallel: 0.25,
  arrow: 0.15,
  head: 0.2,
  dimension: 0.2,
};
/** The detector is trained to be hot only at a symbol's exact centre, so this much is already certain. */
const CERTAIN_HEAT = 0.6;
const MOST_PER_FAMILY = 60;
/** Two boxes that overlap by this much are on the same ink. Two angles' arcs at one vertex may well overlap more. */
const SAME_INK = { inFamily: 0.55, ofArcs: 0.8, acrossFamilies: 0.65 };
/** A box with less than this `share` of another's area may be a symbol inside it, so one goes only if it is `lessSure`. */
const INSIDE = { share: 0.4, lessSure: 0.35 };
/** Keeps a box from being empty. */
const LEAST_EXTENT = 0.1;

export interface DetectedSymbol extends Rated {
  family: SymbolFamily;
  box: Box;
  /** The probability of each text kind; for a mark, of its being single, double, triple or more. */
  variants: number[];
}

export function findSymbols(maps: Maps): DetectedSymbol[] {
  const symbols = FAMILIES.flatMap((family, plane) => {
    const heatmap = maps.centres[plane] as Heatmap;
    const kept: DetectedSymbol[] = [];
    for (const peak of peaksOf(heatmap, LEAST_HEAT[family]).slice(0, MOST_PER_FAMILY)) {
      const symbol = symbolAt(maps, family, heatmap, peak);
      const most = family === 'angle' ? SAME_INK.ofArcs : SAME_INK.inFamily;
      if (kept.every(({ box }) => overlap(box, symbol.box) < most)) kept.push(symbol);
    }
    return kept;
  });
  return symbols.filter((symbol) => !symbols.some((other) => suppresses(other, symbol)));
}

/** Of two symbols on the same ink only the surer is kept. Arrows are exempt, since their boxes hold other symbols. */
function suppresses(other: DetectedSymbol, symbol: DetectedSymbol): boolean {
  if (other.family === symbol.family || other.family === 'arrow' || symbol.family === 'arrow') return false;
  const areAlike =
    INSIDE.share * Math.max(areaOf(other.box), areaOf(symbol.box)) < Math.min(areaOf(other.box), areaOf(symbol.box));
  const margin = areAlike ? 0 : INSIDE.lessSure;
  return overlap(other.box, symbol.box) > SAME_INK.acrossFamilies && symbol.confidence + margin < other.confidence;
}

function symbolAt({ extents, variants }: Maps, family: SymbolFamily, heatmap: Heatmap, peak: Peak): DetectedSymbol {
  const cells = neighbourhood(heatmap, peak.index).map((index) => ({
    index,
    weight: (heatmap.values[index] as number) ** 2,
  }));
  const total = cells.reduce((sum, { weight }) => sum + weight, 0);
  const mean = (valueAt: (index: number) => number): number =>
    cells.reduce((sum, { index, weight }) => sum + weight * valueAt(index), 0) / total;
  const plane = (values: Float32Array, at: number): number =>
    mean((index) => values[at * heatmap.values.length + index] as number);
  const extent = (side: number): number =>
    Math.max(plane(extents, 4 * FAMILIES.indexOf(family) + side), LEAST_EXTENT) * CELLS_PER_EXTENT * heatmap.cell;
  const [x, y] = [mean((index) => centreOfCell(heatmap, index).x), mean((index) => centreOfCell(heatmap, index).y)];
  const odds = variantPlanes(family).map((at) => Math.exp(plane(variants, at)));
  const allOdds = odds.reduce((sum, each) => sum + each, 0);
  return {
    family,
    box: { left: x - extent(0), top: y - extent(1), right: x + extent(2), bottom: y + extent(3) },
    confidence: Math.min(1, peak.heat / CERTAIN_HEAT),
    variants: odds.map((each) => each / allOdds),
  };
}

function variantPlanes(family: SymbolFamily): number[] {
  if (family === 'text') return TEXT_KINDS.map((_, index) => index);
  const first = TEXT_KINDS.length + COUNTS * COUNTED.indexOf(family);
  return COUNTED.includes(family) ? Array.from({ length: COUNTS }, (_, index) => first + index) : [];
}

export function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < values.length; index++)
    if ((values[index] as number) > (values[best] as number)) best = index;
  return best;
}
