import { pairsOf } from '../../common/lists.ts';
import type { Box } from '../../geometry/boxes.ts';
import { sineBetween } from '../../geometry/plane.ts';
import { type Placed, rateMarks } from '../confidence.ts';
import { type Cost, total, weigh } from '../costs.ts';
import { spanOf, type TracedFigure, type TracedLine } from '../figure/traced.ts';
import type { SymbolFamily } from '../maps.ts';
import type { Rated } from '../reading.ts';
import { type DetectedSymbol, indexOfLargest } from '../symbols.ts';
import { assign, type Candidate } from './assign.ts';
import { arcCost, arrowCost, cornerCost, tickCost } from './mark-costs.ts';
import type { Measure } from './measures.ts';
import {
  type AnglePart,
  type ArcPart,
  lineTerm,
  measureTerm,
  type Part,
  type Parts,
  type SegmentPart,
} from './parts.ts';
import { mayBeEqual, withoutPlainArcs } from './plain-arcs.ts';

/** What each family of marks is put on. */
interface Targets {
  perpendicular: AnglePart;
  angle: AnglePart;
  bar: SegmentPart | ArcPart;
  parallel: TracedLine;
}

/** A mark with everything that it could be on. */
export interface PlaceableMark<Target> {
  symbol: DetectedSymbol;
  options: Candidate<Target>[];
}

export interface Marked<Target> extends Placed {
  symbol: DetectedSymbol;
  target: Target;
  /** Whether it is single, double or triple. Marks of the same count show equal or parallel parts. */
  count: number;
}

export type PlaceableMarks = { [Family in keyof Targets]: PlaceableMark<Targets[Family]>[] };
export type PlacedMarks = { [Family in keyof Targets]: Marked<Targets[Family]>[] };

export interface MarkedLiteral extends Rated {
  text: string;
  symbols: DetectedSymbol[];
}

/** A mark whose every place costs more than this is taken for a speck. */
export const COST_OF_NO_PART = 8;
const PARALLEL_WITHIN = Math.sin(0.2);

export function placesOfMarks(
  traced: TracedFigure,
  parts: Parts,
  symbols: readonly DetectedSymbol[],
  em: number,
): PlaceableMarks {
  const placeable = <Target>(
    family: SymbolFamily,
    targets: readonly Target[],
    cost: (box: Box, target: Target, em: number) => Cost,
  ): PlaceableMark<Target>[] =>
    symbols
      .filter((symbol) => symbol.family === family)
      .map((symbol) => ({
        symbol,
        options: targets.map((target) => ({
          target,
          ...total(cost(symbol.box, target, em), weigh('mark', { faintness: 1 - symbol.confidence })),
        })),
      }));
  return {
    perpendicular: placeable('perpendicular', parts.angles, cornerCost),
    angle: placeable('angle', parts.angles, arcCost),
    bar: placeable<SegmentPart | ArcPart>('bar', [...parts.segments, ...parts.arcs], tickCost),
    parallel: placeable('parallel', traced.lines, arrowCost),
  };
}

/** Places the marks of every family by one rule. */
export function placedBy(
  { perpendicular, angle, bar, parallel }: PlaceableMarks,
  place: <Target>(marks: PlaceableMark<Target>[]) => Marked<Target>[],
): PlacedMarks {
  return { perpendicular: place(perpendicular), angle: place(angle), bar: place(bar), parallel: place(parallel) };
}

/** Each mark on a part of its own, in the cheapest way. */
export function chosenPlaces(all: PlaceableMarks): PlacedMarks {
  return placedBy(all, (marks) => {
    const options = marks.map((mark) => mark.options);
    return assign(options, COST_OF_NO_PART).flatMap((choice, index) => {
      const symbol = marks[index]?.symbol as DetectedSymbol;
      const count = indexOfLargest(symbol.variants);
      return choice ? [{ ...choice, symbol, count }] : [];
    });
  });
}

/** What right-angle marks, ticks, angle arcs and parallel arrows say. */
export function readMarks(marks: PlacedMarks, measures: readonly Measure[]): MarkedLiteral[] {
  return [
    ...marks.perpendicular.map((mark) => {
      const { from, vertex, to } = mark.target;
      const text = `Perpendicular(${lineTerm({ from, to: vertex })}, ${lineTerm({ from: to, to: vertex })})`;
      return { text, symbols: [mark.symbol], ...rateMarks([mark]) };
    }),
    ...alike(marks.parallel, areParallel, (a, b) => `Parallel(${lineTerm(spanOf(a))}, ${lineTerm(spanOf(b))})`),
    ...alike(marks.bar, (a, b) => a.kind === b.kind, equality('LengthOf')),
    ...alike(
      withoutPlainArcs(marks.angle, measures),
      (a, b, count) => mayBeEqual(a, b, count, measures),
      equality('MeasureOf'),
      measures,
    ),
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
  labels: readonly Measure[] = [],
): MarkedLiteral[] {
  return pairsOf(marked)
    .filter(([a, b]) => a.symbol !== b.symbol && a.target !== b.target)
    .filter(([a, b]) => a.count === b.count && fits(a.target, b.target, a.count))
    .map(([a, b]) => ({
      text: write(a.target, b.target),
      ...rateMarks([a, b], labels.filter(({ part }) => part === a.target || part === b.target).length),
      symbols: [a.symbol, b.symbol],
    }));
}

function areParallel(a: TracedLine, b: TracedLine): boolean {
  return sineBetween(spanOf(a), spanOf(b)) < PARALLEL_WITHIN;
}
