const TENTHS = 10;

/** Tenths from 0 up; exactly 1 has a bin of its own. */
export function binOf(jaccard: number): number {
  return Math.floor(jaccard * TENTHS + 1e-9);
}

export function histogramOf(scores: readonly number[]): number[] {
  const bins = scores.map(binOf);
  return Array.from({ length: TENTHS + 1 }, (_, bin) => bins.filter((each) => each === bin).length);
}

export function histogramLabel(bin: number): string {
  return bin === TENTHS ? '1' : `${bin / TENTHS}–${(bin + 1) / TENTHS}`;
}
