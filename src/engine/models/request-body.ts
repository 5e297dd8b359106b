import type { Message, Picture, Question } from '../../core/chat/chat.ts';
import { type PinnedModel, type Profile, samplingOf } from '../../core/chat/profile.ts';

/** A request as it is sent and stored, except that images are still names. */
export interface RequestBody extends Record<string, unknown> {
  model: string;
  messages: Message[];
}

/** The samples of one run get seeds this far apart, so that a run with the next seed repeats none of them. */
const SEEDS_APART = 10_007;

/** The fields that each name in a profile's `omit` stands for, where they are not just that one. */
const OMITTED_FIELDS: Record<string, string[]> = {
  top_k: ['top_k', 'min_p'],
  penalties: ['repetition_penalty', 'presence_penalty', 'frequency_penalty'],
};

export function omittedFields({ omit }: Pick<Profile, 'omit'>): string[] {
  return omit.flatMap((name) => OMITTED_FIELDS[name] ?? name);
}

/** The fields that the studio filled in, and that nobody asked for. */
export function defaultFields(pinned: PinnedModel): string[] {
  const chosen: Record<string, unknown> = { temperature: pinned.temperature, top_p: pinned.topP, ...pinned.extraBody };
  return Object.keys(samplingOf(pinned)).filter((field) => chosen[field] === undefined);
}

export function requestBody(
  pinned: PinnedModel,
  { omit, tokenField }: Pick<Profile, 'omit' | 'tokenField'>,
  { messages, schema, sample = 0 }: Question,
): RequestBody {
  const unless = <Value>(field: Profile['omit'][number], value: Value): Value | undefined =>
    omit.includes(field) ? undefined : value;
  const seed = pinned.seed === undefined ? undefined : pinned.seed + SEEDS_APART * sample;
  return {
    ...without({ ...samplingOf(pinned), seed }, omittedFields({ omit })),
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

/** The request as it is sent. A message without images goes as one string, which every chat template takes. */
export async function encodeRequest(
  body: RequestBody,
  dataUrl: (picture: Picture) => Promise<string>,
): Promise<Buffer> {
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
  return Buffer.from(JSON.stringify({ ...body, messages: await Promise.all(messages), stream: true }));
}

export function without<Fields extends Record<string, unknown>>(body: Fields, fields: Iterable<string>): Fields {
  return { ...body, ...Object.fromEntries([...fields].map((field) => [field, undefined])) };
}
