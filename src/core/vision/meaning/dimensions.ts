import { type Pair, pairsOf } from '../../common/lists.ts';
import { centreOf, distanceToBox } from '../../geometry/boxes.ts';
import { along, distance, distanceTo, footOn, type Segment, shareAlong, sineBetween } from '../../geometry/plane.ts';
import { type Cost, cheapest, type Features, total, weigh } from '../costs.ts';
import type { TracedFigure } from '../figure/traced.ts';
import type { ReadText } from '../reading.ts';
import type { DetectedSymbol } from '../symbols.ts';
import type { Candidate } from './assign.ts';
import type { Parts, SegmentPart } from './parts.ts';

/** Two stops that cost more than this as the ends of a text's dimension line are not tried. */
const MOST_COST = 4;
// Distances are in heights of a line of text.
/** A stop this near to a dimension line is on it. */
const ON_LINE = 0.3;
/** Stops that are nearer together than this are one stop, seen twice. */
const SHORTEST = 0.7;
/** A shorter dimension line has no room for its text to be at the middle. */
const ROOMY = 3;

interface DimensionLine extends Segment {
  length: number;
  fit: Cost;
}

/** A dimension line runs beside what it measures, with the text at its middle and a stop level with each end. */
export function dimensionOptions(
  text: ReadText,
  marks: readonly DetectedSymbol[],
  traced: TracedFigure,
  { segments }: Parts,
  em: number,
): Candidate<SegmentPart>[] {
  const middle = centreOf(text.box);
  const lines = dimensionLines(text, marks, em);
  if (lines.length === 0) return [];
  const byBestLine = (featuresOf: (line: DimensionLine) => Features<'dimensioned'>): Cost =>
    cheapest(lines.map((line) => total(line.fit, weigh('dimensioned', featuresOf(line)))));
  const between = pairsOf(traced.points).map(([from, to]): Candidate<SegmentPart> => {
    const drawn = segments.find((each) => [from, to].every((end) => each.from === end || each.to === end));
    const cost = byBestLine((line) => {
      const [first, second] = [shareAlong(line, from), shareAlong(line, to)].sort((a, b) => a - b) as Pair;
      return {
        isSegment: true,
        offEnds: ((Math.abs(first) + Math.abs(second - 1)) * line.length) / em,
        slant: sineBetween({ from, to }, line),
        gap: distanceTo({ from, to }, middle) / em,
        isUndrawn: !drawn,
      };
    });
    return { target: drawn ?? { kind: 'segment', from, to, inner: 0 }, ...cost };
  });
  const across = traced.circles
    .filter(({ center }, _, all) => all.filter((other) => other.center === center).length === 1)
    .map((circle): Candidate<SegmentPart> => {
      const { center, radius } = circle;
      const cost = byBestLine((line) => ({
        isDiameter: true,
        offEnds: (Math.abs(shareAlong(line, center) - 0.5) * line.length + Math.abs(line.length - 2 * radius)) / em,
        gap: distanceTo(circle, middle) / em,
      }));
      return { target: { kind: 'segment', from: center, to: center, inner: 0, across: circle }, ...cost };
    });
  return [...between, ...across];
}

/** The lines that the text could stand in the middle of: between two stops, or from one whose twin was missed. */
function dimensionLines({ box }: ReadText, marks: readonly DetectedSymbol[], em: number): DimensionLine[] {
  const middle = centreOf(box);
  const stops = marks
    .filter(({ family }) => family === 'dimension' || family === 'head')
    .map((mark) => centreOf(mark.box));
  // A further stop between two others divides the line, so those two are unlikely to be a pair.
  const stopsWithin = (line: Segment): number =>
    stops.filter(
      (stop) =>
        distanceTo(line, stop) < ON_LINE * em && Math.min(distance(stop, line.from), distance(stop, line.to)) > em,
    ).length;
  return [
    ...pairsOf(stops).map(([from, to]) => ({ from, to, hasOneStop: false })),
    ...stops.map((from) => ({ from, to: along({ from, to: middle }, 2), hasOneStop: true })),
  ].flatMap(({ hasOneStop, ...line }) => {
    const length = distance(line.from, line.to);
    const fit = weigh('dimensionLine', {
      hasOneStop,
      stopsWithin: hasOneStop ? 0 : stopsWithin(line),
      gap: distanceToBox(box, footOn(line, middle)) / em,
      offMiddle: (Math.abs(shareAlong(line, middle) - 0.5) * length) / Math.max(length, ROOMY * em),
    });
    return fit.cost < MOST_COST && length > SHORTEST * em ? [{ ...line, length, fit }] : [];
  });
}
