/** One line of the benchmark's report. */
export interface Figure {
  measure: string;
  ours: string;
  /** The goal that the figure is held to, if it has one. */
  target?: { text: string; met: boolean };
  /** What another tool gets on the same input. */
  peer?: string;
}

/** The nearest-rank percentile; `share` is between 0 and 1. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? Number.NaN;
}

export function atLeast(measure: string, value: number, least: number): Figure {
  return { measure, ours: value.toFixed(3), target: { text: `≥ ${least}`, met: value >= least } };
}

export function atMost(
  measure: string,
  value: number,
  most: number,
  unit: string,
  digits = value < 10 ? 1 : 0,
): Figure {
  const ours = `${value.toFixed(digits)}${unit}`;
  return { measure, ours, target: { text: `≤ ${most}${unit}`, met: value <= most } };
}

/** The target, if there is one, is for the 95th percentile. */
export function latencyFigure(measure: string, times: readonly number[], limit?: number): Figure {
  return {
    measure,
    ours: `p95 ${percentile(times, 0.95).toFixed(1)} ms, median ${percentile(times, 0.5).toFixed(1)} ms, n = ${times.length}`,
    target: limit === undefined ? undefined : { text: `${limit} ms`, met: percentile(times, 0.95) <= limit },
  };
}
