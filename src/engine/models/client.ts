import type { OpenAI } from 'openai';
import type { Dispatcher } from 'undici';
import { fetchThrough } from './transport.ts';

/** vLLM often has no key, and the package and some proxies insist on one. */
const NO_KEY = 'EMPTY';
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The openai package's client for one server. It takes nothing from the environment, and neither retries nor times out. */
export async function clientFor(url: string, key: string | undefined, route: Promise<Dispatcher>): Promise<OpenAI> {
  // The package is slow to load, and most commands ask no model.
  const [{ OpenAI }, dispatcher] = await Promise.all([import('openai'), route]);
  return withoutCustomHeaders(
    () =>
      new OpenAI({
        baseURL: url,
        apiKey: NO_KEY,
        adminAPIKey: null,
        organization: null,
        project: null,
        fetch: fetchThrough(dispatcher, headersFor(url, key)),
        maxRetries: 0,
        timeout: LONGEST_TIMER_MS,
        logLevel: 'off',
      }),
  );
}

function headersFor(url: string, key: string | undefined): Record<string, string> {
  // Azure reads a key from a header of its own, and only a sign-in token, which has dots in it, from the usual one.
  const isAzureKey = key && !key.includes('.') && new URL(url).searchParams.has('api-version');
  return {
    'content-type': 'application/json',
    authorization: `Bearer ${key ?? NO_KEY}`,
    ...(isAzureKey && { 'api-key': key }),
  };
}

/** No option keeps the package from reading this variable, and it throws if a line there is not a header. */
function withoutCustomHeaders(construct: () => OpenAI): OpenAI {
  const { OPENAI_CUSTOM_HEADERS } = process.env;
  delete process.env.OPENAI_CUSTOM_HEADERS;
  try {
    return construct();
  } finally {
    if (OPENAI_CUSTOM_HEADERS !== undefined) Object.assign(process.env, { OPENAI_CUSTOM_HEADERS });
  }
}
