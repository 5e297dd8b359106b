import type { Question, Refusal } from '../../core/chat/chat.ts';
import { count } from '../../core/common/numbers.ts';
import type { Completion } from './completion.ts';

// Fits a request into the server's context. Only the server can count a prompt's tokens, so a plan that turns out
// too large is made smaller step by step.

/** A reply shorter than this is no use, so the limit is not cut below it. */
const FEWEST_TOKENS = 256;
/** No tokenizer averages more characters in a token, so this gives a lower bound on a prompt's tokens. */
const CHARACTERS_PER_TOKEN = 6;

export const MORE_CONTEXT = "Raise the server's context; Ollama takes it from OLLAMA_CONTEXT_LENGTH.";

export interface RequestPlan {
  question: Question;
  /** Undefined lets the reply have what is left of the context. */
  maxTokens: number | undefined;
  /** How the request was changed so that the server would take it, as sentences for the user. */
  adjustments: string[];
}

/** Leaves out what cannot fit, before anything is sent. */
export function fitted(plan: RequestPlan, contextLength: number | null): RequestPlan {
  if (contextLength === null) return plan;
  const texts = plan.question.messages.flatMap(({ parts }) => parts.filter((part) => typeof part === 'string'));
  const room = contextLength - texts.join('').length / CHARACTERS_PER_TOKEN;
  const smaller = room < FEWEST_TOKENS && shortened(plan, { kind: 'too-long' });
  if (smaller) return fitted(smaller, contextLength);
  return (plan.maxTokens ?? 0) > room ? { ...plan, maxTokens: undefined } : plan;
}

/** What to send after a refusal, if anything. */
export function afterRefusal(
  plan: RequestPlan,
  refusal: Refusal,
  contextLength: number | null,
): RequestPlan | undefined {
  if (refusal.kind === 'images' || plan.maxTokens === undefined) return shortened(plan, refusal);
  // The refusal shows that less is left than the limit, so the reply still keeps within that.
  if (contextLength !== null) return { ...plan, maxTokens: undefined };
  const maxTokens = Math.floor(plan.maxTokens / 2);
  const cut = {
    ...plan,
    maxTokens,
    adjustments: [...plan.adjustments, `The reply's limit was cut to ${maxTokens} tokens.`],
  };
  return shortened(plan, refusal) ?? (maxTokens >= FEWEST_TOKENS ? cut : undefined);
}

export function shortened(plan: RequestPlan, refusal: Refusal): RequestPlan | undefined {
  const question = plan.question.shrink?.(refusal);
  const adjustment =
    refusal.kind === 'images'
      ? `The server takes ${count(refusal.most, 'image')} at most.`
      : 'The prompt was too long, and was shortened.';
  return question && { ...plan, question, adjustments: [...new Set([...plan.adjustments, adjustment])] };
}

/** How many tokens the context left, if that ended the reply before `wanted`. */
export function tokensLeft(
  { truncated, promptTokens, completionTokens }: Completion,
  wanted: number | undefined,
  contextLength: number | null,
): number | undefined {
  if (!truncated || completionTokens === null) return undefined;
  const isFull = contextLength !== null && (promptTokens ?? 0) + completionTokens >= contextLength - 1;
  const isEarly = wanted === undefined ? isFull || completionTokens < FEWEST_TOKENS : completionTokens < wanted;
  return isEarly ? completionTokens : undefined;
}

export function cutPromptRemark(tokens: number | null): string {
  return `The server cut it to ${count(tokens ?? 0, 'token')} without a word. ${MORE_CONTEXT}`;
}

/** Whether a reply had so little room that it says nothing of the model. */
export function isTooLittle(tokens: number): boolean {
  return tokens < FEWEST_TOKENS;
}
