import { seededRandom } from '../../common/random.ts';
import type { WorkLimit } from '../budget.ts';
import type { Sketch } from '../figure/layout.ts';
import { CONVERGED } from '../tolerances.ts';
import type { Case } from './definitions.ts';
import type { Condition, Inequality } from './least-squares.ts';
import { type OrderLevel, thinner } from './order.ts';
import { isRoundedIn, satisfyRounded } from './rounding.ts';
import type { Measurement, System } from './system.ts';

/** Which of the givens' numbers had to be taken as rounded before a figure met them all. */
export type Rounded = 'none' | 'decimals' | 'whole numbers';

/** Coordinates that meet every given. */
export interface Construction {
  system: System;
  x: Float64Array;
  rounded: Rounded;
  /** What holds exactly, apart from the measurements. */
  conditions: Condition[];
  inequalities: Inequality[];
  /** What the answer may rest on. Once redundant ones are left out, the figure meets these exactly. */
  measurements: Measurement[];
  /** The cases that the drawing chose, where the literals leave several. */
  chosen: Case[];
}

/** First guesses at the variables, which may have several roots. */
const GUESSES = [10, 40, 2, -10, 100, 0.3];

/** Before any of the drawing's order is given up, this start lets the figure be very thin. */
const THIN_START = 2;

/** The figure nearest to the drawing that meets the givens: exactly if it can, and else within their rounding. */
export function construct(
  system: System,
  budget: WorkLimit,
  effort: 'quick' | 'thorough' = 'thorough',
): Construction | undefined {
  const { sketches, isDrawn } = system.problem.drawing.figure.layout;
  const hasDecimals = system.measurements.some(({ isWhole }) => !isWhole);
  const random = seededRandom(1);

  const from = (index: number, level: OrderLevel, rounded: Rounded): Construction | undefined => {
    const sketch = sketches[index % sketches.length] as Sketch;
    const x = system.start(sketch, random, () => (GUESSES[index % GUESSES.length] as number) * (1 + 0.2 * random()));
    if (isDrawn) shake(system, x, 0.12 * index, random, false);
    const order = system.order.inequalities(sketch, level);
    const inequalities = [...system.bounds, ...(index === THIN_START ? thinner(order) : order)];
    return constructFrom(system, x, inequalities, rounded, index, budget);
  };
  const tiers: Rounded[] = hasDecimals ? ['none', 'decimals'] : ['none'];
  const hasWhole = system.measurements.some(({ isWhole }) => isWhole);
  // The drawing's order counts for more than that a decimal is exact, and whole numbers give way last.
  const plans: [OrderLevel, Rounded[], starts: number[]][] = [
    ['all', tiers, [0]],
    ['all', tiers.slice(-1), isDrawn ? [1, 2] : [1, 2, 3, 4, 5]],
    ['clear', tiers, [0]],
    ['shapes', tiers.slice(-1), [0, 3, 4, 5]],
    ['all', hasWhole ? ['whole numbers'] : [], [0, 1]],
  ];
  const quickPlans: typeof plans = [
    ['all', tiers, [0]],
    ['shapes', tiers.slice(-1), [0, 3]],
  ];
  for (const [level, some, starts] of effort === 'quick' ? quickPlans : plans) {
    for (const index of starts) {
      for (const rounded of some) {
        const found = from(index, level, rounded);
        if (!found) continue;
        // What the figure has of the drawing's order, other figures must have too.
        const kept =
          level === 'all'
            ? []
            : system.order
                .inequalities(sketches[index % sketches.length] as Sketch, 'all')
                .filter(({ formula, least }) => formula.at(found.x) > 20 * least);
        return { ...found, inequalities: [...found.inequalities, ...kept] };
      }
    }
  }
  return undefined;
}

function constructFrom(
  system: System,
  x: Float64Array,
  inequalities: Inequality[],
  rounded: Rounded,
  attempt: number,
  budget: WorkLimit,
): Construction | undefined {
  const { measurements } = system;
  const loose = measurements.filter((each) => isRoundedIn(rounded, each));
  const conditions = [...system.exact];
  const drawn = x.slice();
  const isMet = (): boolean =>
    satisfyRounded(
      x,
      [...conditions, ...measurements.filter((each) => !loose.includes(each))],
      loose,
      inequalities,
      budget,
    );
  if (!isMet()) return undefined;
  const chosen: Case[] = [];
  for (const cases of system.choices) {
    // A case that the other literals bring about goes first, and then the one that is drawn.
    const forced = cases.find((each) => misfit(each, x) < CONVERGED ** 0.5);
    const ranked = cases.toSorted((a, b) => misfit(a, drawn) - misfit(b, drawn));
    const picked = forced ?? (ranked[attempt < 4 ? 0 : attempt % ranked.length] as Case);
    conditions.push(...picked.zero.map((formula) => ({ formula })));
    if (forced) continue;
    chosen.push(picked);
    if (!isMet()) return undefined;
  }
  return { system, x, rounded, conditions, inequalities, measurements, chosen };
}

function misfit({ zero }: Case, x: Float64Array): number {
  return zero.reduce((sum, each) => sum + Math.abs(each.at(x)), 0);
}

/** Moves every unknown at random. With `all`, the scale and the variables too. */
export function shake({ unknowns }: System, x: Float64Array, size: number, random: () => number, all: boolean): void {
  for (let i = 0; i < (all ? x.length : unknowns.scaleAt); i++)
    x[i] = (x[i] as number) + size * (2 * random() - 1) * (i === unknowns.scaleAt ? 0.3 : 1);
}
