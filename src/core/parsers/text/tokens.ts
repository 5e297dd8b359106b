import { splitPointNames } from '../../language/names.ts';
import type { Span } from '../../language/term.ts';
import { corrected, lookUp } from './lexicon.ts';
import { withoutTypesetting } from './typesetting.ts';

export interface TextToken {
  /** A `name` is one or more points, and a `letter` a variable or a line's label. Signs are words. */
  kind: 'word' | 'name' | 'letter' | 'number' | 'unit';
  text: string;
  written: string;
  isPlural: boolean;
  /** Where it stands in the text. */
  span: Span;
  unit?: Unit;
}

export interface Unit {
  of: 'length' | 'area' | 'angle';
  /** In millimetres, also for an area, or in degrees. "Units" have none. */
  size?: number;
}

const POINT = "[A-Z](?:_?\\d{1,2})?'*";
const TOKEN = new RegExp(
  String.raw`(?<name>(?:${POINT}(?![a-z])){1,12})|(?<number>\d{1,3}(?:,\d{3}){1,4}(?!\d)(?:\.\d+)?|\d*\.\d+|\d+)|\\[a-zA-Z]+|[A-Z]?[a-zà-öø-ÿ]+|\/\/|\|\||\\\||_+|\S`,
  'g',
);
const GREEK = new Set(['theta', 'alpha', 'beta', 'gamma', 'delta', 'phi']);

export function tokenize(text: string): TextToken[] {
  const { plain, places } = withoutTypesetting(text);
  const spanOf = ({ 0: written, index }: RegExpExecArray): Span => ({
    from: places[index] as number,
    to: places[index + written.length] ?? text.length,
  });
  return withCompounds([...plain.matchAll(TOKEN)].map((found) => tokenOf(found, spanOf(found))));
}

export function pointsOf(name: TextToken): string[] {
  return splitPointNames(name.text) ?? [];
}

function tokenOf({ 0: written, groups }: RegExpExecArray, span: Span): TextToken {
  const plain = { written, span, isPlural: false };
  if (groups?.name) return { ...plain, kind: 'name', text: written };
  // GeoQA writes 80 as 80.0, which is not a rounded value.
  if (groups?.number) return { ...plain, kind: 'number', text: written.replace(/,|(?<=\d)\.0$/g, '') };
  const word = /^[A-Z]/.test(written) ? written.toLowerCase() : written;
  const lexeme = lookUp(word) ?? corrected(word) ?? { text: word };
  const isLetter = (/^[a-z]$/.test(lexeme.text) && word !== 'an') || GREEK.has(lexeme.text);
  return { ...plain, ...lexeme, kind: isLetter ? 'letter' : 'word' };
}

/** "Perpendicular bisector" is one word, and Geometry3K's `A B C` is one name. */
function withCompounds(tokens: TextToken[]): TextToken[] {
  const joined: TextToken[] = [];
  for (const token of tokens) {
    const width = token.kind === 'word' && joined.at(-1)?.written === '-' ? 2 : 1;
    const first = joined.at(-width);
    const compound = first?.kind === token.kind ? compoundOf(first, token) : undefined;
    if (compound) joined.splice(-width, width, compound);
    else joined.push(token);
  }
  return joined;
}

function compoundOf(first: TextToken, second: TextToken): TextToken | undefined {
  const span = { from: first.span.from, to: second.span.to };
  if (first.kind === 'name')
    return pointsOf(second).length === 1 ? { ...first, span, text: first.text + second.text } : undefined;
  const written = `${first.written}_${second.written}`;
  const lexeme = first.kind === 'word' ? lookUp(written.toLowerCase()) : undefined;
  return lexeme && { kind: 'word', written, span, ...lexeme };
}

/** The m of `m∠A`. */
export function isMeasureSign(tokens: readonly TextToken[], at: number): boolean {
  const next = tokens[at + 1];
  return (
    tokens[at]?.text === 'm' && (next?.kind === 'name' || /^(?:angle|arc|line|major|minor)$/.test(next?.text ?? ''))
  );
}

/** The tokens' texts as one string, for patterns of several words. */
export function wordingOf(tokens: readonly TextToken[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

export function spanOver(tokens: readonly { span: Span }[]): Span {
  return { from: tokens[0]?.span.from ?? 0, to: tokens.at(-1)?.span.to ?? 0 };
}
