/** A paired test's p below this counts as more than noise. */
export const SIGNIFICANCE = 0.05;

const Z_95 = 1.959964;

/** Wilson's 95% interval for a share. */
export function interval95(hits: number, total: number): [low: number, high: number] {
  if (total === 0) return [0, 1];
  const middle = hits + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((hits * (total - hits)) / total + Z_95 ** 2 / 4);
  const scale = total + Z_95 ** 2;
  return [Math.max(0, (middle - spread) / scale), Math.min(1, (middle + spread) / scale)];
}

/** McNemar's exact test, two-sided: the chance of so uneven a split if neither run were better. */
export function pairedTest(fixed: number, broke: number): number {
  const changed = fixed + broke;
  let logTerm = -changed * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(fixed, broke); count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((changed - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** It is 0 without any values. */
export function weightedMean(values: readonly number[], weights: readonly number[]): number {
  return values.length === 0 ? 0 : sum(values.map((value, index) => value * (weights[index] as number))) / sum(weights);
}

/** How many units of equal weight would give a mean as precise as units of these weights do (Kish). */
export function effectiveSize(weights: readonly number[]): number {
  return weights.length === 0 ? 0 : sum(weights) ** 2 / sum(weights.map((weight) => weight ** 2));
}

/** The normal approximation, for scores between 0 and 1. */
export function meanInterval95(values: readonly number[]): [low: number, high: number] {
  if (values.length < 2) return [0, 1];
  const middle = mean(values);
  const spread = (Z_95 * spreadOf(values)) / Math.sqrt(values.length);
  return [Math.max(0, middle - spread), Math.min(1, middle + spread)];
}

/** The sample's standard deviation. */
export function spreadOf(values: readonly number[]): number {
  const middle = mean(values);
  return Math.sqrt(values.reduce((total, value) => total + (value - middle) ** 2, 0) / (values.length - 1));
}

/**
 * The 95% interval of a mean gain, from each problem's difference between -1 and 1. It adds half a problem to each of
 * the four ways that a pair can go (Agresti and Min), so that few or equal differences do not give a false certainty.
 */
export function pairedInterval95(
  differences: readonly number[],
  weights = differences.map(() => 1),
): [low: number, high: number] {
  const units = effectiveSize(weights);
  const size = units + 2;
  const middle = (units * weightedMean(differences, weights)) / size;
  const squares =
    (units *
      weightedMean(
        differences.map((each) => each ** 2),
        weights,
      ) +
      1) /
    size;
  const reach = Z_95 * Math.sqrt((squares - middle ** 2) / size);
  return [Math.max(-1, middle - reach), Math.min(1, middle + reach)];
}
