import type { Formalization } from '../model/formalization.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import { asFormalization, type Reading } from './reading.ts';

/** The reading, with the points of each named line that the question speaks of. Other lines' names would be clutter. */
export function withNamedLines(reading: Reading, question: string): Reading {
  const asked = reading.namedLines?.length ? parseText(question).join() : '';
  const onLines = (reading.namedLines ?? [])
    .filter(({ name }) => asked.includes(`Line(${name})`))
    .flatMap(({ name, points, confidence }) =>
      points.map((point) => ({ text: `PointLiesOnLine(${point}, Line(${name}))`, confidence })),
    );
  return { ...reading, literals: [...reading.literals, ...onLines] };
}

/** The diagram's half of a formalization; `preformalize` adds the question's. */
export function diagramFor(reading: Reading, question: string): Formalization {
  return asFormalization(withNamedLines(reading, question));
}
