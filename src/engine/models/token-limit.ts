import type { Completion } from './completion.ts';
import type { RequestBody } from './request-body.ts';

/** A server that decodes several tokens at a step may pass the limit by a few. */
const OVERSHOOT = 8;

/** Moves a reply's limit to `max_tokens` once a server has ignored `max_completion_tokens`, as Ollama does. */
export class TokenLimit {
  isMoved = false;

  applied(request: RequestBody): RequestBody {
    const { max_completion_tokens: limit, ...rest } = request;
    return this.isMoved && limit !== undefined ? { ...rest, max_tokens: rest.max_tokens ?? limit } : request;
  }

  /** Whether the reply showed that the limit must move, so that the request has to be sent again. */
  movesAfter(request: RequestBody, completion: Completion): boolean {
    const moves = request.max_completion_tokens !== undefined && passesLimit(request, completion);
    this.isMoved ||= moves;
    return moves;
  }
}

export function passesLimit(request: RequestBody, { completionTokens }: Completion): boolean {
  return (completionTokens ?? 0) > Number(request.max_completion_tokens ?? request.max_tokens ?? Infinity) + OVERSHOOT;
}

/** A reply that passes the limit is asked for again, so it is cut short here: a model that loops may never end. */
export function mostChunksOf({ max_completion_tokens: limit }: RequestBody): number | undefined {
  return typeof limit === 'number' ? 2 * (limit + OVERSHOOT) : undefined;
}
