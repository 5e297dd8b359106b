import { type Profile, TOKEN_FIELDS } from '../../core/chat/profile.ts';
import { count } from '../../core/common/numbers.ts';
import { MORE_CONTEXT } from './context-length.ts';
import { ServerFault } from './faults.ts';
import { filler, PROBE_TOKENS, Probes, said, TINY_PICTURE, unseenImageFault } from './probes.ts';
import { requestBody } from './request-body.ts';
import { TokenLimit } from './token-limit.ts';
import { Connection, findModel, type ServedModel } from './wire.ts';

const TIMEOUT_MS = 60_000;
/** The test sends as many images as an evolution's reflection prompt has by default. */
const MANY_IMAGES = 16;
/** More than the contexts of up to 8,192 tokens that servers have unless they are told otherwise. */
const MANY_WORDS = 9000;
const SHAPE_SCHEMA = {
  type: 'object',
  properties: { verdict: { enum: ['yes', 'no'] } },
  required: ['verdict'],
  additionalProperties: false,
};

/** What the connection test found. A field is null where the test could not tell. */
export interface ServerCheck {
  url: string;
  ok: boolean;
  models: ServedModel[];
  images: boolean | null;
  contextLength: number | null;
  /** The server silently cut a long prompt to `contextLength`. The test tries about 9,000 tokens. */
  cutsPrompts: boolean;
  /** The field by which it takes a reply's limit. */
  tokenField: Profile['tokenField'] | 'none' | null;
  /** In one prompt. The test tries no more than 16. */
  imageLimit: number | null;
  /** Whether replies keep to a JSON schema. */
  structuredOutput: boolean | null;
  message: string;
}

/** Lists each server's models, which needs the key, and asks questions for what the list does not tell. */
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
    cutsPrompts: false,
    tokenField: null,
    imageLimit: null,
    structuredOutput: null,
    message: '',
  };
  try {
    const connection = new Connection(profile, url);
    // Azure and some gateways have no list, and still answer a model that is named.
    check.models = await connection.listModels().catch((fault: ServerFault) => {
      if (fault.kind === 'unreachable') throw fault;
      if (profile.model) return [];
      throw new Error(`The server lists no models. Name the model, and test again. ${fault.message}`);
    });
    const model = profile.model || (check.models.length === 1 ? check.models[0]?.id : undefined);
    if (!model) return { ...check, message: 'The server answers. Choose one of its models.' };
    check.contextLength = findModel(check.models, model)?.contextLength ?? null;

    const limit = new TokenLimit();
    const probes = new Probes({
      connection,
      limit,
      requestFor: (question, maxTokens) =>
        requestBody({ ...profile, profile: profile.name, model, maxTokens }, profile, question),
      attempt: (send) => send(AbortSignal.timeout(TIMEOUT_MS)),
    });
    const { ms } = await probes.ask({ messages: said(TINY_PICTURE, 'What shape is this? Answer in one word.') });
    check.tokenField = await tokenFieldOf(probes, limit, profile);
    if (profile.images && (await probes.seesImages().catch(() => null)) === false) throw unseenImageFault();
    check.imageLimit = profile.images ? await imageLimitOf(probes) : null;
    check.structuredOutput = profile.omit.includes('response_format') ? null : await keepsToSchema(probes);
    if (check.contextLength === null) {
      check.contextLength = await silentLimitOf(probes).catch(() => null);
      check.cutsPrompts = check.contextLength !== null;
    }
    return {
      ...check,
      ok: true,
      images: profile.images || null,
      message: `${model} answered in ${ms} ms. ${describe(check, profile)}`,
    };
  } catch (error) {
    const refusesImages = error instanceof ServerFault && error.refusal?.kind === 'images';
    const reason =
      (error as Error).name === 'TimeoutError'
        ? `No reply came in ${TIMEOUT_MS / 1000} s. The server's queue may be long.`
        : (error as Error).message;
    return {
      ...check,
      ...(refusesImages && { images: false, imageLimit: 0 }),
      message: `${refusesImages ? 'The model takes no images. ' : ''}${reason}`,
    };
  }
}

/** The question calls for a long reply, so a short one shows that the limit holds. */
async function tokenFieldOf(probes: Probes, limit: TokenLimit, profile: Profile): Promise<ServerCheck['tokenField']> {
  if (profile.omit.includes('max_tokens') || TOKEN_FIELDS.some((field) => field in profile.extraBody)) return null;
  const reply = await probes.ask({ messages: said('Describe ten kinds of quadrilateral.') }).catch(() => null);
  if (!reply) return null;
  return (reply.completionTokens ?? 0) > 2 * PROBE_TOKENS ? 'none' : limit.isMoved ? 'max_tokens' : profile.tokenField;
}

function imageLimitOf(probes: Probes): Promise<number | null> {
  const pictures = Array.from({ length: MANY_IMAGES }, () => TINY_PICTURE);
  return probes.ask({ messages: said(...pictures, 'How many pictures are these?') }).then(
    () => MANY_IMAGES,
    ({ refusal }: ServerFault) => (refusal?.kind === 'images' ? refusal.most : null),
  );
}

/** The question does not ask for JSON, so only a server that enforces the schema gives it. */
function keepsToSchema(probes: Probes): Promise<boolean | null> {
  return probes.ask({ messages: said('Is a square a rectangle?'), schema: SHAPE_SCHEMA }).then(
    ({ text }) => /^\s*\{\s*(?:"verdict"|$)/.test(text),
    ({ objection }: ServerFault) => (objection === undefined ? null : false),
  );
}

/** The tokens to which the server cuts a long prompt, if it does. */
async function silentLimitOf(probes: Probes): Promise<number | null> {
  const long = said(`${filler(MANY_WORDS)}\n\nSay yes.`);
  const tokens = await probes.count(long);
  return tokens !== null && tokens < MANY_WORDS && (await probes.dropsStartOf(long)) ? tokens : null;
}

function describe(check: ServerCheck, profile: Profile): string {
  const { contextLength, cutsPrompts, tokenField, imageLimit, structuredOutput } = check;
  const limit =
    imageLimit === null ? 'at least 1' : imageLimit === MANY_IMAGES ? `at least ${MANY_IMAGES}` : imageLimit;
  return [
    `Context: ${contextLength === null ? 'not told' : count(contextLength, 'token')}.`,
    profile.images ? `Images in a prompt: ${limit}.` : 'Images are switched off.',
    `Structured output: ${structuredOutput === null ? 'not told' : structuredOutput ? 'yes' : 'no'}.`,
    tokenField === 'none' && 'It ignores the limit for a reply.',
    tokenField === 'max_tokens' &&
      tokenField !== profile.tokenField &&
      `It ignores ${profile.tokenField}, so runs send ${tokenField}.`,
    cutsPrompts && `It cuts a longer prompt without a word, so runs count such a prompt as too long. ${MORE_CONTEXT}`,
  ]
    .filter(Boolean)
    .join(' ');
}
