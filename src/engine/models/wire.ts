import { createParser } from 'eventsource-parser';
import type { Agent, Dispatcher } from 'undici';
import { splitThinking } from '../../core/chat/chat.ts';
import type { Profile } from '../../core/chat/profile.ts';
import { agentFor } from './certificates.ts';
import { faultOfConnection, faultOfContent, faultOfResponse, ServerFault } from './faults.ts';
import { keyFor } from './keys.ts';

/** vLLM often has no key, and some proxies insist on one. */
const NO_KEY = 'EMPTY';
const LIST_PATIENCE_MS = 10_000;

export interface Completion {
  text: string;
  reasoning: string;
  truncated: boolean;
  /** A content filter ended it. */
  filtered?: true;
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

interface Chunk {
  choices?: { delta?: { content?: string; reasoning?: string; reasoning_content?: string }; finish_reason?: string }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number };
  object?: string;
  code?: unknown;
  error?: { code?: unknown };
}

/** Throws InputError if the profile's key or certificate cannot be had. */
export function connect(profile: Profile, url: string): Connection {
  return new Connection(url, keyFor(profile, url), 1000 * profile.idleSeconds, agentFor(profile.caFile));
}

/** One server, one try at a time. Whatever goes wrong is thrown as a ServerFault that does not hold the key. */
export class Connection {
  readonly #url: string;
  readonly #key: string | undefined;
  readonly #idleMs: number;
  readonly #agent: Promise<Agent>;
  /** When the latest request was sent whose reply has begun. */
  #latestServed = 0;
  #asking: Promise<boolean> | undefined;

  constructor(url: string, key: string | undefined, idleMs: number, agent: Promise<Agent>) {
    this.#url = url;
    this.#key = key;
    this.#agent = agent;
    this.#idleMs = idleMs;
  }

  async listModels(signal?: AbortSignal): Promise<ServedModel[]> {
    const patience = AbortSignal.timeout(LIST_PATIENCE_MS);
    const response = await this.#send('models', undefined, AbortSignal.any(signal ? [signal, patience] : [patience]));
    const list = (await response.body.json().catch(() => null)) as {
      data?: { id: string; max_model_len?: number; root?: string }[];
    } | null;
    if (!Array.isArray(list?.data)) throw faultOfContent(contentType(response));
    return list.data.map(({ id, max_model_len, root }) => ({
      id,
      contextLength: max_model_len ?? null,
      root: root ?? null,
    }));
  }

  /** `onQueued` is called each time that the request has waited a whole idle period in the server's queue. */
  async complete(json: Buffer, signal?: AbortSignal, onQueued?: () => void): Promise<Completion> {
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
    signal?.addEventListener('abort', drop);
    try {
      const response = await this.#send('chat/completions', json, watch.signal);
      const reply = await this.#read(response, (isChunk) => {
        timer.refresh();
        if (!isChunk) return;
        hasBegun = true;
        this.#latestServed = Math.max(this.#latestServed, sentAt);
      });
      return { ...reply, ms: Math.round(performance.now() - sentAt) };
    } catch (error) {
      signal?.throwIfAborted();
      if (watch.signal.aborted)
        throw new ServerFault(
          hasBegun ? 'flaky' : 'unreachable',
          `The server was silent for ${this.#idleMs / 1000} s.`,
        );
      throw error instanceof ServerFault
        ? error
        : new ServerFault('flaky', `The reply broke off: ${this.#hidden((error as Error).message)}.`);
    } finally {
      isOver = true;
      clearTimeout(timer);
      signal?.removeEventListener('abort', drop);
    }
  }

  /** A queue sends nothing. The request is lost only if the server is dead, or has served one that came much later. */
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

  async #send(path: string, body: Buffer | undefined, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${this.#key ?? NO_KEY}` };
    try {
      const { origin, pathname, search } = new URL(`${this.#url}/${path}`);
      const agent = await this.#agent;
      const response = await agent.request({
        origin,
        path: pathname + search,
        method: body ? 'POST' : 'GET',
        body,
        headers,
        signal,
      });
      if (response.statusCode < 300) return response;
      throw faultOfResponse(
        response.statusCode,
        this.#hidden(await response.body.text()),
        String(response.headers['retry-after'] ?? '') || null,
      );
    } catch (error) {
      if (error instanceof ServerFault) throw error;
      const { code = '', message } = error as NodeJS.ErrnoException;
      throw faultOfConnection(String(code), this.#hidden(message || code));
    }
  }

  /** `heard` is told of every sign of life, a keep-alive comment too. */
  async #read(response: Dispatcher.ResponseData, heard: (isChunk: boolean) => void): Promise<Omit<Completion, 'ms'>> {
    if (/html|json/.test(contentType(response))) {
      const body = await response.body.text();
      // A vLLM whose engine has just died answers with status 200 and JSON.
      throw contentType(response).includes('html') || body.includes('"choices"')
        ? faultOfContent(contentType(response))
        : faultOfResponse(500, this.#hidden(body), null);
    }
    let [content, thought] = ['', ''];
    let finish: string | undefined;
    let usage: Chunk['usage'];
    const parser = createParser({
      onComment: () => heard(false),
      onEvent: ({ data }) => {
        heard(true);
        if (data === '[DONE]') return;
        const chunk: Chunk = JSON.parse(data);
        // An error that comes after the headers arrives inside the stream.
        if (chunk.error || chunk.object === 'error')
          throw faultOfResponse(Number(chunk.error?.code ?? chunk.code) || 500, this.#hidden(data), null);
        const { delta, finish_reason } = chunk.choices?.[0] ?? {};
        content += delta?.content ?? '';
        thought += delta?.reasoning ?? delta?.reasoning_content ?? '';
        finish = finish_reason ?? finish;
        usage = chunk.usage ?? usage;
      },
    });
    const decoder = new TextDecoder();
    for await (const bytes of response.body) parser.feed(decoder.decode(bytes, { stream: true }));
    if (!finish || finish === 'abort' || finish === 'error')
      throw new ServerFault('flaky', 'The reply broke off before its end.');
    const { text, reasoning } = splitThinking(content);
    return {
      text,
      reasoning: thought + reasoning,
      truncated: finish === 'length',
      ...(finish === 'content_filter' && { filtered: true }),
      promptTokens: usage?.prompt_tokens ?? null,
      completionTokens: usage?.completion_tokens ?? null,
    };
  }

  #hidden(text: string): string {
    return this.#key ? text.replaceAll(this.#key, '[key]') : text;
  }
}

function contentType({ headers }: Dispatcher.ResponseData): string {
  return String(headers['content-type'] ?? '').split(';')[0] as string;
}
