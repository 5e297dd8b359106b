const PLACES = 'to the nearest (?:whole number|[a-z]+(?: of an? [a-z]+)?)(?:,? if necessary)?';
const ROUNDING = new RegExp(
  String.raw`(?:^| )(?:if necessary, )?round [a-z ]*?${PLACES}\.?|,? (?:rounded )?${PLACES}`,
  'gi',
);

/**
 * PGPSNet splits a text at single spaces, and takes a name or a number for one word. Geometry3K's LaTeX is spaced out.
 * As in PGPS9K, nothing asks for rounding, since the answer is the program's value.
 */
export function asWords(text: string): string {
  return text
    .replace(/\$|\\(?:left|right)\b|\^ ?\{? ?\\circ ?\}?|°/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(ROUNDING, '')
    .replace(/\\over(?:line|rightarrow|leftrightarrow) ?(?:\{([^{}]*)\})?/g, ' $1 ')
    .replace(/\\widehat ?\{([^{}]*)\}/g, '\\widehat $1 ')
    .replace(/(?<=\b[A-Z]) (?=[A-Z]\b)/g, '')
    .replace(/ ?\^ ?(\d)/g, '^{$1}')
    .replace(/(?<=\d|\\sqrt|\\frac|\}|\^) (?=\{|\\(?:sqrt|frac|pi)|[a-z]\b(?! ?\\| [a-z]{2}))|(?<=\{) | (?=[}^])/g, '')
    .replace(/(?<=\d[a-z]?|\b[a-z]|[})]|\\pi) ?([-+]) ?(?=\d|[a-z]\b|\\(?:sqrt|frac|pi))/g, '$1')
    .replace(/ ?= ?/g, ' = ')
    .replace(/ +(?=[ ,.?](?!\d))/g, '')
    .trim();
}
