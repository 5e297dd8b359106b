import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { InputError } from '../../core/errors.ts';
import type { Engine } from '../engine.ts';
import { Uploads } from '../transfer/uploads.ts';
import { Keeper } from '../upkeep/keeper.ts';
import { LOOPBACK, namesOf } from './addresses.ts';
import { studioApp } from './app.ts';
import { guard } from './guard.ts';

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
  /** In place of a new random one. */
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
  served: Keeper | Engine,
  port = 0,
  { host = LOOPBACK, allowHosts = [], token = randomBytes(24).toString('base64url') }: ServerOptions = {},
): Promise<StudioServer> {
  if (!/^[\w-]{24,}$/.test(token)) throw new InputError('A token has at least 24 letters, digits, "-" or "_".');
  // To Node, an empty address means every interface.
  if (host.trim() === '') throw new InputError('Name the address to listen on.');
  const keeper = served instanceof Keeper ? served : new Keeper(served);
  const names = [...allowHosts, ...namesOf(host)];
  const uploads = new Uploads();
  const app = studioApp(keeper, guard(token, names), uploads);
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
      await Promise.all([closed, keeper.stopBackups()]);
      uploads.clear();
    },
  };
}
