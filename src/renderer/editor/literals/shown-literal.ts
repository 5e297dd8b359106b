import { printMath } from '../../../core/language/math.ts';
import { parseLiteral } from '../../../core/language/parse.ts';
import { partsOfLiteral } from '../../../core/language/parts.ts';
import { literalTexts } from '../../../core/problem/formalization.ts';
import { pointing, working } from '../../state/editor.ts';

/** The literal as mathematics; empty if it does not parse. */
export function mathOf(text: string): string {
  const { term } = parseLiteral(text);
  return term ? printMath(term).text : '';
}

export function pointingAtLiteral(text: string): ReturnType<typeof pointing> {
  return pointing(() => partsOfLiteral(text, literalTexts(working())));
}
