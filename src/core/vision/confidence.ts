import { distanceToBox } from '../geometry/boxes.ts';
import { distance, distanceTo } from '../geometry/plane.ts';
import { type Features, type Group, weigh } from './costs.ts';
import { isLooseEnd, spanOf, type TracedCircle, type TracedFigure, type TracedLine } from './figure/traced.ts';
import type { Part } from './meaning/parts.ts';
import type { Rated, ReadPoint, ReadText } from './reading.ts';
import type { DetectedSymbol } from './symbols.ts';

/** The networks and the costs are never rightly surer than this, so no more counts. */
const SUREST = 0.999;

/** How a text or a mark fared among its places. */
export interface Placed {
  /** The chosen place's share of the odds. */
  share: number;
  cost: number;
}

/** The chance of being right, by logistic regression: the weighed features are the log-odds against it. */
function rated<Of extends Group>(group: Of, features: Features<Of>): Required<Rated> {
  const risk = weigh(group, features);
  return { risk, confidence: 1 / (1 + Math.exp(risk.cost)) };
}

function oddsAgainst(chance: number): number {
  const bounded = Math.min(chance, SUREST);
  return Math.log((1 - bounded) / bounded);
}

const weakest = (items: readonly Rated[]): number => 1 - Math.min(...items.map(({ confidence }) => confidence));

/** That a person would put a keypoint here. The point still has the detector's score as its confidence. */
export function ratePoint(point: ReadPoint, traced: TracedFigure, texts: readonly ReadText[], em: number): Rated {
  const { points, lines, circles } = traced;
  const strokes = [...lines, ...circles].filter((stroke) => stroke.points.includes(point)).length;
  const isCentre = circles.some(({ center }) => center === point);
  return rated('pointRisk', {
    bias: 1,
    faintness: 1 - point.confidence,
    isByName: texts.some(
      ({ kind, box, tip }) => kind === 'point' && (tip ? distance(tip, point) : distanceToBox(box, point)) < em,
    ),
    isLooseEnd: isLooseEnd(traced, point),
    isOnOneStroke: strokes === 1 && !isCentre,
    isOnNoStroke: strokes === 0 && !isCentre,
    isImplied: point.implied,
    isCrowded: points.some((other) => other !== point && distance(other, point) < em / 2),
  });
}

/** That the point has this name. */
export function rateName(text: ReadText, point: ReadPoint, { share, cost }: Placed): Rated {
  return rated('nameRisk', {
    bias: 1,
    misreading: oddsAgainst(text.confidence),
    rivalry: oddsAgainst(share),
    cost,
    weakPoint: weakest([point]),
    hasIndex: text.text.length > 1,
  });
}

/** That the point lies on the line between `ends`, or on the circle. */
export function rateIncidence(point: ReadPoint, stroke: TracedLine | TracedCircle, ends: ReadPoint[] = []): Rated {
  const isCircle = 'center' in stroke;
  const size = isCircle ? stroke.radius : distance(spanOf(stroke).from, spanOf(stroke).to);
  return rated('incidenceRisk', {
    bias: 1,
    isOnCircle: isCircle,
    faintStroke: weakest([stroke]),
    weakPoint: weakest([point, ...ends, ...(isCircle ? [stroke.center] : [])]),
    percentOff: (100 * distanceTo(isCircle ? stroke : spanOf(stroke), point)) / size,
    hasUnnamedPoint: [point, ...ends].some(({ printed }) => !printed),
  });
}

/** That the text is read right and labels this part. `all` are the diagram's measures, as they were taken. */
export function rateMeasure(text: ReadText, part: Part, { share, cost }: Placed, all: readonly ReadText[]): Rated {
  const isAngleNumber = text.kind === 'angle';
  const others = all.filter(({ box }) => box !== text.box);
  const numbers = others.filter(({ kind }) => kind === 'angle').map((other) => Number(other.text));
  return rated('measureRisk', {
    bias: 1,
    misreading: oddsAgainst(text.confidence),
    rivalry: oddsAgainst(share),
    cost,
    weakPoint: weakest([part.from, part.to, ...(part.kind === 'angle' ? [part.vertex] : [])]),
    weakestText: weakest(all),
    isDegree: text.kind === 'degree',
    isAngleNumber,
    isLoneAngleNumber: isAngleNumber && numbers.length === 0,
    isAngleNumberAmongLengths: isAngleNumber && others.some(({ kind }) => kind === 'length'),
    isLengthAmongAngleNumbers:
      text.kind === 'length' && numbers.some((other) => Math.abs(other - Number(text.text)) === 1),
    hasOtherKind: text.otherwise !== undefined,
    isOnArc: part.kind === 'arc',
    isDivided: part.inner > 0,
    isUndrawn: part.kind === 'segment' && !part.line,
  });
}

/** That a text which has no rivals for its place, such as an area, says what it is taken to. */
export function rateText({ confidence }: ReadText): Rated {
  return rated('textRisk', { bias: 1, misreading: oddsAgainst(confidence) });
}

/** That a right-angle mark, or two like marks, say what they are taken to. `labels` counts the texts of marked angles. */
export function rateMarks(marks: readonly (Placed & { symbol: DetectedSymbol; count: number })[], labels = 0): Rated {
  const isOf = (family: DetectedSymbol['family']): boolean => marks.some(({ symbol }) => symbol.family === family);
  return rated('markRisk', {
    bias: 1,
    faintness: weakest(marks.map(({ symbol }) => symbol)),
    miscount: 1 - Math.min(...marks.map(({ symbol, count }) => symbol.variants[count] ?? 1)),
    rivalry: oddsAgainst(Math.min(...marks.map(({ share }) => share))),
    cost: Math.max(...marks.map(({ cost }) => cost)),
    areTicks: isOf('bar'),
    areArrows: isOf('parallel'),
    areArcs: isOf('angle'),
    areSingleArcs: isOf('angle') && marks.every(({ count }) => count === 0),
    labels,
  });
}
