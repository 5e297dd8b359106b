import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerFault } from './faults.ts';

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
/** This is short, so that a server that is back does not stand idle. */
const LONGEST_OUTAGE_BACKOFF_MS = 4000;
const LONGEST_RETRY_AFTER_MS = 300_000;

/** The tries of one request. This is the only layer that retries. */
export class Retries {
  #failures = 0;
  #counted = 0;
  #repliesBefore: number | undefined;

  /**
   * Whether the fault is the server's and not the request's: no other request has had a reply since this one last
   * failed. `replies` counts those of its servers.
   */
  isOutage({ kind }: ServerFault, replies: number): boolean {
    const isAlone = replies > (this.#repliesBefore ?? replies);
    this.#repliesBefore = replies;
    return (kind === 'unreachable' || kind === 'busy') && !isAlone;
  }

  /** Uses up one of `most` retries. False if none is left. */
  take(most: number): boolean {
    return this.#counted++ < most;
  }

  wait({ kind, retryAfterMs }: ServerFault, signal: AbortSignal): Promise<void> {
    const longest = kind === 'unreachable' ? LONGEST_OUTAGE_BACKOFF_MS : LONGEST_BACKOFF_MS;
    const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** this.#failures++, longest) * (0.75 + Math.random() / 2);
    return sleep(retryAfterMs === undefined ? backoff : Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS), undefined, {
      signal,
    });
  }
}
