import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { serve } from '@hono/node-server';
import { InputError } from '../../core/common/errors.ts';
import type { Engine } from '../api/engine.ts';
import { studioApp } from './app.ts';
import { guard } from './guard.ts';
import { Uploads } from './uploads.ts';
import { WorkspaceHost } from './workspace-host.ts';

const LISTEN_FAULTS: Record<string, string> = {
  EADDRINUSE: 'it is in use',
  EADDRNOTAVAIL: 'that is not an address of this machine',
  ENOTFOUND: 'that name is not known',
};

export interface ServerOptions {
  /** The address to listen on. */
  host?: string;
  /** Further names that people reach it by. */
  allowHosts?: string[];
  /** The token to ask for. Without it, each start makes a random one. */
  token?: string;
}

export interface StudioServer {
  origin: string;
  token: string;
  /** What a person opens in a browser. */
  address: string;
  close(): Promise<void>;
}

/** Serves the studio, on loopback unless told otherwise. Port 0 takes any free one. The caller closes `served`. */
export async function startServer(
  served: WorkspaceHost | Engine,
  port = 0,
  { host = LOOPBACK, allowHosts = [], token = randomBytes(24).toString('base64url') }: ServerOptions = {},
): Promise<StudioServer> {
  if (!/^[\w-]{24,}$/.test(token)) throw new InputError('A token has at least 24 letters, digits, "-" or "_".');
  // To Node, an empty address means every interface.
  if (host.trim() === '') throw new InputError('Name the address to listen on.');
  const workspaceHost = served instanceof WorkspaceHost ? served : new WorkspaceHost(served);
  const names = [...allowHosts, ...namesOf(host)];
  const uploads = new Uploads();
  const app = studioApp(workspaceHost, guard(token, names), uploads);
  const server = serve({ fetch: app.fetch, port, hostname: host }) as Server;
  await once(server, 'listening').catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${LISTEN_FAULTS[code] ?? message}.`);
  });
  const origin = `http://${names[0]}:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    token,
    address: `${origin}/?token=${token}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await Promise.all([closed, workspaceHost.stopBackups()]);
      uploads.clear();
    },
  };
}

const LOOPBACK = '127.0.0.1';
const EVERY_INTERFACE = ['0.0.0.0', '::'];

/** The names in a URL that lead to a server listening on `host`. The first is the one to print. */
function namesOf(host: string): string[] {
  if (/^(?:localhost|127\.[\d.]+|::1)$/.test(host)) return [inUrl(host)];
  if (!EVERY_INTERFACE.includes(host)) return [inUrl(host), hostname()];
  const interfaces = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return [hostname(), ...interfaces.map(({ address }) => inUrl(address))];
}

function inUrl(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}
