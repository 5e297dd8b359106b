import type { APIError, OpenAI } from 'openai';
import type { Profile } from '../../core/chat/profile.ts';
import { clientFor } from './client.ts';
import { type Completion, readCompletion } from './completion.ts';
import { faultOfConnection, faultOfContent, faultOfResponse, ServerFault } from './faults.ts';
import { keyFor } from './keys.ts';
import { proxyFor } from './proxies.ts';
import { dispatcherFor, type WatchedResponse } from './transport.ts';

const LIST_TIMEOUT_MS = 10_000;
/**
 * This only asks the package for a stream. The request itself goes as bytes, since the package would hold its images as
 * text until the reply ends, which doubles a busy engine's heap.
 */
const STREAMED: OpenAI.ChatCompletionCreateParamsStreaming = { model: '', messages: [], stream: true };

export interface ServedModel {
  id: string;
  contextLength: number | null;
  /** The path of the weights behind the name, where the server tells it. */
  root: string | null;
  owner: string | null;
}

/** vLLM and SGLang list the context as `max_model_len`, and llama.cpp as `meta.n_ctx`. */
type ListedModel = OpenAI.Model & { max_model_len?: number; meta?: { n_ctx?: number }; root?: string };

export interface CallOptions {
  signal?: AbortSignal;
  /** Called each time that the request has waited a whole idle period in the server's queue. */
  onQueued?(): void;
  /** A longer reply is broken off, and given as truncated. */
  mostChunks?: number;
}

/** Ollama lists a model that was named without a tag as NAME:latest. */
export function findModel(models: ServedModel[], name: string): ServedModel | undefined {
  return models.find(({ id }) => id === name) ?? models.find(({ id }) => id === `${name}:latest`);
}

/** One server, one try at a time. Whatever goes wrong is thrown as a ServerFault that does not hold the key. */
export class Connection {
  readonly #key: string | undefined;
  readonly #idleMs: number;
  readonly #proxy: URL | undefined;
  readonly #client: Promise<OpenAI>;
  /** When the latest request was sent whose reply has begun. */
  #latestServed = 0;
  #asking: Promise<boolean> | undefined;

  /** Throws InputError if the profile's key, its certificate or the proxy cannot be had. */
  constructor(profile: Profile, url: string) {
    this.#key = keyFor(profile, url);
    this.#idleMs = 1000 * profile.idleSeconds;
    this.#proxy = proxyFor(url);
    this.#client = clientFor(url, this.#key, dispatcherFor(profile.caFile, this.#proxy));
  }

  async listModels(stop?: AbortSignal): Promise<ServedModel[]> {
    const client = await this.#client;
    const signal = AbortSignal.any([AbortSignal.timeout(LIST_TIMEOUT_MS), ...(stop ? [stop] : [])]);
    const response = await this.#sent(client.models.list({ signal }).asResponse());
    const list = (await response.json().catch(() => null)) as { data?: ListedModel[] } | null;
    if (!Array.isArray(list?.data)) throw faultOfContent(contentType(response));
    return list.data.map(({ id, max_model_len, meta, root, owned_by }) => ({
      id,
      contextLength: max_model_len || meta?.n_ctx || null,
      root: root ?? null,
      owner: owned_by ?? null,
    }));
  }

  async complete(body: Buffer, { signal, onQueued, mostChunks }: CallOptions = {}): Promise<Completion> {
    const client = await this.#client;
    signal?.throwIfAborted();
    const sentAt = performance.now();
    // Not AbortSignal.any, which would keep every call's listeners alive for as long as the run.
    const watch = new AbortController();
    const drop = (): void => watch.abort();
    let [hasBegun, isOver] = [false, false];
    const timer = setTimeout(async () => {
      const wasWaiting = !hasBegun;
      const isQueued = wasWaiting && (await this.#isStillQueued(sentAt));
      if (isOver || (wasWaiting && hasBegun)) return;
      if (!isQueued) return drop();
      onQueued?.();
      timer.refresh();
    }, this.#idleMs);
    const onChunk = (): void => {
      hasBegun = true;
      this.#latestServed = Math.max(this.#latestServed, sentAt);
    };
    signal?.addEventListener('abort', drop);
    try {
      const { data, response } = await this.#sent(
        client.chat.completions.create(STREAMED, { body, signal: watch.signal }).withResponse(),
      );
      if (/html|json/.test(contentType(response))) throw await faultInPlaceOfStream(response, this.#key);
      (response as WatchedResponse).onBytes = () => timer.refresh();
      const reply = await readCompletion(data, onChunk, mostChunks);
      return { ...reply, ms: Math.round(performance.now() - sentAt) };
    } catch (error) {
      signal?.throwIfAborted();
      if (watch.signal.aborted)
        throw new ServerFault(
          hasBegun ? 'flaky' : 'unreachable',
          `The server was silent for ${this.#idleMs / 1000} s.`,
        );
      throw error instanceof ServerFault ? error : faultInStream(error as APIError, this.#key);
    } finally {
      isOver = true;
      clearTimeout(timer);
      signal?.removeEventListener('abort', drop);
    }
  }

  /** A queued request gets no bytes either. It is lost only if the server is dead, or has served a much later one. */
  async #isStillQueued(sentAt: number): Promise<boolean> {
    if (this.#latestServed > sentAt + this.#idleMs) return false;
    this.#asking ??= this.listModels()
      .then(
        () => true,
        (fault: ServerFault) => fault.kind !== 'unreachable',
      )
      .finally(() => {
        this.#asking = undefined;
      });
    return this.#asking;
  }

  /** Turns what the package throws before a reply has begun into a ServerFault. */
  #sent<Result>(request: Promise<Result>): Promise<Result> {
    return request.catch((thrown: APIError) => {
      const { status, error, message, headers, cause = thrown } = thrown;
      // A body that is not JSON is only in the message, after the status.
      const body = error ?? message.replace(/^\d+ (?:status code \(no body\)$)?/, '');
      throw status
        ? faultOfResponse(status, body, this.#key, headers)
        : faultOfConnection(cause as NodeJS.ErrnoException, this.#proxy);
    });
  }
}

/** A vLLM whose engine has just died answers with status 200 and JSON. */
async function faultInPlaceOfStream(response: Response, key: string | undefined): Promise<ServerFault> {
  const body = (await response.json().catch(() => null)) as { choices?: unknown } | null;
  const type = contentType(response);
  return type.includes('html') || body?.choices ? faultOfContent(type) : faultOfResponse(500, body, key);
}

/** An error that comes after the headers arrives inside the stream. */
function faultInStream({ error, code, message }: APIError, key: string | undefined): ServerFault {
  return error
    ? faultOfResponse(Number(code) || 500, error, key)
    : new ServerFault('flaky', `The reply broke off: ${message}.`);
}

function contentType({ headers }: Response): string {
  return (headers.get('content-type') ?? '').split(';')[0] as string;
}
