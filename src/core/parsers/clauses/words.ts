/**
 * How PGPSNet (Zhang et al.) takes a problem apart into words, and which of them it counts as numbers. PGPS9K's programs
 * point at those numbers by their places, so these rules are part of the format, also where they look arbitrary.
 */

export interface TextWords {
  words: string[];
  /** What `N0`, `N1`, … stand for, before the clauses' values. */
  numbers: string[];
  /** The small letters that a program may use as operands, in the order of their places, with repeats. */
  letters: string[];
}

const OPENS_QUESTION = /^(?:find|what|solve|determine|express|how)$/;
const ENDS_QUESTION = /^(?:[.,?]|if|so|given|with|on|in|must|for|that|formed)$/;
const SQUARE_UNIT = /^(?:[mck]?m|in|ft|yd|mi|units)\^\{2\}$/;
const MATH_SIGN = /\\frac|\\pi|\\sqrt|[-+^]/g;
const LETTER = /^[a-z]$/;

/** Each point and each closing mark is a word of its own. All other words are in lower case. */
export function wordsOf(text: string): string[] {
  return text
    .trim()
    .split(' ')
    .flatMap((word) => (/[.,?]$/.test(word) ? [word.slice(0, -1), word.slice(-1)] : word))
    .flatMap((word) => (/^(?:[A-Z][\d']*)*$/.test(word) ? (word.match(/[A-Z][\d']*/g) ?? []) : word.toLowerCase()));
}

/** A clause has a number if one word follows its last `=`. */
export function numberOfClause(clause: string): string | undefined {
  const words = wordsOf(clause);
  return words.at(-2) === '=' ? words.at(-1) : undefined;
}

export function lettersIn(number: string): string[] {
  return [...new Set(number.replace(MATH_SIGN, '').match(/[a-z]/g))];
}

/** `clauseNumbers` are needed since a letter after "and" or "line" is taken for a line's name, unless a clause has it. */
export function readWords(text: string, clauseNumbers: readonly string[]): TextWords {
  const words = wordsOf(text);
  const start = Math.max(
    0,
    words.findIndex((word) => OPENS_QUESTION.test(word)),
  );
  const end = words.findIndex((word, place) => place > start + 1 && ENDS_QUESTION.test(word));
  const isAsked = (place: number): boolean => place >= start && (end < 0 || place < end);
  const isDefined = (place: number): boolean => words[place + 1] === '=';
  const isPlainWord = (place: number): boolean =>
    (words[place] === 'm' && /^\\(?:angle|widehat)$/.test(words[place + 1] ?? '')) ||
    (words[place] === 'a' && words[place - 1] !== '=' && !isAsked(place));
  const isListed = (place: number): boolean =>
    /line|^and$/.test(words[place - 1] ?? '') || (words[place - 1] === ',' && words[place + 1] === ',');

  const inClauses = clauseNumbers.flatMap(lettersIn);
  const isNumber = (word: string, place: number): boolean => {
    if (isAsked(place) || /^[A-Z]/.test(word) || SQUARE_UNIT.test(word) || isAngleLabel(words, place)) return false;
    if (!LETTER.test(word)) return /\d/.test(word) || (word.match(MATH_SIGN) ?? []).some((sign) => sign !== word);
    return !isDefined(place) && !isPlainWord(place) && (inClauses.includes(word) || !isListed(place));
  };
  const numbers = words.filter(isNumber);
  const known = [...inClauses, ...numbers.flatMap(lettersIn)];
  const letters = [...words.entries()]
    .filter(([place, word]) => known.includes(word) && !isNumber(word, place))
    .filter(([place]) => isDefined(place) || !(isPlainWord(place) || isListed(place)))
    .sort(([a], [b]) => Number(isAsked(a)) - Number(isAsked(b)))
    .map(([, word]) => word);
  return { words, numbers, letters };
}

export function isAngleLabel(words: readonly string[], place: number): boolean {
  return words[place - 1] === '\\angle' && /^\d+$/.test(words[place] ?? '');
}
