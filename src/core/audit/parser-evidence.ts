import { parseQuantity } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { pointsIn } from '../language/rename.ts';
import { type Call, hasOpening, isCall, type Term, walk } from '../language/term.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import { pointNames } from '../problem/formalization.ts';
import { inNamesOf } from '../vision/existing-names.ts';
import type { Rated } from '../vision/reading.ts';
import { type AuditCase, atomsOf, isGoal, keysAmong, type Stated, statedIn } from './case.ts';

/** What a parser reads in the question or the diagram, set against the literals. */
export interface ParserEvidence {
  /** Which literals it can speak to. */
  origin: Literal['origin'];
  /** What it reads and no literal says, each with the unconfirmed literals that are like it, the likest first. */
  unsaid: (Stated & Rated & { variants: Stated[] })[];
  /** The literals of its origin that it does not read. */
  unconfirmed: Stated[];
  /** Every number that it sees, in a literal or not, with the confidence of that. */
  numbers: Map<number, number>;
  /** It is known to have left something unread. */
  hasGaps?: boolean;
}

/** The keypoints judge these better than a parser does. */
const INCIDENCES = new Set(['PointLiesOnLine', 'PointLiesOnCircle', 'Line', 'Point']);

/** The confidence in a literal whose points the question does not name: "the triangle" may be one of several. */
const FILLED_IN = 0.6;
const NUMBER_WORDS =
  'zero one two|twice|double|half|bisect three|third|triple four|quarter five six seven eight nine ten'.split(' ');

export function questionEvidence({ text, formalization }: AuditCase): ParserEvidence {
  const stated = statedIn(parseText(text).map((literal) => ({ text: literal })));
  const outright = new Set(stated.map(({ term }) => printLiteral(term)));
  const read = statedIn(preformalize(text, formalization).literals.filter(({ origin }) => origin === 'text'));
  const numbers = [...writtenNumbers(text), ...spelledNumbers(text), ...read.flatMap(({ term }) => numbersIn(term))];
  const rated = read
    .filter(({ term }) => !hasOpening(term))
    .map((literal) => ({ ...literal, confidence: outright.has(printLiteral(literal.term)) ? 1 : FILLED_IN }));
  return {
    ...compare('text', rated, statedIn(formalization.literals)),
    numbers: new Map(numbers.map((number) => [number, 1])),
    hasGaps: !stated.some(({ term }) => isGoal(term)) || stated.some(({ term }) => hasOpening(term)),
  };
}

export function diagramEvidence({ reading, formalization }: AuditCase): ParserEvidence | undefined {
  if (!reading || formalization.points.length === 0 || reading.points.length === 0) return undefined;
  const names = pointNames(formalization);
  const stated = statedIn(formalization.literals);
  const literals = inNamesOf(reading, formalization.points, names).literals;
  const read = statedIn(
    literals.map((literal) => ({ ...literal, text: asLabelled(literal.text, formalization, stated) })),
  )
    .filter(({ text, term }) => !INCIDENCES.has(term.name) && pointsIn(text).every((name) => names.has(name)))
    .map((literal) => ({ ...literal, origin: 'diagram' as const }));
  const numbers = reading.texts
    .filter(({ kind }) => kind !== 'point')
    .sort((a, b) => a.confidence - b.confidence)
    .flatMap(({ text, confidence }) => {
      const term = parseQuantity(text);
      return (term ? numbersIn(term) : writtenNumbers(text)).map((number) => [number, confidence] as const);
    });
  const { unconfirmed, ...rest } = compare('diagram', read, stated);
  return {
    ...rest,
    unconfirmed: unconfirmed.filter(({ term }) => !INCIDENCES.has(term.name)),
    numbers: new Map(numbers),
  };
}

/** An arc's measure as that of its central angle, where the literals write it so. */
function asLabelled(text: string, { circles }: Formalization, stated: Stated[]): string {
  const arc = /MeasureOf\(Arc\(([^(),]+),([^(),]+)\)\)/;
  if (!arc.test(text)) return text;
  const keyOf = keysAmong(stated);
  const measured = new Set(
    stated.flatMap(({ term }) => term.args.filter((arg) => isCall(arg, 'MeasureOf')).map(keyOf)),
  );
  const spellings = statedIn(
    circles.map(({ center }) => ({ text: text.replace(arc, `MeasureOf(Angle($1, ${center},$2))`) })),
  );
  return spellings.find(({ term }) => term.args.some((arg) => measured.has(keyOf(arg))))?.text ?? text;
}

export function numbersIn(term: Term): number[] {
  return atomsOf(term, 'number').map(({ name }) => Number(name));
}

/** A comma may group thousands or part a list, so both readings count. */
export function writtenNumbers(text: string): number[] {
  return [text, text.replace(/(?<=\d),\s?(?=\d{3})/g, '')]
    .flatMap((each) => each.match(/\d*\.?\d+/g) ?? [])
    .map(Number);
}

function spelledNumbers(text: string): number[] {
  return [...NUMBER_WORDS.keys()].filter((number) => new RegExp(`\\b(?:${NUMBER_WORDS[number]})`, 'i').test(text));
}

function compare(
  origin: Literal['origin'],
  read: (Stated & Rated)[],
  stated: Stated[],
): Omit<ParserEvidence, 'numbers'> {
  const keyOf = keysAmong(stated);
  const said = new Set(stated.map(({ term }) => keyOf(term)));
  // To ask for the area of rhombus PQRS is to say that PQRS is a rhombus.
  const seen = new Set(read.flatMap(({ term }) => [...walk(term)].filter((part) => isCall(part)).map(keyOf)));
  const others = stated.filter(({ term }) => !seen.has(keyOf(term)));
  const unconfirmed = others.filter((literal) => literal.origin === origin);
  const unsaid = read
    .filter(({ term }) => !said.has(keyOf(term)))
    .map((literal) => ({
      ...literal,
      variants: (isGoal(literal.term) ? others : unconfirmed)
        .filter(({ term }) => areVariants(term, literal.term, keyOf))
        .sort((a, b) => atomsApart(a.term, literal.term) - atomsApart(b.term, literal.term)),
    }));
  return { origin, unsaid, unconfirmed };
}

/** Whether one looks like a slip for the other: two goals, or the same predicate with an argument in common. */
function areVariants(a: Call, b: Call, keyOf: (term: Term) => string): boolean {
  if (isGoal(a) || isGoal(b)) return isGoal(a) && isGoal(b);
  if (a.name !== b.name) return false;
  const keys = new Set(a.args.filter((arg) => arg.kind !== 'point').map(keyOf));
  return atomsApart(a, b) <= 1 || b.args.some((arg) => keys.has(keyOf(arg)));
}

/** How many names and numbers one has that the other lacks, whatever their order. */
export function atomsApart(a: Call, b: Call): number {
  const [ours = [], theirs = []] = [a, b].map((term) =>
    [...walk(term)].map((each) => (isCall(each) ? `${each.name}(` : each.name)),
  );
  const total = Math.max(ours.length, theirs.length);
  const shared = ours.filter((name) => theirs.includes(name) && theirs.splice(theirs.indexOf(name), 1));
  return total - shared.length;
}
