import { foldWidth } from '../../common/width.ts';
import { splitPointNames } from '../../language/names.ts';
import type { Span } from '../../language/term.ts';
import { FRACTION_SIGN, fractionAsLatex } from '../../language/typeset.ts';
import { corrected, lookUp, UNIT } from './lexicon.ts';

export interface TextToken {
  /** A `name` is one or more points, and a `letter` a variable or a line's label. Signs are words. */
  kind: 'word' | 'name' | 'letter' | 'number' | 'unit';
  /** For a unit, `area` or `other`. */
  text: string;
  written: string;
  isPlural: boolean;
  /** Where it stands in the text. */
  span: Span;
}

const POINT = "[A-Z](?:_?\\d{1,2})?'*";
const TOKEN = new RegExp(
  String.raw`(?<name>(?:${POINT}(?![a-z])){1,12})|(?<number>\d{1,3}(?:,\d{3}){1,4}(?!\d)(?:\.\d+)?|\d*\.\d+|\d+)|\\[a-zA-Z]+|[A-Z]?[a-z]+|\/\/|\|\||\\\||_+|\S`,
  'g',
);
/** A capital A that opens a sentence is the article, unless a verb or a list follows. */
const ARTICLE = /(?<=^ ?|[.?!:] )A (?!(?:is|and|are|lies?|has|to|of|on|in|be|equals?)\b)(?=[a-z]{2}|\d)/g;
const GREEK = new Set(['theta', 'alpha', 'beta', 'gamma', 'phi']);

/** Takes out what only serves the typesetting, so that every way of writing a text gives the same tokens. */
const TYPESETTING: [RegExp, string | ((found: string) => string)][] = [
  [/[^ -~]/gu, foldWidth],
  [/\\(?:left|right|displaystyle|q?quad)(?![a-z])|\\[()[\],;! ]|\$/g, ' '],
  [/\s+/g, ' '],
  [/\\(?:text|mathrm|mathit|mathbf|textbf|operatorname|mbox) ?\{([^{}]{0,200})\}/g, ' $1 '],
  [/\\(?:overset|stackrel) ?\{ ?(?:\\frown|⌢|⌒) ?\}/g, '\\arc'],
  [/(\\(?:over[a-z]+|wide[a-z]+|arc|bar|hat|vec|angle|triangle|odot)) ?\{([^{}]{0,40})\}/g, '$1 $2 '],
  [/ ?\^ ?(?:\{ ?\\prime ?\}|\\prime)|[′’]/g, "'"],
  [/\^ ?\{ ?(?:\\circ|°) ?\}|\^ ?\\circ|\\circ\b|\\degree\b|[º˚]/g, '°'],
  [/(?<=[A-Z]) ?_ ?(?:\{ ?(\d{1,2}) ?\}|(\d))/g, '$1$2'],
  [/²/g, '^2'],
  [FRACTION_SIGN, fractionAsLatex],
  [/[₀-₉]/g, (digit) => digit.normalize('NFKD')],
  // Word processors' subscripts come out between tildes.
  [/(?<=[A-Za-z])~(\d{1,2})~|(?<=\bl) ?_ ?\{? ?(\d) ?\}?/g, '$1$2'],
  [
    /\bS ?[_~]? ?\{? ?(?=[△▱□]|\\triangle|triangle|quadrilateral|parallelogram|sector|shad)([^{}~=:+,-]{1,30})[}~]?/g,
    'the area of $1 ',
  ],
  [/\b(sin|cos|tan)(?=angle)/g, '$1 '],
  [/\b[Rr]t(?=triangle)/g, 'right '],
  [/\bangle of circumference\b/g, 'inscribed angle'],
  [/\bcent(?:er|re) of gravity\b/g, 'centroid'],
  [
    / \((?:not coincid|different from|[A-Z]{2} ?[<>] ?[A-Z]{2})[^()]{0,60}\)|,? (?:that is )?different from (?:points? )?[A-Z](?:(?:,| and) (?:point )?[A-Z]\b)?/g,
    ' ',
  ],
  [/\b(?:right[- ]angled? (?:side|edge)|waist)(s?)(?= [A-Z]{2}\b)/g, 'side$1'],
  [/\bcircle inscribed (?=[a-z]+ [A-Z]{3})/g, 'inscribed '],
  [/([△⊙▱∠]?[A-Z]{1,4})'s (length|area|radius|diameter|perimeter|degree)/g, 'the $2 of $1'],
  [/\b([Ww])hat's/g, '$1hat is'],
  // Plain text has no angle sign, and `<` is typed for it.
  [/(?<=\bm ?|(?:^|[,.=+]|\b[A-Za-z][a-z]+) ?)<(?=[A-Z\d])/g, '∠'],
  [/(?<=\d[a-cx-z])(?=[a-cx-z]\b)/g, ' '],
  // A remark on units or rounding may stand anywhere in a clause.
  [/, (?:in|(?:rounded )?to the nearest) [a-z ]{2,30},(?= (?:of|the) )|\((?:in|to the nearest) [a-z ]{1,30}\)/g, ' '],
  [/\p{M}/gu, ''],
  [/ +/g, ' '],
  [ARTICLE, 'a '],
];

export function tokenize(text: string): TextToken[] {
  let plain = text;
  // For each place in the plain text, the place in the original.
  let places = Array.from({ length: plain.length + 1 }, (_, place) => place);
  for (const [form, usual] of TYPESETTING) {
    const moved: number[][] = [];
    let [result, done] = ['', 0];
    for (const found of plain.matchAll(form)) {
      const put =
        typeof usual === 'string'
          ? usual.replace(/\$(\d)/g, (_, group) => found[Number(group)] ?? '')
          : usual(found[0]);
      if (put === found[0]) continue;
      result += plain.slice(done, found.index) + put;
      const share = found[0].length / put.length;
      moved.push(
        places.slice(done, found.index),
        Array.from(put, (_, at) => places[found.index + Math.floor(at * share)] as number),
      );
      done = found.index + found[0].length;
    }
    if (moved.length > 0) [plain, places] = [result + plain.slice(done), [...moved.flat(), ...places.slice(done)]];
  }
  const spanOf = ({ 0: written, index }: RegExpExecArray): Span => ({
    from: places[index] as number,
    to: places[index + written.length] ?? text.length,
  });
  return withUnits(withCompounds([...plain.matchAll(TOKEN)].map((found) => tokenOf(found, spanOf(found)))));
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

/** `cm`, `square feet` and `in^2` each become one token. */
function withUnits(tokens: TextToken[]): TextToken[] {
  const textAt = (at: number): string => tokens[at]?.text ?? '.';
  const followsNumber = (at: number): boolean =>
    tokens[at - 1]?.kind === 'number' || /^(?:\)|pi)$/.test(textAt(at - 1));
  // `5 m` is five metres, unless the text also uses m as an unknown.
  const hasUnknownM = tokens.some(
    ({ text }, at) =>
      text === 'm' &&
      (followsNumber(at) ? /^[-+]$/.test(textAt(at + 1)) || /^[-+]$/.test(textAt(at - 2)) : !isMeasureSign(tokens, at)),
  );
  const isUnit = (at: number): boolean =>
    UNIT.test(tokens[at]?.written ?? '') ||
    (textAt(at) === 'in' && /^(?:[.,;^]|and)$/.test(textAt(at + 1))) ||
    (textAt(at) === 'm' && !hasUnknownM && !isMeasureSign(tokens, at));
  const result: TextToken[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as TextToken;
    const isSquare = /^(?:square|sq)$/.test(token.text);
    const unit = at + Number(isSquare || (token.text === '-' && UNIT.test(tokens[at + 1]?.written ?? '')));
    const isDegrees = token.text === '°' || (token.written === 'degrees' && tokens[at - 1]?.kind === 'letter');
    if (isDegrees || (followsNumber(at) && isUnit(unit))) {
      const power = [
        ['^', '2'],
        ['^', '(', '2', ')'],
      ].find((signs) => signs.every((sign, ahead) => textAt(unit + 1 + ahead) === sign));
      result.push({ ...token, kind: 'unit', text: isSquare || power ? 'area' : 'other' });
      at = unit + (power?.length ?? 0);
    } else result.push(token);
  }
  return result;
}

/** The m of `m∠A`. */
export function isMeasureSign(tokens: readonly TextToken[], at: number): boolean {
  const next = tokens[at + 1];
  return (
    tokens[at]?.text === 'm' && (next?.kind === 'name' || /^(?:angle|arc|line|major|minor)$/.test(next?.text ?? ''))
  );
}
