import { plainArithmetic } from './arithmetic.ts';
import { Cursor } from './cursor.ts';
import { call } from './phrase.ts';
import type { TextToken } from './tokens.ts';

// A cone's measures are those of a right triangle and a sector. They become equations in its radius r and slant height l.

const LONGEST_CLAUSE = 24;
/** By the words that name them. The first that fits is meant. */
const MEASURES: [RegExp, string][] = [
  [/central angle/, '360*r/l'],
  [/(?:total|full|whole|(?<!(?:lateral|side) )surface) area/, 'pi*r*(r+l)'],
  [/(?:bottom|base)(?: \w+)? area|area of (?:the|its) (?:bottom|base)/, 'pi*r^2'],
  [/area/, 'pi*r*l'],
  [
    /generatrix|bus|radius of (?:the|this) (?:sector|fan|semicircle)|(?:sector|fan|semicircle)(?! .*(?:bottom|base|cone)).* radius/,
    'l',
  ],
  [/circumference|perimeter|arc length/, '2*pi*r'],
  [/diameter/, '2*r'],
  [/radius/, 'r'],
  [/height/, 'SqrtOf(l^2-r^2)'],
];
const BREAKS = /^(?:[,.;?]|and|then)$/;

/** Undefined unless the text is about a cone, and asks for one of its measures. */
export function coneLiterals(tokens: readonly TextToken[]): string[] | undefined {
  const mentions = (word: RegExp): boolean => tokens.some(({ text }) => word.test(text));
  if (!mentions(/^cone$/) || mentions(/^(?:shortest|volume|remaining|cylinder|ant)$/)) return undefined;
  const cursor = new Cursor(tokens);
  const literals: string[] = [];
  let words: string[] = [];
  // "A sector with a radius of 6" says whose radius it is before the list of its measures begins.
  let owner = '';
  while (cursor.peek()) {
    const isAsked = cursor.take('( )', '?') !== undefined;
    const isGiven = cursor.peek()?.kind === 'number' && /^(?:is|of|=|to)$/.test(cursor.peek(-1)?.text ?? '');
    const value = isGiven ? cursor.read(plainArithmetic) : undefined;
    if (isAsked || value) {
      const said = words.join(' ');
      const measure = MEASURES.find(([form]) =>
        form.test(/bottom|base|cone/.test(said) ? said : `${owner} ${said}`),
      )?.[1];
      if (!measure) return undefined;
      literals.push(value ? call('Equals', measure, value) : call('Find', measure));
      words = [];
      continue;
    }
    const { text } = tokens[cursor.at++] as TextToken;
    if (/^(?:sector|fan|semicircle|cone)$/.test(text)) owner = text;
    if (text === 'semicircle') literals.push(call('Equals', 'l', '2*r'));
    words = BREAKS.test(text) ? [] : [...words, text].slice(-LONGEST_CLAUSE);
  }
  return literals.some((literal) => literal.startsWith('Find')) ? literals : undefined;
}
