import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Profile } from '../../core/chat/profile.ts';
import { inTurn } from '../jobs/concurrency.ts';
import { ServerFault } from './faults.ts';
import { keyFor } from './keys.ts';
import { type Completion, type Connection, connect } from './wire.ts';

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 300_000;
const DEAD_SERVER_PAUSE_MS = 2000;
/** Requests stand ready, images and all, so that a slot that frees is filled at once. */
const READY_PER_SLOT = 1.5;

export interface Signals {
  /** No new try begins. */
  stop: AbortSignal;
  /** A try under way is dropped too. */
  abort: AbortSignal;
}

export interface ModelRequest<Kept> {
  prepare(): Promise<Record<string, unknown>>;
  /** Runs before the slot is given up, so that a crash loses no more replies than the servers have slots. */
  keep(completion: Completion): Promise<Kept>;
}

const serverPools = new Map<string, ServerPool>();

export function capacityOf({ servers }: Profile): number {
  return servers.reduce((total, server) => total + server.concurrency, 0);
}

/** Runs that use the same servers share their slots, so that a grid does not multiply the load. */
export function serverPoolOf(profile: Profile): ServerPool {
  const name = JSON.stringify(profile.servers);
  const serverPool = serverPools.get(name) ?? new ServerPool(profile);
  serverPools.set(name, serverPool);
  return serverPool;
}

/** A profile's servers. This is the only layer that retries. */
class ServerPool {
  readonly #ready: PQueue;
  readonly #sending: PQueue;
  /** A server's address, once for each request that it has room for. */
  readonly #free: string[];
  readonly #down = new Set<string>();
  readonly #connections = new Map<string, Connection>();

  constructor(profile: Profile) {
    const places = profile.servers.flatMap(({ url, concurrency }) =>
      Array.from({ length: concurrency }, (_, index) => ({ url, order: index / concurrency })),
    );
    this.#free = places.sort((a, b) => a.order - b.order).map(({ url }) => url);
    this.#sending = new PQueue({ concurrency: places.length });
    this.#ready = new PQueue({ concurrency: Math.ceil(READY_PER_SLOT * places.length) });
  }

  /** Throws the last ServerFault once trying again cannot help. */
  send<Kept>(profile: Profile, { prepare, keep }: ModelRequest<Kept>, { stop, abort }: Signals): Promise<Kept> {
    return inTurn(this.#ready, stop, async () => {
      const body = await prepare();
      let retries = 0;
      const tryOnce = async (): Promise<{ kept: Kept } | undefined> => {
        const url = this.#free.shift() as string;
        let isDead = false;
        try {
          const completion = await this.#connect(profile, url).complete(body, abort);
          this.#down.delete(url);
          return { kept: await keep(completion) };
        } catch (fault) {
          if (!(fault instanceof ServerFault)) throw fault;
          if (fault.kind === 'unreachable') this.#down.add(url);
          else this.#down.delete(url);
          isDead = fault.kind === 'unreachable' && profile.servers.some((server) => !this.#down.has(server.url));
          if (isDead) return undefined;
          if (fault.kind === 'rejected' || fault.kind === 'misconfigured' || retries >= profile.retries)
            throw Object.assign(fault, { message: `${url}: ${fault.message}` });
          return await sleep(backoff(retries++, fault), undefined, { signal: stop });
        } finally {
          // A dead server fails at once and would draw every request, so its place stays taken for a while.
          if (isDead)
            void this.#sending.add(() => sleep(DEAD_SERVER_PAUSE_MS).then(() => this.#free.push(url)), { priority: 1 });
          else this.#free.push(url);
        }
      };
      for (;;) {
        const done = await inTurn(this.#sending, stop, tryOnce);
        if (done) return done.kept;
      }
    });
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
