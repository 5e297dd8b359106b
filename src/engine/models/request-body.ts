import type { Message, Picture, Question } from '../../core/chat/chat.ts';
import type { PinnedModel, Profile } from '../../core/chat/profile.ts';

/** A request as it is sent and stored, except that images are still names. */
export interface RequestBody extends Record<string, unknown> {
  model: string;
  messages: Message[];
}

export function requestBody(
  pinned: PinnedModel,
  { omit, tokenField }: Pick<Profile, 'omit' | 'tokenField'>,
  { messages, schema }: Question,
): RequestBody {
  const unless = <Value>(field: Profile['omit'][number], value: Value): Value | undefined =>
    omit.includes(field) ? undefined : value;
  return {
    temperature: unless('temperature', pinned.temperature),
    top_p: unless('top_p', pinned.topP),
    [tokenField]: unless('max_tokens', pinned.maxTokens),
    response_format: unless(
      'response_format',
      schema && { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
    ),
    stream_options: unless('stream_options', { include_usage: true }),
    ...pinned.extraBody,
    model: pinned.model,
    messages: pinned.images
      ? messages
      : messages.map(({ role, parts }) => ({ role, parts: parts.filter((part) => typeof part === 'string') })),
  };
}

/** A message without images goes as one string, which every chat template takes. */
export async function withImages(
  body: RequestBody,
  dataUrl: (picture: Picture) => Promise<string>,
): Promise<Record<string, unknown>> {
  const encode = async (part: string | Picture): Promise<unknown> =>
    typeof part === 'string'
      ? { type: 'text', text: part }
      : { type: 'image_url', image_url: { url: await dataUrl(part) } };
  const messages = body.messages.map(async ({ role, parts }) => ({
    role,
    content: parts.every((part) => typeof part === 'string')
      ? parts.join('\n\n')
      : await Promise.all(parts.map(encode)),
  }));
  return { ...body, messages: await Promise.all(messages) };
}
