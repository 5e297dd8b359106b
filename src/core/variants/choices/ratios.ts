import { drawSample } from '../../common/random.ts';
import { fractionOf, isSame, isWhole, type Product } from '../exact.ts';
import { asDecimal, type Written } from '../key-style.ts';

type Triple = readonly [leg: number, otherLeg: number, hypotenuse: number];

const MOST_SIDE = 100;
/** About half of all triples in keys are the first of these. So it is paired with one of the others, and they with it. */
const COMMONEST: Triple = [3, 4, 5];
const OTHERS: Triple[] = [
  [5, 12, 13],
  [8, 15, 17],
  [7, 24, 25],
];
/** Sines and cosines are asked for twice as often as tangents. So this share of them does without the tangents. */
const WITHOUT_TANGENTS = 0.5;

const sinesOf = ([a, b, c]: Triple): number[] => [a / c, b / c];
const tangentsOf = ([a, b]: Triple): number[] => [a / b, b / a];

/** Three wrong values for a key that is a ratio of two sides of a triple: the triangle's other ratios, or another's. */
export function otherRatios(key: Written, value: number, random: () => number): Written[] | undefined {
  const triple = tripleWith(value);
  if (!triple) return undefined;
  const isSine = sinesOf(triple).some((each) => isSame(each, value));
  const partner = triple[2] === COMMONEST[2] ? (drawSample(OTHERS, 1, random)[0] as Triple) : COMMONEST;
  const further = isSine && random() < WITHOUT_TANGENTS ? sinesOf(partner) : tangentsOf(triple);
  return [...sinesOf(triple), ...further]
    .filter((each) => !isSame(each, value))
    .map((each) =>
      key.places === undefined ? { exact: [fractionOf(each, 2 * MOST_SIDE) as Product] } : asDecimal(each, key.places),
    );
}

function tripleWith(ratio: number): Triple | undefined {
  const { top, bottom } = fractionOf(ratio, MOST_SIDE) ?? {};
  if (!top || !bottom || top > MOST_SIDE) return undefined;
  const triples: Triple[] = [
    [top, bottom, Math.hypot(top, bottom)],
    [top, Math.sqrt(bottom ** 2 - top ** 2), bottom],
  ];
  return triples.find((sides) => sides.every((side) => side > 0 && isWhole(side)));
}
