import { joinParts, noParts } from '../../core/language/figure-parts.ts';
import { partsOfLiteral } from '../../core/language/parts.ts';
import { literalTexts } from '../../core/problem/formalization.ts';
import { pointing, working } from '../state/editor.ts';

/** Props that light up all that some literals and points speak of. */
export function pointingAtAll(literals: readonly string[], points: string[] = []): ReturnType<typeof pointing> {
  return pointing(() =>
    joinParts([{ ...noParts(), points }, ...literals.map((text) => partsOfLiteral(text, literalTexts(working())))]),
  );
}
