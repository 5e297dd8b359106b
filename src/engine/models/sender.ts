import { CallFailed, isBlankReply, type Question } from '../../core/chat/chat.ts';
import type { PinnedModel, Profile } from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';
import { getOrInsert } from '../../core/common/lists.ts';
import type { RunContext } from '../jobs/context.ts';
import { type CallRecord, countCall, countProbe } from './calls.ts';
import type { Completion } from './completion.ts';
import {
  afterRefusal,
  cutPromptRemark,
  fitted,
  isTooLittle,
  type RequestPlan,
  shortened,
  tokensLeft,
} from './context-length.ts';
import { ServerFault } from './faults.ts';
import { type Identity, ServerIdentities } from './identity.ts';
import { pictureUrl } from './pictures.ts';
import { Probes, unseenImageFault } from './probes.ts';
import { listProfiles, requireProfile } from './profiles.ts';
import { PromptCheck } from './prompt-check.ts';
import { defaultFields, encodeRequest, omittedFields, type RequestBody, requestBody, without } from './request-body.ts';
import { Retries } from './retries.ts';
import { serverPoolOf } from './server-pool.ts';
import { mostChunksOf, passesLimit, TokenLimit } from './token-limit.ts';
import type { Connection } from './wire.ts';

/** So many failures in a row are the server's fault and not the requests'. */
const FAILURES_BEFORE_PAUSE = 20;
const EMPTY_RETRIES = 2;
const PROBE_RETRIES = 3;

/** Stores a reply, with what its server said of the model. */
type Keep = (record: CallRecord, identity: Identity | undefined) => Promise<CallRecord>;

/** Gets one model's replies for a job, through whatever its servers do. */
export class Sender {
  readonly #context: RunContext;
  readonly #pinned: PinnedModel;
  readonly #identities = new ServerIdentities();
  /** Default sampling fields that the server refused. They switch off samplers that it lacks, so none is needed. */
  readonly #refusedFields = new Set<string>();
  readonly #limit = new TokenLimit();
  readonly #promptChecks = new Map<Connection, PromptCheck>();
  #failuresInARow = 0;
  #hasAnswered = false;
  /** Read again after each fault, so that a run that waits follows a corrected address. */
  profile: Profile;

  constructor(context: RunContext, pinned: PinnedModel) {
    this.#context = context;
    this.#pinned = pinned;
    this.profile = requireProfile(context.workspace, pinned.profile);
  }

  identity(): Promise<Identity | undefined> {
    return this.#identities.of(this.profile, this.#pinned.model, this.#context.signal);
  }

  get leftOut(): string[] {
    return [...omittedFields(this.profile), ...this.#refusedFields];
  }

  /** Throws CallFailed, or the error that stops the run. */
  async send(question: Question, keep: Keep): Promise<CallRecord> {
    const { signal: stop, abortSignal: abort } = this.#context;
    const retries = new Retries();
    const maxTokens = this.profile.omit.includes('max_tokens') ? undefined : this.#pinned.maxTokens;
    const extraLimit = this.#pinned.extraBody.max_tokens ?? this.#pinned.extraBody.max_completion_tokens;
    let plan: RequestPlan = { question, maxTokens, adjustments: [] };
    let [wanted, empties] = [maxTokens, 0];
    for (;;) {
      const identity = await this.identity();
      this.#hasAnswered ||= identity !== undefined;
      const contextLength = identity?.contextLength ?? null;
      plan = fitted(plan, contextLength);
      wanted = typeof extraLimit === 'number' ? extraLimit : (plan.maxTokens ?? wanted);
      const { profile } = this;
      // The same seed would give the same blank again.
      const seed = this.#pinned.seed === undefined ? undefined : this.#pinned.seed + 1000 * empties;
      const request = this.#limit.applied(
        this.#requestFor({ ...plan.question, sample: question.sample }, plan.maxTokens, seed),
      );

      // Gives undefined where the reply calls for another try.
      const judge = async (completion: Completion, connection: Connection): Promise<CallRecord | undefined> => {
        this.#failuresInARow = 0;
        this.#context.wait(profile.name, undefined);
        const discard = (): undefined => void countCall(this.#context.workspace, this.#context.id, completion);
        if (this.#limit.movesAfter(request, completion)) return discard();
        const { promptTokens, completionTokens } = completion;
        const loss = await this.#promptCheckAt(connection).lossIn(
          request.messages,
          promptTokens,
          contextLength !== null,
        );
        if (loss === 'images') {
          discard();
          throw unseenImageFault();
        }
        if (!loss && isBlankReply(completion) && empties++ < Math.min(EMPTY_RETRIES, profile.retries)) return discard();
        const left = tokensLeft(completion, wanted, contextLength);
        const smaller = (loss || left !== undefined) && shortened(plan, { kind: 'too-long' });
        if (smaller) {
          plan = smaller;
          return discard();
        }
        const remark = loss
          ? cutPromptRemark(promptTokens)
          : `The prompt left only ${left} tokens of the context for the reply.`;
        if (loss || (left !== undefined && isTooLittle(left))) {
          discard();
          throw new CallFailed(`The prompt is too long. ${remark}`, { kind: 'too-long' });
        }
        const adjustments = [
          ...plan.adjustments,
          ...(left === undefined ? [] : [remark]),
          ...(passesLimit(request, completion)
            ? [`The server ignored the limit, and used ${completionTokens} tokens.`]
            : []),
        ];
        return keep({ ...completion, request, adjustments, cached: false }, identity);
      };
      try {
        const prepare = (): Promise<Buffer> => encodeRequest(request, (picture) => pictureUrl(this.#context, picture));
        const record = await serverPoolOf(profile).send(
          profile,
          { prepare, keep: judge, mostChunks: mostChunksOf(request) },
          { stop, abort },
        );
        if (record) return record;
      } catch (fault) {
        if (fault instanceof InputError) throw this.#context.pause(fault.message);
        if (!(fault instanceof ServerFault)) throw fault;
        const smaller = fault.refusal && afterRefusal(plan, fault.refusal, contextLength);
        if (smaller) plan = smaller;
        else if (!this.#dropsRefusedFields(fault, request)) await this.#waitOut(fault, retries);
      }
    }
  }

  #requestFor(question: Question, maxTokens: number | undefined, seed = this.#pinned.seed): RequestBody {
    return without(requestBody({ ...this.#pinned, maxTokens, seed }, this.profile, question), this.#refusedFields);
  }

  #promptCheckAt(connection: Connection): PromptCheck {
    return getOrInsert(this.#promptChecks, connection, () => {
      const probes = new Probes({
        connection,
        limit: this.#limit,
        requestFor: (question, maxTokens) => this.#requestFor(question, maxTokens),
        pictureUrl: (picture) => pictureUrl(this.#context, picture),
        attempt: (send) => this.#probe(send),
      });
      return new PromptCheck(probes);
    });
  }

  /** A finished reply waits for its probes, so a passing fault must not lose it. */
  async #probe(send: (signal: AbortSignal) => Promise<Completion>): Promise<Completion> {
    const { workspace, id, abortSignal } = this.#context;
    for (const retries = new Retries(); ; ) {
      try {
        const reply = await send(abortSignal);
        countProbe(workspace, id, reply);
        return reply;
      } catch (fault) {
        const isPassing = fault instanceof ServerFault && (fault.kind === 'busy' || fault.kind === 'flaky');
        if (!isPassing || !retries.take(PROBE_RETRIES)) throw fault;
        await retries.wait(fault, abortSignal);
      }
    }
  }

  #dropsRefusedFields({ objection = '' }: ServerFault, request: RequestBody): boolean {
    const refused = defaultFields(this.#pinned).filter(
      (field) => request[field] !== undefined && new RegExp(`\\b${field}\\b`).test(objection),
    );
    for (const field of refused) this.#refusedFields.add(field);
    return refused.length > 0;
  }

  /** Returns when it is time for another try. */
  async #waitOut(fault: ServerFault, retries: Retries): Promise<void> {
    const { workspace, signal, isWatched } = this.#context;
    const { name } = this.profile;
    if (fault.kind === 'rejected' || fault.kind === 'misconfigured') throw this.#giveUp(fault, true);
    const { replies } = serverPoolOf(this.profile);
    const isOutage = retries.isOutage(fault, replies);
    // A command should end if its address has never answered, since that is likely a typing error.
    const isFree = isOutage ? isWatched || this.#hasAnswered : fault.kind === 'busy';
    if (!isFree && !retries.take(this.profile.retries)) throw this.#giveUp(fault, isOutage);
    if (isOutage) {
      this.#identities.forget();
      // It may come back with another model, or another context.
      if (fault.kind === 'unreachable') this.#promptChecks.clear();
      this.#context.wait(name, `The endpoint "${name}" ${stateOf(fault)}. ${fault.message}`);
    }
    await retries.wait(fault, signal);
    this.profile = listProfiles(workspace).find((each) => each.name === name) ?? this.profile;
  }

  /** One request's fault fails that call. A fault that every call would meet pauses the run. */
  #giveUp(fault: ServerFault, isGeneral: boolean): Error {
    const { kind, refusal, message } = fault;
    const pause = (reason: string): Error =>
      this.#context.pause(`The endpoint "${this.profile.name}" ${reason}. ${message}`);
    // Without its diagram a problem is another problem, so that is for the user to decide.
    if (refusal?.kind === 'images') return pause('takes no images; choose a vision model, or switch its images off');
    if (isGeneral && kind !== 'rejected') return pause(stateOf(fault));
    if (!refusal && ++this.#failuresInARow >= FAILURES_BEFORE_PAUSE)
      return pause(`failed ${FAILURES_BEFORE_PAUSE} calls in a row`);
    return new CallFailed(message, refusal ?? (kind === 'rejected' ? { kind: 'other' } : undefined));
  }
}

function stateOf({ kind }: ServerFault): string {
  return kind === 'busy' ? 'is refusing requests' : kind === 'unreachable' ? 'cannot be reached' : 'needs correcting';
}
