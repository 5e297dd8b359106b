import { keysAmong, statedIn } from '../compare/stated.ts';
import { isGoal, numbersIn } from '../language/term.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import type { AuditCase } from './case.ts';
import { writtenNumbers } from './numbers.ts';

/** Texts that are equal for problems which are twins in that respect. Null where there is too little to compare. */
export interface TwinKeys {
  /** What is asked, however it is worded. */
  question: string | null;
  /** The literals and choices. Where there is no picture, they tell one "Find x." from another. */
  rest: string;
  text: string | null;
  literals: string | null;
}

/** "Find x." with the same four choices is a coincidence. */
const LEAST_TELLING_LENGTH = 30;
const LEAST_TELLING_LITERALS = 4;

export function twinKeysOf({ text, key, formalization }: AuditCase): TwinKeys {
  const words = bare(text);
  const choices = key.choices.map(bare).sort();
  const isTelling = words.length >= LEAST_TELLING_LENGTH && (choices.length > 0 || /\d/.test(words));
  const literals = meaningOf(formalization.literals.map((literal) => literal.text));
  const rest = JSON.stringify([literals, choices]);
  return {
    rest,
    // Without a text, only the literals say what is asked.
    question: words === '' ? (literals.length + choices.length > 0 ? rest : null) : (understood(text) ?? words),
    text: isTelling ? JSON.stringify([words, choices]) : null,
    literals: literals.length >= LEAST_TELLING_LITERALS ? literals.join('\n') : null,
  };
}

/** Without case, spacing, LaTeX's wrapping and the sentences' punctuation. */
function bare(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\\(?:overline|text|mathrm|left|right)\b|[$\s]|[.,;:?!](?!\d)/g, '')
    .toLowerCase();
}

/** The question as literals, if the parser finds its goal and accounts for all its numbers and point names. */
function understood(text: string): string | undefined {
  const read = statedIn(parseText(text).map((literal) => ({ text: literal })));
  const numbers = new Set(read.flatMap(({ term }) => numbersIn(term)));
  const meaning = meaningOf(read.map((literal) => literal.text));
  const all = read.map((literal) => literal.text).join();
  const isWhole =
    read.some(({ term }) => isGoal(term)) &&
    writtenNumbers(text).every((number) => numbers.has(number)) &&
    (text.match(/\b[A-Z]+\b/g) ?? []).every((name) =>
      [...name].every((letter) => new RegExp(`\\b${letter}\\b`).test(all)),
    );
  // With a $, the words that pick the figure out, such as "shaded" or "larger", may have gone unread.
  return isWhole && !all.includes('$') ? meaning.join('\n') : undefined;
}

function meaningOf(texts: readonly string[]): string[] {
  const stated = statedIn(texts.map((text) => ({ text })));
  const keyOf = keysAmong(stated);
  return [...new Set(stated.map(({ term }) => keyOf(term)))].sort();
}
