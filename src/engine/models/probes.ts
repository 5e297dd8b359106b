import { randomInt } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Message, Picture, Question } from '../../core/chat/chat.ts';
import { packagePath } from '../store/paths.ts';
import type { Completion } from './completion.ts';
import { ServerFault } from './faults.ts';
import { encodeRequest, type RequestBody } from './request-body.ts';
import { mostChunksOf, type TokenLimit } from './token-limit.ts';
import type { Connection } from './wire.ts';

// Some servers silently drop images, or the start of a long prompt. One count of tokens cannot show that, since
// tokenizers differ. So a probe sends two prompts that differ in one part, and sees whether the counts differ too.

/** The least limit that every API takes. */
export const PROBE_TOKENS = 16;
/** This limit lets a model think before it says which number a picture shows. */
const READING_TOKENS = 1024;
/** Every vision model spends more on the picture of the number, and a placeholder for it takes fewer. */
const FEWEST_IMAGE_TOKENS = 32;
const FEW_WORDS = 60;
/** If those words add so many tokens to the count, the server has read them. */
const FEWEST_WORD_TOKENS = 4;
/** Each is one token in the usual vocabularies. */
const FILLER = 'these plain words only take space'.split(' ');

/** Files in `resources`. The first is so small that many fit any context. */
export const TINY_PICTURE: Picture = { image: 'probe.png' };
const NUMBER_PICTURE: Picture = { image: 'probe-number.png' };
const PICTURED_NUMBER = /\b586\b/;
const READING = 'Which number does the picture show? Answer with the number alone.';

export interface ProbeSettings {
  connection: Connection;
  limit: TokenLimit;
  requestFor(question: Question, maxTokens: number): RequestBody;
  /** For the pictures of a run's own prompts. */
  pictureUrl?(picture: Picture): Promise<string>;
  /** Wraps each try, to add a signal, retries or accounting. */
  attempt(send: (signal: AbortSignal) => Promise<Completion>): Promise<Completion>;
}

/** Short questions to one server. They throw what its connection throws. */
export class Probes {
  readonly #settings: ProbeSettings;
  #counts: boolean | undefined;

  constructor(settings: ProbeSettings) {
    this.#settings = settings;
  }

  async ask(question: Question, maxTokens = PROBE_TOKENS): Promise<Completion> {
    const { connection, limit, requestFor, pictureUrl, attempt } = this.#settings;
    const request = limit.applied(requestFor(question, maxTokens));
    const encoded = await encodeRequest(request, (picture) =>
      pictureUrl && picture !== NUMBER_PICTURE ? pictureUrl(picture) : resourceUrl(picture),
    );
    const reply = await attempt((signal) =>
      connection.complete(encoded, { signal, mostChunks: mostChunksOf(request) }),
    );
    return limit.movesAfter(request, reply) ? this.ask(question, maxTokens) : reply;
  }

  /** The tokens of these messages with so many words put before them. Null if the server does not count. */
  async count(messages: Message[], words = 0): Promise<number | null> {
    return (await this.ask({ messages: padded(messages, words) })).promptTokens;
  }

  /** Null if the server's counts cannot tell. */
  async seesImages(): Promise<boolean | null> {
    const pictured = said(NUMBER_PICTURE, READING);
    const growth = difference(await this.count(pictured), await this.count(said(READING)));
    if (growth >= FEWEST_IMAGE_TOKENS) return true;
    if (Number.isNaN(growth) || !(await this.countsWords())) return null;
    // A server may show the model an image and count only the text.
    const { text, reasoning } = await this.ask({ messages: pictured }, READING_TOKENS);
    return PICTURED_NUMBER.test(text || reasoning);
  }

  /** Whether words at the start of these messages go unread. Null if the server's counts cannot tell. */
  async dropsStartOf(messages: Message[]): Promise<boolean | null> {
    const growth = await this.#growthBefore(messages);
    if (growth >= FEWEST_WORD_TOKENS) return false;
    return !Number.isNaN(growth) && (await this.countsWords()) ? true : null;
  }

  /** A gateway may report the same count for every prompt. */
  async countsWords(): Promise<boolean> {
    this.#counts ??= (await this.#growthBefore(said('Say yes.'))) >= FEWEST_WORD_TOKENS;
    return this.#counts;
  }

  async #growthBefore(messages: Message[]): Promise<number> {
    return difference(await this.count(messages, FEW_WORDS), await this.count(messages));
  }
}

export function said(...parts: Message['parts']): Message[] {
  return [{ role: 'user', parts }];
}

export function filler(words: number): string {
  return Array.from({ length: words }, (_, index) => FILLER[index % FILLER.length]).join(' ');
}

/** What a run stops with when the model was not shown its image. */
export function unseenImageFault(): ServerFault {
  const fault = new ServerFault('rejected', 'The server takes an image without a word, but the model does not see it.');
  return Object.assign(fault, { refusal: { kind: 'images', most: 0 } as const });
}

/**
 * The words join the first text, since Ollama drops each part of a message by itself. The random number keeps the
 * prompt out of the server's cache, whose tokens some servers do not count.
 */
function padded([first, ...others]: Message[], words: number): Message[] {
  const padding = `Probe ${randomInt(1e8, 1e9)}. ${filler(words)}`.trim();
  const [opening = '', ...rest] = first?.parts ?? [];
  const parts = typeof opening === 'string' ? [`${padding}\n\n${opening}`, ...rest] : [padding, opening, ...rest];
  return [...said(...parts), ...others];
}

function difference(larger: number | null, smaller: number | null): number {
  return (larger ?? Number.NaN) - (smaller ?? Number.NaN);
}

async function resourceUrl({ image }: Picture): Promise<string> {
  return `data:image/png;base64,${await readFile(packagePath(`resources/${image}`), 'base64')}`;
}
