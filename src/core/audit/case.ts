import type { Position } from '../geometry/plane.ts';
import type { AnswerKey } from '../grading/value.ts';
import { Canonicalizer } from '../language/canonical.ts';
import { Collinearity } from '../language/collinear.ts';
import { parseLiteral } from '../language/parse.ts';
import { type Call, type Term, walk } from '../language/term.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import type { Operands } from '../programs/loading.ts';
import type { Program } from '../programs/run.ts';
import type { Reading } from '../vision/reading.ts';

/** All that the checks see of one problem. */
export interface AuditCase {
  text: string;
  key: AnswerKey;
  formalization: Formalization;
  /** The solution program that goes out with it, if it has one. */
  program?: Program & Operands;
  /** What the diagram parser saw, if it has looked. */
  reading?: Reading;
  /** Whether the image has a stroke at or near a place. Absent without an image. */
  isInked?(at: Position): boolean;
}

/** A literal that parses. */
export interface Stated extends Literal {
  term: Call;
}

export function statedIn<Each extends Pick<Literal, 'text'>>(literals: readonly Each[]): (Each & { term: Call })[] {
  return literals.flatMap((literal) => {
    const { term } = parseLiteral(literal.text);
    return term ? [{ ...literal, term }] : [];
  });
}

/** Gives keys that are equal for terms which say the same in the figure that these literals describe. */
export function keysAmong(literals: readonly { term: Call }[]): (term: Term) => string {
  const terms = literals.map(({ term }) => term);
  const canonical = new Canonicalizer(terms, new Collinearity(terms));
  return (term) => canonical.keyOf(term);
}

export function atomsOf(term: Term, kind: Term['kind']): Term[] {
  return [...walk(term)].filter((each) => each.kind === kind);
}

export function isGoal({ name }: Call): boolean {
  return name === 'Find' || name === 'Prove';
}

export function isMalformed({ text }: Literal): boolean {
  return parseLiteral(text).diagnostics.some(({ severity }) => severity === 'error');
}
