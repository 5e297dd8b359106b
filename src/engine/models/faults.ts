import type { Refusal } from '../../core/chat/chat.ts';

/**
 * - `unreachable`, `busy`: wait until the server is back, or has room.
 * - `flaky`: try again; if it lasts, it may be this request's doing.
 * - `misconfigured`: no call will get through until the profile changes.
 * - `rejected`: this request will never be taken as it is.
 */
export type FaultKind = 'unreachable' | 'busy' | 'flaky' | 'misconfigured' | 'rejected';

export class ServerFault extends Error {
  readonly kind: FaultKind;
  refusal?: Refusal;
  retryAfterMs?: number;
  /** What the server said against a request that it found invalid. */
  objection?: string;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

const LONGEST_MESSAGE = 400;
const TOO_LONG =
  /maximum (?:context|model|allowed) length|context length is only|cannot be greater than.*max_model_len|(?:exceeds|longer than) the (?:available |model's )?context|context[ _]length[ _]exceeded|max_(?:completion_)?tokens'? is too large/i;
const IMAGE_LIMIT = /at most (\d+) image|image count \d+ exceeds (?:the )?limit (?:of )?(\d+)/i;
const NO_IMAGES =
  /not a multi-?modal model|image input is not supported|(?:does not|doesn't) support (?:image|vision|multi-?modal)|missing data required for image input|image_url is only supported by/i;

/** `body` is the error's JSON or text. The fault does not hold `key`. */
export function faultOfResponse(
  status: number,
  body: unknown,
  key: string | undefined,
  headers?: Headers,
): ServerFault {
  const hidden = (text: string): string => (key ? text.replaceAll(key, '[key]') : text);
  const location = status >= 300 && status < 400 && headers?.get('location');
  if (location) return faultOfRedirect(status, hidden(location));
  const said = hidden(messageIn(body)).slice(0, LONGEST_MESSAGE);
  const refusal = refusalIn(status, said);
  const [kind, advice = ''] = refusal ? (['rejected'] as const) : classify(isOutOfCredit(body) ? 402 : status, said);
  const retryAfter = headers?.get('retry-after');
  const seconds = Number(retryAfter || Number.NaN);
  const retryAfterMs = Number.isNaN(seconds) ? Date.parse(retryAfter ?? '') - Date.now() : 1000 * seconds;
  return Object.assign(new ServerFault(kind, `HTTP ${status}${said && `: ${said}`}${advice && ` ${advice}`}`), {
    refusal,
    objection: !refusal && (status === 400 || status === 422) ? said : undefined,
    retryAfterMs: retryAfterMs > 0 ? retryAfterMs : undefined,
  });
}

/** A redirect is not followed, since the key and the problems would go to an address that nobody gave. */
function faultOfRedirect(status: number, location: string): ServerFault {
  // The query of a sign-in page may hold a token.
  const target = location.replace(/[?#].*/s, '').slice(0, LONGEST_MESSAGE);
  return new ServerFault(
    'misconfigured',
    `HTTP ${status}: This address redirects to ${target}. (If that is the model server, give the endpoint its address.)`,
  );
}

/** OpenAI sends this with status 429, but no wait clears it. */
function isOutOfCredit(body: unknown): boolean {
  const { code, type } = Object(body);
  return code === 'insufficient_quota' || type === 'insufficient_quota';
}

function classify(status: number, said: string): [FaultKind, advice?: string] {
  if (status === 401 || status === 403) return ['misconfigured', "(Check the endpoint's key.)"];
  if (status === 404 || status === 405 || status === 501 || status < 400)
    return ['misconfigured', "(Check the endpoint's address and model.)"];
  if (status === 402) return ['misconfigured', "(Check the account's credit.)"];
  if (status === 407) return ['misconfigured', "(Check the user name and password in the proxy's address.)"];
  if (status === 429) return ['busy'];
  if (status >= 502 && status <= 504) return ['unreachable'];
  // vLLM's tokenizer says so with status 400 when two requests reach it at once.
  if (said.includes('Already borrowed')) return ['flaky'];
  if (status === 408 || status === 409 || status >= 500) return ['flaky'];
  const isParameter =
    /unsupported (?:parameter|value|field)|unrecognized request argument|unexpected fields|unknown (?:parameter|field|name)|extra inputs|response_format/i.test(
      said,
    );
  return isParameter ? ['misconfigured', '(An endpoint can omit parameters.)'] : ['rejected'];
}

function refusalIn(status: number, said: string): Refusal | undefined {
  // llama.cpp and Ollama refuse images with status 500.
  if (![400, 413, 422, 500].includes(status)) return undefined;
  const [, limit, most = limit] = IMAGE_LIMIT.exec(said) ?? [];
  if (most !== undefined) return { kind: 'images', most: Number(most) };
  if (NO_IMAGES.test(said)) return { kind: 'images', most: 0 };
  return status === 413 || TOO_LONG.test(said) ? { kind: 'too-long' } : undefined;
}

/** Servers send `{message}`, `{error: {message}}`, `{error: "…"}` or `{detail}`, and proxies send HTML. */
function messageIn(body: unknown): string {
  const { error, message, detail } = Object(body);
  const said = error?.message ?? message ?? error ?? detail ?? body;
  if (typeof said !== 'string') return JSON.stringify(said);
  const start = said.slice(0, 5000);
  return (/^\s*</.test(start) ? start.replace(/<[^>]*>/g, ' ') : start).replace(/\s+/g, ' ').trim();
}

const UNTRUSTED = /SELF_SIGNED_CERT|UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/;
/** Undici gives a proxy's status only in its message. */
const PROXY_REFUSAL = /^Proxy .*\((4\d\d)\)/;

/** For an error before the reply's headers. */
export function faultOfConnection(error: NodeJS.ErrnoException, proxy: URL | undefined): ServerFault {
  const code = String(error.code ?? '');
  const reason = error.message || code;
  if (UNTRUSTED.test(code))
    return new ServerFault(
      'misconfigured',
      `Its certificate is not trusted (${reason}). Give the endpoint the file of your certificate authority, or add that to the system's.`,
    );
  if (/^ERR_SSL_(?:WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)$/.test(code))
    return new ServerFault('misconfigured', 'This port does not speak HTTPS. Begin the address with http://.');
  const refused = proxy && PROXY_REFUSAL.exec(reason)?.[1];
  if (refused)
    return new ServerFault(
      'misconfigured',
      `The proxy ${proxy.host} refuses with HTTP ${refused}. Check the user name and password in its address, or add the server to NO_PROXY.`,
    );
  return new ServerFault('unreachable', `No connection${proxy ? ` through the proxy ${proxy.host}` : ''}: ${reason}.`);
}

/** For a reply of status 200 that is not what the API gives. */
export function faultOfContent(type: string): ServerFault {
  const what = type.includes('html') ? 'serves a web page' : `answers with ${type || 'something else'}`;
  return new ServerFault(
    'misconfigured',
    `This address ${what}, and not as the OpenAI API does. A model server's address usually ends in /v1.`,
  );
}
