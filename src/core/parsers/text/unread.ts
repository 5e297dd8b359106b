import type { Span } from '../../language/term.ts';
import { lookUp } from './lexicon.ts';
import type { TextToken } from './tokens.ts';

/** These words are of the grammar, but a remark such as "round to the nearest degree" says nothing of the figure. */
const FILLER_WORDS =
  /^(?:a|is|has|find|figure|equal|value|measure|length|respectively|degree|appear|variable|draw|point|square|foot|[()])$/;
const BREAKS = /^[.,;:?!]$/;

const saysSomething = ({ kind, text, written }: TextToken): boolean =>
  kind === 'word'
    ? !FILLER_WORDS.test(text) && (text === '=' || lookUp(written.toLowerCase()) !== undefined)
    : kind !== 'unit' && text !== 'a' && text !== 's';

/** The runs of tokens that were passed over, where they hold a name, a number or a word of geometry. */
export function unreadSpans(tokens: readonly TextToken[], passed: ReadonlySet<number>): Span[] {
  const runs: TextToken[][] = [[]];
  tokens.forEach((token, at) => {
    if (passed.has(at) && !BREAKS.test(token.text)) runs.at(-1)?.push(token);
    else if (runs.at(-1)?.length) runs.push([]);
  });
  return runs
    .filter((run) => run.some(saysSomething) || /^is (?:the|a) /.test(run.map(({ text }) => text).join(' ')))
    .map((run) => ({ from: (run[0] as TextToken).span.from, to: (run.at(-1) as TextToken).span.to }));
}
