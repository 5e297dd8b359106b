import { joinParts, noParts } from '../../../core/language/figure-parts.ts';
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

/** Props that light up all that some literals and points speak of. */
export function pointingAt(literals: readonly string[], points: string[] = []): ReturnType<typeof pointing> {
  return pointing(() =>
    joinParts([{ ...noParts(), points }, ...literals.map((text) => partsOfLiteral(text, literalTexts(working())))]),
  );
}
