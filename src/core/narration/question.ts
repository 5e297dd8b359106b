import { plainText, textRuns } from '../language/typeset.ts';
import type { Prose } from './prose.ts';

const NAME = "[A-Z][A-Z\\d'′]*(?![a-z])";

/** Mathematics that data sets spell in words or without its backslash, as GeoQA's translation does. */
const SPELLED_OUT: [RegExp, string][] = [
  [/(?<![\\a-z])sqrt\(([^()]*)\)/g, '\\sqrt{$1}'],
  [/△(?!\s*[A-Z])/g, 'triangle'],
  [/(?<![\\a-z])(frac|sqrt)(?=\s*\{)/g, ' \\$1'],
  [new RegExp(`\\bRt ?triangle +(?=${NAME})`, 'g'), 'right \\triangle '],
  [new RegExp(`(?<=\\b(?:sin|cos|tan) ?|[^\\\\a-z]|^)angle +(?=${NAME}|\\d)`, 'g'), ' \\angle '],
  [/(?<=\b(?:[A-Z]+|[a-z]\d?)) +parallel {2}(?=\S)/g, ' \\parallel '],
  [/(?<=\b(?:[A-Z]+|[a-z]\d?)) +perpendicular {2}(?=\S)/g, ' \\perp '],
  [/(?<![\\a-z])(sin|cos|tan)(?= *[A-Z∠α-ω\d\\])/g, '\\$1 '],
  [/\\parallelogram\s*|▱\s*/g, 'parallelogram '],
];

const SIGNS: Record<string, string> = {
  '∠': '\\angle ',
  '△': '\\triangle ',
  '□': '\\square ',
  '⊙': '\\odot ',
  '⊥': '\\perp ',
  '∥': '\\parallel ',
  '≅': '\\cong ',
  '≌': '\\cong ',
  '∼': '\\sim ',
  '∽': '\\sim ',
  '~': '\\sim ',
  '≈': '\\approx ',
  '°': '^\\circ ',
  '²': '^2',
  '′': "'",
  '−': '-',
  '×': '\\times ',
  '·': '\\cdot ',
  '√': '\\sqrt ',
  '<': '\\lt ',
  '>': '\\gt ',
  π: '\\pi ',
  α: '\\alpha ',
  β: '\\beta ',
  θ: '\\theta ',
};

/** A question is someone else's text, so only commands that write mathematics reach a document. */
const COMMANDS = new Set(
  `angle measuredangle triangle odot square perp parallel cong sim approx neq ne leq le geq ge lt gt circ degree prime
  frac dfrac tfrac sqrt times cdot div pm sin cos tan cot widehat overline overrightarrow overleftrightarrow overset frown
  left right text mathrm quad ldots cdots pi alpha beta gamma delta theta phi varphi lambda ell`.split(/\s+/),
);

/** A question with each of its formulas set apart and well-formed, however its source wrote them. */
export function questionProse(text: string): Prose {
  const isDelimited = /\$[^$]+\$|\\\(/.test(text);
  const spelled = (isDelimited ? SPELLED_OUT.slice(-1) : SPELLED_OUT)
    .reduce((each, [pattern, sign]) => each.replace(pattern, sign), text)
    .replace(/ {2,}/g, ' ')
    .replace(/(?<=\d) ?(?=[cdkm]m\b)|(?<=\S)(?=\( ?\)\s*$)/g, ' ');
  const [, body = '', blank = ''] = /^(.*?)(\s*\( ?\))?\s*$/s.exec(spelled.trim()) ?? [];
  const parts = textRuns(body).flatMap(({ kind, text: run }): Prose => {
    if (kind === 'prose') return [run];
    const [, lead = '', formula = '', tail = ''] = /^(\s*)(.*?)(\s*)$/s.exec(run) ?? [];
    const latex = wellFormed(formula);
    return [lead, latex ? { text: plainText(formula), latex } : plainText(formula), tail];
  });
  return [...parts, blank].filter((part) => part !== '');
}

function wellFormed(formula: string): string | undefined {
  const latex = formula
    .replace(/√\s*([\d.]*\d|\([^()]*\))/g, '\\sqrt{$1}')
    .replace(/./gu, (sign) => SIGNS[sign] ?? sign)
    .replace(/(?<=(?<![a-z\\])[A-Z]'?) (?=[A-Z](?![a-z]))/g, '')
    .replace(/\\(widehat|overline|over(?:left)?rightarrow) ([A-Z]{2,3})/g, '\\$1{$2}')
    .replace(/\s*([{^_])\s*|\s+(\})/g, '$1$2')
    .replace(/\s*(?<![\\a-z{])(ft|in|yd|[cdkm]m)(?=\^)/g, '\\text{ $1}')
    .replace(/\s+/g, ' ')
    .trim();
  const commands = latex.match(/(?<=\\)[a-zA-Z]+/g) ?? [];
  const rest = latex.replace(/\\(?:text|mathrm)\{[\w .]*\}|\\[a-zA-Z]+|\\[,; %]/g, ' ');
  const isBalanced = rest.split('{').length === rest.split('}').length;
  const isMathematics = /^[\w\s+\-*/=^{}()[\]|.,:;'!?]+$/.test(rest) && !/[a-z]{3}|\/[a-z] /.test(rest);
  return isBalanced && isMathematics && commands.every((name) => COMMANDS.has(name)) ? latex : undefined;
}
