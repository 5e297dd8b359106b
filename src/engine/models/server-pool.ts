import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Profile } from '../../core/chat/profile.ts';
import { getOrInsert } from '../../core/common/lists.ts';
import { enqueue } from '../jobs/concurrency.ts';
import type { Completion } from './completion.ts';
import { ServerFault } from './faults.ts';
import { keyFor } from './keys.ts';
import { proxyFor } from './proxies.ts';
import { Connection } from './wire.ts';

const DEAD_SERVER_PAUSE_MS = 2000;
/** So many requests are encoded ahead for each slot, so that one that frees is filled at once. */
const READY_PER_SLOT = 2;
/** Replies come in bursts. Their grading waits this share of their time, so that the freed slots are filled first. */
const YIELDED_SHARE = 0.4;
const LONGEST_YIELD_MS = 400;
/** After its limit was lowered, a server gets one more slot for so many replies that did not queue. */
const REPLIES_PER_SLOT = 16;

export interface Signals {
  /** No new try begins. */
  stop: AbortSignal;
  /** A try under way is dropped too. */
  abort: AbortSignal;
}

export interface ModelRequest<Kept> {
  prepare(): Promise<Buffer>;
  mostChunks: number | undefined;
  /** Runs before the slot is given up, so that a crash loses no more replies than the servers have slots. */
  keep(completion: Completion, connection: Connection): Promise<Kept>;
}

interface Server {
  url: string;
  /** The profile's concurrency, which `limit` never passes. */
  most: number;
  limit: number;
  inFlight: number;
  /** When `limit` was last lowered. Only a request that was sent later may lower it again. */
  cutAt: number;
  /** Undefined while it answers. */
  downAt?: number;
}

const serverPools = new Map<string, ServerPool>();

export function capacityOf({ servers }: Profile): number {
  return servers.reduce((total, server) => total + server.concurrency, 0);
}

/** Runs that use the same servers share their slots, so that a grid does not multiply the load. */
export function serverPoolOf(profile: Profile): ServerPool {
  return getOrInsert(serverPools, JSON.stringify(profile.servers), () => new ServerPool(profile));
}

/** A profile's servers. One that is crowded gets fewer requests at once, and more again as it recovers. */
export class ServerPool {
  /** How many replies they have given. */
  replies = 0;
  readonly #servers: Server[];
  readonly #ready: PQueue;
  readonly #sending: PQueue;
  readonly #connections = new Map<string, Connection>();

  constructor(profile: Profile) {
    this.#servers = profile.servers.map(({ url, concurrency }) => ({
      url,
      most: concurrency,
      limit: concurrency,
      inFlight: 0,
      cutAt: 0,
    }));
    this.#sending = new PQueue({ concurrency: capacityOf(profile) });
    this.#ready = new PQueue({ concurrency: Math.ceil(READY_PER_SLOT * capacityOf(profile)) });
  }

  /** One try, or one for each server that turns out to be down while another is not. */
  send<Kept>(profile: Profile, request: ModelRequest<Kept>, signals: Signals): Promise<Kept> {
    return enqueue(this.#ready, signals.stop, async () => {
      const body = await request.prepare();
      for (;;) {
        try {
          const { kept, ms } = await enqueue(this.#sending, signals.stop, () =>
            this.#sendOnce(profile, body, request, signals.abort),
          );
          return await sleep(Math.min(YIELDED_SHARE * ms, LONGEST_YIELD_MS), kept);
        } catch (fault) {
          const isDown = fault instanceof ServerFault && fault.kind === 'unreachable';
          if (!isDown || this.#servers.every(({ downAt }) => downAt !== undefined)) throw fault;
        }
      }
    });
  }

  async #sendOnce<Kept>(
    profile: Profile,
    body: Buffer,
    { keep, mostChunks }: ModelRequest<Kept>,
    abort: AbortSignal,
  ): Promise<{ kept: Kept; ms: number }> {
    const server = this.#choose();
    const sentAt = performance.now();
    let wasCrowded = false;
    const cut = (share: number): void => {
      wasCrowded = true;
      if (sentAt < server.cutAt) return;
      server.cutAt = performance.now();
      server.limit = Math.max(1, share * server.limit);
      this.#resize();
    };
    server.inFlight++;
    try {
      const connection = this.#connect(profile, server.url);
      const completion = await connection.complete(body, { signal: abort, mostChunks, onQueued: () => cut(0.75) });
      this.replies++;
      server.downAt = undefined;
      if (!wasCrowded) server.limit = Math.min(server.most, server.limit + 1 / REPLIES_PER_SLOT);
      return { kept: await keep(completion, connection), ms: completion.ms };
    } catch (fault) {
      if (!(fault instanceof ServerFault)) throw fault;
      server.downAt = fault.kind === 'unreachable' ? performance.now() : undefined;
      if (fault.kind === 'busy') cut(0.5);
      throw Object.assign(fault, { message: `${server.url}: ${fault.message}` });
    } finally {
      server.inFlight--;
      this.#resize();
    }
  }

  /** A dead server fails at once and would draw every request, so it rests for a while if another can take over. */
  #usable(): Server[] {
    const awake = this.#servers.filter(({ downAt = -Infinity }) => performance.now() - downAt > DEAD_SERVER_PAUSE_MS);
    return awake.length > 0 ? awake : this.#servers;
  }

  #choose(): Server {
    const load = ({ inFlight, limit }: Server): number => inFlight / Math.floor(limit);
    return this.#usable().reduce((best, server) => (load(server) < load(best) ? server : best));
  }

  #resize(): void {
    const slots = this.#usable().reduce((total, { limit }) => total + Math.floor(limit), 0);
    if (slots !== this.#sending.concurrency) this.#sending.concurrency = slots;
  }

  #connect(profile: Profile, url: string): Connection {
    const name = JSON.stringify([url, keyFor(profile, url), profile.idleSeconds, profile.caFile, proxyFor(url)]);
    return getOrInsert(this.#connections, name, () => new Connection(profile, url));
  }
}
