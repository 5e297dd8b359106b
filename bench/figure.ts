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
