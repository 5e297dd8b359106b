import { leastBy, uniqueBy } from '../../common/lists.ts';
import { type Formula, unknown } from '../../relations/formula.ts';
import type { WorkLimit } from '../budget.ts';
import type { Claim } from '../facts/claim.ts';
import { ARITHMETIC_NOISE, NEGLIGIBLE, USABLE_ROUNDING } from '../tolerances.ts';
import type { Construction, Rounded } from './construct.ts';
import type { Condition, Inequality } from './least-squares.ts';
import { GradientSpan, satisfy } from './least-squares.ts';
import { thinner } from './order.ts';
import type { Measurement } from './system.ts';

/** As a share of the goal's value. */
const FIRST_TRY = 1e-3;
const MISSES_AT_AN_END = 4;
const MOST_TRIES = 30;

export function isRoundedIn(rounded: Rounded, { isWhole }: Measurement): boolean {
  return rounded === 'whole numbers' || (rounded === 'decimals' && !isWhole);
}

/** Near a double root, only numbers that differ from the written ones may have a figure, and then they have two. */
export function meetsAsWritten({ measurements, x }: Construction): boolean {
  return measurements.every(({ formula, rounding }) => Math.abs(formula.at(x)) < ARITHMETIC_NOISE * (1 + rounding));
}

/** Like `satisfy`, but each of the `loose` numbers may move within its rounding. A further unknown says how far. */
export function satisfyRounded(
  x: Float64Array,
  firm: readonly Condition[],
  loose: readonly Measurement[],
  inequalities: readonly Inequality[],
  budget: WorkLimit,
  tolerance?: number,
): boolean {
  const wider = new Float64Array(x.length + loose.length);
  wider.set(x);
  // A sine cannot leave the interval. The factor lets a number give way a little less readily than a point.
  const moved = loose.map(({ formula, rounding }, index) => ({
    formula: formula.minus(
      unknown(x.length + index)
        .times(3)
        .sin()
        .times(USABLE_ROUNDING * rounding),
    ),
  }));
  if (!satisfy(wider, [...firm, ...moved], inequalities, budget, tolerance)) return false;
  x.set(wider.subarray(0, x.length));
  return true;
}

/**
 * Rounded measurements that follow from others do not quite agree with them, so they are left out. The exact ones stay,
 * and of the rounded ones those that are `preferred`, or else those that give the goal its narrowest range.
 */
export function withoutRedundancy(
  found: Construction,
  budget: WorkLimit,
  preferred: readonly Claim[] = [],
): Construction {
  const rounded = found.rounded === 'none' ? 'decimals' : found.rounded;
  const isPreferred = ({ given }: Measurement): boolean => preferred.includes(given.claim);
  const rank = (each: Measurement): number => 2 * Number(isPreferred(each)) + Number(each.isWhole);
  const exact = found.measurements.filter((each) => !isRoundedIn(rounded, each));
  const loose = found.measurements.filter((each) => isRoundedIn(rounded, each)).sort((a, b) => rank(b) - rank(a));
  if (loose.length === 0) return found;
  const fixed = new GradientSpan(found.x);
  for (const { formula } of [...found.conditions, ...exact]) fixed.add(formula);
  const independent = (last: Measurement): Measurement[] => {
    const held = fixed.copy();
    return [...loose.filter((each) => each !== last), last].filter(({ formula }) => held.add(formula));
  };
  const subsets = uniqueBy(
    loose
      .filter((each) => !isPreferred(each) || loose.every(isPreferred))
      .toReversed()
      .map(independent),
    (some) => loose.map((each) => some.includes(each)).join(),
  );
  const candidates = subsets.flatMap((some): Construction | [] => {
    const measurements = [...exact, ...some];
    const meeting = (inequalities: Inequality[]): Construction | undefined => {
      const x = found.x.slice();
      const isMet = satisfy(x, [...found.conditions, ...measurements], inequalities, budget);
      return isMet ? { ...found, x, measurements, inequalities } : undefined;
    };
    // The numbers as written may make the figure thinner than any that was needed within their rounding.
    return meeting(found.inequalities) ?? meeting(thinner(found.inequalities)) ?? [];
  });
  if (candidates.length < 2) return candidates[0] ?? found;
  const widths = new Map(
    candidates.map((each) => [each, slopesOf(each, budget).reduce((sum, { change }) => sum + Math.abs(change), 0)]),
  );
  return leastBy(candidates, (each) => Number((widths.get(each) as number).toPrecision(6))) as Construction;
}

/**
 * The goal's least and greatest value as the rounded numbers range over their intervals. Null if it rests on none, and
 * undefined if they cannot be found.
 */
export function rangeOfGoal(
  found: Construction,
  value: number,
  budget: WorkLimit,
): [number, number] | null | undefined {
  const narrowest = withoutRedundancy({ ...found, measurements: found.system.measurements }, budget);
  const all = slopesOf(narrowest, budget);
  if (all.some(({ isStuck }) => isStuck)) return rangeByTrying(found, value, budget);
  const slopes = all.filter(({ change }) => Math.abs(change) > ARITHMETIC_NOISE * Math.abs(value) + NEGLIGIBLE);
  if (slopes.length === 0) return null;
  const centre = found.system.goal?.at(narrowest.x) as number;
  const reach = slopes.reduce((sum, { change }) => sum + Math.abs(change), 0);
  const [low, high] = [-1, 1].map((way) => {
    const shifts = new Map(
      slopes.map(({ measurement, change }) => [measurement, way * Math.sign(change) * measurement.rounding]),
    );
    const atEnds = goalWith(narrowest, shifts, budget);
    const linear = centre + way * reach;
    if (atEnds !== undefined && Math.abs(atEnds - linear) < 0.1 * reach) return atEnds;
    // The goal may peak inside an interval, and an end may have no figure, as where a sine would pass 1.
    const others = [...shifts.keys()].flatMap(
      (each) => goalWith(narrowest, new Map(shifts).set(each, 0), budget) ?? [],
    );
    return way * Math.max(...[atEnds ?? linear + way * reach, linear, ...others].map((end) => way * end));
  }) as [number, number];
  return [Math.min(low, high, value), Math.max(low, high, value)].map((end) => Number(end.toPrecision(9))) as [
    number,
    number,
  ];
}

/**
 * Near a double root the figure cannot follow each number on its own. Then values of the goal are tried, further and
 * further out, until no figure within the rounding has them.
 */
function rangeByTrying(
  { system, conditions, inequalities, rounded, x: start }: Construction,
  value: number,
  budget: WorkLimit,
): [number, number] | undefined {
  const { goal, measurements } = system;
  const loose = measurements.filter((each) => isRoundedIn(rounded === 'none' ? 'decimals' : rounded, each));
  const firm = [...conditions, ...measurements.filter((each) => !loose.includes(each))];
  const [low, high] = [-1, 1].map((way) => {
    let [x, reached, step] = [start, value, way * FIRST_TRY * Math.abs(value)];
    for (let misses = 0, tries = 0; misses < MISSES_AT_AN_END; tries++) {
      if (tries === MOST_TRIES) return Number.NaN;
      const next = x.slice();
      const wanted = [...firm, { formula: goal as Formula, shift: reached + step }];
      const isMet = satisfyRounded(next, wanted, loose, inequalities, budget);
      if (isMet) [x, reached] = [next, reached + step];
      else misses++;
      step *= isMet && misses === 0 ? 2 : 0.5;
    }
    return reached + 2 * step + 0.05 * (reached - value);
  }) as [number, number];
  return low < high ? [low, high] : undefined;
}

/** How much the goal changes, to first order, when each rounded number rises by its rounding. */
function slopesOf(
  found: Construction,
  budget: WorkLimit,
): { measurement: Measurement; change: number; isStuck: boolean }[] {
  const centre = found.system.goal?.at(found.x) ?? 0;
  const share = 0.1;
  return found.measurements
    .filter((each) => isRoundedIn(found.rounded === 'none' ? 'decimals' : found.rounded, each))
    .map((measurement) => {
      const changeBy = (way: number): number | undefined => {
        const moved = goalWith(found, new Map([[measurement, way * share * measurement.rounding]]), budget);
        return moved === undefined ? undefined : (moved - centre) / (way * share);
      };
      const change = changeBy(1) ?? changeBy(-1);
      return { measurement, change: change ?? 0, isStuck: change === undefined };
    });
}

function goalWith(
  { system, conditions, measurements, inequalities, x: start }: Construction,
  shifts: Map<Measurement, number>,
  budget: WorkLimit,
): number | undefined {
  const x = start.slice();
  const shifted = measurements.map((each) => ({ formula: each.formula, shift: shifts.get(each) }));
  return satisfy(x, [...conditions, ...shifted], inequalities, budget) ? system.goal?.at(x) : undefined;
}
