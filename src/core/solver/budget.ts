/** Elementary operations. About two seconds' worth; the cap on facts bounds the memory. */
const MAX_WORK = 6_000_000;
const MAX_TRIAL_WORK = 400_000;
export const MAX_FACTS = 60_000;
const WORK_BETWEEN_CLOCK_READS = 2000;

const clock: { now(): number } = (globalThis as { performance?: { now(): number } }).performance ?? Date;

/** Thrown to end a search. The work cap is reached at the same place on every machine; the clock is not. */
export class CapReached {
  readonly cap: 'work' | 'time';

  constructor(cap: 'work' | 'time') {
    this.cap = cap;
  }
}

/** After the work cap, what has been found still stands. After the time cap nothing does. */
export function isWorkCap(thrown: unknown): boolean {
  return thrown instanceof CapReached && thrown.cap === 'work';
}

/** For work that is worth a try only: undefined if the work cap ends it. */
export function unlessCapped<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (thrown) {
    if (!isWorkCap(thrown)) throw thrown;
    return undefined;
  }
}

export class WorkLimit {
  readonly isTrial: boolean;
  readonly #start = clock.now();
  readonly #timeoutMs: number;
  readonly #maxWork: number;
  #work = 0;
  #nextClockRead = 0;

  constructor(timeoutMs: number, isTrial = false, maxWork = isTrial ? MAX_TRIAL_WORK : MAX_WORK) {
    this.isTrial = isTrial;
    this.#maxWork = maxWork;
    this.#timeoutMs = timeoutMs;
  }

  get work(): number {
    return this.#work;
  }

  get elapsedMs(): number {
    return clock.now() - this.#start;
  }

  /** With all of its work still to spend, and what is left of the time. */
  renewed(): WorkLimit {
    return new WorkLimit(this.#timeoutMs - this.elapsedMs, this.isTrial);
  }

  spend(work: number): void {
    this.#work += work;
    if (this.#work < this.#nextClockRead) return;
    this.#nextClockRead = this.#work + WORK_BETWEEN_CLOCK_READS;
    if (this.elapsedMs >= this.#timeoutMs) throw new CapReached('time');
    if (this.#work > this.#maxWork) throw new CapReached('work');
  }
}
