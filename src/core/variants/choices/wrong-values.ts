import { pairsOf } from '../../common/lists.ts';
import { isSame, valueOfExact } from '../exact.ts';
import type { Written } from '../key-style.ts';
import type { Dimension } from '../model.ts';
import { ladderOf } from './ladder.ts';
import { largestIn, type Range } from './likelihood.ts';
import { otherRatios } from './ratios.ts';
import { type ChoiceSet, setsWith } from './sets.ts';

/** What the choices are about. `value` is the key's before rounding, and `steps` are the proof's other values. */
export interface Subject {
  dimension: Dimension;
  value: number;
  steps: readonly number[];
}

/** A set that has a value of the proof is this much likelier. */
const FOR_STEP = 3;
/** The share of keys with √2 or √3 whose choices mix up the two special right triangles. */
const OTHER_ROOT = 0.3;
/** Neighbours differ by this share at least, which is over what grading tolerates. */
const LEAST_GAP = 0.025;
/** A rung beyond the tables is scaled down to about this. */
const SCALED_RUNG = 60;
const MOST_DRAWS = 12;

const sizeOf = ({ exact }: Written): number => valueOfExact(exact);

/** Plausible wrong answers in the key's form. Undefined if there are too few such numbers. */
export function wrongValues(
  key: Written,
  count: number,
  subject: Subject,
  random: () => number,
): Written[] | undefined {
  const ratios = count === 3 && subject.dimension === 'ratio' ? otherRatios(key, subject.value, random) : undefined;
  if (ratios && areFit([key, ...ratios], 'number')) return ratios;
  const mixesRoots = count === 3 && [2, 3].includes(key.exact[0].root) && random() < OTHER_ROOT;
  for (let draws = 0; draws < MOST_DRAWS; draws++) {
    const drawn = fromSets(key, mixesRoots ? 1 : count, subject, random);
    const wrong = drawn && mixesRoots ? [...drawn, ...[key, ...drawn].map(withOtherRoot)] : drawn;
    if (wrong && areFit([key, ...wrong], subject.dimension)) return wrong;
  }
  return undefined;
}

function fromSets(
  key: Written,
  count: number,
  { dimension, steps }: Subject,
  random: () => number,
): Written[] | undefined {
  const ladder = ladderOf(key, dimension);
  const { range } = ladder;
  const own = ladder.own <= largestIn(range) ? ladder.own : scaledDown(ladder.own, range);
  const valueAt = (member: number): Written | undefined => ladder.at(Math.round((member * ladder.own) / own));
  const sets = setsWith(own, count + 1, range);
  // The tables do not say whether an area, or a rounded or scaled key, is large for a key. So each rank is as likely.
  const rank =
    key.isRounded || dimension === 'area' || own !== ladder.own
      ? Math.floor(random() * (count + 1))
      : drawWeighted(sets, ({ weight }) => weight, random)?.members.indexOf(own);
  // The proof's values are favoured only once the key's rank is settled, since more of them lie below it than above.
  const ranked = sets.filter(({ members }) => members.indexOf(own) === rank);
  const isStep = (member: number): boolean => {
    const value = member === own ? undefined : valueAt(member);
    return value !== undefined && steps.some((step) => isSame(step, sizeOf(value)));
  };
  const atSteps = new Set([...new Set(ranked.flatMap(({ members }) => members))].filter(isStep));
  const weightOf = ({ members, weight }: ChoiceSet): number =>
    members.some((member) => atSteps.has(member)) ? FOR_STEP * weight : weight;
  const wrong = drawWeighted(ranked, weightOf, random)
    ?.members.filter((member) => member !== own)
    .map(valueAt);
  return wrong?.every((each) => each !== undefined) ? wrong : undefined;
}

/** By a divisor if there is one, so that the other choices are as round as the key. */
function scaledDown(rung: number, range: Range): number {
  const smaller = Array.from({ length: SCALED_RUNG }, (_, at) => (3 * SCALED_RUNG) / 2 - at);
  return (range === 'whole' && smaller.find((each) => rung % each === 0)) || SCALED_RUNG;
}

const withOtherRoot = ({ exact: [first, second] }: Written): Written => ({
  exact: [{ ...first, root: first.root === 2 ? 3 : 2 }, second],
});

/** The key comes first. A value that is out of its range could be ruled out at sight. */
function areFit(choices: readonly Written[], dimension: Dimension): boolean {
  const values = choices.map(sizeOf);
  // An angle that must be rounded comes from a sine or a tangent, and is plainly acute or not.
  const ofAngle = choices[0]?.isRounded ? [90, 180, 360] : [180, 360];
  const limits = dimension === 'angle' ? ofAngle : dimension === 'ratio' ? [1] : [];
  const most = limits.find((limit) => (values[0] as number) <= limit) ?? Infinity;
  return (
    values.slice(1).every((value) => value > 0 && value < most) &&
    pairsOf(values).every(([one, other]) => Math.abs(one - other) >= LEAST_GAP * Math.max(one, other))
  );
}

function drawWeighted<Item>(
  items: readonly Item[],
  weightOf: (item: Item) => number,
  random: () => number,
): Item | undefined {
  const weights = items.map(weightOf);
  let left = random() * weights.reduce((sum, weight) => sum + weight, 0);
  return items.find((_, at) => {
    left -= weights[at] as number;
    return left <= 0;
  });
}
