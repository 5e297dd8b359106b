import { capitalized } from '../common/wording.ts';
import { withoutMarkup } from '../grading/markup.ts';
import { UNIT } from '../grading/written-number.ts';
import { isCall, pointNamesIn, type Term } from '../language/term.ts';

/** How a question writes mathematics: between dollar signs, as bare LaTeX, with signs such as ∠, or in words. */
type Notation = 'dollars' | 'latex' | 'signs' | 'words';

const ANGLE_SIGNS: Record<Notation, string> = { dollars: '\\angle ', latex: '\\angle ', signs: '∠', words: 'angle ' };
const BLANK = /(?:\(\s*\)|（\s*）|_+)$/;

/** Writes a variable, a segment's length or an angle's measure as the question writes its own. */
export class Wording {
  readonly #notation: Notation;
  /** Geometry3K writes `A B C`. */
  readonly #between: string;
  readonly #measureSign: string;

  constructor(question: string) {
    this.#notation = notationOf(question);
    this.#between = /\b[A-Z] [A-Z]\b/.test(question) && !/[A-Z]{2}/.test(question) ? ' ' : '';
    this.#measureSign = /\bm ?(?=\\angle|∠)/.exec(question)?.[0] ?? '';
  }

  /** As it stands in an equation, without delimiters: `m∠ABC`. */
  symbol(quantity: Term): string {
    return (isCall(quantity, 'MeasureOf') ? this.#measureSign : '') + this.#name(quantity);
  }

  /** A request for the quantity, to stand where the clause `old` stands. `next` is the text after it. */
  request(quantity: Term, old: string, next: string): string {
    const name = this.#notation === 'dollars' ? `$${this.#name(quantity)}$` : this.#name(quantity);
    const kind = isCall(quantity, 'MeasureOf') ? 'measure' : isCall(quantity) ? 'length' : 'value';
    const phrase = `the ${kind} of ${name}`;
    const blank = BLANK.exec(old.trim())?.[0];
    const words = blank
      ? `${phrase} is ${blank}`
      : old.trim().endsWith('?')
        ? `what is ${phrase}?`
        : `${/^[^.]*\?/.test(next) ? 'what is' : 'find'} ${phrase}${next.trim() ? '' : '.'}`;
    const opensSentence = /^\p{Lu}\p{Ll}/u.test(old);
    return (opensSentence ? capitalized(words) : words) + (/\s*$/.exec(old)?.[0] ?? '');
  }

  #name(quantity: Term): string {
    if (!isCall(quantity)) return quantity.name;
    const [part] = quantity.args;
    const letters = pointNamesIn(quantity).join(this.#between);
    return isCall(part, 'Angle') ? ANGLE_SIGNS[this.#notation] + (letters || part.args[0]?.name) : letters;
  }
}

const MENDS: [RegExp, string][] = [
  // Some data sets write 80 as 80.0, leave out degree signs, and garble ∥ and Rt△.
  [/(?<![\d.])(\d+)\.0(?!\d)/g, '$1'],
  [
    /(?<!\\|\bm ?|(?:sin|cos|tan)[ (]*)((?:∠|\bangle) ?[A-Z\d']{1,4} ?= ?\d+(?:\.\d+)?)(?=[,;]|\.(?!\d)| and |$)/g,
    '$1°',
  ],
  [/(?<=\b(?:[A-Z]{2}|[a-z])) parallel (?=(?:[A-Z]{2}|[a-z])\b)/g, ' ∥ '],
  [/\bRt ?triangle\b/g, 'right triangle'],
  [/(?<!\.)\.\.(?!\.)/g, '.'],
  // The words around a number must agree with the new one.
  [/\b(a|(?<=^|\. )A)n(?= \$?\d)/g, '$1'],
  [/(?<=^|\. |[a-z]{2} )([Aa])(?= \$?(?:8|1[18](?!\d)))/g, '$1n'],
  [/(?<![\d.,/])(1 (?:(?:centi|milli|kilo)?met(?:er|re)|mile|yard|unit|inch))e?s\b/g, '$1'],
  [/(?<![\d.,/])1 feet\b/g, '1 foot'],
  [/(?<=(?:[\d.]\d|[2-9]) )((?:centi|milli|kilo)?met(?:er|re)|mile|yard|unit)(?=[,.;]| long| high| tall)/g, '$1s'],
];

/** A question that is written anew is also put right where its data set, or a new number, left it untidy. */
export function tidied(question: string): string {
  const plain = MENDS.reduce((text, [fault, mended]) => text.replace(fault, mended), question);
  return /^(?!sin|cos|tan)[a-z]{2,} /.test(plain) ? capitalized(plain) : plain;
}

const UNIT_OF_LENGTH = new RegExp(String.raw`(?<=[\d)}] ?|\b(?:in|many) )(?!°|deg|度|in [^.,])(?:${UNIT})`);

export const hasUnitOfLength = (question: string): boolean => UNIT_OF_LENGTH.test(withoutMarkup(question));

function notationOf(question: string): Notation {
  if (question.includes('$')) return 'dollars';
  if (/[∠△⊙∥⊥]/.test(question)) return 'signs';
  return !question.includes('\\') && /[A-Z]{2}|\bangle [A-Z\d]/.test(question) ? 'words' : 'latex';
}
