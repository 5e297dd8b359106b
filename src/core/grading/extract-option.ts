import { choiceIndex } from '../problem/fields.ts';
import type { AnswerPassage } from './extract-statements.ts';
import { sameWording, withoutMarkup } from './markup.ts';
import { OPTION_LIST } from './option-lists.ts';
import { isSameValue } from './value.ts';
import { numericValue } from './written-number.ts';

/** The number of options that is assumed where the choices are not known. */
const USUAL_OPTIONS = 5;
/** A capital letter on its own, but not the article. */
const LETTER = String.raw`[(["']? ?([A-Z])(?![A-Za-z\d'])(?!(?<=(?<!ption |hoice )A) (?!(?:because|since|as|which|is|with|and|or)\b)[a-z]{2})`;
const LATIN_TWINS: Record<string, string> = { А: 'A', В: 'B', С: 'C' };
const ALONE = /^\W*(?:(?:option|choice) \W*)?([a-z])\W*$|^\(?([a-z])\)/i;
/** Words that make the letter beside them a point, an angle, or an option that is ruled out. */
const NOT_CHOSEN_BEFORE =
  /(?:\bnot|[点點心足角][为為是]?|[∠△⊙]|\b(?:sin|cos|tan|point|vertex|angle)|排除|不[应應能]?[选選是])(?: ?(?:option|choice|[选選][项項]))? ?\(?$/i;
const NOT_CHOSEN_AFTER =
  /^\W{0,2}(?:is|does|would be|can)(?: ?not|n't| incorrect| wrong)|^\)? ?(?:[选選]?[项項])?是?[不错錯点點]|^ ?\([^()]*,/;
/** After "choose" or "is", or before "option" or "is right". */
const NAMED_IN_CHINESE =
  /(?:[选選][择擇项項]?|答案|即|[对對][应應]|[为為是])[:\]]? ?\(?([A-Z])(?=\)|$|[.;:(]|,(?! ?[A-Z])| [\d(])|(?<![A-Za-z])([A-Z])\)? ?(?:[选選]?[项項]|是?正[确確]|符合)/g;
/** A letter beside a value or words, as in `B (12)`, `B: 12` and `12 (B)`. */
const BESIDE =
  /(?<![\w\\])([A-Z])(?= ?\(([^()]+)\)|[).:] ?(.+?)(?:[.,;] |[.,;]?$))|(?<=([^\s=:\p{Script=Han}]+) ?\()([A-Z])\)/gu;
/** Not a point in `A = 30`, or the start of `A B`. */
const LEADING = new RegExp(
  String.raw`^(?:(?:therefore|thus|clearly|likely|most likely|probably),? )?${LETTER}(?! ?=| [A-Z]\b)`,
);
const LABELLED = /^[(]?([A-Z])(?: ?[.):]|,? (?:because|since)\b)/;
const NAMED = new RegExp(
  String.raw`(?:\b(?:[Oo]ption|[Cc]hoice|[Ll]etter|[Aa]nswer|[Cc]onclusion|[Cc]hoose|[Ss]elect|[Pp]ick|go with|corresponds to|matches|[Oo]pción)(?: is)?:? |选项?|選)${LETTER}|(?<![\w∠] ?)\(([A-Z])\)|(?<=\d\S* )\( ?([A-Z]) ?\)|\b([A-Z])\)? is (?:the )?(?:correct|right answer|answer|best)|\b(?:is|be|[Tt]herefore|[Tt]hus|[Hh]ence|[Ss]o|think)[:,]? \(?([A-Z]) ?(?:[.):]|$)`,
  'g',
);
const ALTERNATIVES =
  /(?<![\w∠] ?(?<!(?:ption|hoice|ither|oth|is)s? ))\(?\b[A-E]\)? ?(?:,|\/|or|and) ?(?:option |choice )?\(?[A-E]\b(?! ?=|[不错錯]| being )/;

/** Whether the statement names several options, which is no answer. */
export function namesSeveralOptions({ text, kind }: AnswerPassage): boolean {
  const plain = withoutMarkup(text);
  if (kind !== 'closing' && /^\W*$/.test(plain) && plain.includes(OPTION_LIST)) return true;
  const match = ALTERNATIVES.exec(plain);
  return match !== null && (match.index === 0 || kind === 'closing');
}

/** The index of the option that a statement names, by its letter or by repeating its words. */
export function optionIn({ text, kind }: AnswerPassage, choices: readonly string[]): number | null {
  const plain = withoutMarkup(text).replace(/^\{ ?(.*?) ?\}$/, '$1');
  const named = [...plain.matchAll(NAMED), ...plain.matchAll(NAMED_IN_CHINESE), ...besideOwnText(plain, choices)];
  const alone = ALONE.exec(plain.replace(/[АВС]/g, (letter) => LATIN_TWINS[letter] ?? letter));
  const leading = (kind === 'closing' ? LABELLED : LEADING).exec(plain);
  const isChosen = (match: RegExpExecArray): boolean => {
    const at = placeOfLetter(match);
    return !NOT_CHOSEN_BEFORE.test(plain.slice(0, at)) && !NOT_CHOSEN_AFTER.test(plain.slice(at + 1));
  };
  for (const match of [
    alone && isChosen(alone) ? alone : null,
    leading,
    ...named.filter(isChosen).sort((a, b) => placeOfLetter(b) - placeOfLetter(a)),
  ]) {
    const letter = match && letterOf(match);
    const index = choiceIndex(letter);
    if (index >= 0 && index < (choices.length || USUAL_OPTIONS)) return index;
  }
  const repeated = choices.findIndex((choice) => sameWording(choice, plain));
  return repeated < 0 ? null : repeated;
}

/** In any language, a letter that stands beside its own option's value or words names that option. */
function besideOwnText(plain: string, choices: readonly string[]): RegExpExecArray[] {
  return [...plain.matchAll(BESIDE)].filter((match) => {
    const [, , bracketed, following, preceding] = match;
    const beside = bracketed ?? following ?? preceding ?? '';
    const choice = choices[choiceIndex(letterOf(match))] ?? '';
    return sameWording(choice, beside) || isSameValue(numericValue(choice), numericValue(beside));
  });
}

function letterOf(match: RegExpExecArray): string {
  return match.slice(1).find((group) => group !== undefined && /^[a-z]$/i.test(group)) ?? '';
}

function placeOfLetter(match: RegExpExecArray): number {
  return match.index + match[0].search(new RegExp(`(?<![A-Za-z])${letterOf(match)}(?![A-Za-z])`));
}
