import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { type Ask, CallFailed, type Question, type Reply } from '../../core/chat/chat.ts';
import type { PinnedModel, Profile } from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';
import type { RunContext } from '../jobs/context.ts';
import { type CallRecord, findCachedCall, findOwnCall, storeCall } from './calls.ts';
import { ServerFault } from './faults.ts';
import { ServerIdentities } from './identity.ts';
import { pictureUrl } from './pictures.ts';
import { requireProfile } from './profiles.ts';
import { requestBody, withImages } from './request-body.ts';
import { capacityOf, type ModelRequest, serverPoolOf } from './server-pool.ts';

/** A reply shorter than this is no use, so the limit is not cut below it. */
const FEWEST_TOKENS = 256;
/** So many failures in a row are the server's fault and not the requests'. */
const FAILURES_BEFORE_PAUSE = 20;

interface Asking {
  /** The key of the original request, which a shortened retry keeps. It names the call within its job. */
  call: string;
  /** Names it across jobs. Undefined while no server says which weights it has. */
  cacheKey?: string;
  pinned: PinnedModel;
  profile: Profile;
  question: Question;
  adjustments: string[];
}

/** A job's way to its models. Each reply is on disk before it is used, so a resumed job repeats no finished call. */
export class Caller {
  readonly #context: RunContext;
  readonly #useCache: boolean;
  readonly #identities = new ServerIdentities();
  readonly #underWay = new Map<string, Promise<CallRecord>>();
  readonly #unstored: [call: string, record: CallRecord, cacheKey?: string][] = [];
  #commit = Promise.resolve();
  #failuresInARow = 0;

  constructor(context: RunContext, useCache: boolean) {
    this.#context = context;
    this.#useCache = useCache;
  }

  /** How many problems to work on at once, to keep these models' servers full. */
  width(...models: (PinnedModel | undefined)[]): number {
    const capacities = models.map((pinned) =>
      pinned ? capacityOf(requireProfile(this.#context.workspace, pinned.profile)) : 0,
    );
    return 2 * capacities.reduce((total, capacity) => total + capacity, 4 * this.#context.pool.size);
  }

  asking(pinned: PinnedModel | undefined): Ask {
    if (!pinned) return () => Promise.reject(new Error('The run has no model for this role.'));
    const profile = requireProfile(this.#context.workspace, pinned.profile);
    return (question) => this.#ask(pinned, profile, question);
  }

  async #ask(pinned: PinnedModel, profile: Profile, question: Question): Promise<Reply> {
    this.#context.signal.throwIfAborted();
    // Without the address, so that a run whose server has moved repeats no finished call.
    const call = hashOfJson([pinned.profile, requestBody(pinned, profile, question), question.sample ?? 0]);
    const record = this.#underWay.get(call) ?? this.#obtain({ call, pinned, profile, question, adjustments: [] });
    this.#underWay.set(call, record);
    const { text, reasoning, truncated, adjustments } = await record.finally(() => this.#underWay.delete(call));
    return { call, text, reasoning, truncated, adjustments };
  }

  async #obtain(asking: Asking): Promise<CallRecord> {
    const { call, pinned, profile, question } = asking;
    const { workspace, id } = this.#context;
    const own = findOwnCall(workspace, id, call);
    if (own) return own;
    const servers = await this.#identities.of(profile, pinned.model, this.#context.signal);
    const cacheKey = servers && hashOfJson([servers, requestBody(pinned, profile, question), question.sample ?? 0]);
    const cached = this.#useCache && cacheKey && findCachedCall(workspace, cacheKey);
    return cached ? this.#store(call, cached) : this.#sendShrinking({ ...asking, cacheKey });
  }

  /** Replies that arrive together share one commit. */
  #store(call: string, record: CallRecord, cacheKey?: string): Promise<CallRecord> {
    const { workspace, id } = this.#context;
    if (this.#unstored.push([call, record, cacheKey]) === 1) {
      this.#commit = setImmediate().then(() => {
        const batch = this.#unstored.splice(0);
        workspace.transaction(() => {
          for (const entry of batch) storeCall(workspace, id, ...entry);
        });
      });
    }
    return this.#commit.then(() => record);
  }

  async #sendShrinking(asking: Asking): Promise<CallRecord> {
    const { call, pinned, profile, question, adjustments } = asking;
    const { signal: stop, abortSignal: abort } = this.#context;
    const request = requestBody(pinned, profile, question);
    try {
      const modelRequest: ModelRequest<CallRecord> = {
        prepare: () => withImages(request, (picture) => pictureUrl(this.#context, picture)),
        keep: (completion) => {
          this.#failuresInARow = 0;
          return this.#store(call, { ...completion, request, adjustments, cached: false }, asking.cacheKey);
        },
      };
      return await serverPoolOf(profile).send(profile, modelRequest, { stop, abort });
    } catch (fault) {
      if (fault instanceof InputError) throw this.#context.pause(fault.message);
      if (!(fault instanceof ServerFault)) throw fault;
      const { refusal } = fault;
      const smaller = refusal && question.shrink?.(refusal);
      if (smaller) {
        const adjustment =
          refusal.kind === 'images'
            ? `The server takes ${refusal.most} images at most.`
            : 'The prompt was too long, and was shortened.';
        return this.#sendShrinking({
          ...asking,
          question: smaller,
          adjustments: [...new Set([...adjustments, adjustment])],
        });
      }
      const maxTokens = Math.floor((pinned.maxTokens ?? 0) / 2);
      if (refusal?.kind === 'too-long' && maxTokens >= FEWEST_TOKENS && !profile.omit.includes('max_tokens')) {
        const cut = `The reply's limit was cut to ${maxTokens} tokens.`;
        return this.#sendShrinking({ ...asking, pinned: { ...pinned, maxTokens }, adjustments: [...adjustments, cut] });
      }
      throw this.#giveUp(fault, profile);
    }
  }

  /** One request's fault fails that call. A fault that every call would meet pauses the run. */
  #giveUp({ kind, refusal, message }: ServerFault, { name }: Profile): Error {
    const pause = (reason: string): Error => this.#context.pause(`The endpoint "${name}" ${reason}. ${message}`);
    // Without its diagram a problem is another problem, so that is for the user to decide.
    if (refusal?.kind === 'images')
      return pause('takes no images; choose a vision model, or switch its images off and start a new run');
    if (kind === 'unreachable') return pause('cannot be reached');
    if (kind === 'busy') return pause('is still refusing requests');
    if (kind === 'misconfigured') return pause('needs correcting');
    if (!refusal && ++this.#failuresInARow >= FAILURES_BEFORE_PAUSE)
      return pause(`failed ${FAILURES_BEFORE_PAUSE} calls in a row`);
    return new CallFailed(message, refusal ?? (kind === 'rejected' ? { kind: 'other' } : undefined));
  }
}

function hashOfJson(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}
