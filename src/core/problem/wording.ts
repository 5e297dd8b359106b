import { editDistance } from '../language/spelling.ts';

/** To put one of these in place of another asks for something else, however alike the sentences are. */
const TERMS =
  /^(?:area|perimeter|circumference|volume|length|height|width|radi|diameter|angle|arc$|chord|tan|sin$|sine|cos|secant|parallel|perpendicular|congruent|similar|bisect|median|altitude|midpoint|min|max|small|large|least|great|short|long|sum|difference|product|ratio|inter|exter|acute|obtuse|right|isosceles|equilateral|triangle|square|rect|rhomb|trapez|kite|circle|pentagon|hexagon|octagon|true|false|complement|supplement|shaded|unshaded)|^[面周半直积长径弧弦高]$/;
const NEGATIONS = /^(?:not|no|never|cannot|except|不)$/;
/** The share of the shorter question's words that a rewording keeps. */
const SHARED_WORDS = 0.6;
const MISTYPED_LETTERS = 2;

/** Spacing and Unicode's ways to write one letter do not make another question. */
export function plainText(text: string): string {
  return text.normalize().replace(/\s+/g, ' ').trim();
}

/** The numbers, names of points and variables, in order and with their repeats, so that another goal shows. */
export function givensOf(text: string): string[] {
  const bare = text
    .normalize('NFKC')
    .replace(/\\[a-z]+/gi, ' ')
    .replace(/(?:^|[.?!]\s+)A(?= [a-z]{3})/g, ' ');
  const givens = bare.match(/\d+(?:\.\d+)?|(?<![A-Za-z'’])(?:[A-Z]+|[b-z])(?![A-Za-z])/g) ?? [];
  // Some sources space the letters of a segment's name.
  return givens.flatMap((given) => (/^\d/.test(given) ? given : [...given]));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]+/gu) ?? [];
}

function operatorsOf(text: string): string {
  return (
    text
      .replace(/(?<=\p{L}{2})-(?=\p{L}{2})/gu, '')
      .match(/[-+−*×/÷^√<>≤≥π]|\\(?:sqrt|pi)/g)
      ?.join('') ?? ''
  );
}

export function sharesMostWords(a: string, b: string): boolean {
  const [first, second] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared > 0 && shared >= SHARED_WORDS * Math.min(first.size, second.size);
}

/** Whether the two have the same givens and operators, and neither trades a term of geometry for another or negates. */
export function asksAlike(a: string, b: string): boolean {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const termsOf = (words: string[]): string[] => words.flatMap((word) => TERMS.exec(word)?.[0] ?? []);
  const hasOwnTerm = (own: string[], other: string[]): boolean =>
    termsOf(own).some((term) => !termsOf(other).includes(term));
  const negations = (words: string[]): number => words.filter((word) => NEGATIONS.test(word)).length;
  return (
    givensOf(a).join() === givensOf(b).join() &&
    operatorsOf(a) === operatorsOf(b) &&
    negations(first) === negations(second) &&
    !(hasOwnTerm(first, second) && hasOwnTerm(second, first))
  );
}

export function differsByTypo(a: string, b: string): boolean {
  return editDistance(wordsOf(a).join(''), wordsOf(b).join('')) <= MISTYPED_LETTERS;
}
