import type { Formalization, Literal } from '../../problem/formalization.ts';
import { filled } from './filling/fill.ts';
import { parseText } from './parse-text.ts';

/**
 * The figure and the diagram's literals, followed by what the text says in place of the text's earlier literals. A `$`
 * remains only where the figure leaves no reading of it, or several.
 */
export function preformalize(text: string, diagram: Formalization): Formalization {
  const figure = { ...diagram, literals: diagram.literals.filter(({ origin }) => origin === 'diagram') };
  const read = filled(parseText(text), figure).map((literal): Literal => ({ text: literal, origin: 'text' }));
  return { ...figure, literals: [...figure.literals, ...read] };
}
