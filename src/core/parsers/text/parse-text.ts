import { parseLiteral } from '../../language/parse.ts';
import { printLiteral } from '../../language/print.ts';
import { isGoal, type Span } from '../../language/term.ts';
import { coneLiterals } from './cones.ts';
import { compass, connectOrExtend, drawing, taking, theirMidpoints } from './constructions.ts';
import { Cursor, type Rule } from './cursor.ts';
import { areaEquation, equation, pluralEquation } from './equations.ts';
import { blank, proofRequest, request } from './goals.ts';
import { feet } from './incidences.ts';
import { landing, motion } from './motions.ts';
import type { Clause } from './phrase.ts';
import { hint, mention, passingMention, possessed, setting } from './settings.ts';
import { concurrence, invertedStatement, statement } from './statements.ts';
import { mirrorFacts, sizeInStory, slope } from './stories.ts';
import { isThing, toolFacts } from './things.ts';
import { tokenize } from './tokens.ts';
import { withLinesNamed } from './unnamed-lines.ts';
import { unreadSpans } from './unread.ts';

/** A clause may begin after these. */
const OPENERS =
  '. , ; : ? ! ( and if then that given suppose assume let with where when so but since because while make makes draw connect extend'.split(
    ' ',
  );
/** A clause may end before these. */
const CLOSERS = [
  ...OPENERS,
  ...') in on for to as at such unless passing through respectively find what use round will must would'.split(' '),
];

/** These clauses are recognized by their first words, so they may begin anywhere in a sentence. */
const SIGNALLED: Rule<Clause>[] = [
  proofRequest,
  request,
  hint,
  setting,
  apposition,
  theirMidpoints,
  connectOrExtend,
  motion,
  drawing,
  compass,
];

/** The clause that reads the most tokens wins, and in a tie the one that is listed first. */
const CLAUSES: Rule<Clause>[] = [
  ...SIGNALLED,
  blank,
  landing,
  statement,
  invertedStatement,
  taking,
  feet,
  concurrence,
  equation,
  pluralEquation,
  areaEquation,
  possessed,
  mention,
  sizeInStory,
  slope,
];

/**
 * What a problem's text says, as literals in Geometry3K's dialect, with `$` for what only the diagram knows. The goal
 * comes last. A clause is read whole or not at all, since a part of one may say something false.
 */
export function parseText(text: string): string[] {
  return readQuestion(text).literals;
}

/** What a person or a model must still put into literals. */
export function unreadParts(text: string): string[] {
  return readQuestion(text).unread.map(({ from, to }) => text.slice(from, to).trim());
}

/** A clause with its literals as first written, before lines are named and ill-formed ones dropped. */
export interface ReadClause {
  span: Span;
  literals: string[];
  /** Its literals are the formulas of a solid, which follow from the words and are not in them. */
  isDerived?: true;
}

/** `unread` are the spans of the text that speak of geometry and gave no literal. */
export function readQuestion(text: string): { literals: string[]; clauses: ReadClause[]; unread: Span[] } {
  const cursor = new Cursor(tokenize(text));
  const ofCone = coneLiterals(cursor.tokens);
  if (ofCone) {
    const whole: ReadClause = { span: { from: 0, to: text.length }, literals: ofCone, isDerived: true };
    return { literals: wellFormed(ofCone), clauses: [whole], unread: [] };
  }
  const clauses: ReadClause[] = [];
  const record = (from: number, said: readonly string[]): void => {
    for (const literal of said) cursor.said.add(literal);
    const [first, last] = [cursor.tokens[from], cursor.tokens[cursor.at - 1]];
    if (first && last) clauses.push({ span: { from: first.span.from, to: last.span.to }, literals: [...said] });
  };
  const passed = new Set<number>();
  const literals = cursor.said;
  for (const literal of toolFacts(text)) literals.add(literal);
  let hasUnread = false;
  let canBegin = true;
  while (cursor.peek()) {
    const from = cursor.at;
    const clause = longestClause(cursor, canBegin ? CLAUSES : SIGNALLED);
    if (clause && !(hasUnread && isTailOfUnread(cursor, from))) {
      record(from, clause.literals);
      cursor.motion = clause.motion ?? cursor.motion;
      if (clause.literals.length > 0) cursor.topic = clause.topic;
      [hasUnread, canBegin] = [false, true];
    } else {
      cursor.at = from;
      canBegin = cursor.sees(...OPENERS);
      hasUnread = !canBegin || (hasUnread && cursor.sees('and', 'with'));
      const passing = cursor.read(passingMention);
      if (passing) record(from, passing.literals);
      for (const at of passing ? [] : passOver(cursor)) passed.add(at);
    }
  }
  return {
    literals: wellFormed(withLinesNamed([...literals, ...mirrorFacts(text, literals)])),
    clauses,
    unread: unreadSpans(cursor.tokens, passed),
  };
}

/** One token, or a function with its brackets: what stands inside `Div(AB = CD)` is not said. */
function passOver(cursor: Cursor): number[] {
  const isFunction = cursor.sees('add (', 'sub (', 'mul (', 'div (');
  const places = [cursor.at++];
  let depth = 0;
  while (isFunction && cursor.peek() && !cursor.sees('the', '.')) {
    depth += Number(cursor.sees('(')) - Number(cursor.sees(')'));
    places.push(cursor.at++);
    if (depth <= 0) break;
  }
  return places;
}

function apposition(cursor: Cursor): Clause | undefined {
  if (!isThing(cursor.peek()) || cursor.peek(1)?.kind !== 'name') return undefined;
  return cursor.read(blank) ?? (cursor.peek(2)?.text === '=' ? cursor.read(equation) : undefined);
}

function longestClause(cursor: Cursor, rules: Rule<Clause>[]): Clause | undefined {
  const from = cursor.at;
  let best: { clause: Clause; end: number } | undefined;
  for (const rule of rules) {
    cursor.at = from;
    const clause = cursor.read(rule);
    const end = cursor.at;
    if (clause && end > (best?.end ?? from) && isAtEnd(cursor, rule)) best = { clause, end };
  }
  cursor.at = best?.end ?? from;
  return best?.clause;
}

function isAtEnd(cursor: Cursor, rule: Rule<Clause>): boolean {
  // "The legs are 3 and 4" does not say that they are 3.
  if (rule === equation && cursor.sees('and') && cursor.peek(1)?.kind === 'number') return startsEquation(cursor);
  if (!cursor.peek() || cursor.sees(...CLOSERS)) return true;
  // Whatever is said of "chords AC and DF", they are chords.
  if (rule === mention && cursor.sees('is')) return true;
  // Any remark may follow a request, as long as the quantity does not go on.
  if (rule === request || rule === blank) return !cursor.sees('+', '-', '*', '/', '^', 'between', 'from');
  if (rule === equation && cursor.take('is measure', 'is known')) return true;
  return cursor.read(equation, statement, hint) !== undefined || (rule === setting && cursor.sees('shown'));
}

function startsEquation(cursor: Cursor): boolean {
  cursor.take('and');
  return cursor.read(equation) !== undefined;
}

/** In "the distance between P and AB is 5", what follows "and" only looks like a clause. */
function isTailOfUnread(cursor: Cursor, from: number): boolean {
  const isJoined = /^(?:and|with)$/.test(cursor.tokens[from - 1]?.text ?? '');
  return isJoined && cursor.tokens.slice(from, cursor.at).some(({ text }) => /^(?:is|intersect|equal)$/.test(text));
}

/** The grammar does not check sorts; the language does, and refuses such things as the area of a point. */
function wellFormed(literals: string[]): string[] {
  const terms = literals.flatMap((literal) => parseLiteral(literal).term ?? []);
  const { facts = [], goals = [] } = Object.groupBy(terms, (term) => (isGoal(term) ? 'goals' : 'facts'));
  const named = goals.filter(({ args }) => args[0]?.kind !== 'unresolved');
  return [...new Set([...facts, ...(named.length > 0 ? named : goals)].map(printLiteral))];
}
