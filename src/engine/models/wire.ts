import OpenAI from 'openai';
import { type Agent, fetch } from 'undici';
import { splitThinking } from '../../core/chat/chat.ts';
import type { Profile } from '../../core/chat/profile.ts';
import { agentFor } from './certificates.ts';
import { faultOfResponse, ServerFault } from './faults.ts';
import { keyFor } from './keys.ts';

/** The SDK insists on a key; vLLM often has none. */
const NO_KEY = 'EMPTY';
const UNTRUSTED = /SELF_SIGNED_CERT|UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/;

export interface Completion {
  text: string;
  reasoning: string;
  truncated: boolean;
  /** Null where the server does not count. */
  promptTokens: number | null;
  completionTokens: number | null;
  ms: number;
}

export interface ServedModel {
  id: string;
  contextLength: number | null;
  /** The path of the weights behind the name, where the server tells it. */
  root: string | null;
}

/** Throws InputError if the profile's key or certificate cannot be had. */
export function connect(profile: Profile, url: string, patienceMs = Infinity): Connection {
  return new Connection(
    url,
    keyFor(profile, url),
    Math.min(patienceMs, 1000 * profile.idleSeconds),
    agentFor(profile.caFile),
  );
}

/** One server, one try at a time. Whatever goes wrong is thrown as a ServerFault that does not hold the key. */
export class Connection {
  readonly #client: OpenAI;
  readonly #key: string | undefined;
  readonly #idleMs: number;
  readonly #agent: Agent;

  constructor(url: string, key: string | undefined, idleMs: number, agent: Agent) {
    this.#key = key;
    this.#agent = agent;
    this.#idleMs = idleMs;
    this.#client = new OpenAI({
      baseURL: url,
      apiKey: key ?? NO_KEY,

      maxRetries: 0,
      logLevel: 'off',
      fetch: (address, request) => this.#fetch(address, request),
    });
  }

  listModels(signal?: AbortSignal): Promise<ServedModel[]> {
    return this.#watched(signal, async (watched) => {
      const { data } = await this.#client.models.list({ signal: watched });
      return data.map((model) => ({
        id: model.id,
        contextLength: (model as { max_model_len?: number }).max_model_len ?? null,
        root: (model as { root?: string }).root ?? null,
      }));
    });
  }

  complete(body: Record<string, unknown>, signal?: AbortSignal): Promise<Completion> {
    return this.#watched(signal, async (watched, heard) => {
      const started = performance.now();
      const request = { ...body, stream: true } as OpenAI.ChatCompletionCreateParamsStreaming;
      let [content, thought] = ['', ''];
      let finish: string | undefined;
      let usage: OpenAI.CompletionUsage | undefined;
      for await (const chunk of await this.#client.chat.completions.create(request, { signal: watched })) {
        heard();
        const choice = chunk.choices?.[0];
        const delta = choice?.delta as { content?: string; reasoning?: string; reasoning_content?: string } | undefined;
        content += delta?.content ?? '';
        thought += delta?.reasoning ?? delta?.reasoning_content ?? '';
        finish = choice?.finish_reason ?? finish;
        usage = chunk.usage ?? usage;
      }
      if (!finish || finish === 'abort' || finish === 'error')
        throw new ServerFault('flaky', 'The reply broke off before its end.');
      const { text, reasoning } = splitThinking(content);
      const tokens = { promptTokens: usage?.prompt_tokens ?? null, completionTokens: usage?.completion_tokens ?? null };
      return {
        text,
        reasoning: thought + reasoning,
        truncated: finish === 'length',
        ...tokens,
        ms: Math.round(performance.now() - started),
      };
    });
  }

  /** A fault rides inside a nested error body, the only kind whose content the SDK keeps. */
  async #fetch(address: string | URL | Request, request?: RequestInit): Promise<Response> {
    // The SDK's own headers hold what the environment has for other servers, such as OPENAI_CUSTOM_HEADERS.
    const headers = {
      accept: 'application/json',
      'content-type': 'application/json',
      authorization: `Bearer ${this.#key ?? NO_KEY}`,
    };
    const { method, body, signal } = request ?? {};
    const response = await fetch(String(address), {
      method,
      body: body as string | undefined,
      signal,
      headers,
      redirect: 'manual',
      dispatcher: this.#agent,
    });
    if (response.ok) return response as unknown as Response;
    const error = {
      status: response.status,
      body: await response.text(),
      retryAfter: response.headers.get('retry-after'),
    };
    return Response.json({ error }, { status: 400 });
  }

  async #watched<Result>(
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal, heard: () => void) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    // Not AbortSignal.any, which would keep every call's listeners alive for as long as the run.
    const watch = new AbortController();
    const drop = (): void => watch.abort();
    const timer = setTimeout(drop, this.#idleMs);
    signal?.addEventListener('abort', drop);
    try {
      return await work(watch.signal, () => timer.refresh());
    } catch (error) {
      signal?.throwIfAborted();
      throw watch.signal.aborted
        ? new ServerFault('flaky', `The server was silent for ${this.#idleMs / 1000} s.`)
        : this.#faultOf(error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', drop);
    }
  }

  #faultOf(error: unknown): ServerFault {
    const hidden = (text: string): string => (this.#key ? text.replaceAll(this.#key, '[key]') : text);
    if (error instanceof ServerFault) return error;
    if (error instanceof OpenAI.BadRequestError) {
      const { status, body, retryAfter } = error.error as { status: number; body: string; retryAfter: string | null };
      return faultOfResponse(status, hidden(body), retryAfter);
    }
    let cause = error as NodeJS.ErrnoException;
    while (cause.cause instanceof Error) cause = cause.cause;
    const reason = hidden(cause.message || (cause.code ?? 'no reason given'));
    if (UNTRUSTED.test(cause.code ?? ''))
      return new ServerFault(
        'misconfigured',
        `Its certificate is not trusted (${reason}). Give the endpoint the file of your certificate authority, or add that to the system's.`,
      );
    if (error instanceof OpenAI.APIConnectionError) return new ServerFault('unreachable', `No connection: ${reason}.`);
    // An error that comes after the headers arrives inside the stream.
    const inStream = error instanceof OpenAI.APIError && Number(error.code) >= 400;
    return inStream
      ? faultOfResponse(Number(error.code), reason, null)
      : new ServerFault('flaky', `The reply broke off: ${reason}.`);
  }
}
