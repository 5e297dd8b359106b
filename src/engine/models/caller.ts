import { createHash } from 'node:crypto';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Ask, Question } from '../../core/chat/chat.ts';
import type { PinnedModel, Served } from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';
import type { RunContext } from '../jobs/context.ts';
import { readJob, updateJob } from '../jobs/records.ts';
import { withoutWaiting } from '../store/short-transactions.ts';
import { type CallRecord, findCachedCall, findOwnCall, findSharedCall, storeCall } from './calls.ts';
import type { Identity } from './identity.ts';
import { requestBody } from './request-body.ts';
import { Sender } from './sender.ts';
import { capacityOf } from './server-pool.ts';

/** While a run waits for another run's call, it checks this often whether it was stopped. */
const STOP_CHECK_MS = 500;

/** The calls under way that several runs share, by workspace, experiment and call. */
const sharedUnderWay = new Map<string, Promise<CallRecord>>();

/** Makes a job's calls to models. Each reply is stored before it is used, so a resumed job repeats no finished call. */
export class Caller {
  readonly #context: RunContext;
  readonly #useCache: boolean;
  readonly #experiment: number;
  readonly #served: Record<string, Served>;
  readonly #underWay = new Map<string, Promise<CallRecord>>();
  readonly #unstored: [call: string, record: CallRecord, cacheKey?: string][] = [];
  #commit = Promise.resolve();

  constructor(context: RunContext, useCache: boolean) {
    const { experiment, served } = readJob(context.workspace, context.id);
    this.#context = context;
    this.#useCache = useCache;
    this.#experiment = experiment;
    this.#served = served;
  }

  /** How many problems to work on at once, to keep these models' servers full. */
  width(...models: (PinnedModel | undefined)[]): number {
    const capacities = models.map((pinned) => (pinned ? capacityOf(this.#sender(pinned).profile) : 0));
    return 2 * capacities.reduce((total, capacity) => total + capacity, 4 * this.#context.pool.size);
  }

  /** With `isShared`, all runs of the experiment get one reply to the same request, even without the cache. */
  asking(pinned: PinnedModel | undefined, isShared = false): Ask {
    if (!pinned) return () => Promise.reject(new Error('The run has no model for this role.'));
    const sender = this.#sender(pinned);
    return async (question) => {
      const { workspace, id, signal } = this.#context;
      signal.throwIfAborted();
      const request = [requestBody(pinned, sender.profile, question), question.sample ?? 0];
      // Without the address, so that a run whose server has moved repeats no finished call.
      const call = hashOfJson([pinned.profile, ...request]);
      const fresh = (): Promise<CallRecord> => this.#obtain(call, request, sender, question);
      const obtain = async (): Promise<CallRecord> =>
        findOwnCall(workspace, id, call) ?? (isShared ? this.#share(call, sender, fresh) : fresh());
      const record = this.#underWay.get(call) ?? obtain();
      this.#underWay.set(call, record);
      const { text, reasoning, truncated, filtered, adjustments } = await record.finally(() =>
        this.#underWay.delete(call),
      );
      return { call, text, reasoning, truncated, filtered, adjustments };
    };
  }

  #sender(pinned: PinnedModel): Sender {
    try {
      return new Sender(this.#context, pinned);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw this.#context.pause(`Its endpoint "${pinned.profile}" was removed. Add one of that name to go on.`);
    }
  }

  async #share(call: string, sender: Sender, fresh: () => Promise<CallRecord>): Promise<CallRecord> {
    const { workspace, signal } = this.#context;
    const name = JSON.stringify([workspace.folder, this.#experiment, call]);
    // The other run may be stopped, or fail, and then this one asks.
    for (let other = sharedUnderWay.get(name); other; other = sharedUnderWay.get(name)) {
      await Promise.race([other.catch(() => {}), sleep(STOP_CHECK_MS, undefined, { ref: false })]);
      signal.throwIfAborted();
    }
    const stored = findSharedCall(workspace, this.#experiment, call);
    if (stored) {
      this.#noteServed(sender, await sender.identity());
      return this.#store(call, stored);
    }
    const asked = fresh().finally(() => sharedUnderWay.delete(name));
    sharedUnderWay.set(name, asked);
    return asked;
  }

  async #obtain(call: string, request: unknown[], sender: Sender, question: Question): Promise<CallRecord> {
    const cacheKeyAt = (identity: Identity | undefined): string | undefined =>
      identity && hashOfJson([identity.key, ...request]);
    const now = await sender.identity();
    const cacheKey = this.#useCache && cacheKeyAt(now);
    const cached = cacheKey && findCachedCall(this.#context.workspace, cacheKey);
    const keep = (record: CallRecord, identity: Identity | undefined): Promise<CallRecord> => {
      this.#noteServed(sender, identity);
      return this.#store(call, record, cacheKeyAt(identity));
    };
    return cached ? keep(cached, now) : sender.send(question, keep);
  }

  #noteServed({ profile: { name }, leftOut }: Sender, identity: Identity | undefined): void {
    const before = this.#served[name];
    const served: Served = {
      weights: [...new Set([...(before?.weights ?? []), ...(identity?.weights ?? [])])],
      contextLength: identity?.contextLength ?? before?.contextLength ?? null,
      leftOut: [...new Set([...(before?.leftOut ?? []), ...leftOut])],
    };
    if (JSON.stringify(served) === JSON.stringify(before)) return;
    this.#served[name] = served;
    updateJob(this.#context.workspace, this.#context.id, { served: this.#served });
  }

  /** Replies that arrive together share one commit. */
  #store(call: string, record: CallRecord, cacheKey?: string): Promise<CallRecord> {
    const { workspace, id } = this.#context;
    if (this.#unstored.push([call, record, cacheKey]) === 1) {
      this.#commit = setImmediate().then(() => {
        const batch = this.#unstored.splice(0);
        withoutWaiting(workspace, () => {
          for (const entry of batch) storeCall(workspace, id, ...entry);
        });
      });
    }
    return this.#commit.then(() => record);
  }
}

function hashOfJson(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}
