import { leastBy } from '../../common/lists.ts';
import { median } from '../../common/numbers.ts';
import { seededRandom } from '../../common/random.ts';
import { type Formula, unknown } from '../../relations/formula.ts';
import type { WorkLimit } from '../budget.ts';
import { type Construction, shake } from '../construction/construct.ts';
import { type Condition, satisfy } from '../construction/least-squares.ts';
import { ARITHMETIC_NOISE, LEAST_DISTANCE } from '../tolerances.ts';
import { climb, type Slope } from './climb.ts';
import type { Domain } from './domain.ts';

const STARTS = 40;
const MOST_TRIES = 200;
/** Fewer starts than this say too little about all figures. */
const ENOUGH_STARTS = 10;
/** How far a start is from an earlier one, in units of the figure's size. */
const SHAKES = [0.5, 1, 2, 0.7, 1.5, 3];
const NEARBY = [0.05, 0.02, 0.1];
/** In units of the first figure's size: a climb is given up this far out, and its end is doubted from the second on. */
const OUT_OF_SIGHT = 1000;
const FAR = 150;

/** `limit`: figures come ever nearer to a value, or grow past all, as they collapse or grow without end. */
export type Summit =
  | { kind: 'attained'; x: Float64Array; height: number; changes: number[] }
  | { kind: 'limit'; how: 'collapses' | 'grows' }
  | { kind: 'unsure' };

interface Run {
  x: Float64Array;
  slope: Slope;
  height: number;
  end: 'top' | 'collapses' | 'grows' | 'unfinished';
}

/**
 * The greatest value of `height` over all figures, by climbing from many of them. It counts only if two climbs reach it
 * at a true figure and none gets higher. `changes` are what the rounding of each decimal given would do to it.
 */
export function summitOf(
  found: Construction,
  height: Formula,
  domain: Domain,
  isDrawn: boolean,
  budget: WorkLimit,
): Summit {
  const { system, measurements } = found;
  const { scaleAt, count } = system.unknowns;
  const random = seededRandom(5);
  const extent = (x: Float64Array): number =>
    Math.max(...x.subarray(0, count).map((each, i) => (i === scaleAt ? 0 : Math.abs(each))));
  const usual = extent(found.x);
  // With the scale held, a figure that grows or shrinks does so in its coordinates.
  const gauge = { formula: unknown(scaleAt), shift: found.x[scaleAt] as number };
  const inside = [
    ...domain.strict,
    ...[...domain.edges, ...domain.sides].map((formula) => ({ formula, least: LEAST_DISTANCE })),
  ];
  const cases = (): Condition[] =>
    system.choices.flatMap((all) => all[Math.floor(random() * all.length)]?.zero ?? []).map((formula) => ({ formula }));
  type Start = { x: Float64Array; conditions: readonly Condition[] };
  const startNear = (from: Float64Array, size: number, conditions: readonly Condition[]): Start[] => {
    const x = from.slice(0, count);
    shake(system, x, size, random, true);
    x[scaleAt] = gauge.shift;
    return satisfy(x, conditions, inside, budget) ? [{ x, conditions }] : [];
  };

  const first = [...found.conditions, ...measurements, gauge];
  const starts: Start[] = [{ x: found.x, conditions: first }];
  for (let tries = 0; tries < MOST_TRIES && starts.length < STARTS; tries++) {
    const from = tries % 2 === 0 ? found.x : (starts[Math.floor(random() * starts.length)] as Start).x;
    const conditions = isDrawn ? first : [...system.exact, ...cases(), ...measurements, gauge];
    starts.push(...startNear(from, SHAKES[(tries >> 1) % SHAKES.length] as number, conditions));
  }
  if (starts.length < ENOUGH_STARTS) return { kind: 'unsure' };
  const magnitude = median(starts.map(({ x }) => Math.abs(height.at(x)))) || 1;

  // An edge equals the square of a further unknown. An extreme on it is then a smooth top like any other.
  const slacks = domain.edges.map((edge, index) => ({ formula: edge.minus(unknown(count + index).power(2)) }));
  const climbed = (x: Float64Array, slope: Slope): Run => {
    const isTop = climb(x, slope, budget);
    const spread = Math.max(...x.subarray(0, scaleAt).map((each, i) => Math.abs(each - (x[i % 2] as number))));
    const isWhole = spread > LEAST_DISTANCE && domain.strict.every(({ formula, least }) => formula.at(x) >= least);
    const end = extent(x) > FAR * usual ? 'grows' : !isWhole ? 'collapses' : isTop ? 'top' : 'unfinished';
    return { x, slope, height: height.at(x), end };
  };
  const runFrom = ({ x, conditions }: Start): Run =>
    climbed(Float64Array.from([...x, ...domain.edges.map((edge) => Math.sqrt(Math.max(0, edge.at(x))))]), {
      ...{ height, magnitude, conditions: [...conditions, ...slacks] },
      isAllowed: (at) => domain.sides.every((side) => side.at(at) > 0),
      isOutOfSight: (at) => extent(at) > OUT_OF_SIGHT * usual,
    });
  const highest = (runs: Run[]): Run => leastBy(runs, (run) => -run.height) as Run;
  const runs = starts.map(runFrom).filter((run) => !Number.isNaN(run.height));
  if (runs.length === 0) return { kind: 'unsure' };
  const leader = highest(runs);
  const own = leader.slope.conditions.slice(0, -slacks.length);
  runs.push(...NEARBY.flatMap((size) => startNear(leader.x, size, own)).map(runFrom));

  const best = highest(runs);
  const noise = ARITHMETIC_NOISE * Math.max(Math.abs(best.height), magnitude / 100);
  const level = runs.filter((run) => run.height >= best.height - noise);
  const tops = level.filter(({ end }) => end === 'top');
  if (tops.length < 2) {
    const isLimit = tops.length === 0 && (best.end === 'grows' || best.end === 'collapses');
    return isLimit ? { kind: 'limit', how: best.end as 'grows' | 'collapses' } : { kind: 'unsure' };
  }
  const top = highest(tops);
  const changes = measurements
    .filter(({ isWhole }) => !isWhole || found.rounded === 'whole numbers')
    .flatMap((measurement) =>
      [-1, 1].map((way) => {
        const moved = { formula: measurement.formula, shift: way * measurement.rounding };
        const slope = {
          ...top.slope,
          conditions: top.slope.conditions.map((each) => (each === measurement ? moved : each)),
        };
        const x = top.x.slice();
        return satisfy(x, slope.conditions, [], budget) ? climbed(x, slope).height - top.height : 0;
      }),
    );
  return {
    kind: 'attained',
    x: top.x,
    height: Math.abs(top.height) < noise ? 0 : top.height,
    changes: changes.filter((change) => Math.abs(change) > noise),
  };
}
