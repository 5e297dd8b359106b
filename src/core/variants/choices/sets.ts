import { getOrInsert } from '../../common/lists.ts';
import { largestIn, likelihoodOf, type Range } from './likelihood.ts';

/** Whole numbers that could be the choices of one problem, in rising order. */
export interface ChoiceSet {
  members: number[];
  weight: number;
}

/** Neighbours differ by this share at least, which is well over what grading tolerates. */
const LEAST_GAP = 0.03;
/** The distances between a value and its near miss. A miss is off by `MOST_MISS` of the value at most. */
const STRIDES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30];
const MOST_MISS = 0.5;
/** Before fitting: how much each kind of set counts, and how much more it does if its angles are 10° apart. */
const WEIGHTS = { run: 1, slip: 4, otherValue: 3, tenDegrees: 4 };
const FITTING_ROUNDS = 60;

const tables = new Map<string, ChoiceSet[][]>();

/**
 * The sets of `count` numbers that hold the key. A set has one weight, whichever member is the key, and the weights of
 * a number's sets add up to how often it is a key. So a set that is drawn by weight says nothing of which member it
 * was drawn for.
 */
export function setsWith(key: number, count: number, range: Range): readonly ChoiceSet[] {
  return getOrInsert(tables, `${range} ${count}`, () => fitted(allSets(count, range), range))[key] ?? [];
}

/** Runs of near misses, and a slip that is made on a value and its near miss alike. */
function allSets(count: number, range: Range): ChoiceSet[] {
  const sets: ChoiceSet[] = [];
  const largest = largestIn(range);
  const add = (weight: number, unsorted: number[]): void => {
    const members = unsorted.sort((a, b) => a - b);
    const areApart = members.every((each, at) => each - (members[at - 1] ?? 0) >= Math.max(1, LEAST_GAP * each));
    if (areApart && (members.at(-1) as number) <= largest) sets.push({ members, weight });
  };
  for (let value = 1; value <= largest; value++) {
    for (const stride of STRIDES.filter((each) => each <= Math.max(1, MOST_MISS * value))) {
      const usual = range === 'angle' && stride === 10 ? WEIGHTS.tenDegrees : 1;
      add(
        usual * WEIGHTS.run,
        Array.from({ length: count }, (_, at) => value + at * stride),
      );
      if (count !== 4) continue;
      const miss = value + stride;
      add(usual * WEIGHTS.slip, [value, miss, 2 * value, 2 * miss]);
      for (const whole of range === 'angle' ? [90, 180] : [])
        if (2 * miss < whole) add(usual * WEIGHTS.slip, [value, miss, whole - value, whole - miss]);
      // These make room for any other value of the proof that is less than twice as large.
      for (let other = miss + 1; other < 2 * value; other++)
        add((usual * WEIGHTS.otherValue) / value, [value, miss, other, other + stride]);
    }
  }
  return sets;
}

/** Iterative proportional fitting. Returns the sets of each number. */
function fitted(sets: readonly ChoiceSet[], range: Range): ChoiceSet[][] {
  const byMember = Array.from({ length: largestIn(range) + 1 }, (): ChoiceSet[] => []);
  for (const set of sets) for (const member of set.members) byMember[member]?.push(set);
  const wanted = byMember.map((_, member) => likelihoodOf(member, range));
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    byMember.forEach((own, member) => {
      let total = 0;
      for (const { weight } of own) total += weight;
      const factor = (wanted[member] as number) / total;
      for (const set of own) set.weight *= factor;
    });
  }
  return byMember;
}
