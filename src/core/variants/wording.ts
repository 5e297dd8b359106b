import { capitalized } from '../common/wording.ts';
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
        : `${/^[^.]*\?/.test(next) ? 'what is' : 'find'} ${phrase}`;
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

/** Some data sets write 80 as 80.0, or begin with a small letter. A question that is written anew does neither. */
export function tidied(question: string): string {
  const plain = question.replace(/(?<![\d.])(\d+)\.0(?!\d)/g, '$1');
  return /^(?!sin|cos|tan)[a-z]{2,} /.test(plain) ? capitalized(plain) : plain;
}

function notationOf(question: string): Notation {
  if (question.includes('$')) return 'dollars';
  if (/[∠△⊙∥⊥]/.test(question)) return 'signs';
  return !question.includes('\\') && /[A-Z]{2}|\bangle [A-Z\d]/.test(question) ? 'words' : 'latex';
}
