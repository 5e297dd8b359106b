import { uniqueBy } from '../common/lists.ts';
import { pointsIn } from '../language/rename.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import type { TintedDiagram } from '../regions/shapes.ts';
import { withCentres } from './naming/centres.ts';
import { visibleFacts } from './naming/facts.ts';
import { withNamesPlaced } from './naming/search.ts';
import { agreeingWith, isMeasure } from './next-best.ts';
import { asFormalization, type Reading } from './reading.ts';

/**
 * The reading in the light of the question: its letters go where its relations hold, a number that it calls an angle is one, and the lines that it speaks of get
 * their points. Points with `settled` names keep them. Other lines' names would be clutter.
 */
export function withQuestion(original: Reading, question: string, settled: ReadonlySet<string> = new Set()): Reading {
  const said = parseText(question);
  const asked = said.join();
  const wanted = [...new Set(said.flatMap((literal) => pointsIn(literal)))].filter((name) => !settled.has(name));
  // Beside printed values, a guess between two points that fit alike would decide the answer.
  const hasValues = original.literals.some(({ text }) => isMeasure(text));
  const reading = withCentres(
    withNamesPlaced(original, visibleFacts(said, [], original), wanted, settled, hasValues),
    said.filter((literal) => !pointsIn(literal).some((name) => settled.has(name))),
  );
  const numbersIn = (text: string): string[] =>
    [...text.matchAll(/angle[ (](\d+)\)/gi)].map(([, number]) => number as string);
  const read = numbersIn(reading.literals.map(({ text }) => text).join());
  const lacking = numbersIn(asked).filter((number) => !read.includes(number));
  const literals = reading.literals.map(({ asAngle, ...literal }) =>
    asAngle && lacking.includes(numbersIn(asAngle).join()) ? { ...literal, text: asAngle } : literal,
  );
  const onLines = (reading.namedLines ?? [])
    .filter(({ name }) => asked.includes(`Line(${name})`))
    .flatMap(({ name, points, confidence }) =>
      points.map((point) => ({ text: `PointLiesOnLine(${point}, Line(${name}))`, confidence })),
    );
  return { ...reading, literals: uniqueBy([...literals, ...onLines], ({ text }) => text) };
}

/** The diagram's half of a formalization; `preformalize` adds the question's. */
export function diagramFor(reading: Reading, question: string): TintedDiagram {
  return { ...asFormalization(agreeingWith(question, withQuestion(reading, question))), tints: reading.tints };
}
