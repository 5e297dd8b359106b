import { parseLiteral } from '../../language/parse.ts';
import { printLiteral } from '../../language/print.ts';
import { type Call, isCall } from '../../language/term.ts';
import type { Formalization, Literal } from '../../problem/formalization.ts';
import { type Clauses, type ReadClause, readClauses } from './read.ts';
import { type Chain, chainOf, joinChains, printChain, type TypedLiteral } from './write-semantics.ts';
import { circlesOf, printCircle, printStraightLine, type StraightLine, straightLinesOf } from './write-structure.ts';

export interface WrittenClauses extends Clauses {
  /** The literals that the clauses do not state: the text's, and those that no clause can express. */
  left: Literal[];
}

interface Placed {
  /** The place of the clause's first literal. */
  rank: number;
  text?: string;
  chain?: Chain;
}

const NO_CLAUSES: Clauses = { structure: [], semantics: [] };

/** Clauses for a formalization. Those of `before` that still hold, or were never understood, keep their words. */
export function writeClauses(formalization: Formalization, before: Clauses = NO_CLAUSES): WrittenClauses {
  const termOf = ({ text, origin }: Literal): Call | null => (origin === 'diagram' ? parseLiteral(text).term : null);
  const statements = formalization.literals.flatMap((literal) => {
    const term = termOf(literal);
    return term ? [{ term, text: literal.text }] : [];
  });
  const terms = statements.map(({ term }) => term);
  const old = readClauses(before);
  const lines = straightLinesOf(formalization, terms);
  const structure = [...lines.map(printStraightLine), ...circlesOf(formalization, terms).map(printCircle)];
  const { semantics, stated } = writeSemantics(statements, lines, old.semantics);
  const isStated = (term: Call | null): boolean =>
    term !== null && (stated.has(printLiteral(term)) || isStructural(term));
  return {
    structure: keepingOld(structure, old.structure),
    semantics,
    left: formalization.literals.filter((literal) => !isStated(termOf(literal))),
  };
}

function isStructural({ name, args: [point, figure] }: Call): boolean {
  return (
    (name === 'PointLiesOnLine' || name === 'PointLiesOnCircle') &&
    point?.kind === 'point' &&
    isCall(figure, 'Line', 'Circle')
  );
}

function keepingOld(fresh: string[], old: ReadClause[]): string[] {
  const meaning = ({ line, lineName, circle, literals }: ReadClause): string => {
    if (!line) return JSON.stringify([circle, literals?.map((text) => text.split(',')[0]).sort()]);
    return JSON.stringify([lineName, [line.join(' '), line.toReversed().join(' ')].sort()]);
  };
  const wanted = readClauses({ structure: fresh, semantics: [] }).structure;
  const [wantedMeanings, oldMeanings] = [new Set(wanted.map(meaning)), new Set(old.map(meaning))];
  const kept = old.filter((clause) => clause.literals === null || wantedMeanings.has(meaning(clause)));
  const added = wanted.filter((clause) => !oldMeanings.has(meaning(clause)) || clause.literals === null);
  // PGPS9K lists lines before circles.
  const isCircle = ({ circle }: ReadClause): number => Number(circle !== undefined);
  return [...kept, ...added].sort((a, b) => isCircle(a) - isCircle(b)).map(({ text }) => text);
}

function writeSemantics(
  statements: TypedLiteral[],
  lines: StraightLine[],
  old: ReadClause[],
): { semantics: string[]; stated: Set<string> } {
  const keys = statements.map(({ term }) => printLiteral(term));
  const stated = new Set<string>();
  const placed: Placed[] = [];
  for (const { text, literals } of old) {
    const own = (literals ?? []).map((literal) => {
      const { term } = parseLiteral(literal);
      return term ? printLiteral(term) : literal;
    });
    if (!own.every((key) => keys.includes(key))) continue;
    for (const key of own) stated.add(key);
    const previous = placed.at(-1)?.rank ?? -1;
    // Old clauses keep their order, which a solution program's numbering depends on.
    placed.push({ rank: Math.max(previous, own[0] === undefined ? -1 : keys.indexOf(own[0])), text });
  }
  for (const [rank, statement] of statements.entries()) {
    const key = printLiteral(statement.term);
    const chain = stated.has(key) ? null : chainOf(statement, lines);
    if (!chain) continue;
    stated.add(key);
    const host = placed.find((other) => other.chain && joinChains(other.chain, chain));
    if (host?.chain) host.chain = joinChains(host.chain, chain) ?? host.chain;
    else placed.push({ rank, chain });
  }
  const inPlace = placed.sort((a, b) => a.rank - b.rank);
  return { semantics: inPlace.map(({ text = '', chain }) => (chain ? printChain(chain) : text)), stated };
}
