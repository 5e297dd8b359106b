import { commonDivisor, isRational, type Product, rational, rootOf, valueOfExact } from '../exact.ts';
import type { Written } from '../key-style.ts';
import type { Dimension } from '../model.ts';
import { largestIn, type Range } from './likelihood.ts';

/** The numbers that are written like a key, in order. No choice may stand out by its form. */
export interface Ladder {
  /** The key's rung. The lowest is 1. */
  own: number;
  range: Range;
  /** Undefined above the highest rung. */
  at(rung: number): Written | undefined;
}

/** From here on a root is the end of a Pythagorean sum, and a slip changes the number under it. */
const LARGE_ROOT = 10;
/** The terms of the ratios on a ladder go up to the key's largest, within these limits. */
const TERMS_OF_RATIOS = { least: 6, most: 30 };

export function ladderOf(key: Written, dimension: Dimension): Ladder {
  const [first, second] = key.exact;
  const isRatio = dimension === 'ratio' && key.places === undefined && isRational(key.exact);
  if (isRatio && Math.max(first.top, first.bottom) <= TERMS_OF_RATIOS.most) return listed(ratiosLike(first), first);
  const isUnderRoot = first.root >= LARGE_ROOT || (first.root > 3 && first.top === 1);
  if (second) return fromPositive(byNumerator(key, dimension));
  return isUnderRoot ? listed(rootsLike(first), first) : byNumerator(key, dimension);
}

/** Over the same denominator, and no more reducible: 2.5 goes with 1.5 and 3.5, and 7/3 with 5/3 and 8/3. */
function byNumerator(key: Written, dimension: Dimension): Ladder {
  const [first, second] = key.exact;
  // A rounded value may end in any digit.
  const period = key.isRounded ? 1 : first.bottom;
  const rests = Array.from({ length: period }, (_, index) => index + 1).filter(
    (rest) => commonDivisor(rest, period) === commonDivisor(first.top, period),
  );
  return {
    own: Math.floor((first.top - 1) / period) * rests.length + rests.indexOf(((first.top - 1) % period) + 1) + 1,
    range: rangeOf(key, dimension),
    at(rung) {
      const top = Math.floor((rung - 1) / rests.length) * period + (rests[(rung - 1) % rests.length] as number);
      return { ...key, exact: [{ ...first, top }, second] };
    },
  };
}

/** The ladder of 36 − 9π begins at 29 − 9π. */
function fromPositive({ own, at }: Ladder): Ladder {
  const isPositive = (rung: number): boolean => valueOfExact((at(rung) as Written).exact) > 0;
  let below = 0;
  while (below < own - 1 && !isPositive(below + 1)) below++;
  return { own: own - below, range: 'rung', at: (rung) => at(rung + below) };
}

function rangeOf({ exact: [{ top, bottom }], places }: Written, dimension: Dimension): Range {
  if (bottom > 1) return 'rung';
  if (places === undefined) return 'coefficient';
  return dimension === 'angle' && top <= largestIn('angle') ? 'angle' : 'whole';
}

function listed(products: readonly Product[], key: Product): Ladder {
  const isKey = ({ top, bottom, root }: Product): boolean =>
    top === key.top && bottom === key.bottom && root === key.root;
  return {
    own: products.findIndex(isKey) + 1,
    range: 'rung',
    at: (rung) => products.slice(rung - 1, rung).map((product): Written => ({ exact: [product] }))[0],
  };
}

/** Fractions on the key's side of 1. */
function ratiosLike({ top, bottom }: Product): Product[] {
  const numbers = Array.from({ length: Math.max(top, bottom, TERMS_OF_RATIOS.least) }, (_, index) => index + 1);
  return numbers
    .flatMap((above) => numbers.map((below) => rational(above, below)))
    .filter((each) => each.bottom > 1 && commonDivisor(each.top, each.bottom) === 1)
    .filter((each) => each.top < each.bottom === top < bottom)
    .sort((one, other) => valueOfExact([one]) - valueOfExact([other]));
}

function rootsLike(key: Product): Product[] {
  return Array.from({ length: 3 * key.root + LARGE_ROOT }, (_, index) => index + 2)
    .filter((root) => rootOf(root).top === 1)
    .map((root) => ({ ...key, root }));
}
