import { getOrInsert, leastBy } from '../../src/core/common/lists.ts';
import type { Cost, Weight } from '../../src/core/vision/costs.ts';
import WEIGHTS from '../../src/core/vision/weights.json' with { type: 'json' };

/** One decision: every way in which it could go. At least one is right. */
export type Example = (Cost & { isRight: boolean })[];

/** A weight is expected within `least` of its prior, and a large one within this `share` of it besides. */
const SPREAD = { least: 0.7, share: 0.35 };
/** Which of a way's explanations is the cheapest depends on the weights, so the two are settled in turn. */
const ROUNDS = 4;
const ITERATIONS = 5;
/** In spreads. Newton's method overshoots where few examples are in doubt. */
const LONGEST_STEP = 0.5;

const GROUPS: Record<string, Record<string, Weight>> = WEIGHTS;

type Row = { isRight: boolean; features: [index: number, value: number][] };

/**
 * Moves each weight that the examples use to its most probable value in a log-linear model, where a way's chance falls
 * with the exponential of its cost, and a weight is normally distributed about its prior. An example that is far
 * less likely than `slips` is taken for a wrong annotation, and counts for little.
 */
export function fitWeights(examples: readonly Example[], slips = 0): void {
  for (let round = 0; round < ROUNDS; round++) descend(examples, slips);
}

/** By Newton's method, with the explanations that are cheapest at the start. */
function descend(examples: readonly Example[], slips: number): void {
  const indexes = new Map<Weight, number>();
  const decisions = examples.map((ways) =>
    ways.map((way): Row => {
      const sums = new Map<number, number>();
      for (const [weight, value] of termsOf(way)) {
        const index = getOrInsert(indexes, weight, () => indexes.size);
        sums.set(index, (sums.get(index) ?? 0) + value);
      }
      return { isRight: way.isRight, features: [...sums] };
    }),
  );
  const weights = [...indexes.keys()];
  const spreads = weights.map(({ prior }) => Math.hypot(SPREAD.least, SPREAD.share * prior));
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const values = weights.map(({ fitted }) => fitted);
    const precisions = spreads.map((spread) => spread ** -2);
    const gradient = weights.map(({ fitted, prior }, at) => (fitted - prior) * (precisions[at] as number));
    const hessian = precisions.map((precision, at) => new Float64Array(weights.length).fill(precision, at, at + 1));
    for (const rows of decisions) addDerivatives(rows, values, slips, gradient, hessian);
    const step = solved(hessian, gradient);
    const longest = Math.max(...step.map((each, at) => Math.abs(each) / (spreads[at] as number)));
    weights.forEach((weight, at) => {
      weight.fitted -= (step[at] as number) * Math.min(1, LONGEST_STEP / longest);
    });
  }
}

/** The features that count under today's weights, each with its weight. */
function termsOf(cost: Cost): [Weight, number][] {
  if ('parts' in cost) return cost.parts.flatMap(termsOf);
  if ('ways' in cost)
    return (
      leastBy(cost.ways.map(termsOf), (terms) => terms.reduce((sum, [{ fitted }, value]) => sum + fitted * value, 0)) ??
      []
    );
  return Object.entries(cost.features).flatMap(([name, value]): [Weight, number][] =>
    value ? [[GROUPS[cost.group]?.[name] as Weight, Number(value)]] : [],
  );
}

/** Of one decision's negative log-likelihood. The features' covariance stands in for the second derivative. */
function addDerivatives(
  rows: Row[],
  values: number[],
  slips: number,
  gradient: number[],
  hessian: Float64Array[],
): void {
  const costs = rows.map(({ features }) =>
    features.reduce((sum, [at, value]) => sum + value * (values[at] as number), 0),
  );
  const least = Math.min(...costs);
  const odds = costs.map((cost) => Math.exp(least - cost));
  const all = odds.reduce((sum, each) => sum + each);
  const ofRight = odds.reduce((sum, each, row) => sum + (rows[row]?.isRight ? each : 0), 0) / all;
  const mean = new Map<number, number>();
  rows.forEach(({ isRight, features }, row) => {
    const chance = (odds[row] as number) / all;
    const surprise = (chance * (Number(isRight) - ofRight)) / (ofRight + slips);
    for (const [at, value] of features) {
      gradient[at] = (gradient[at] as number) + surprise * value;
      mean.set(at, (mean.get(at) ?? 0) + chance * value);
    }
    addProduct(hessian, features, chance);
  });
  addProduct(hessian, [...mean], -1);
}

function addProduct(matrix: Float64Array[], vector: Row['features'], factor: number): void {
  for (const [row, a] of vector) {
    const own = matrix[row] as Float64Array;
    for (const [column, b] of vector) own[column] = (own[column] as number) + factor * a * b;
  }
}

/** By Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solved(matrix: readonly Float64Array[], right: readonly number[]): number[] {
  const rows = matrix.map((row, at) => Float64Array.of(...row, right[at] as number));
  rows.forEach((pivot, at) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : (row[at] as number) / (pivot[at] as number);
      for (let column = at; factor !== 0 && column < row.length; column++)
        row[column] = (row[column] as number) - factor * (pivot[column] as number);
    }
  });
  return rows.map((row, at) => (row.at(-1) as number) / (row[at] as number));
}
