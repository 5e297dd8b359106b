import { centreOf, distanceToBox } from '../../geometry/boxes.ts';
import { distance } from '../../geometry/plane.ts';
import { freshPointName } from '../../language/names.ts';
import { rateName } from '../confidence.ts';
import { type Cost, cheapest, weigh } from '../costs.ts';
import { isLooseEnd, spanOf, type TracedFigure } from '../figure/traced.ts';
import type { Observation } from '../observe.ts';
import type { Label, Reading, ReadPoint, ReadText } from '../reading.ts';
import { assign, type Candidate } from './assign.ts';
import type { Measure } from './measures.ts';
import { linesBetween } from './obstacles.ts';

/** A name whose every place costs more than this names nothing. */
export const COST_OF_NO_POINT = 12;
/** A name at its own point seldom costs more. Places are counted from the best one, or from this if that is poor. */
const USUAL_COST = 4;

/** Puts each printed name on its point, and makes up names for the rest. */
export function namePoints(traced: TracedFigure, texts: readonly ReadText[], em: number): void {
  const labels = texts.filter(({ kind }) => kind === 'point').sort((a, b) => b.confidence - a.confidence);

  const options = labels.map((label) => placesOfName(traced, label, em));
  const taken = new Set<string>();
  assign(options, COST_OF_NO_POINT).forEach((choice, index) => {
    const label = labels[index] as ReadText;
    const name = label.text;
    if (!choice || taken.has(name) || !/^[A-Z]('|\d)?$/.test(name)) return;
    taken.add(name);
    Object.assign(choice.target, { name, printed: { name, ...rateName(label, choice.target, choice) } });
  });
  for (const { text } of labels) taken.add(text);
  for (const point of traced.points.toSorted((a, b) => a.x - b.x || a.y - b.y)) {
    point.name ||= freshPointName(taken);
    taken.add(point.name);
  }
}

export function placesOfName(traced: TracedFigure, text: ReadText, em: number): Candidate<ReadPoint>[] {
  return traced.points.map((point) => ({ target: point, ...weighPlace(traced, text, point, em) }));
}

export function costOfPlace(traced: TracedFigure, text: ReadText, point: ReadPoint, em: number): number {
  return weighPlace(traced, text, point, em).cost;
}

function weighPlace(traced: TracedFigure, { box, tip }: ReadText, point: ReadPoint, em: number): Cost {
  const beside = weigh('pointName', {
    ignoresArrow: tip !== undefined,
    gap: distanceToBox(box, point) / em,
    distance: distance(centreOf(box), point) / em,
    linesBetween: linesBetween(traced, centreOf(box), point, em),
    isLooseEnd: isLooseEnd(traced, point),
    isImplied: point.implied ?? false,
    faintness: point.implied ? 0 : 1 - point.confidence,
  });
  return tip ? cheapest([beside, weigh('pointName', { isByArrow: true, fromTip: distance(tip, point) / em })]) : beside;
}

/** Every text that may be a name, with the `points` that it may be the name of. */
export function labelsOf(
  traced: TracedFigure,
  points: readonly ReadPoint[],
  { texts, em }: Observation,
  measures: readonly Measure[],
): Label[] {
  const tenths = (cost: number): number => Math.round(10 * cost) / 10;
  return texts
    .filter(({ names = {} }) => Object.keys(names).length > 0)
    .map((text) => {
      const costs = points.map((point) => costOfPlace(traced, text, point, em));
      const least = Math.min(...costs, USUAL_COST);
      return {
        text: texts.indexOf(text),
        names: Object.fromEntries(
          Object.entries(text.names ?? {}).map(([name, chance]) => [name, tenths(-Math.log(chance))]),
        ),
        places: Object.fromEntries(
          costs.flatMap((cost, index) => (cost < COST_OF_NO_POINT ? [[index, tenths(cost - least)]] : [])),
        ),
        literal: measures.find((measure) => measure.text.box === text.box)?.literal,
      };
    });
}

/** A line's name stands at one of its ends. */
export function nameLines(traced: TracedFigure, texts: readonly ReadText[], em: number): Reading['namedLines'] {
  const labels = texts.filter(({ kind }) => kind === 'line');
  const options = labels.map(({ box }) =>
    traced.lines.map((line) => ({
      target: line,
      ...weigh('lineName', {
        fromEnd: Math.min(...Object.values(spanOf(line)).map((end) => distance(centreOf(box), end))) / em,
      }),
    })),
  );
  return assign(options, COST_OF_NO_POINT).flatMap((choice, index) => {
    const { text: name, confidence } = labels[index] as ReadText;
    const points = choice?.target.points.map((point) => point.name) ?? [];
    return choice ? [{ name, points, confidence: Math.min(confidence, choice.share) }] : [];
  });
}
