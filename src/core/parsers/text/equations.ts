import { plainArithmetic } from './arithmetic.ts';
import type { Cursor } from './cursor.ts';
import { objects, subjects } from './lists.ts';
import { NOUNS, takeName } from './nouns.ts';
import { type Clause, call, compose, factsOf, isMeasured, neighbours, type Phrase, paired } from './phrase.ts';
import { quantities, quantity } from './quantities.ts';

export const EQUALS = ['=', 'is equal to', 'is the arc of', 'is a arc of', 'equal to', 'equal', 'is', 'measure'];

/** "AB = CD = 5", "AB : BC = 2 : 3", "the radius is 14". */
export function equation(cursor: Cursor): Clause | undefined {
  const [first, ...rest] = cursor.separated(proportion, ...EQUALS);
  if (!first || rest.length === 0 || rest.some((side) => side.length !== rest[0]?.length)) return undefined;
  const sides = [first, ...rest].map((terms) =>
    terms.length === 1 ? terms : neighbours(terms).map((pair) => compose('RatioOf', ...pair)),
  );
  const last = sides.at(-1) as Phrase[];
  if (sides[0]?.length !== last.length || !sides.flat().some(hasUnknown)) return undefined;
  // A chain that ends in a plain value gives that value to each of its members.
  const links = last.some(isMeasured) ? neighbours(sides) : paired(sides.slice(0, -1), [last]);
  cursor.take('long');
  return equalities(links.flatMap(([left, right]) => paired(left, right)));
}

/** "The diameters of ⊙A and ⊙B are 8 and 18, respectively", "AB and CD are equal". */
export function pluralEquation(cursor: Cursor): Clause | undefined {
  const sizes = subjects(cursor, quantities);
  if (!sizes || sizes.length < 2) return undefined;
  if (!cursor.sees('is equal to') && cursor.take('is equal')) return equalities(neighbours(sizes));
  if (!cursor.take(...EQUALS)) return undefined;
  cursor.skip('both', 'each', 'all', 'respectively');
  const values = objects(cursor, quantities);
  return values && (values.length === 1 || values.length === sizes.length)
    ? equalities(paired(sizes, values))
    : undefined;
}

/** "A = 78 cm²": only the unit shows that A is an area and not a point. */
export function areaEquation(cursor: Cursor): Clause | undefined {
  const shape = takeName(cursor, NOUNS.figure);
  const value = shape && cursor.readAfter(['='], plainArithmetic);
  return shape && value && cursor.peek(-1)?.text === 'area'
    ? equalities([[compose('AreaOf', shape), value]])
    : undefined;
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
  return { literals: [...factsOf(pairs.flat()), ...pairs.map((pair) => call('Equals', ...pair))] };
}
