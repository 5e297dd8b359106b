import type { Span } from './term.ts';

const KINDS = ['number', 'word', 'command', 'unresolved', 'symbol', 'comment'] as const;

export interface Token extends Span {
  kind: (typeof KINDS)[number];
  text: string;
}

const TOKEN =
  /(?<comment>\/\/.*)|(?<number>\d+\.\d+|\.\d+|\d+\.?)|(?<command>\\[a-zA-Z]+|[π√∠°])|(?<word>(?!π)\p{L}(?:(?!π)[\p{L}\d]|_\{\w+\}|_)*'*)|(?<unresolved>\$\d*)|(?<symbol>\*\*|\\[,;! ]|\S)/gsu;

const SPELLED_OUT: Record<string, string> = {
  π: '\\pi',
  '√': '\\sqrt',
  '∠': '\\angle',
  '°': '\\degree',
  '\\dfrac': '\\frac',
  '\\tfrac': '\\frac',
};
const SYMBOLS: Record<string, string> = {
  '**': '^',
  '−': '-',
  '–': '-',
  '×': '*',
  '·': '*',
  '÷': '/',
  '\\times': '*',
  '\\cdot': '*',
  '\\div': '/',
};
const LAYOUT = new Set(['\\left', '\\right', '\\,', '\\;', '\\!', '\\ ', '~']);

/** Never fails: a character that means nothing here is a symbol, for the parser to refuse. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of text.matchAll(TOKEN)) {
    const written = match[0];
    if (LAYOUT.has(written)) continue;
    const span = { from: match.index, to: match.index + written.length };
    const symbol = Object.hasOwn(SYMBOLS, written) ? SYMBOLS[written] : undefined;
    const kind = symbol ? 'symbol' : (KINDS.find((each) => match.groups?.[each] !== undefined) as Token['kind']);
    tokens.push({ kind, text: symbol ?? (kind === 'command' ? (SPELLED_OUT[written] ?? written) : written), ...span });
  }
  return tokens;
}
