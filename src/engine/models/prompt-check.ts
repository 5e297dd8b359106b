import PQueue from 'p-queue';
import type { Message } from '../../core/chat/chat.ts';
import { ServerFault } from './faults.ts';
import type { Probes } from './probes.ts';

/** Few tokenizers pack more characters into a token, so a lower count is worth a probe. */
const USUAL_CHARACTERS_PER_TOKEN = 5;
/** Text takes no more than a token for two bytes, and a chat template seldom more than this. */
const TEMPLATE_TOKENS = 100;
/** No server is set up with a smaller context. */
const SMALLEST_CONTEXT = 500;
/** A safety factor, since one prompt's tokens predict another's only roughly. */
const MARGIN = 1.15;

interface Size {
  characters: number;
  images: number;
  /** As the server counted them. */
  tokens: number;
}

/** A prompt that the server read whole, and how many tokens it read of a longer one. */
type Evidence = Size & { room: number };

/**
 * Finds out whether one server gave the model all of a prompt. Each reply's count of tokens is held against what was
 * sent, and a doubt is settled by probes. What they show spares later prompts of that size.
 */
export class PromptCheck {
  readonly #probes: Probes;
  readonly #evidence: Evidence[] = [];
  /** Undefined until it was probed, and null if the probes could not tell. */
  #seesImages: boolean | null | undefined;
  /** The most tokens that the server has counted in a prompt that it cut. */
  #cutAt: number | undefined;
  /** The server refuses a prompt that is too long, or its counts say nothing. */
  #isSettled = false;
  /** Probes go one at a time, since replies arrive together and one probe usually answers for all of them. */
  readonly #queue = new PQueue({ concurrency: 1 });

  constructor(probes: Probes) {
    this.#probes = probes;
  }

  /** A server that tells its context is known to refuse what does not fit, so only an odd count is probed there. */
  async lossIn(messages: Message[], tokens: number | null, tellsContext: boolean): Promise<'images' | 'text' | null> {
    if (!tokens) return null;
    const parts = messages.flatMap((message) => message.parts);
    const texts = parts.filter((part) => typeof part === 'string');
    const text = texts.join('');
    const size = { characters: text.length, images: parts.length - texts.length, tokens };

    const countsImages = tellsContext && tokens > Buffer.byteLength(text) / 2 + TEMPLATE_TOKENS;
    if (size.images > 0 && !countsImages && (await this.#ignoresImages())) return 'images';
    const isLow = tokens < size.characters / USUAL_CHARACTERS_PER_TOKEN;
    const isDoubtful = isLow || this.#cutAt !== undefined || (!tellsContext && tokens >= SMALLEST_CONTEXT);
    if (!isDoubtful || this.#isKnownToFit(size)) return null;
    return (await this.#queue.add(() => this.#isCut(messages, size))) ? 'text' : null;
  }

  async #ignoresImages(): Promise<boolean> {
    if (this.#seesImages === undefined)
      await this.#queue.add(async () => {
        if (this.#seesImages === undefined) this.#seesImages = await unlessRefused(this.#probes.seesImages());
      });
    return this.#seesImages === false;
  }

  #isKnownToFit({ characters, images, tokens }: Size): boolean {
    const covers = (known: Evidence): boolean => {
      const scale = Math.max(characters / known.characters, images === 0 ? 0 : images / known.images);
      return tokens < known.room && MARGIN * scale * known.tokens < known.room;
    };
    return this.#isSettled || this.#evidence.some(covers);
  }

  async #isCut(messages: Message[], size: Size): Promise<boolean> {
    const { characters, tokens } = size;
    // The probes of a reply that came first may have settled this one.
    if (this.#isKnownToFit(size)) return false;
    if (tokens === this.#cutAt && tokens >= Math.max(SMALLEST_CONTEXT, ...this.#evidence.map(({ room }) => room)))
      return true;

    // Twice as long, so that the evidence also serves the prompts to come.
    const words = Math.ceil(Math.max(tokens, characters / USUAL_CHARACTERS_PER_TOKEN));
    const room = await unlessRefused(this.#probes.count(messages, words));
    const isCut = room === null ? null : await this.#judge(messages, room - tokens, words);
    if (isCut === null) this.#isSettled = true;
    else if (isCut) this.#cutAt = Math.max(tokens, this.#cutAt ?? 0);
    else this.#evidence.push({ ...size, room: room ?? 0 });
    return isCut === true;
  }

  /** `growth` is what so many words added to the count. */
  async #judge(messages: Message[], growth: number, words: number): Promise<boolean | null> {
    // A word is about a token. Far more growth means that the first count left out what the server had cached.
    if (growth > words / 2 && growth < 2 * words) return false;
    if (growth === 0) return (await unlessRefused(this.#probes.countsWords())) || null;
    return unlessRefused(this.#probes.dropsStartOf(messages));
  }
}

/** A probe that the server will not take shows nothing. One that it could not take just now is thrown. */
function unlessRefused<Result>(probe: Promise<Result>): Promise<Result | null> {
  return probe.catch((fault) => {
    if (fault instanceof ServerFault && (fault.kind === 'rejected' || fault.kind === 'flaky' || fault.objection))
      return null;
    throw fault;
  });
}
