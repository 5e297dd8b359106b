export interface Budget {
  calls?: number;
  tokens?: number;
  minutes?: number;
}

/** From the run's start to the end of an iteration. Replies from the cache cost nothing. */
export type Spent = Required<Budget>;

export interface Costs {
  /** Scoring the initial policy. */
  start: Spent;
  /** An iteration whose child is accepted; any other costs less. */
  iteration: Spent;
}

const UNITS = ['calls', 'tokens', 'minutes'] as const;
const FEWEST_PROPOSALS = 3;

/**
 * The unit in which another iteration might not fit. The most calls that one can make is known. For tokens and time,
 * the most costly iteration so far stands in.
 */
export function exhausted(budget: Budget, history: readonly Spent[], mostCalls: number): keyof Budget | undefined {
  return UNITS.find((unit) => {
    const totals = history.map((spent) => spent[unit]);
    const next =
      unit === 'calls' ? mostCalls : Math.max(0, ...totals.map((total, index) => total - (totals[index - 1] ?? 0)));
    return (totals.at(-1) ?? 0) + next > (budget[unit] ?? Infinity);
  });
}

export function budgetWarnings(budget: Budget, { start, iteration }: Costs, iterations: number): string[] {
  const tooSmall = UNITS.flatMap((unit) => {
    const needed = Math.ceil(start[unit] + FEWEST_PROPOSALS * iteration[unit]);
    const limit = budget[unit];
    return limit !== undefined && limit < needed
      ? [`A budget of ${limit} ${unit} is too small for three proposals, which may take about ${needed}.`]
      : [];
  });
  return iterations < FEWEST_PROPOSALS ? [...tooSmall, 'The run has room for fewer than three proposals.'] : tooSmall;
}

/** Stands still while the run waits for a server, since an outage should not use up a budget in minutes. */
export class WorkClock {
  readonly #waitsFor = new Set<string>();
  #workedMs = 0;
  #countedUntil = performance.now();

  get minutes(): number {
    this.#count();
    return this.#workedMs / 60_000;
  }

  setWaiting(cause: string, isWaiting: boolean): void {
    this.#count();
    if (isWaiting) this.#waitsFor.add(cause);
    else this.#waitsFor.delete(cause);
  }

  #count(): void {
    const now = performance.now();
    if (this.#waitsFor.size === 0) this.#workedMs += now - this.#countedUntil;
    this.#countedUntil = now;
  }
}
