import type { Gap, GapKind } from '../audit/account/entries.ts';
import { printMath } from '../language/math.ts';
import { parseLiteral } from '../language/parse.ts';
import { plainText } from '../language/typeset.ts';

/** Texts and marks are judged against the labels' own figure, so what closes their gaps is right only once that is. */
const OF_THE_FIGURE: GapKind[] = ['keypoint', 'name', 'undrawn', 'stroke', 'incidence'];

/** In the order in which to close them: the figure, then what is left out, then what may be wrong. */
export function inWorkingOrder(gaps: readonly Gap[]): Gap[] {
  const rank = ({ kind, edits }: Gap): number => {
    if (OF_THE_FIGURE.includes(kind)) return edits.length > 0 ? 0 : 1;
    if (edits.length === 0) return 4;
    return edits.every((edit) => edit.kind === 'add') ? 2 : edits.some((edit) => edit.kind !== 'remove') ? 3 : 5;
  };
  return gaps.toSorted((a, b) => rank(a) - rank(b));
}

/** Its message, with each literal and quoted formula in it written as mathematics, which is shorter. */
export function gapInBrief({ message }: Pick<Gap, 'message'>): string {
  const withoutLatex = message.replace(/(?<=“)[^”]*(?=”)/g, (words) => plainText(words));
  return withoutLatex.replace(/"([A-Z]\w+\([^"]*\))"/g, (quoted, literal: string) => {
    const { term } = parseLiteral(literal);
    return term ? `"${printMath(term).text}"` : quoted;
  });
}
