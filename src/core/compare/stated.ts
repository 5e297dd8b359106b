import { Canonicalizer } from '../language/canonical.ts';
import { Collinearity } from '../language/collinear.ts';
import { parseLiteral } from '../language/parse.ts';
import type { Call, Term } from '../language/term.ts';
import type { Literal } from '../problem/formalization.ts';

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

export function isMalformed({ text }: Literal): boolean {
  return parseLiteral(text).diagnostics.some(({ severity }) => severity === 'error');
}

/** Gives keys that are equal for terms with one canonical form, in the figure that these literals describe. */
export function keysAmong(literals: readonly { term: Call }[], collinear?: Collinearity): (term: Term) => string {
  const terms = literals.map(({ term }) => term);
  const canonical = new Canonicalizer(terms, collinear ?? new Collinearity(terms));
  return (term) => canonical.keyOf(term);
}
