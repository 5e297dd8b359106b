import { pairsOf } from '../../common/lists.ts';
import { type Box, boundsOf, centreOf, distanceToBox, heightOf, widthOf } from '../../geometry/boxes.ts';
import { along, bearing, distance, distanceTo, polar, shareAlong, sineBetween } from '../../geometry/plane.ts';
import { spanOf, type TracedFigure, type TracedLine } from '../figure/traced.ts';
import type { SymbolFamily } from '../maps.ts';
import type { Rated, Reading } from '../reading.ts';
import { type DetectedSymbol, indexOfLargest } from '../symbols.ts';
import { assign } from './assign.ts';
import type { Measure } from './measures.ts';
import {
  type AnglePart,
  type ArcPart,
  lineTerm,
  measureTerm,
  offMiddle,
  type Part,
  type Parts,
  type SegmentPart,
} from './parts.ts';

type Literals = Reading['literals'];

interface Marked<Target> extends Rated {
  target: Target;

  /** Whether it is single, double or triple. Marks of the same count show equal or parallel parts. */
  count: number;
}

const COST_OF_NO_PART = 8;
/** In radians: how much two angles that are marked equal may differ, if none, one or both of them have a label. */
const MOST_SIZE_DIFFERENCE = [0.7, 0.3, 0.2];
const PARALLEL_WITHIN = Math.sin(0.2);

/** What right-angle marks, ticks, angle arcs and parallel arrows say. */
export function readMarks(
  traced: TracedFigure,
  parts: Parts,
  symbols: readonly DetectedSymbol[],
  measures: readonly Measure[],
  em: number,
): Literals {
  const place = <Target>(
    family: SymbolFamily,
    targets: readonly Target[],
    cost: (box: Box, target: Target) => number,
  ): Marked<Target>[] => {
    const own = symbols.filter((symbol) => symbol.family === family);
    const options = own.map(({ box, confidence }) =>
      targets.map((target) => ({ target, cost: cost(box, target) + 4 * (1 - confidence) })),
    );
    return assign(options, COST_OF_NO_PART).flatMap((choice, index) => {
      const symbol = own[index] as DetectedSymbol;
      const count = indexOfLargest(symbol.variants);
      const confidence = Math.min(symbol.confidence, symbol.variants[count] ?? 1, choice?.confidence ?? 0);
      return choice ? [{ target: choice.target, count, confidence }] : [];
    });
  };
  const corners = place('perpendicular', parts.angles, (box, angle) => cornerCost(box, angle, em));
  const arcs = place('angle', parts.angles, (box, angle) => arcCost(box, angle, em));
  const ticks = place<SegmentPart | ArcPart>('bar', [...parts.segments, ...parts.arcs], (box, part) =>
    tickCost(box, part, em),
  );
  const arrows = place('parallel', traced.lines, (box, line) => (10 * distanceTo(spanOf(line), centreOf(box))) / em);
  return [
    ...corners.map(({ target: { from, vertex, to }, confidence }) => ({
      text: `Perpendicular(${lineTerm({ from, to: vertex })}, ${lineTerm({ from: to, to: vertex })})`,
      confidence,
    })),
    ...alike(arrows, areParallel, (a, b) => `Parallel(${lineTerm(spanOf(a))}, ${lineTerm(spanOf(b))})`),
    ...alike(ticks, (a, b) => a.kind === b.kind, equality('LengthOf')),
    ...alike(arcs, (a, b, count) => mayBeEqual(a, b, count, measures), equality('MeasureOf')),
  ];
}

function equality(as: 'LengthOf' | 'MeasureOf'): (a: Part, b: Part) => string {
  return (a, b) => `Equals(${measureTerm(a, as)}, ${measureTerm(b, as)})`;
}

/** One literal for every two like marks, as the data sets have it. */
function alike<Target>(
  marked: Marked<Target>[],
  fits: (a: Target, b: Target, count: number) => boolean,
  write: (a: Target, b: Target) => string,
): Literals {
  return pairsOf(marked)
    .filter(([a, b]) => a.count === b.count && fits(a.target, b.target, a.count))
    .map(([a, b]) => ({ text: write(a.target, b.target), confidence: Math.min(a.confidence, b.confidence) }));
}

/** Many books draw an arc at every angle that has a label. That says where the label belongs, not that angles are equal. */
function mayBeEqual(a: AnglePart, b: AnglePart, count: number, measures: readonly Measure[]): boolean {
  const labels = measures.filter(({ part }) => part === a || part === b).map(({ text }) => text);
  if (labels.length > 1 && labels.some(({ kind }) => kind === 'angle') && count === 0) return false;
  const [first, second] = labels.filter(({ kind }) => kind === 'degree').map(({ text }) => Number(text));
  if (Math.abs(Number(first) - Number(second)) > 0) return false;
  return Math.abs(a.sweep - b.sweep) < (MOST_SIZE_DIFFERENCE[labels.length] ?? 0);
}

function areParallel(a: TracedLine, b: TracedLine): boolean {
  return sineBetween(spanOf(a), spanOf(b)) < PARALLEL_WITHIN;
}

function cornerCost(box: Box, angle: AnglePart, em: number): number {
  const off = offMiddle(angle, bearing(angle.vertex, centreOf(box)));
  return (6 * distanceToBox(box, angle.vertex)) / em + 3 * off + 8 * Math.abs(angle.sweep - Math.PI / 2);
}

/** The arc's box is compared with the box of an arc drawn across the angle. */
function arcCost(box: Box, angle: AnglePart, em: number): number {
  const centre = centreOf(box);
  const away = distance(angle.vertex, centre);
  const misfits = [1, 1.2, 1.5, 2, 3].map((factor) => {
    const places = [0, 0.25, 0.5, 0.75, 1].map((share) =>
      polar(angle.vertex, factor * away, angle.start + share * angle.sweep),
    );

    const arc = boundsOf(places);
    const oversize =
      Math.abs(widthOf(box) - widthOf(arc) - 0.25 * em) + Math.abs(heightOf(box) - heightOf(arc) - 0.25 * em);
    return 5 * distance(centreOf(arc), centre) + 2 * oversize;
  });
  return (Math.min(...misfits) + 0.5 * away) / em + 0.5 * angle.inner;
}

function tickCost(box: Box, part: SegmentPart | ArcPart, em: number): number {
  const centre = centreOf(box);
  if (part.kind === 'arc') {
    const off = offMiddle(part, bearing(part.circle.center, centre)) / part.sweep;
    return (12 * distanceTo(part.circle, centre)) / em + 8 * off + 1.5 * part.inner + 0.5;
  }
  const share = shareAlong(part, centre);
  return (
    (12 * distance(along(part, share), centre)) / em +
    8 * Math.abs(share - 0.5) +
    (Math.abs(share - 0.5) > 0.5 ? 9 : 0) +
    1.2 * part.inner
  );
}
