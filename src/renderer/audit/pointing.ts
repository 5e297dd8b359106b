import { type FigureParts, noParts } from '../../core/language/figure-parts.ts';
import { partsOfLiteral } from '../../core/language/parts.ts';
import { literalTexts } from '../../core/problem/formalization.ts';
import { pointing, working } from '../state/editor.ts';

/** Props that light up all that some literals and points speak of. */
export function pointingAtAll(literals: readonly string[], points: string[] = []): ReturnType<typeof pointing> {
  return pointing(() => {
    const all = [{ ...noParts(), points }, ...literals.map((text) => partsOfLiteral(text, literalTexts(working())))];
    const kinds = Object.keys(noParts()) as (keyof FigureParts)[];
    return {
      ...noParts(),
      ...Object.fromEntries(kinds.map((kind) => [kind, all.flatMap<unknown>((parts) => parts[kind])])),
    };
  });
}
