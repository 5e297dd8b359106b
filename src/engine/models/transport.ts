import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import tls from 'node:tls';
import type { Dispatcher } from 'undici';
import { decodeText } from '../../core/common/decode.ts';
import { InputError } from '../../core/common/errors.ts';
import { getOrInsert } from '../../core/common/lists.ts';

// What the openai package sends its requests through. Node's own fetch cannot be told of a certificate authority,
// gives up on a request that waits in a queue, and refuses ports such as 6000.

/** How long the end of a response may lag behind its last event, before the connection is given up. */
const LINGER_MS = 5000;
const WITHOUT_BODY = [204, 205, 304];

const dispatchers = new Map<string, Promise<Dispatcher>>();

/**
 * Connections that trust Node's authorities, the system's, and the one in `caFile`. The packaged app ignores
 * NODE_EXTRA_CA_CERTS, so a lab's own authority has to come by one of the last two.
 */
export function dispatcherFor(caFile: string | undefined, proxy: URL | undefined): Promise<Dispatcher> {
  const own = caFile === undefined ? '' : readAuthority(caFile);
  return getOrInsert(dispatchers, JSON.stringify([own, proxy]), () => newDispatcher(own, proxy));
}

async function newDispatcher(authority: string, proxy: URL | undefined): Promise<Dispatcher> {
  // Undici is slow to load, and most commands ask no model.
  const { Agent, ProxyAgent } = await import('undici');
  // Node has this function from 22.15 on.
  const usual = tls.getCACertificates
    ? [...tls.getCACertificates('default'), ...tls.getCACertificates('system')]
    : tls.rootCertificates;
  const trust = { secureContext: tls.createSecureContext({ ca: [...usual, ...(authority ? [authority] : [])] }) };
  // Many proxies open a tunnel only to port 443, so plain HTTP goes without one.
  return proxy
    ? new ProxyAgent({ uri: proxy.href, requestTls: trust, proxyTls: trust, proxyTunnel: false })
    : new Agent({ connect: trust });
}

function readAuthority(path: string): string {
  try {
    const pem = decodeText(readFileSync(path));
    // It throws unless the text holds a certificate.
    return new X509Certificate(pem) && pem;
  } catch (error) {
    throw new InputError(`Cannot read a certificate in PEM form from ${path}: ${(error as Error).message}`);
  }
}

/** A response that reports all bytes as they arrive. The package drops keep-alive comments, which are signs of life. */
export interface WatchedResponse extends Response {
  onBytes?(): void;
}

/** A `fetch` that sends these headers and no others, and follows no redirect. */
export function fetchThrough(dispatcher: Dispatcher, headers: Record<string, string>): typeof fetch {
  return async (address, { method = 'GET', body, signal } = {}) => {
    const { origin, pathname, search } = new URL(address as string);
    const { statusCode, ...received } = await dispatcher.request({
      origin,
      path: pathname + search,
      method,
      body: body as Buffer | undefined,
      headers: { ...headers },
      signal,
      // The studio has its own timer, which lets a request wait in a queue.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    const stream = webStreamOf(received.body, () => response.onBytes?.());
    const response: WatchedResponse = new Response(WITHOUT_BODY.includes(statusCode) ? null : stream, {
      status: statusCode,
      headers: received.headers as Record<string, string>,
    });
    return response;
  };
}

function webStreamOf(body: Dispatcher.ResponseData['body'], onBytes: () => void): ReadableStream<Uint8Array> {
  let isWanted = true;
  return new ReadableStream({
    start(controller) {
      body.on('data', (bytes: Buffer) => {
        if (!isWanted) return;
        onBytes();
        controller.enqueue(bytes);
      });
      body.on('end', () => isWanted && controller.close()).on('error', (error) => controller.error(error));
    },
    // The package stops reading at the last event. The rest is still read, so that the connection can be used again.
    cancel() {
      isWanted = false;
      if (body.destroyed) return;
      const timer = setTimeout(() => body.destroy(), LINGER_MS).unref();
      body.once('close', () => clearTimeout(timer));
    },
  });
}
