import { choiceIndex } from '../problem/fields.ts';
import type { AnswerPassage } from './extract-statements.ts';
import { sameWording, withoutMarkup } from './markup.ts';

/** Taken for granted where the choices are not known. */
const USUAL_OPTIONS = 5;
/** A capital letter on its own, but not the article. */
const LETTER = String.raw`[(["']? ?([A-Z])(?![A-Za-z\d'])(?!(?<=(?<!ption |hoice )A) (?!(?:because|since|as|which|is|with|and|or)\b)[a-z]{2})`;
const LATIN_TWINS: Record<string, string> = { А: 'A', В: 'B', С: 'C' };
const ALONE = /^\W*(?:(?:option|choice) \W*)?([a-z])\W*$|^\(?([a-z])\)/i;
/** Not a point in `A = 30`, or the start of `A B`. */
const LEADING = new RegExp(
  String.raw`^(?:(?:therefore|thus|clearly|likely|most likely|probably),? )?${LETTER}(?! ?=| [A-Z]\b)`,
);
const LABELLED = /^[(]?([A-Z]) ?[.):]/;
const NAMED = new RegExp(
  String.raw`(?:\b(?:[Oo]ption|[Cc]hoice|[Ll]etter|[Aa]nswer|[Cc]hoose|[Ss]elect|[Pp]ick|go with|corresponds to|matches|[Oo]pción)(?: is)?:? |选项?|選)${LETTER}|(?<!点|[圆圓]心|[足心])[为為是] ?\(?([A-Z])\)?\W*$|(?<![\w∠] ?)\(([A-Z])\)|(?<=\d\S* )\( ?([A-Z]) ?\)|\b([A-Z])\)? is (?:the )?(?:correct|right answer|answer|best)|\b(?:is|be|[Tt]herefore|[Tt]hus|[Hh]ence|[Ss]o|think)[:,]? \(?([A-Z]) ?(?:[.):]|$)`,
  'g',
);
const CHOSEN =
  /^\W*[A-E]\b\W{0,2}(?: because| since|,)|\b(?:answer is|choose|select|pick|is (?:the )?(?:correct|best))\b/;
const REJECTS = /^\W*(?:is|does|would be|can)(?: ?not|n't| incorrect| wrong)/;
/** "(A) w, (B) x, (C) y": the question's list, repeated. */
const LISTED = /\(?\b([A-E])\)[^()]{0,60}?\(?\b([A-E])\)[^()]{0,60}?\(?\b([A-E])\)/;
const ALTERNATIVES =
  /(?<![\w∠] ?(?<!(?:ption|hoice|ither|oth|is)s? ))\(?\b[A-E]\)? ?(?:,|\/|or|and) ?(?:option |choice )?\(?[A-E]\b(?! ?=)/;

/** Whether the statement names several options, which is no answer. */
export function namesSeveralOptions({ text, kind }: AnswerPassage): boolean {
  const plain = withoutMarkup(text);
  if (/^(?:ABC|BCD|CDE)$/.test(LISTED.exec(plain)?.slice(1).join('') ?? '') && !CHOSEN.test(plain)) return true;
  const match = ALTERNATIVES.exec(plain);
  return match !== null && (match.index === 0 || kind === 'closing');
}

/** The index of the option that a statement names, by its letter or by repeating its words. */
export function optionIn({ text, kind }: AnswerPassage, choices: readonly string[]): number | null {
  const plain = withoutMarkup(text).replace(/^\{ ?(.*?) ?\}$/, '$1');
  const named = [...plain.matchAll(NAMED)].filter(
    (match) =>
      !REJECTS.test(plain.slice(match.index + match[0].length)) && !/\bnot $/.test(plain.slice(0, match.index)),
  );
  for (const match of [
    ALONE.exec(plain.replace(/[АВС]/g, (letter) => LATIN_TWINS[letter] ?? letter)),
    (kind === 'closing' ? LABELLED : LEADING).exec(plain),
    ...named.reverse(),
  ]) {
    const letter = match?.slice(1).find((group) => group !== undefined);
    const index = choiceIndex(letter ?? null);
    if (index >= 0 && index < (choices.length || USUAL_OPTIONS)) return index;
  }
  const repeated = choices.findIndex((choice) => sameWording(choice, plain));
  return repeated < 0 ? null : repeated;
}
