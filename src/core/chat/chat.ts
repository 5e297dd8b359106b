import { THINKING_BEGINS, THINKING_ENDS, THINKING_TOKEN_BEGINS, THINKING_TOKEN_ENDS } from '../common/thinking.ts';
import type { Box } from '../geometry/boxes.ts';
import type { Position } from '../geometry/plane.ts';
import type { Keypoint } from '../problem/formalization.ts';

/** A stored image, named and not included, so that a request is small enough to keep. `points` are drawn on it. */
export interface Picture {
  image: string;
  points?: Keypoint[];
  view?: View;
}

/** How an image is trimmed, enlarged and lettered so that a model can read it. All places are in the image's own pixels. */
export interface View {
  /** The part that is sent. It is white where it goes beyond the image. */
  frame: Box;
  scale: number;
  /** The points whose names are drawn, clear of the `others` and of the printed `texts`. */
  added: Keypoint[];
  others: Position[];
  texts: Box[];
}

export interface Message {
  role: 'user' | 'assistant';
  parts: (string | Picture)[];
}

export interface Question {
  messages: Message[];
  /** Tells apart several samples of one prompt. */
  sample?: number;
  /** The JSON schema that the reply should follow. */
  schema?: Record<string, unknown>;
  /** A smaller question to ask when the server refuses this one; undefined if there is none. */
  shrink?(refusal: Refusal): Question | undefined;
}

export type Refusal = { kind: 'too-long' } | { kind: 'images'; most: number };

export interface Reply {
  /** Names the call in its run's log. */
  call: string;
  /** The reply without the model's reasoning. */
  text: string;
  reasoning: string;
  /** The model ran out of tokens. */
  truncated: boolean;
  /** A content filter ended it. */
  filtered?: boolean;
  /** How the request was changed so that the server would take it, as sentences for the user. */
  adjustments: string[];
}

export type Ask = (question: Question) => Promise<Reply>;

/** One call got no reply. That says nothing about the model, so it is never scored. */
export class CallFailed extends Error {
  /** Set if the server will never take the request, however often it is tried. */
  readonly refusal: Refusal | { kind: 'other' } | undefined;

  constructor(message: string, refusal?: CallFailed['refusal']) {
    super(message);
    this.refusal = refusal;
  }
}

/** The fixed instructions go first, where a server's prefix cache can match them. */
export function userMessage(instructions: string, picture: Picture | undefined, ...texts: string[]): Message {
  return { role: 'user', parts: [instructions, ...(picture ? [picture] : []), texts.filter(Boolean).join('\n\n')] };
}

/** Some servers leave the reasoning in the content, and some chat templates have already opened it. */
export function splitThinking(content: string): { text: string; reasoning: string } {
  const reply = content.trimStart();
  const apart = (reasoning: string, text: string): { text: string; reasoning: string } => ({
    text: text.trim(),
    reasoning: reasoning.replace(THINKING_BEGINS, '').trim(),
  });
  const parts = reply.split(THINKING_TOKEN_ENDS);
  if (parts.length > 1) return apart(parts.slice(0, -1).join('\n'), parts.at(-1) ?? '');
  if (reply.search(THINKING_TOKEN_BEGINS) === 0) return apart(reply, '');
  // A plain tag holds thinking only if the reply opens with it, and says something after it.
  const end = reply.search(THINKING_BEGINS) === 0 ? THINKING_ENDS.exec(reply) : null;
  const rest = end ? reply.slice(end.index + end[0].length) : '';
  return end && rest.trim() ? apart(reply.slice(0, end.index), rest) : { text: content, reasoning: '' };
}

/** A blank reply, or one that a content filter ended, says nothing of the model's skill. */
export function isBlankReply({ text, truncated, filtered }: Pick<Reply, 'text' | 'truncated' | 'filtered'>): boolean {
  return Boolean(filtered) || (!truncated && text.trim() === '');
}
