import { distance } from '../../geometry/plane.ts';
import { freshPointName } from '../../language/names.ts';
import { centreOf, distanceToBox } from '../boxes.ts';
import { isLooseEnd, spanOf, type TracedFigure } from '../figure/sketch.ts';
import type { Observation } from '../observe.ts';
import type { Label, Reading, ReadPoint, ReadText } from '../reading.ts';
import { assign } from './assign.ts';
import type { Measure } from './measures.ts';
import { strokesBetween } from './obstacles.ts';

const TOO_FAR = 12;
const USUAL_COST = 4;

/** Puts each printed name on its point, and makes up names for the rest. */
export function namePoints(sketch: TracedFigure, texts: readonly ReadText[], em: number): void {
  const labels = texts.filter(({ kind }) => kind === 'point').sort((a, b) => b.confidence - a.confidence);

  const options = labels.map((label) =>
    sketch.points.map((point) => ({ target: point, cost: costOfPlace(sketch, label, point, em) })),
  );
  const taken = new Set<string>();
  assign(options, TOO_FAR).forEach((choice, index) => {
    const { text: name, confidence } = labels[index] as ReadText;
    if (!choice || taken.has(name) || !/^[A-Z]('|\d)?$/.test(name)) return;
    taken.add(name);
    Object.assign(choice.target, { name, printed: { name, confidence: Math.min(confidence, choice.confidence) } });
  });
  for (const { text } of labels) taken.add(text);
  for (const point of sketch.points.toSorted((a, b) => a.x - b.x || a.y - b.y)) {
    point.name ||= freshPointName(taken);
    taken.add(point.name);
  }
}

function costOfPlace(sketch: TracedFigure, { box }: ReadText, point: ReadPoint, em: number): number {
  return (
    (3 * distanceToBox(box, point) + 2 * distance(centreOf(box), point)) / em +
    1.5 * strokesBetween(sketch, centreOf(box), point, 0.15 * em).lines +
    (isLooseEnd(sketch, point) ? 1 : 0) +
    (point.implied ? 2 : 1 - point.confidence)
  );
}

/** Every text that may be a name, with the `points` that it may be the name of. */
export function labelsOf(
  sketch: TracedFigure,
  points: readonly ReadPoint[],
  { texts, em }: Observation,
  measures: readonly Measure[],
): Label[] {
  const tenths = (cost: number): number => Math.round(10 * cost) / 10;
  return texts
    .filter(({ names = {} }) => Object.keys(names).length > 0)
    .map((text) => {
      const costs = points.map((point) => costOfPlace(sketch, text, point, em));
      const least = Math.min(...costs, USUAL_COST);
      return {
        names: Object.fromEntries(
          Object.entries(text.names ?? {}).map(([name, chance]) => [name, tenths(-Math.log(chance))]),
        ),
        places: Object.fromEntries(
          costs.flatMap((cost, index) => (cost < TOO_FAR ? [[index, tenths(cost - least)]] : [])),
        ),
        literal: measures.find((measure) => measure.text.box === text.box)?.literal,
      };
    });
}

/** A line's name stands at one of its ends. */
export function nameLines(sketch: TracedFigure, texts: readonly ReadText[], em: number): Reading['namedLines'] {
  const labels = texts.filter(({ kind }) => kind === 'line');
  const options = labels.map(({ box }) =>
    sketch.lines.map((line) => ({
      target: line,
      cost: (3 * Math.min(...Object.values(spanOf(line)).map((end) => distance(centreOf(box), end)))) / em,
    })),
  );
  return assign(options, TOO_FAR).flatMap((choice, index) => {
    const { text: name, confidence } = labels[index] as ReadText;
    const points = choice?.target.points.map((point) => point.name) ?? [];
    return choice ? [{ name, points, confidence: Math.min(confidence, choice.confidence) }] : [];
  });
}
