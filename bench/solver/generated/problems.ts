import { seededRandom } from '../../../src/core/common/random.ts';
import type { SolverInput, Verdict } from '../../../src/core/solver/verdict.ts';
import { CIRCLES } from './circles.ts';
import { type Family, measureOf } from './family.ts';
import { add, length, type Point, scaled, turned } from './plane.ts';
import { POLYGONS } from './polygons.ts';
import { inputOf, split } from './scene.ts';
import { TRIANGLES } from './triangles.ts';

/**
 * How a figure is told.
 * - `exact`: by whole numbers. `rounded`: by decimals that are rounded from its true measures.
 * - `checked`, `coarse`: by whole numbers and one redundant measure, rounded to a tenth or to a whole number.
 * - `open`: without a measure that the goal depends on.
 */
const TELLINGS = [
  'exact',
  'exact',
  'exact',
  'rounded',
  'rounded',
  'checked',
  'checked',
  'coarse',
  'open',
  'open',
] as const;

export interface GeneratedProblem {
  family: string;
  telling: (typeof TELLINGS)[number];
  input: SolverInput;
  /** In the true figure. */
  value: number;
  isDetermined: boolean;
}

/** The drawn figure's measures are off by up to this share of their range, and each keypoint by up to so many pixels. */
const DISTORTION = 0.3;
const JITTER = 2;

export const TUNED = { ...TRIANGLES, ...POLYGONS, ...CIRCLES };

export function generate(families: Record<string, Family>, count: number, seed: number): GeneratedProblem[] {
  const random = seededRandom(seed);
  const all = Object.entries(families);
  return Array.from({ length: count }, (_, index) => {
    const [name, family] = all[index % all.length] as [string, Family];
    const telling = TELLINGS[Math.floor(random() * TELLINGS.length)] as GeneratedProblem['telling'];
    return { family: name, telling, ...problemOf(name, family, telling, random) };
  });
}

function problemOf(
  name: string,
  family: Family,
  telling: GeneratedProblem['telling'],
  random: () => number,
): Pick<GeneratedProblem, 'input' | 'value' | 'isDetermined'> {
  const oneOf = <Item>(items: Item[]): Item | undefined => items[Math.floor(random() * items.length)];
  const measures = Object.entries(family.measures);
  const values = measures
    .map(([, [low, high]]) => low + (high - low) * random())
    .map((value) => (telling === 'rounded' ? value : Math.round(value)));
  const points = family.place(...values);
  const goals = split(family.wants, ';');
  const goal = oneOf(goals) as string;
  const dependsOn = (measure: string, index: number): boolean => {
    const moved = family.place(...values.with(index, (values[index] as number) + 0.3));
    return Math.abs(measureOf(measure, family, moved).value - measureOf(measure, family, points).value) > 1e-7;
  };
  const tellable = [...measures.keys()].filter((index) => !measures[index]?.[0].startsWith('?'));
  const omitted = telling === 'open' ? oneOf(tellable.filter((index) => dependsOn(goal, index))) : undefined;
  const told = tellable.filter((index) => index !== omitted);
  const isFixed = (measure: string): boolean =>
    measures.every((_, index) => told.includes(index) || !dependsOn(measure, index));

  const givens = told.map((index) => {
    const { term, value } = measureOf(measures[index]?.[0] as string, family, points);
    if (!(Math.abs(value - (values[index] as number)) < 1e-7))
      throw new Error(`"${name}" misplaces ${term} for ${values}.`);
    return `Equals(${term},${value.toFixed(telling === 'rounded' ? 1 : 0)})`;
  });
  const spare = oneOf(goals.filter((each) => each !== goal && isFixed(each)));
  if (spare && (telling === 'checked' || telling === 'coarse')) {
    const { term, value } = measureOf(spare, family, points);
    // A stated 90° or 180° is meant exactly, so a writer would not round to it.
    const isCoarse = telling === 'coarse' && value > 5 && Math.round(value) % 90 !== 0;
    givens.push(`Equals(${term},${value.toFixed(isCoarse ? 0 : 1)})`);
  }

  const { term, value } = measureOf(goal, family, points);
  const asksVariable = random() < 0.2;
  const asked = asksVariable ? [`Equals(${term},2x-3)`, 'Find(x)'] : [`Find(${term})`];
  const distorted = measures.map(([, [low, high]], index) =>
    Math.min(high, Math.max(low, (values[index] as number) + DISTORTION * (high - low) * (2 * random() - 1))),
  );
  const keypoints = onPage(family.place(...distorted), random);
  return {
    input: inputOf([family.says, ...givens, ...asked].join(';'), { ...family, points: keypoints }),
    value: asksVariable ? (value + 3) / 2 : value,
    isDetermined: isFixed(goal),
  };
}

/** Turned, perhaps mirrored, about 400 pixels across, and placed by an unsteady hand. */
function onPage(points: Record<string, Point>, random: () => number): Record<string, Point> {
  const all = Object.values(points);
  const zoom = 400 / Math.max(...all.flatMap((a) => all.map((b) => length(a, b))));
  const [degrees, mirror] = [360 * random(), random() < 0.5 ? -1 : 1];
  const place = ([x, y]: Point): Point =>
    add(scaled(turned([x, mirror * y], [0, 0], degrees), zoom), [
      500 + JITTER * (2 * random() - 1),
      500 + JITTER * (2 * random() - 1),
    ]);
  return Object.fromEntries(Object.entries(points).map(([name, point]) => [name, place(point)]));
}

export const FAULTS = ['wrong value', 'false inconsistent', 'open goal answered'] as const;

export type Result = 'proved' | 'computed' | 'missed' | 'open' | 'assumed' | (typeof FAULTS)[number];

/** A value is right if it is the true one, or has a range that holds the true one. */
export function resultOf({ value: truth, isDetermined }: GeneratedProblem, verdict: Verdict): Result {
  const { status, value, computed, range, assumptions } = verdict;
  const answer = value ?? computed;
  if (status === 'inconsistent') return 'false inconsistent';
  if (!isDetermined) return answer === null ? 'open' : assumptions.length > 0 ? 'assumed' : 'open goal answered';
  if (answer === null) return 'missed';
  const [low, high] = range ?? [answer, answer];
  const noise = 1e-5 * Math.abs(truth);
  if (truth < low - noise || truth > high + noise) return 'wrong value';
  return status === 'solved' ? 'proved' : 'computed';
}
