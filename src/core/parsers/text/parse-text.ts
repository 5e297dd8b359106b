import { parseLiteral } from '../../language/parse.ts';
import { printLiteral } from '../../language/print.ts';
import { pointsIn } from '../../language/rename.ts';
import { isGoal, type Span } from '../../language/term.ts';
import { partsOf } from './clauses.ts';
import { Cursor } from './cursor.ts';
import { type Description, withoutUnseen } from './descriptions.ts';
import { isForeign } from './foreign.ts';
import { guessesIn } from './guesses.ts';
import { impliedBy } from './implied.ts';
import { isBreak, type Part, wording } from './part.ts';
import type { Guess } from './phrase.ts';
import { withoutRemarks } from './remarks.ts';
import { spanOver, tokenize } from './tokens.ts';
import { Units, withUnits } from './units.ts';
import { isLostWithLine, withLinesNamed } from './unnamed-lines.ts';
import { withoutUnsure } from './withdrawal.ts';

/** A clause with its literals as first written, before lines are named and ill-formed ones dropped. */
export interface ReadClause {
  span: Span;
  literals: string[];
  /** Its literals are the formulas of a solid, which follow from the words and are not in them. */
  isDerived?: true;
}

export interface ReadQuestion {
  literals: string[];
  clauses: ReadClause[];
  /** All words that gave no literal and are not known to be idle. */
  unread: Span[];
  guesses: Guess[];
  /** What the text says of the shapes that numbered placeholders stand for. */
  descriptions: ReadonlyMap<string, Description>;
}

/**
 * What a problem's text says, as literals in Geometry3K's dialect, with `$` for what only the diagram knows. The goal
 * comes last. A clause is read whole or not at all, since a part of one may say something false.
 */
export function parseText(text: string): string[] {
  const { literals, descriptions } = readQuestion(text);
  return withoutUnseen(literals, descriptions);
}

/** The points that the question names. */
export function namesAskedIn(text: string): string[] {
  return [...new Set(parseText(text).flatMap(pointsIn))];
}

/** What a person or a model must still put into literals. */
export function unreadParts(text: string): string[] {
  return readQuestion(text).unread.map(({ from, to }) => text.slice(from, to).trim());
}

/** Naming points, trying readings and taking accounts each read one question many times in a row. */
let latest: { text: string; read: ReadQuestion } | undefined;

/** The result is shared between callers, and must not be changed. */
export function readQuestion(text: string): ReadQuestion {
  if (latest?.text !== text) latest = { text, read: read(text) };
  return latest.read;
}

function read(text: string): ReadQuestion {
  const written = tokenize(text);
  if (isForeign(written))
    return { literals: [], clauses: [], unread: [spanOver(written)], guesses: [], descriptions: new Map() };
  const { tokens, asked } = withoutRemarks(withUnits(written));
  const cursor = new Cursor(tokens, new Units(tokens, asked));
  const parts = withoutUnsure(partsOf(cursor));
  const clauses = parts.flatMap(clauseOf);
  const said = [...new Set(clauses.flatMap(({ literals }) => literals))];
  const isLost = ({ literals }: ReadClause): boolean => literals.some((literal) => isLostWithLine(literal, said));
  const implied = impliedBy(text, cursor, parts, said);
  return {
    literals: inOrder(withLinesNamed([...said, ...implied.map(({ literal }) => literal)])),
    clauses: clauses.filter((clause) => !isLost(clause)),
    unread: [...unreadSpans(parts), ...clauses.filter(isLost).map(({ span }) => span)].sort((a, b) => a.from - b.from),
    guesses: [...guessesIn(cursor, parts), ...implied.map(({ span, reason }) => ({ span, reason }))],
    descriptions: cursor.descriptions.byTag,
  };
}

function clauseOf(part: Part): ReadClause[] {
  const span = spanOver(part.tokens);
  if (part.kind === 'unread') return part.mentions.length > 0 ? [{ span, literals: part.mentions }] : [];
  if (part.kind === 'link') return [];
  const { literals, isDerived } = part.clause;
  return [{ span, literals: [...literals], ...(isDerived && { isDerived }) }];
}

/** The runs between punctuation and clauses that hold unread words. The number of a question's part is idle. */
function unreadSpans(parts: readonly Part[]): Span[] {
  const runs: Part[][] = [[]];
  for (const part of parts) {
    if (part.kind === 'clause' || isBreak(part)) runs.push([]);
    else runs.at(-1)?.push(part);
  }
  const isNumbering = (part: Part, at: number): boolean =>
    /^(?:\d|[ab]|ii?)$/.test(wording(part)) && wording(parts[at + 1]) === ')';
  const idle = new Set(parts.filter((part, at) => part.kind !== 'unread' || isNumbering(part, at)));
  return runs
    .map((run) => run.slice(0, run.findLastIndex((part) => !idle.has(part)) + 1))
    .filter((run) => run.length > 0)
    .map((run) => spanOver(run.flatMap(({ tokens }) => tokens)));
}

/** As the language prints them, each once, with the goals last. */
function inOrder(literals: string[]): string[] {
  const terms = literals.flatMap((literal) => parseLiteral(literal).term ?? []);
  const { facts = [], goals = [] } = Object.groupBy(terms, (term) => (isGoal(term) ? 'goals' : 'facts'));
  const named = goals.filter(({ args }) => args[0]?.kind !== 'unresolved');
  return [...new Set([...facts, ...(named.length > 0 ? named : goals)].map(printLiteral))];
}
