export interface TextRun {
  kind: 'prose' | 'math';
  text: string;
}

const DELIMITED = /\$([^$]+)\$|\\\((.+?)\\\)/gs;
/** A word of prose: two or more letters with a small one among them, and the English words of one letter. */
const PROSE_WORD = /^[("']*(?:\p{Lu}?\p{Ll}[\p{L}'-]+|\p{Lu}\p{Ll}|\p{Lo}.*)[.,;:?!)"']*$/u;
const MATH_SIGN = /[\\^_=+<>]|\p{Lu}|^\p{Ll}\W*$/u;

/** Splits a problem's text into prose and LaTeX. Data sets often leave the dollar signs out. */
export function textRuns(text: string): TextRun[] {
  const runs: TextRun[] = [];
  let from = 0;
  for (const match of text.matchAll(DELIMITED)) {
    runs.push(...undelimited(text.slice(from, match.index)), { kind: 'math', text: match[1] ?? match[2] ?? '' });
    from = match.index + match[0].length;
  }
  return [...runs, ...undelimited(text.slice(from))].filter((run) => run.text !== '');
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
    if (!isOpen && (isArticle || word.trim() === '' || PROSE_WORD.test(word.trim()))) {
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
  return text
    .replace(
      /\\frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}/g,
      (_, top: string, bottom: string) => `${top.trim()}/${bottom.trim()}`,
    )
    .replace(/\^\s*\{?\s*\\circ/g, '°')
    .replace(/\\([a-z]+)\s*/gi, (_, name: string) =>
      Object.hasOwn(PLAIN_SIGNS, name) ? (PLAIN_SIGNS[name] as string) : `${name} `,
    )
    .replace(/[${}]/g, '')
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
