import { printLiteral } from '../../language/print.ts';
import type { Formalization, Literal } from '../../problem/formalization.ts';
import type { TintedDiagram } from '../../regions/shapes.ts';
import { withoutUnseen } from './descriptions.ts';
import { filled } from './filling/fill.ts';
import { withRegions } from './filling/regions.ts';
import { type ReadQuestion, readQuestion } from './parse-text.ts';
import type { Guess } from './phrase.ts';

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
  const inFilling = clauses.flatMap(({ span, literals }) => {
    const guess = guessed.find(({ term }) => literals.some((literal) => literal.includes(printLiteral(term))));
    return guess ? { span, reason: guess.reason } : [];
  });
  return { formalization: { ...figure, literals: [...figure.literals, ...read] }, guesses: [...guesses, ...inFilling] };
}
