/** `1 problem`, `2,401 problems`. */
export function count(amount: number, noun: string): string {
  // Loading the locale's data takes longer than most commands do.
  const digits = Number.isInteger(amount) && amount < 1000 ? amount : amount.toLocaleString('en-US');
  return `${digits} ${noun}${amount === 1 ? '' : 's'}`;
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
}

export function percent(share: number | null): string {
  return share === null ? '–' : `${(100 * share).toFixed(1)}%`;
}

/** At most four decimals, and no trailing zeros. */
export function decimal(value: number | null): string {
  return value === null ? '–' : String(Number(value.toFixed(4)));
}

/** Rounded down, so that only a perfect match reads 1.00. */
export function score(jaccard: number, digits = 2): string {
  return (Math.floor(jaccard * 10 ** digits + 1e-9) / 10 ** digits).toFixed(digits);
}

export function duration(ms: number | null): string {
  if (ms === null) return '–';
  return ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

/** Such as `5√3 ≈ 8.6603`: choices are written either way. */
export function bothForms(exact: string | null, value: number): string {
  return exact === null ? decimal(value) : /^[-−]?[\d.]+$/.test(exact) ? exact : `${exact} ≈ ${decimal(value)}`;
}

export function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [below, above] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return below === undefined || above === undefined ? null : (below + above) / 2;
}

/** Lists the first few names and counts the rest, since there may be thousands. */
export function firstFew(names: readonly string[], shown = 3): string {
  const rest = names.length - shown;
  return names.slice(0, shown).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** A share in percentage points, without the sign. */
export function inPoints(share: number): string {
  return (100 * share).toFixed(1);
}

/** Such as `+4.5 [-1.0, +9.5]`. */
export function describeGain({ gain, interval }: { gain: number; interval: [number, number] }): string {
  const signed = (share: number): string => `${share < 0 ? '−' : '+'}${inPoints(Math.abs(share))}`;
  return `${signed(gain)} [${interval.map(signed).join(', ')}]`;
}
