import { setTimeout as sleep } from 'node:timers/promises';
import type { Profile } from '../../core/models/profile.ts';
import { Slots } from '../jobs/slots.ts';
import { ServerFault } from './faults.ts';
import { keyFor } from './keys.ts';
import { type Completion, type Connection, connect } from './wire.ts';

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 300_000;
const BENCHED_MS = 2000;
/** Requests stand ready, images and all, so that a slot that frees is filled at once. */
const READY_PER_SLOT = 1.5;

export interface Signals {
  /** No new try begins. */
  stop: AbortSignal;
  /** A try under way is dropped too. */
  abort: AbortSignal;
}

export interface Errand<Kept> {
  prepare(): Promise<Record<string, unknown>>;
  /** Runs before the slot is given up, so that a crash loses no more replies than the servers have slots. */
  keep(completion: Completion): Promise<Kept>;
}

const fleets = new Map<string, Fleet>();

export function capacityOf({ servers }: Profile): number {
  return servers.reduce((total, server) => total + server.concurrency, 0);
}

/** Runs that use the same servers share their slots, so that a grid does not multiply the load. */
export function fleetOf(profile: Profile): Fleet {
  const name = JSON.stringify(profile.servers);
  const fleet = fleets.get(name) ?? new Fleet(profile);
  fleets.set(name, fleet);
  return fleet;
}

/** A profile's servers. This is the only layer that retries. */
class Fleet {
  readonly #ready: Slots<number>;
  readonly #slots: Slots<string>;
  readonly #down = new Set<string>();
  readonly #connections = new Map<string, Connection>();

  constructor(profile: Profile) {
    const places = profile.servers.flatMap(({ url, concurrency }) =>
      Array.from({ length: concurrency }, (_, index) => ({ url, order: index / concurrency })),
    );
    this.#slots = new Slots(places.sort((a, b) => a.order - b.order).map(({ url }) => url));
    this.#ready = Slots.counting(Math.ceil(READY_PER_SLOT * places.length));
  }

  /** Throws the last ServerFault once trying again cannot help. */
  send<Kept>(profile: Profile, { prepare, keep }: Errand<Kept>, { stop, abort }: Signals): Promise<Kept> {
    return this.#ready.during(async () => {
      const body = await prepare();
      for (let retries = 0; ; ) {
        const url = await this.#slots.take(stop);
        let heldMs = 0;
        try {
          const completion = await this.#connect(profile, url).complete(body, abort);
          this.#down.delete(url);
          return await keep(completion);
        } catch (fault) {
          if (!(fault instanceof ServerFault)) throw fault;
          if (fault.kind === 'unreachable') this.#down.add(url);
          else this.#down.delete(url);
          // A dead server's slots free at once and would draw every request, so they sit out while another lives.
          if (fault.kind === 'unreachable' && profile.servers.some((server) => !this.#down.has(server.url)))
            heldMs = BENCHED_MS;
          else if (fault.kind === 'rejected' || fault.kind === 'misconfigured' || retries >= profile.retries) {
            throw Object.assign(fault, { message: `${url}: ${fault.message}` });
          } else await sleep(backoff(retries++, fault), undefined, { signal: stop });
        } finally {
          if (heldMs > 0) setTimeout(() => this.#slots.give(url), heldMs);
          else this.#slots.give(url);
        }
      }
    }, stop);
  }

  #connect(profile: Profile, url: string): Connection {
    const key = keyFor(profile, url);
    const name = JSON.stringify([url, key, profile.idleSeconds, profile.caFile]);
    const connection = this.#connections.get(name) ?? connect(profile, url);
    this.#connections.set(name, connection);
    return connection;
  }
}

function backoff(retries: number, { retryAfterMs }: ServerFault): number {
  if (retryAfterMs !== undefined) return Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS);
  return Math.min(FIRST_BACKOFF_MS * 2 ** retries, LONGEST_BACKOFF_MS) * (0.75 + Math.random() / 2);
}
