import type { Formalization, Literal } from '../../problem/formalization.ts';
import type { TintedDiagram } from '../../regions/shapes.ts';
import { filled } from './filling/fill.ts';
import { withRegions } from './filling/regions.ts';
import { parseText } from './parse-text.ts';

/**
 * The figure and the diagram's literals, followed by what the text says in place of the text's earlier literals. A `$`
 * remains only where the figure allows no meaning for it, or several.
 */
export function preformalize(text: string, diagram: TintedDiagram): Formalization {
  return withQuestionLiterals(parseText(text), diagram);
}

/** The same for a text that has been parsed. */
export function withQuestionLiterals(
  said: readonly string[],
  { tints = [], ...diagram }: TintedDiagram,
): Formalization {
  const drawn = { ...diagram, literals: diagram.literals.filter(({ origin }) => origin === 'diagram') };
  const { texts, figure } = withRegions(said, drawn, tints);
  const read = filled(texts, figure).map((literal): Literal => ({ text: literal, origin: 'text' }));
  return { ...figure, literals: [...figure.literals, ...read] };
}
