import { leastBy } from '../../common/lists.ts';
import { atomsApart, type Fact } from '../../compare/facts.ts';
import { statedIn } from '../../compare/stated.ts';
import { placing } from '../../editing/edits.ts';
import { printLiteral } from '../../language/print.ts';
import { isPolygonTerm } from '../../language/shapes.ts';
import { type Call, hasOpening, isCall, pointNamesIn, type Span, walk } from '../../language/term.ts';
import { type ReadClause, readQuestion } from '../../parsers/text/parse-text.ts';
import type { Guess } from '../../parsers/text/phrase.ts';
import { withQuestionLiterals } from '../../parsers/text/preformalize.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import type { TintedDiagram } from '../../regions/shapes.ts';
import type { Reading } from '../../vision/reading.ts';
import type { Ledger } from './ledger.ts';
import { isInstanceOf, isPlain, isSameTangent, isSpecialPolygon } from './patterns.ts';

/** Formalizers write these or not as they please: the lines and incidences say as much. */
export const MERE_MENTIONS = new Set([
  'Point',
  'Line',
  'Angle',
  'Arc',
  'Circle',
  'Triangle',
  'Quadrilateral',
  'Polygon',
  'Shape',
  'UseTheorem',
  'IntersectAt',
]);

/** The confidence in a literal whose points the question does not name: "the triangle" may be one of several. */
const LOOSELY_SAID = 0.75;

export interface Question {
  text: string;
  /** What it says, with each `$` filled in where the figure allows only one meaning. */
  literals: string[];
  /** Keypoints that the labels lack, and that a region needs as corners. */
  corners: Keypoint[];
  clauses: ReadClause[];
  unread: Span[];
  guesses: Guess[];
}

export function questionOf(text: string, figure: TintedDiagram): Question {
  const parts = readQuestion(text);
  const clauses = parts.clauses.map((clause) => ({ ...clause, span: withWholeMath(text, clause.span) }));
  const unread = parts.unread.map((span) => withWholeMath(text, span));
  const { formalization: filled, guesses } = withQuestionLiterals(parts, figure);
  const read = filled.literals.filter(({ origin }) => origin === 'text');
  const literals = read.map((literal) => literal.text);
  // Facts overlook the kind of a measured polygon, so "the area of rhombus PQRS" also counts as saying "PQRS is a rhombus".
  const shapes = statedIn(read)
    .flatMap(({ term }) => term.args.flatMap((arg) => [...walk(arg)].filter(isPolygonTerm)))
    .filter(({ name }) => !MERE_MENTIONS.has(name))
    .map(printLiteral);
  return {
    text,
    literals: [...new Set([...literals, ...shapes])],
    corners: filled.points.slice(figure.points.length),
    clauses,
    unread,
    guesses,
  };
}

/** A span that begins or ends at the edge of `$…$` takes in the sign, so that its words can be typeset alone. */
function withWholeMath(text: string, { from, to }: Span): Span {
  const isInMath = (at: number): boolean => text.slice(0, at).split('$').length % 2 === 0;
  const before = isInMath(from) ? /\$(?:\s|\\[a-z]+\{)*$/.exec(text.slice(0, from)) : null;
  const after = isInMath(to) ? /^[\s}]*\$/.exec(text.slice(to)) : null;
  return { from: before?.index ?? from, to: to + (after?.[0].length ?? 0) };
}

/** Ties the literals to the clauses that state them. */
export function accountForQuestion(
  ledger: Ledger,
  { text, literals, corners, clauses, unread, guesses }: Question,
  namedLines: Reading['namedLines'] = [],
): void {
  const theirs = ledger.factsOf(literals, 'text');
  // The labels may name by two of its points a line that the question calls m.
  const byPoints = (literal: string): string =>
    namedLines.reduce(
      (each, { name, points }) => each.replaceAll(`Line(${name})`, `Line(${points[0]}, ${points.at(-1)})`),
      literal,
    );
  const respelled = namedLines.length > 0 ? ledger.factsOf(literals.map(byPoints), 'text').all : [];
  const shapes = theirs.all.flatMap(({ term }) => [...walk(term)].filter(isSpecialPolygon));
  const claimsMore = ({ term }: Fact): boolean =>
    [...walk(term)].filter(isSpecialPolygon).some((shape) => !shapes.some((said) => isInstanceOf(shape, said)));
  const written = clauses.flatMap((clause) => statedIn(clause.literals.map((literal) => ({ text: literal, clause }))));
  const clauseOf = (term: Call): ReadClause | undefined =>
    leastBy(written, (each) => distanceFrom(each.term, term))?.clause;
  const users = new Map<ReadClause | undefined, Fact[]>();
  const matched = new Set<Fact>();
  for (const fact of ledger.ours.all) {
    const same = theirs.all.filter(
      (read, at) =>
        read.key === fact.key ||
        respelled[at]?.key === fact.key ||
        isInstanceOf(fact.term, read.term) ||
        isSameTangent(fact.term, read.term, ledger.incidences.collinear),
    );
    if ((same.length === 0 && !theirs.say(fact)) || hasOpening(fact.term)) continue;
    if (claimsMore(fact)) {
      const read = same.find(({ term }) => !hasOpening(term));
      if (read) ledger.overstate(fact, read, clauseOf(read.term)?.span);
      continue;
    }
    for (const read of same) matched.add(read);
    const clause = clauseOf((same[0] ?? fact).term);
    ledger.support(fact, 'stated', { span: clause?.span });
    users.set(clause, [...(users.get(clause) ?? []), fact]);
  }
  const lacking = new Set<ReadClause | undefined>();
  for (const read of theirs.all) {
    if (matched.has(read) || (ledger.ours.say(read) && !hasOpening(read.term)) || MERE_MENTIONS.has(read.term.name))
      continue;
    const clause = clauseOf(read.term);
    const span = clause?.span;
    lacking.add(clause);
    const isOutright = written.some(({ term }) => printLiteral(term) === read.text) && isPlain(read.term);
    const confidence = isOutright ? 1 : LOOSELY_SAID;
    const needs = corners.filter(({ name }) => pointNamesIn(read.term).includes(name)).map(placing);
    if (!hasOpening(read.term))
      ledger.leaveOut({ kind: 'clause', text: read.text, origin: 'text', span, confidence, needs });
    else ledger.gap('clause', `No literal says “${wordsOf(text, span)}”.`, { span });
  }
  for (const clause of clauses) {
    const status = lacking.has(clause) ? 'unaccounted' : users.has(clause) ? 'used' : 'idle';
    ledger.item('clause', wordsOf(text, clause.span), status, { span: clause.span }, users.get(clause));
  }
  const [first, ...more] = clauses.filter(({ isDerived }) => isDerived);
  if (first)
    ledger.gap('unchecked', 'The question is about a solid. Its literals are formulas that the page does not state.', {
      span: { from: first.span.from, to: (more.at(-1) ?? first).span.to },
    });
  for (const span of unread) {
    const words = wordsOf(text, span);
    ledger.item('clause', words, 'unaccounted', { span });
    ledger.gap('unread-clause', `The text parser cannot read “${words}”.`, { span });
  }
  for (const { span, reason } of guesses) ledger.gap('unread-clause', `“${wordsOf(text, span)}”: ${reason}`, { span });
}

function wordsOf(text: string, span: Span | undefined): string {
  return text.slice(span?.from, span?.to).trim();
}

/** Filling in a `$` changes a literal, so its clause is the one whose own literal is most like it, or holds it. */
function distanceFrom(written: Call, term: Call): number {
  const parts = [...walk(written)].filter((part): part is Call => isCall(part, term.name));
  if (parts.length === 0) return 100 + atomsApart(written, term);
  return Math.min(...parts.map((part) => atomsApart(part, term) + (part === written ? 0 : 0.5)));
}
