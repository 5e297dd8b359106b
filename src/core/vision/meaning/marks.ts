import { pairsOf } from '../../common/lists.ts';
import { along, bearing, distance, distanceTo, polar, shareAlong } from '../../geometry/plane.ts';
import { centreOf, distanceToBox, heightOf, widthOf } from '../boxes.ts';
import { type SketchLine, spanOf, type TracedFigure } from '../figure/sketch.ts';
import type { SymbolFamily } from '../maps.ts';
import type { Box, Rated, Reading } from '../reading.ts';
import { indexOfLargest, type Sign } from '../symbols.ts';
import { assign } from './assign.ts';
import type { Measure } from './measures.ts';
import { type Bow, lineTerm, measureTerm, offMiddle, type Parts, type Stretch, type Wedge } from './parts.ts';

type Literals = Reading['literals'];

interface Marked<Target> extends Rated {
  target: Target;
  sign: Sign;
  /** Marks with the same count say "equal". */
  count: number;
}

const TOO_ODD = 8;
/** In radians, for two angles of which none, one or both have a label. */
const UNLIKE_SWEEPS = [0.7, 0.3, 0.2];
const PARALLEL_WITHIN = Math.sin(0.2);

/** What right-angle marks, ticks, angle arcs and parallel arrows say. */
export function readMarks(
  sketch: TracedFigure,
  parts: Parts,
  signs: readonly Sign[],
  measures: readonly Measure[],
  em: number,
): Literals {
  const place = <Target>(
    family: SymbolFamily,
    targets: readonly Target[],
    cost: (box: Box, target: Target) => number,
    among = signs,
  ): Marked<Target>[] => {
    const own = among.filter((sign) => sign.family === family);
    const options = own.map(({ box, confidence }) =>
      targets.map((target) => ({ target, cost: cost(box, target) + 4 * (1 - confidence) })),
    );
    return assign(options, TOO_ODD).flatMap((choice, index) => {
      const sign = own[index] as Sign;
      const count = indexOfLargest(sign.variants);
      const confidence = Math.min(sign.confidence, sign.variants[count] ?? 1, choice?.confidence ?? 0);
      return choice ? [{ target: choice.target, sign, count, confidence }] : [];
    });
  };
  const corners = place('perpendicular', parts.wedges, (box, wedge) => cornerCost(box, wedge, em));
  const arcs = place('angle', parts.wedges, (box, wedge) => arcCost(box, wedge, em));
  const ticks = place<Stretch | Bow>('bar', [...parts.stretches, ...parts.bows], (box, part) =>
    tickCost(box, part, em),
  );
  const arrows = place('parallel', sketch.lines, (box, line) => (10 * distanceTo(spanOf(line), centreOf(box))) / em);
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

function equality(as: 'LengthOf' | 'MeasureOf'): (a: Stretch | Wedge | Bow, b: Stretch | Wedge | Bow) => string {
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
function mayBeEqual(a: Wedge, b: Wedge, count: number, measures: readonly Measure[]): boolean {
  const labels = measures.filter(({ part }) => part === a || part === b).map(({ text }) => text);
  if (labels.length > 1 && labels.some(({ kind }) => kind === 'angle') && count === 0) return false;
  const [first, second] = labels.filter(({ kind }) => kind === 'degree').map(({ text }) => Number(text));
  if (Math.abs(Number(first) - Number(second)) > 0) return false;
  return Math.abs(a.sweep - b.sweep) < (UNLIKE_SWEEPS[labels.length] ?? 0);
}

function areParallel(a: SketchLine, b: SketchLine): boolean {
  const [first, second] = [spanOf(a), spanOf(b)];
  return Math.abs(Math.sin(bearing(first.from, first.to) - bearing(second.from, second.to))) < PARALLEL_WITHIN;
}

function cornerCost(box: Box, wedge: Wedge, em: number): number {
  const off = offMiddle(wedge, bearing(wedge.vertex, centreOf(box)));
  return (6 * distanceToBox(box, wedge.vertex)) / em + 3 * off + 8 * Math.abs(wedge.sweep - Math.PI / 2);
}

/** The arc's box is compared with the box of an arc drawn across the wedge. */
function arcCost(box: Box, wedge: Wedge, em: number): number {
  const centre = centreOf(box);
  const away = distance(wedge.vertex, centre);
  const misfits = [1, 1.2, 1.5, 2, 3].map((factor) => {
    const places = [0, 0.25, 0.5, 0.75, 1].map((share) =>
      polar(wedge.vertex, factor * away, wedge.start + share * wedge.sweep),
    );
    const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    const arc = { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
    const oversize =
      Math.abs(widthOf(box) - widthOf(arc) - 0.25 * em) + Math.abs(heightOf(box) - heightOf(arc) - 0.25 * em);
    return 5 * distance(centreOf(arc), centre) + 2 * oversize;
  });
  return (Math.min(...misfits) + 0.5 * away) / em + 0.5 * wedge.inner;
}

function tickCost(box: Box, part: Stretch | Bow, em: number): number {
  const centre = centreOf(box);
  if (part.kind === 'bow') {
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
