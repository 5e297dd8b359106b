import { capitalized } from '../common/wording.ts';
import { withoutMarkup } from '../grading/markup.ts';
import { UNIT } from '../grading/written-number.ts';
import { isCall, pointNamesIn, type Term } from '../language/term.ts';
import { asChatText, asPlainText, type Prose } from '../narration/prose.ts';

/** How a question writes mathematics: between dollar signs, as bare LaTeX, or as plain text with signs such as ∠. */
type Notation = 'dollars' | 'latex' | 'signs';

const ANGLE_SIGNS: Record<Notation, string> = { dollars: '\\angle ', latex: '\\angle ', signs: '∠' };
/** The words before the verb, as in "… to find x", belong to the sentence. */
const LEAD = /^.*? (?=find |solve )/;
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
    const [lead = ''] = LEAD.exec(old) ?? [];
    const opensSentence = !lead && /^\p{Lu}\p{Ll}/u.test(old);
    return (opensSentence ? capitalized(words) : lead + words) + (/\s*$/.exec(old)?.[0] ?? '');
  }

  /** A whole question. One that spelled its mathematics in words gets signs. */
  typeset(prose: Prose): string {
    return this.#inNotation(prose).replace(/(?<=\d) (?:·|\\cdot) (?=[A-Z])/g, this.#between);
  }

  #inNotation(prose: Prose): string {
    if (this.#notation === 'dollars') return asChatText(prose);
    if (this.#notation === 'signs') return asPlainText(prose).replaceAll('−', '-');
    const bare = (latex: string): string =>
      latex
        .replace(/(?<=[A-Z])(?=[A-Z])/g, this.#between)
        .replace(/(?<=m)(?=\\angle)/g, ' ')
        .replace(/ +/g, ' ')
        .trim();
    return prose.map((part) => (typeof part === 'string' ? part : bare(part.latex))).join('');
  }

  #name(quantity: Term): string {
    if (!isCall(quantity)) return quantity.name;
    const [part] = quantity.args;
    const letters = pointNamesIn(quantity).join(this.#between);
    return isCall(part, 'Angle') ? ANGLE_SIGNS[this.#notation] + (letters || part.args[0]?.name) : letters;
  }
}

const AGREEMENTS: [RegExp, string][] = [
  [/\b(a|(?<=^|\. )A)n(?= \$?\d)/g, '$1'],
  [/(?<=^|\. |[a-z]{2} )([Aa])(?= \$?(?:8|1[18](?!\d)))/g, '$1n'],
  [/(?<![\d.,/])(1 (?:(?:centi|milli|kilo)?met(?:er|re)|mile|yard|unit|inch))e?s\b/g, '$1'],
  [/(?<![\d.,/])1 feet\b/g, '1 foot'],
  [/(?<=(?:[\d.]\d|[2-9]) )((?:centi|milli|kilo)?met(?:er|re)|mile|yard|unit)(?=[,.;]| long| high| tall)/g, '$1s'],
];

/** Makes the words around each number agree with it, as in "an 8-foot ladder". */
export const inAgreement = (question: string): string =>
  AGREEMENTS.reduce((text, [fault, mended]) => text.replace(fault, mended), question);

const UNIT_OF_LENGTH = new RegExp(String.raw`(?<=[\d)}] ?|\b(?:in|many) )(?!°|deg|度|in [^.,])(?:${UNIT})`);

export const hasUnitOfLength = (question: string): boolean => UNIT_OF_LENGTH.test(withoutMarkup(question));

function notationOf(question: string): Notation {
  if (question.includes('$')) return 'dollars';
  if (/[∠△⊙∥⊥]/.test(question)) return 'signs';
  return !/\\(?!frac|sqrt)/.test(question) && /[A-Z]{2}|\bangle [A-Z\d]/.test(question) ? 'signs' : 'latex';
}
