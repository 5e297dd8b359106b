import { uniqueBy } from '../../common/lists.ts';
import { printLiteral } from '../../language/print.ts';
import type { Span } from '../../language/term.ts';
import type { Formalization, Literal } from '../../problem/formalization.ts';
import type { TintedDiagram } from '../../regions/shapes.ts';
import { type Description, tagsIn, withoutUnseen } from './descriptions.ts';
import { filled } from './filling/fill.ts';
import { withRegions } from './filling/regions.ts';
import { type ReadClause, type ReadQuestion, readQuestion } from './parse-text.ts';
import type { Guess } from './phrase.ts';
import { spanOver } from './tokens.ts';

/** A proof may do without such a shape, but the diagram has then been read otherwise than the text describes it. */
const UNFOUND = 'The text parser finds no shapes in the diagram that fit these words.';

/**
 * The figure and the diagram's literals, followed by what the text says in place of the text's earlier literals. A `$`
 * remains only where the figure allows no meaning for it, or several.
 */
export function preformalize(text: string, diagram: TintedDiagram): Formalization {
  return withQuestionLiterals(readQuestion(text), diagram).formalization;
}

/** The same for a text that has been read, with all that was guessed in reading it and in filling it in. */
export function withQuestionLiterals(
  { literals: said, descriptions, clauses, guesses }: ReadQuestion,
  { tints = [], ...diagram }: TintedDiagram,
): { formalization: Formalization; guesses: Guess[] } {
  const drawn = { ...diagram, literals: diagram.literals.filter(({ origin }) => origin === 'diagram') };
  const { figure, ...regions } = withRegions(said, drawn, tints, descriptions);
  const { texts, guessed: named } = filled(regions.texts, figure, descriptions);
  const guessed = [...regions.guessed, ...named];
  const read = withoutUnseen(texts, descriptions).map((literal): Literal => ({ text: literal, origin: 'text' }));
  const unfound = read
    .flatMap((literal) => tagsIn(literal.text))
    .filter((tag) => mustBeDrawn(descriptions.get(tag)))
    .flatMap((tag) => spansSaying(`(${tag})`, clauses).map((span) => ({ span, reason: UNFOUND })));
  const chosen = guessed.flatMap(({ term, reason }) =>
    spansSaying(printLiteral(term), clauses).map((span) => ({ span, reason })),
  );
  const inFilling = uniqueBy([...chosen, ...unfound], ({ span }) => `${span.from}`);
  return { formalization: { ...figure, literals: [...figure.literals, ...read] }, guesses: [...guesses, ...inFilling] };
}

/** The clauses that have the term. Filling may have rewritten it, and then all of them together stand in. */
function spansSaying(term: string, clauses: readonly ReadClause[]): Span[] {
  const own = clauses.filter(({ literals }) => literals.some((literal) => literal.includes(term)));
  return own.length > 0 ? own.map(({ span }) => span) : [spanOver(clauses)];
}

/** "Polygons that appear regular" may be none. */
function mustBeDrawn(description: Description | undefined): boolean {
  return !!description && (!description.several || !!description.count || !!description.size);
}
