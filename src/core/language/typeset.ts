export interface TextRun {
  kind: 'prose' | 'math';
  text: string;
}

const DELIMITED = /(?<!\\)\$((?:\\[\s\S]|[^$\\])+)\$|\\\((.+?)\\\)/gs;
const PRICE = /(?<!\\)\$\s?\.?\d|\d\s?\$/;
/** Words that a formula may have without being prose. */
const IN_FORMULAS = /\\[a-zA-Z]+(?:\s*\{[^{}]*\})?|\b(?:sin|cos|tan|[cdkm]m|ft|in|yd)\b/g;
/** A word of prose: two or more letters with a small one among them, and the English words of one letter. */
const PROSE_WORD = /^[("']*(?:\p{Lu}?\p{Ll}[\p{L}'-]+|\p{Lu}\p{Ll}|\p{Lo}.*)[.,;:?!)"']*$/u;
const MATH_SIGN = /[\\^_=+<>]|\p{Lu}|^\p{Ll}\W*$/u;

/** Splits a problem's text into prose and LaTeX. Data sets often leave the dollar signs out. */
export function textRuns(text: string): TextRun[] {
  return delimitedRuns(text)
    .flatMap((run) => (run.kind === 'math' ? run : undelimited(run.text)))
    .filter((run) => run.text !== '');
}

function delimitedRuns(text: string): TextRun[] {
  const runs: TextRun[] = [];
  const pattern = new RegExp(DELIMITED);
  let from = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { index, 1: dollars, 2: brackets = '' } = match;
    if (dollars && opensWithPrice(text[index - 1] ?? '', dollars, text[pattern.lastIndex] ?? '')) {
      pattern.lastIndex = index + 1;
      continue;
    }
    runs.push({ kind: 'prose', text: text.slice(from, index) }, { kind: 'math', text: dollars ?? brackets });
    from = pattern.lastIndex;
  }
  return [...runs, { kind: 'prose', text: text.slice(from) }];
}

/** Whether the first of two dollar signs belongs to an amount, as it does where the second cannot close a formula. */
function opensWithPrice(before: string, between: string, after: string): boolean {
  const hasProse = between
    .replace(IN_FORMULAS, ' ')
    .split(/\s+/)
    .some((word) => PROSE_WORD.test(word));
  if (/\d/.test(before) && /^[\s.,;]/.test(between)) return hasProse;
  if (!/^\s?\.?\d/.test(between)) return false;
  return /\d/.test(after) || (/[\s(]$/.test(between) && (hasProse || /[\p{L}\\]/u.test(after)));
}

function undelimited(text: string): TextRun[] {
  const words = text.split(/(?<=\s)(?=\S)/);
  const runs: TextRun[] = [];
  let formula = '';
  const endFormula = (): void => {
    const [, body = '', tail = ''] = /^(.*?)([\s.,;:?]*)$/s.exec(formula) ?? [];
    runs.push({ kind: MATH_SIGN.test(body) ? 'math' : 'prose', text: body }, { kind: 'prose', text: tail });
    formula = '';
  };
  words.forEach((word, index) => {
    const isOpen = formula.split('{').length > formula.split('}').length;
    const isArticle = formula === '' && /^[aA]\s/.test(word) && PROSE_WORD.test(words[index + 1]?.trim() ?? '');
    const isPrice =
      word.includes('$') &&
      PRICE.test(`${words[index - 1] ?? ''}${word}${words[index + 1] ?? ''}`) &&
      !word.includes('\\');
    if (!isOpen && (isArticle || isPrice || word.trim() === '' || PROSE_WORD.test(word.trim()))) {
      endFormula();
      runs.push({ kind: 'prose', text: word });
    } else {
      formula += word;
      if (!isOpen && /[.,;?]\s$/.test(word)) endFormula();
    }
  });
  endFormula();
  return runs;
}

const PLAIN_SIGNS: Record<string, string> = {
  angle: '∠',
  triangle: '△',
  odot: '⊙',
  parallelogram: '▱',
  perp: '⊥',
  parallel: '∥',
  cong: '≅',
  sim: '∼',
  sqrt: '√',
  pi: 'π',
  circ: '°',
  widehat: '⌒',
  overline: '',
  overrightarrow: '',
  overleftrightarrow: '',
};

/** One line of Unicode, for a list that has no time to typeset. */
export function plainText(text: string): string {
  return delimitedRuns(text)
    .map((run) => (run.kind === 'math' ? `{${run.text}}` : run.text))
    .join('')
    .replace(
      /\\frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}/g,
      (_, top: string, bottom: string) => `${top.trim()}/${bottom.trim()}`,
    )
    .replace(/\^\s*\{?\s*\\circ/g, '°')
    .replace(/\\([a-z]+)\s*/gi, (_, name: string) =>
      Object.hasOwn(PLAIN_SIGNS, name) ? (PLAIN_SIGNS[name] as string) : `${name} `,
    )
    .replace(/\\(\$)|(?<!\d\s?)\$(?!\s?\.?\d)|[{}]/g, '$1')
    .replace(/[⊥∥≅∼]/g, ' $& ')
    .replace(/\bm (?=[∠⌒])/g, 'm')
    .replace(/(?<=(?<!\p{L})\p{Lu}) (?=\p{Lu}(?!\p{L}))/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export const FRACTION_SIGN = /[¼-¾⅐-⅞]/g;

export function fractionAsLatex(sign: string): string {
  return `\\frac{${sign.normalize('NFKD').replace('⁄', '}{')}}`;
}
