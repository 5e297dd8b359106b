import { plainArithmetic } from './arithmetic.ts';
import { takeAttribute } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { figures } from './figures.ts';
import { objects, subjects } from './lists.ts';
import { NOUNS, takeName } from './nouns.ts';
import {
  asLength,
  type Clause,
  call,
  compose,
  factsOf,
  isMeasured,
  neighbours,
  type Phrase,
  paired,
} from './phrase.ts';
import { quantities, quantity } from './quantities.ts';
import { equality } from './sizes.ts';
import { wordingOf } from './tokens.ts';

export const EQUALS = [
  'has length',
  'has a length of',
  'has measure',
  '=',
  'is equal to',
  'is the arc of',
  'is a arc of',
  'equal to',
  'equal',
  'is measure to is',
  'is measure as',
  'is',
  'measure',
];

const INEQUALITIES = {
  '<': 'LessThan',
  'is less than': 'LessThan',
  'is shorter than': 'LessThan',
  'is smaller than': 'LessThan',
  '>': 'GreaterThan',
  'is greater than': 'GreaterThan',
  'is longer than': 'GreaterThan',
  'is larger than': 'GreaterThan',
} as const;

/** "AB = CD = 5", "AB : BC = 2 : 3", "the radius is 14". */
export function equation(cursor: Cursor): Clause | undefined {
  const from = cursor.at;
  const [first, ...rest] = cursor.separated(proportion, ...EQUALS);
  if (!first || rest.length === 0 || rest.some((side) => side.length !== rest[0]?.length)) return undefined;
  const sides = [first, ...rest].map((terms) =>
    terms.length === 1 ? terms : neighbours(terms).map((pair) => compose('RatioOf', ...pair)),
  );
  const last = sides.at(-1) as Phrase[];
  if (sides[0]?.length !== last.length || !sides.flat().some(hasUnknown)) return undefined;
  // A value may be rounded, but parts that are nearly equal are not equal.
  const isNearly = cursor.tokens.slice(from, cursor.at).some(({ written }) => /^(?:≈|\\approx)$/.test(written));
  if (isNearly && last.some(isMeasured)) return undefined;
  // "The shaded area is 25%" does not say of what.
  const isPercentage = cursor.peek(-1)?.text === '%' && /^Div\([\d.]+, 100\)$/.test(last[0]?.text ?? '');
  if (isPercentage && /^(?:Area|Length|Perimeter)Of/.test(sides[0]?.[0]?.text ?? '')) return undefined;
  // A chain that ends in a plain value gives that value to each of its members.
  const links = last.some(isMeasured) ? neighbours(sides) : paired(sides.slice(0, -1), [last]);
  const isLength =
    cursor.take('long', 'in length') ?? /has (?:a )?length/.test(wordingOf(cursor.tokens.slice(from, cursor.at)));
  cursor.take('is measure', 'is known');
  const pairs = links.flatMap(([left, right]) => paired(left, right));
  return equalities(isLength ? pairs.map(([left, right]) => [asLength(left), right]) : pairs);
}

/** "The diameters of ⊙A and ⊙B are 8 and 18, respectively", "AB and CD are equal". */
export function pluralEquation(cursor: Cursor): Clause | undefined {
  const sizes = subjects(cursor, quantities);
  if (!sizes || sizes.length < 2) return undefined;
  cursor.skip('both', 'each', 'all');
  if (!cursor.sees('is equal to') && cursor.take('is equal', 'is all equal', 'is the same'))
    return equalities(neighbours(sizes));
  if (cursor.sees('has') || !cursor.take(...EQUALS)) return undefined;
  cursor.skip('both', 'each', 'all', 'respectively');
  const values = objects(cursor, quantities);
  cursor.take('long');
  return values && (values.length === 1 || values.length === sizes.length)
    ? equalities(paired(sizes, values))
    : undefined;
}

/** "A = 78 cm²": only the unit shows that A is an area and not a point. */
export function areaEquation(cursor: Cursor): Clause | undefined {
  const shape = takeName(cursor, NOUNS.figure);
  const value = shape && cursor.readAfter(['='], plainArithmetic);
  return shape && value && value.unit === 'area' ? equalities([[compose('AreaOf', shape), value]]) : undefined;
}

/** "Circle O is 12 cm in diameter". */
export function sizedAs(cursor: Cursor): Clause | undefined {
  const owners = cursor.read(figures);
  const value = owners && cursor.readAfter(['is'], plainArithmetic);
  const size = value && cursor.take('in') ? takeAttribute(cursor)?.size : undefined;
  return owners && value && size && equalities(owners.map((owner) => [compose(size, owner), value]));
}

/** "∠A and ∠B are in the ratio 4 : 5". */
export function inRatio(cursor: Cursor): Clause | undefined {
  const sizes = subjects(cursor, quantities);
  if (!sizes || !cursor.take('is in the ratio', 'is in a ratio', 'is in ratio')) return undefined;
  cursor.take('of');
  const terms = cursor.read(proportion);
  const ratios = (each: Phrase[]): Phrase[] => neighbours(each).map((pair) => compose('RatioOf', ...pair));
  return sizes.length > 1 && terms?.length === sizes.length
    ? equalities(paired(ratios(sizes), ratios(terms)))
    : undefined;
}

/** "AB > AC", "∠A is less than 40°". */
export function comparison(cursor: Cursor): Clause | undefined {
  const one = cursor.read(quantity);
  const name = one && cursor.takeFrom(INEQUALITIES);
  const other = name && cursor.read(quantity);
  if (!one || !other || cursor.sees('by') || !(isMeasured(one) || isMeasured(other))) return undefined;
  return { literals: [...factsOf([one, other]), call(name, one, other)], topic: cursor.topic };
}

/** The terms of `a : b : c`; one term if there is no colon. */
export function proportion(cursor: Cursor): Phrase[] | undefined {
  const first = cursor.read(quantity);
  if (!first) return undefined;
  const rest = cursor.repeat(() => {
    const term = cursor.readAfter([':'], quantity);
    return term && isMeasured(term) === isMeasured(first) ? term : undefined;
  });
  return [first, ...rest];
}

function hasUnknown(side: Phrase): boolean {
  return /Of\(|\b[a-z]/.test(side.text);
}

function equalities(pairs: [Phrase, Phrase][]): Clause {
  return { literals: [...factsOf(pairs.flat()), ...pairs.map((pair) => equality(...pair))] };
}
