import { readFile } from 'node:fs/promises';
import type { Question } from '../../core/chat/chat.ts';
import type { Profile } from '../../core/chat/profile.ts';
import { count } from '../../core/common/numbers.ts';
import { packagePath } from '../store/paths.ts';
import { ServerFault } from './faults.ts';
import { encodeRequest, requestBody } from './request-body.ts';
import { type Completion, connect, type ServedModel } from './wire.ts';

const PATIENCE_MS = 60_000;
/** As many as a reflection shows by default. */
const MANY_IMAGES = 16;
const SHAPE_SCHEMA = {
  type: 'object',
  properties: { verdict: { enum: ['yes', 'no'] } },
  required: ['verdict'],
  additionalProperties: false,
};

/** Null is what could not be told. */
export interface ServerCheck {
  url: string;
  ok: boolean;
  models: ServedModel[];
  images: boolean | null;
  contextLength: number | null;
  /** In one prompt. The test tries no more than 16. */
  imageLimit: number | null;
  /** Whether replies keep to a JSON schema. */
  structuredOutput: boolean | null;
  message: string;
}

/** Lists each server's models, which needs the key, and asks three short questions for what the list does not tell. */
export function testConnection(profile: Profile): Promise<ServerCheck[]> {
  return Promise.all(profile.servers.map(({ url }) => checkServer(profile, url)));
}

async function checkServer(profile: Profile, url: string): Promise<ServerCheck> {
  const check: ServerCheck = {
    url,
    ok: false,
    models: [],
    images: null,
    contextLength: null,
    imageLimit: null,
    structuredOutput: null,
    message: '',
  };
  try {
    const connection = connect(profile, url);
    check.models = await connection.listModels();
    const model = profile.model || (check.models.length === 1 ? check.models[0]?.id : undefined);
    if (!model) return { ...check, message: 'The server answers. Choose one of its models.' };
    check.contextLength = check.models.find(({ id }) => id === model)?.contextLength ?? null;

    const probe = `data:image/png;base64,${await readFile(packagePath('resources/probe.png'), 'base64')}`;
    const ask = async (images: number, text: string, schema?: Question['schema']): Promise<Completion> => {
      const parts = [...Array.from({ length: images }, () => ({ image: 'probe' })), text];
      const body = requestBody({ ...profile, profile: profile.name, model, maxTokens: 16 }, profile, {
        messages: [{ role: 'user', parts }],
        schema,
      });
      return connection.complete(await encodeRequest(body, async () => probe), AbortSignal.timeout(PATIENCE_MS));
    };
    const { ms } = await ask(1, 'What shape is this? Answer in one word.');
    check.imageLimit = profile.images
      ? await ask(MANY_IMAGES, 'How many pictures are these?').then(
          () => MANY_IMAGES,
          ({ refusal }: ServerFault) => (refusal?.kind === 'images' ? refusal.most : null),
        )
      : null;
    // The question does not ask for JSON, so only a server that enforces the schema gives it.
    check.structuredOutput = profile.omit.includes('response_format')
      ? null
      : await ask(0, 'Is a square a rectangle?', SHAPE_SCHEMA).then(
          ({ text }) => /^\s*\{\s*(?:"verdict"|$)/.test(text),
          ({ objection }: ServerFault) => (objection === undefined ? null : false),
        );
    return {
      ...check,
      ok: true,
      images: profile.images || null,
      message: `${model} answered in ${ms} ms. ${describe(check, profile)}`,
    };
  } catch (error) {
    const isBlind = error instanceof ServerFault && error.refusal?.kind === 'images';
    const reason =
      (error as Error).name === 'TimeoutError'
        ? `No reply came in ${PATIENCE_MS / 1000} s. The server's queue may be long.`
        : (error as Error).message;
    return {
      ...check,
      ...(isBlind && { images: false, imageLimit: 0 }),
      message: `${isBlind ? 'The model takes no images. ' : ''}${reason}`,
    };
  }
}

function describe({ contextLength, imageLimit, structuredOutput }: ServerCheck, { images }: Profile): string {
  const limit =
    imageLimit === null ? 'at least 1' : imageLimit === MANY_IMAGES ? `at least ${MANY_IMAGES}` : imageLimit;
  return [
    `Context: ${contextLength === null ? 'not told' : count(contextLength, 'token')}.`,
    images ? `Images in a prompt: ${limit}.` : 'Images are switched off.',
    `Structured output: ${structuredOutput === null ? 'not told' : structuredOutput ? 'yes' : 'no'}.`,
  ].join(' ');
}
