import type { ChatCompletionChunk } from 'openai/resources/chat/completions';
import type { CompletionUsage } from 'openai/resources/completions';
import { splitThinking } from '../../core/chat/chat.ts';
import { ServerFault } from './faults.ts';

export interface Completion {
  text: string;
  reasoning: string;
  truncated: boolean;
  /** A content filter ended it. */
  filtered?: true;
  /** Includes the tokens that the server had cached. Null if the server gives no counts. */
  promptTokens: number | null;
  completionTokens: number | null;
  ms: number;
}

/** What servers add to the API's chunks. An older vLLM sends an error as a chunk of its own kind. */
type Delta = ChatCompletionChunk.Choice.Delta & { reasoning?: string; reasoning_content?: string };
type Usage = Partial<CompletionUsage> & { cache_read_input_tokens?: number; cache_creation_input_tokens?: number };
type Chunk = Partial<Omit<ChatCompletionChunk, 'object'>> & { object?: string; code?: unknown };

/**
 * Puts a streamed reply together. It stops after `mostChunks` pieces of text, each of which is at least a token, and
 * gives what has come as truncated. An error in the stream is thrown as the openai package throws one.
 */
export async function readCompletion(
  chunks: AsyncIterable<Chunk>,
  onChunk: () => void,
  mostChunks = Infinity,
): Promise<Omit<Completion, 'ms'>> {
  let [content, thought, pieces] = ['', '', 0];
  let finish: string | undefined;
  let usage: Usage | undefined;
  for await (const chunk of chunks) {
    onChunk();
    if (chunk.object === 'error') throw Object.assign(new Error(), { error: chunk, code: chunk.code });
    const [choice] = chunk.choices ?? [];
    const delta: Delta = choice?.delta ?? {};
    const reasoning = delta.reasoning ?? delta.reasoning_content ?? '';
    content += delta.content ?? '';
    thought += reasoning;
    finish = choice?.finish_reason ?? finish;
    usage = chunk.usage ?? usage;
    if ((delta.content || reasoning) && ++pieces > mostChunks) {
      [finish, usage] = ['length', { completion_tokens: pieces }];
      break;
    }
  }
  if (!finish || finish === 'abort' || finish === 'error')
    throw new ServerFault('flaky', 'The reply broke off before its end.');
  const { text, reasoning } = splitThinking(content);
  return {
    text,
    reasoning: thought + reasoning,
    truncated: finish === 'length',
    ...(finish === 'content_filter' && { filtered: true }),
    promptTokens: usage ? promptTokensOf(usage) : null,
    completionTokens: usage?.completion_tokens ?? null,
  };
}

/** The API counts cached tokens within `prompt_tokens`, but some servers count them apart. */
function promptTokensOf(usage: Usage): number | null {
  const { prompt_tokens: counted, completion_tokens = 0, total_tokens, prompt_tokens_details: details } = usage;
  if (typeof counted !== 'number') return null;
  const { cache_read_input_tokens: read, cache_creation_input_tokens: written } = usage;
  const cached = Math.max(details?.cached_tokens ?? 0, (read ?? 0) + (written ?? 0));
  const isApart = cached > counted || total_tokens === counted + cached + completion_tokens;
  return isApart ? counted + cached : counted;
}
