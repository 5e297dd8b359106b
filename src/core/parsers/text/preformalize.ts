import type { Formalization, Literal } from '../../model/formalization.ts';
import { parseText } from './parse-text.ts';

/** The diagram's figure and literals, with the literals that the text gives in place of those it had. */
export function preformalize(text: string, diagram: Formalization): Formalization {
  const kept = diagram.literals.filter(({ origin }) => origin === 'diagram');
  const read = parseText(text).map((literal): Literal => ({ text: literal, origin: 'text' }));
  return { ...diagram, literals: [...kept, ...read] };
}
