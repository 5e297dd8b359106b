import { plainArithmetic } from './arithmetic.ts';
import type { Cursor } from './cursor.ts';
import { finding, takeBlank } from './goals.ts';
import { type Clause, call, plainNumber } from './phrase.ts';
import { isThing } from './things.ts';
import { type TextToken, wordingOf } from './tokens.ts';

// A cone's measures are those of a right triangle and a sector. They become equations in its radius r and slant height l.

const LONGEST_CLAUSE = 28;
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
/** The cone's parts, what it is made of, and how it is made. Beside these, such a clause may only name things. */
const CONE_WORDS = new Set(
  `a the its this that it of with is has to into for by from on in as can he she use used using make makes made form formed roll rolled
  fold enclose enclosed surround surrounded just exactly cone sector fan semicircle semicircular shaped - figure circle circular
  central angle total full whole lateral side surface area bottom base generatrix bus bar line circumference perimeter arc length
  diameter radius height measure degree expanded unfolded expansion development view paper piece sheet cardboard iron model
  hat cap toy funnel chimney lampshade required needed obtained known = equal ' will should must`.split(/\s+/),
);
const QUALIFIES = /^(?:[-+*/)%\d].*|half|twice|double|times|thirds?|quarters?|than|of|not)$/;
const SIZES = /area|radius|diameter|height|length|angle|generatrix|circumference|perimeter/;
const OWNERS = /^(?:sector|fan|semicircle|cone)$/;
/** With these, "the area" or "the radius" may not be the cone's. */
const OTHER_MATTERS = ['shortest', 'volume', 'remaining', 'cylinder', 'ant', 'truncated', 'frustum', 'section'];

/** "The generatrix of a cone is 5", "its lateral area is ( )", "is rolled into a cone". */
export function coneMeasure(cursor: Cursor): Clause | undefined {
  if (!cursor.mentions('cone') || OTHER_MATTERS.some((word) => cursor.mentions(word))) return undefined;
  // In "half of the radius is 3", the radius is not 3.
  if (cursor.sees('of', 'the') && QUALIFIES.test(cursor.peek(-1)?.text ?? '')) return undefined;
  const from = cursor.at;
  const isRequest = cursor.take('find', 'what is') !== undefined;
  const words = wordsOfCone(cursor);
  // "The paper needed is at least ( )" asks for the lateral area, and sets no bound.
  if (cursor.sees('at least ( )')) cursor.take('at least');
  const isBlank = takeBlank(cursor);
  const value = /(?:is|of|=|to)$/.test(wordingOf(words)) && !isBlank ? cursor.read(plainArithmetic) : undefined;
  cursor.take('long');
  const halves = words.some(({ text }) => text.startsWith('semicirc')) ? [call('Equals', 'l', '2*r')] : [];
  const isAsked = isRequest || isBlank;
  if (!isAsked && !value)
    return words.some(({ text }) => OWNERS.test(text)) && !SIZES.test(wordingOf(words)) ? derived(halves) : undefined;
  const measure = measureNamedBy(words, cursor.tokens.slice(Math.max(0, from - LONGEST_CLAUSE), from));
  if (!measure) return undefined;
  const said = value ? [call('Equals', measure, value)] : finding(cursor, [plainNumber(measure)])?.literals;
  return said && derived([...halves, ...said]);
}

const derived = (literals: string[]): Clause => ({ literals, isDerived: true });

/** A name, as in "the height OA", adds nothing to the words. */
function wordsOfCone(cursor: Cursor): TextToken[] {
  const from = cursor.at;
  while (cursor.at - from < LONGEST_CLAUSE) {
    const token = cursor.peek();
    if (token && (token.kind === 'name' || token.kind === 'letter' || CONE_WORDS.has(token.text))) cursor.match();
    else if (isThing(token)) cursor.at++;
    else break;
  }
  return cursor.tokens.slice(from, cursor.at);
}

/** "A sector with a radius of 6 and a central angle of 120°" says whose measures they are before their list begins. */
function measureNamedBy(words: readonly TextToken[], before: readonly TextToken[]): string | undefined {
  const said = wordingOf(words);
  const owner = [...before, ...words].findLast(({ text }) => OWNERS.test(text))?.text ?? '';
  return MEASURES.find(([form]) => form.test(/bottom|base|cone/.test(said) ? said : `${owner} ${said}`))?.[1];
}
