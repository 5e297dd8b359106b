import { MAX_LITERAL_LENGTH } from '../../language/parse.ts';
import type { PredicateName, Sort } from '../../language/predicates.ts';
import type { Span } from '../../language/term.ts';
import type { Unit } from './tokens.ts';

/** What some words stand for, as part of a literal. */
export interface Phrase {
  sort: Exclude<Sort, 'statement' | 'label'>;
  text: string;
  /** The points that name it. */
  points: readonly string[];
  /** What the words say in passing, as "diameter AB" says that AB is a diameter. */
  facts: readonly string[];
  /** A line's part beyond its second point. */
  isExtension?: true;
  /** "Line AB" and "ray AB" go on beyond the points that name them. */
  isUnbounded?: true;
  /** What the unit of a number measures. */
  unit?: Unit['of'];
}

/** What a clause says. */
export interface Clause {
  literals: readonly string[];
  /** The shape that the next clause may take for granted. */
  topic?: Phrase;
  /** The fold or turn that the next clause may go on about. */
  motion?: Motion;
  /** Its literals are the formulas of a solid. */
  isDerived?: true;
}

/** Words that gave literals, but may mean something else. */
export interface Guess {
  span: Span;
  /** A whole sentence, for the user. */
  reason: string;
}

/** What holds of a point and the place that it is moved to. */
export type Motion = (from: string, to: string) => string[];

/** Stands for what only the diagram knows. */
export const OPEN = '$';

/** Cut off where no literal could be so long, so that nested plurals cannot multiply it without end. */
export function call(name: PredicateName, ...args: readonly (Phrase | string)[]): string {
  const texts = args.map((arg) => (typeof arg === 'string' ? arg : arg.text));
  return `${name}(${texts.join(', ')})`.slice(0, MAX_LITERAL_LENGTH + 1);
}

export function factsOf(phrases: readonly Phrase[]): string[] {
  return [...new Set(phrases.flatMap(({ facts }) => facts))];
}

export function withFacts(phrase: Phrase, facts: readonly string[]): Phrase {
  return { ...phrase, facts: [...phrase.facts, ...facts] };
}

export function named(sort: Phrase['sort'], name: PredicateName, points: readonly string[]): Phrase {
  return { sort, text: call(name, ...points), points, facts: [] };
}

export function unnamed(sort: Phrase['sort'], name: PredicateName, tag = OPEN): Phrase {
  return { sort, text: call(name, tag), points: [], facts: [] };
}

export function plainNumber(text: string): Phrase {
  return { sort: 'number', text, points: [], facts: [] };
}

export function compose(name: PredicateName, ...parts: readonly Phrase[]): Phrase {
  const unit = parts.find((part) => part.unit)?.unit;
  return { sort: 'number', text: call(name, ...parts), points: [], facts: factsOf(parts), unit };
}

/** A figure where a number is wanted: a segment's length, an angle's or an arc's measure. */
export function sizeOf(phrase: Phrase): Phrase | undefined {
  if (phrase.sort === 'number') return phrase;
  if (phrase.sort === 'line') return compose('LengthOf', phrase);
  return phrase.sort === 'angle' || phrase.sort === 'arc' ? compose('MeasureOf', phrase) : undefined;
}

/** The length of an arc, where its measure was assumed. */
export function asLength(size: Phrase): Phrase {
  return { ...size, text: size.text.replace(/^MeasureOf(?=\((?:Major\()?Arc)/, 'LengthOf') };
}

export const lengthOf = (...ends: string[]): string => call('LengthOf', call('Line', ...ends));

export function equalLengths(first: readonly string[], second: readonly string[]): string {
  return call('Equals', lengthOf(...first), lengthOf(...second));
}

/** Whether a quantity speaks of the figure, and is not only numbers and unknowns. */
export function isMeasured({ text }: Phrase): boolean {
  return /\b(?!(?:Sqrt|Half|Sum|Ratio|Sin|Cos|Tan|Cot)Of)\w+Of\(/.test(text);
}

export function isShape({ sort }: Pick<Phrase, 'sort'>): boolean {
  return sort === 'polygon' || sort === 'circle' || sort === 'region';
}

/** Lists of one length go together one by one, as with "respectively"; otherwise each goes with each. */
export function paired<Left, Right>(left: readonly Left[], right: readonly Right[]): [Left, Right][] {
  if (left.length === right.length) return left.map((each, index) => [each, right[index] as Right]);
  return left.flatMap((each) => right.map((other): [Left, Right] => [each, other]));
}

/** Two lists of different lengths do not say what goes with what, unless one has a single item. */
export function canPair(left: readonly unknown[], right: readonly unknown[]): boolean {
  return left.length === right.length || left.length === 1 || right.length === 1;
}

export function neighbours<Item>(items: readonly Item[]): [Item, Item][] {
  return paired(items.slice(0, -1), items.slice(1));
}

/** Undefined if any is missing. */
export function all<Item>(items: readonly (Item | undefined)[]): Item[] | undefined {
  return items.includes(undefined) ? undefined : (items as Item[]);
}

/** Naming a shape says that it is one, as in "In rhombus ABCD" or "Use the parallelogram". "The figure" says nothing. */
export function mentioned(phrases: readonly Phrase[]): Clause {
  const shapes = phrases.filter((phrase) => isShape(phrase) && !/Shape\(\$|^Polygon\(\$/.test(phrase.text));
  return { literals: [...shapes.map(({ text }) => text), ...factsOf(phrases)], topic: shapes.at(-1) };
}
