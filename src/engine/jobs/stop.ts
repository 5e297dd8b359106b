import { setMaxListeners } from 'node:events';

/** A job's `cancel_requested` is 0 for no request, and otherwise 1 more than the index here. */
export const STOP_REQUESTS = ['cancelled', 'paused'] as const;
export type StopRequest = (typeof STOP_REQUESTS)[number];

export class JobStopped extends Error {
  readonly status: StopRequest | 'interrupted';
  readonly reason: string;

  constructor(status: JobStopped['status'], reason = '') {
    super(reason || `The job was ${status}.`);
    this.status = status;
    this.reason = reason;
  }
}

/** Any cause stops new work. All but a pause also drop the work under way. The first cause is the one reported. */
export class StopControl {
  readonly #stop = new AbortController();
  readonly #abort = new AbortController();
  readonly signal = this.#stop.signal;
  readonly abortSignal = this.#abort.signal;

  constructor() {
    // Every waiting call listens.
    setMaxListeners(0, this.signal, this.abortSignal);
  }

  stop(cause: Error): Error {
    this.#stop.abort(cause);
    if (!(cause instanceof JobStopped && cause.status === 'paused')) this.#abort.abort(cause);
    return this.signal.reason;
  }
}
