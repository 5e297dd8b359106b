import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import tls from 'node:tls';
import type { Agent } from 'undici';
import { decodeText } from '../../core/common/decode.ts';
import { InputError } from '../../core/common/errors.ts';

const agents = new Map<string, Promise<Agent>>();

/**
 * Connections that trust Node's authorities, the system's, and the one in `caFile`. The packaged app ignores
 * NODE_EXTRA_CA_CERTS, so a lab's own authority has to come by one of the last two.
 */
export function agentFor(caFile: string | undefined): Promise<Agent> {
  const own = caFile === undefined ? '' : readAuthority(caFile);
  // Node has this function from 22.15 on.
  const usual = (): readonly string[] =>
    tls.getCACertificates
      ? [...tls.getCACertificates('default'), ...tls.getCACertificates('system')]
      : tls.rootCertificates;
  const agent =
    agents.get(own) ??
    // Undici is slow to load, and most commands ask no model.
    import('undici').then(
      ({ Agent }) =>
        new Agent({
          // The studio has its own timer, which lets a request wait in a queue.
          headersTimeout: 0,
          bodyTimeout: 0,
          connect: { secureContext: tls.createSecureContext({ ca: [...usual(), ...(own ? [own] : [])] }) },
        }),
    );
  agents.set(own, agent);
  return agent;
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
