import { foldWidth } from '../../common/width.ts';
import { FRACTION_SIGN, fractionAsLatex } from '../../language/typeset.ts';

/** A capital A that opens a sentence is the article, unless a verb or a list follows. */
const ARTICLE = /(?<=^ ?|[.?!:] )A (?!(?:is|and|are|lies?|has|to|of|on|in|be|equals?)\b)(?=[a-z]{2}|\d)/g;

/** Takes out what only serves the typesetting, so that every way of writing a text gives the same tokens. */
const TYPESETTING: [RegExp, string | ((found: string) => string)][] = [
  [/[^ -~]/gu, foldWidth],
  // The mark of a picture's place, and a line break that was escaped twice.
  [/<image ?\d{0,2}>|\\n(?![a-z])/g, ' '],
  [
    /\\(?:left|right|displaystyle|q?quad|rm)(?![a-z])|\\[()[\],;:! ]|\\\\|\$|(?<=[{,])~|(?<=\d)~(?=[a-z]{2}|\\(?:text|math))/g,
    ' ',
  ],
  [/\\%/g, '%'],
  [/(?<=\d)\{,\}(?=\d)/g, ','],
  // The dots of an endless decimal end no sentence.
  [/(?<=\.\d{1,12})\.{3}/g, '…'],
  [/\s+/g, ' '],
  [/\\(?:text(?:bf|it|rm)?|math(?:rm|it|bf|cal)|boldsymbol|emph|operatorname|mbox) ?\{([^{}]{0,200})\}/g, ' $1 '],
  [/\\(?:overset|stackrel) ?\{ ?(?:\\frown|⌢|⌒) ?\}/g, '\\arc'],
  [/(\\(?:over[a-z]+|wide[a-z]+|arc|bar|hat|vec|angle|triangle|odot)) ?\{([^{}]{0,40})\}/g, '$1 $2 '],
  [/ ?\^ ?(?:\{ ?\\prime ?\}|\\prime)|[′’]/g, "'"],
  [/\^ ?\{ ?(?:\\circ|°) ?\}|\^ ?\\circ|\\circ\b|\\degree\b|[º˚]/g, '°'],
  [/(?<=[A-Z]) ?_ ?(?:\{ ?(\d{1,2}) ?\}|(\d))/g, '$1$2'],
  [/(?<=\d )X(?= \d)/g, '×'],
  [/²/g, '^2'],
  [/″/g, "''"],
  [/(\\[dt]?frac) ?(\d) ?(\d)/g, '$1{$2}{$3}'],
  [/(?<!\|)\| ?([A-Z] ?[A-Z]) ?\|(?!\|)/g, ' $1 '],
  [/\[ ?((?:[A-Z] ?){3,8})\]|\b[Aa]rea ?\( ?((?:\\triangle ?|△)?(?:[A-Z] ?){3,8})\)/g, ' the area of $1$2 '],
  [/\b(?:can't|cannot)\b/g, 'can not'],
  [/n't\b/g, ' not'],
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
  [/\b(?:circle )?cent(?:er|re) angle\b/g, 'central angle'],
  [/\bcent(?:er|re) of gravity\b/g, 'centroid'],
  [
    / \((?:not coincid|different from|distinct from|other than)[^()]{0,60}\)|,? (?:that is |all |both )?(?:different|distinct) from (?:points? )?[A-Z](?: ?(?:,|, and|and) (?:point )?[A-Z]\b){0,3}(?: ?,(?= (?:is|are|lies?) ))?/g,
    ' ',
  ],
  [/\b(?:right[- ]angled? (?:side|edge)|waist)(s?)(?= [A-Z]{2}\b)/g, 'side$1'],
  [/\bcircle inscribed (?=[a-z]+ [A-Z]{3})/g, 'inscribed '],
  [/([△⊙▱∠]?[A-Z]{1,4})'s (length|area|radius|diameter|perimeter|degree)/g, 'the $2 of $1'],
  [/\bthe (circle|semicircle|square|triangle|rectangle)'s (area|radius|diameter|perimeter)/g, 'the $2 of the $1'],
  [/\b([Ww])hat's/g, '$1hat is'],
  // Plain text has no angle sign, and `<` is typed for it.
  [/(?<=\bm ?|(?:^|[,.=+]|\b[A-Za-z][a-z]+) ?)<(?=[A-Z\d])/g, '∠'],
  [/(?<=\d[a-cx-z])(?=[a-cx-z]\b)/g, ' '],
  [/\p{M}/gu, ''],
  [/ +/g, ' '],
  [ARTICLE, 'a '],
];

/** The text without its typesetting, and for each place in it the place in the original. */
export function withoutTypesetting(text: string): { plain: string; places: number[] } {
  let plain = text;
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
  return { plain, places };
}
