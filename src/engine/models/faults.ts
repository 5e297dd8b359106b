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
  /maximum (?:context|model) length|context length is only|cannot be greater than.*max_model_len|exceeds the (?:available )?context|context[ _]length[ _]exceeded/i;

export function faultOfResponse(status: number, body: string, retryAfter: string | null): ServerFault {
  const said = messageIn(body).slice(0, LONGEST_MESSAGE);
  const refusal = status === 400 || status === 413 || status === 422 ? refusalIn(status, said) : undefined;
  const [kind, advice = ''] = refusal ? (['rejected'] as const) : classify(status, said);
  const seconds = Number(retryAfter ?? Number.NaN);
  const retryAfterMs = Number.isNaN(seconds) ? Date.parse(retryAfter ?? '') - Date.now() : 1000 * seconds;
  return Object.assign(new ServerFault(kind, `HTTP ${status}${said && `: ${said}`}${advice && ` ${advice}`}`), {
    refusal,
    objection: !refusal && (status === 400 || status === 422) ? said : undefined,
    retryAfterMs: retryAfterMs > 0 ? retryAfterMs : undefined,
  });
}

function classify(status: number, said: string): [FaultKind, advice?: string] {
  if (status === 401 || status === 403) return ['misconfigured', "(Check the endpoint's key.)"];
  if (status === 404 || status === 405 || status < 400)
    return ['misconfigured', "(Check the endpoint's address and model.)"];
  if (status === 402) return ['misconfigured', "(Check the account's credit.)"];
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
  const most = /at most (\d+) image/i.exec(said)?.[1];
  if (most !== undefined) return { kind: 'images', most: Number(most) };
  if (/not a multi-?modal model|image input is not supported/i.test(said)) return { kind: 'images', most: 0 };
  return status === 413 || TOO_LONG.test(said) ? { kind: 'too-long' } : undefined;
}

/** Servers send `{message}`, `{error: {message}}`, `{error: "…"}` or `{detail}`, and proxies send HTML. */
function messageIn(body: string): string {
  try {
    const { error, message, detail } = JSON.parse(body);
    const said = error?.message ?? message ?? error ?? detail ?? body;
    return typeof said === 'string' ? said : JSON.stringify(said);
  } catch {
    return body
      .slice(0, 5000)
      .replace(/<[^>]*>/g, ' ')
      .replace(/\s+/g, ' ')
      .trim();
  }
}

const UNTRUSTED = /SELF_SIGNED_CERT|UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/;

/** For an error before the reply's headers. */
export function faultOfConnection(code: string, reason: string): ServerFault {
  if (UNTRUSTED.test(code))
    return new ServerFault(
      'misconfigured',
      `Its certificate is not trusted (${reason}). Give the endpoint the file of your certificate authority, or add that to the system's.`,
    );
  if (/^ERR_SSL_(?:WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)$/.test(code))
    return new ServerFault('misconfigured', 'This port does not speak HTTPS. Begin the address with http://.');
  return new ServerFault('unreachable', `No connection: ${reason}.`);
}

/** For a reply of status 200 that is not what the API gives. */
export function faultOfContent(type: string): ServerFault {
  const what = type.includes('html') ? 'serves a web page' : `answers with ${type || 'something else'}`;
  return new ServerFault(
    'misconfigured',
    `This address ${what}, and not as the OpenAI API does. A model server's address usually ends in /v1.`,
  );
}
