import { factsOf, type LiteralDifference, literalDifferences } from '../compare/differences.ts';
import { type Fact, isIncidence } from '../compare/facts.ts';
import { statedIn } from '../compare/stated.ts';
import { parseQuantity } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { isPolygonTerm } from '../language/shapes.ts';
import { type Call, hasOpening, isGoal, numbersIn, pointNamesIn, walk } from '../language/term.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { pointNames } from '../problem/formalization.ts';
import { inNamesOfKeypoints } from '../vision/naming/figure-names.ts';
import { asFormalization, DOUBTFUL_BELOW } from '../vision/reading.ts';
import type { AuditCase } from './case.ts';
import { DrawnFigure } from './drawn-figure.ts';
import { refutationOf } from './picture.ts';
import { MERE_MENTIONS } from './question.ts';

/** What a parser reads in the question or the diagram ("theirs"), set against the literals ("ours"). */
export interface ParserEvidence {
  differences: LiteralDifference[];
  confidenceIn(read: Fact): number;
  /** Every number that it sees, in a literal or not. */
  numbers: Set<number>;
  /** It is known to have left something unread. */
  hasGaps?: boolean;
}

/** The confidence in a literal whose points the question does not name: "the triangle" may be one of several. */
const FILLED_IN = 0.6;
const NUMBER_WORDS =
  'zero one two|twice|double|half|bisect three|third|triple four|quarter five six seven eight nine ten'.split(' ');

export function questionEvidence({ text, formalization }: Pick<AuditCase, 'text' | 'formalization'>): ParserEvidence {
  const stated = statedIn(parseText(text).map((literal) => ({ text: literal })));
  const outright = new Set(stated.map(({ term }) => printLiteral(term)));
  const read = preformalize(text, formalization).literals.filter(({ origin }) => origin === 'text');
  // Facts overlook the kind of a measured polygon, so "the area of rhombus PQRS" also counts as saying "PQRS is a rhombus".
  const shapes = stated
    .flatMap(({ term }) => term.args.flatMap((arg) => [...walk(arg)].filter(isPolygonTerm)))
    .filter(({ name }) => !MERE_MENTIONS.has(name))
    .map((shape) => ({ text: printLiteral(shape), origin: 'text' as const }));
  const [ours, theirs] = factsOf(formalization.literals, [...read, ...shapes]);
  const numbers = theirs.all.flatMap(({ term }) => numbersIn(term));
  return {
    differences: literalDifferences(ours, theirs, {
      ours: ({ origin, term }) => origin === 'text' || isGoal(term),
      theirs: ({ term }) => !hasOpening(term),
    }),
    confidenceIn: ({ term }) => (outright.has(printLiteral(term)) ? 1 : FILLED_IN),
    numbers: new Set([...writtenNumbers(text), ...spelledNumbers(text), ...numbers]),
    hasGaps: !stated.some(({ term }) => isGoal(term)) || stated.some(({ term }) => hasOpening(term)),
  };
}

export function diagramEvidence({ reading, formalization }: AuditCase): ParserEvidence | undefined {
  if (!reading || formalization.points.length === 0 || reading.points.length === 0) return undefined;
  const names = pointNames(formalization);
  const read = asFormalization(inNamesOfKeypoints(reading, formalization));
  const confidenceIn = ({ index }: Fact): number => reading.literals[index]?.confidence ?? 0;
  const numbers = reading.texts
    .filter(({ kind }) => kind !== 'point')
    .flatMap(({ text }) => {
      const term = parseQuantity(text);
      return term ? numbersIn(term) : writtenNumbers(text);
    });
  const drawnFigure = new DrawnFigure({ formalization: read });
  const isCredible = (term: Call): boolean => term.name !== 'PointLiesOnLine' || !refutationOf(drawnFigure, term);
  // The keypoints judge incidences better than a parser does.
  const differences = literalDifferences(...factsOf(formalization.literals, read.literals, isCredible), {
    ours: (fact) => fact.origin === 'diagram' && !isIncidence(fact.term),
    theirs: (fact) =>
      !isIncidence(fact.term) &&
      confidenceIn(fact) >= DOUBTFUL_BELOW &&
      pointNamesIn(fact.term).every((name) => names.has(name)),
  });
  return { differences, confidenceIn, numbers: new Set(numbers) };
}

/** A comma may group thousands or part a list, so both count. */
export function writtenNumbers(text: string): number[] {
  return [text, text.replace(/(?<=\d),\s?(?=\d{3})/g, '')]
    .flatMap((each) => each.match(/\d*\.?\d+/g) ?? [])
    .map(Number);
}

function spelledNumbers(text: string): number[] {
  return [...NUMBER_WORDS.keys()].filter((number) => new RegExp(`\\b(?:${NUMBER_WORDS[number]})`, 'i').test(text));
}
