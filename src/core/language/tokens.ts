import type { Span } from './term.ts';

/** In the order of their groups in `TOKEN`. */
const KINDS = ['comment', 'number', 'command', 'word', 'unresolved', 'symbol'] as const;

export interface Token extends Span {
  kind: (typeof KINDS)[number];
  text: string;
}

const TOKEN =
  /(\/\/.*)|(\d+\.\d+|\.\d+|\d+\.?)|(\\[a-zA-Z]+|[π√∠°])|((?!π)\p{L}(?:(?!π)[\p{L}\d]|_\{\w+\}|_)*'*)|(\$\d*)|(\*\*|\\[,;! ]|\S)/gsu;

const SPELLED_OUT: Record<string, string> = {
  π: '\\pi',
  '√': '\\sqrt',
  '∠': '\\angle',
  '°': '\\degree',
  '\\dfrac': '\\frac',
  '\\tfrac': '\\frac',
};
const SYMBOLS = new Map(
  Object.entries({
    '**': '^',
    '−': '-',
    '–': '-',
    '×': '*',
    '·': '*',
    '÷': '/',
    '\\times': '*',
    '\\cdot': '*',
    '\\div': '/',
  }),
);
const LAYOUT = new Set(['\\left', '\\right', '\\,', '\\;', '\\!', '\\ ', '~']);

/** Never fails: a character that means nothing here is a symbol, for the parser to refuse. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const written = match[0];
    if (LAYOUT.has(written)) continue;
    const symbol = SYMBOLS.get(written);
    const kind = symbol ? 'symbol' : (KINDS[match.indexOf(written, 1) - 1] as Token['kind']);
    const spelled = symbol ?? (kind === 'command' ? (SPELLED_OUT[written] ?? written) : written);
    tokens.push({ kind, text: spelled, from: match.index, to: match.index + written.length });
  }
  return tokens;
}
