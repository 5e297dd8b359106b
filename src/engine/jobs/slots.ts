/** Hands out a fixed set of tokens, first come first served. */
export class Slots<Token> {
  readonly #free: Token[];
  readonly #waiting = new Set<(token: Token) => void>();

  constructor(tokens: Token[]) {
    this.#free = tokens;
  }

  static counting(size: number): Slots<number> {
    return new Slots(Array.from({ length: size }, (_, index) => index));
  }

  async take(signal?: AbortSignal): Promise<Token> {
    signal?.throwIfAborted();
    if (this.#free.length > 0) return this.#free.shift() as Token;
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(receive);
        reject(signal?.reason);
      };
      const receive = (token: Token): void => {
        signal?.removeEventListener('abort', leave);
        resolve(token);
      };
      this.#waiting.add(receive);
      signal?.addEventListener('abort', leave, { once: true });
    });
  }

  give(token: Token): void {
    const [next] = this.#waiting;
    if (!next) this.#free.push(token);
    else {
      this.#waiting.delete(next);
      next(token);
    }
  }

  async during<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const token = await this.take(signal);
    try {
      return await work();
    } finally {
      this.give(token);
    }
  }
}
